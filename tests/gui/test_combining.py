import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from treeview.gui.combining.dialog import OutputsDialog
from treeview.gui.combining.panel import NO_NETWORK, NetworkPanel
from treeview.gui.panes.arrangement import Arrangement

SYSTEMS = {
    "alfa": "Vláda včera schválila nový zákon o kočkách.\nPes spí.\n",
    "&lt;beta": "Vláda včera schválila staré zákon o daních.\nPes spí.\n",
    "gama": "Vláda zítra schválila nový zákon o daních.\nHafan chrní.\n",
}
RIGHT = "Vláda včera schválila nový zákon o daních."


@pytest.fixture
def outputs(tmp_path):
    paths = [tmp_path / f"{name}.cs" for name in SYSTEMS]
    for path, text in zip(paths, SYSTEMS.values(), strict=True):
        path.write_text(text, "utf-8")
    return paths


def fill_in(user, entry, paths, reference="", then=()):
    """Choose the files in the dialog and press its button. Returns the dialog's complaint and its weights."""
    seen = []

    def fill():
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, OutputsDialog)
        user.expect(paths, *then)
        user.qtbot.mouseClick(dialog.files.add, Qt.MouseButton.LeftButton)
        dialog.reference.field.setText(str(reference))
        user.qtbot.mouseClick(dialog.start, Qt.MouseButton.LeftButton)
        seen.extend((dialog.problem.text(), dialog.weights.path))
        if dialog.problem.text():
            dialog.reject()

    QTimer.singleShot(0, fill)
    user.window.commands[entry].trigger()
    user.wait()
    return seen


def test_outputs_are_combined_drawn_stepped_and_exported(user, outputs, tmp_path):
    window = user.launch()
    fill_in(user, "combine_translations", outputs)
    panel = window.panels[NetworkPanel].widget()
    assert (user.workspace.title, panel.sentence.full_text) == ("Combination", RIGHT)
    assert panel.skeletons.count() == 3 and panel.skeletons.currentText().endswith("chosen")
    tips = {arc.key: panel.view.tip(*box.centre) for box, arc in panel.view.picture.arcs}
    assert "2 of 3 votes: &amp;lt;beta, alfa" in tips["včera"] and "1 of 3 votes: gama" in tips["zítra"]
    assert "% likely in a human translation" in tips["včera"]

    assert len(user.workspace.arrangement.hidden_zones) == 3 and not Arrangement.recalled().hidden_zones

    user.expect(outputs[:1], "&Yes", "OK")
    user.button("Export…")
    assert "would replace an input" in user.messages[-1] and outputs[0].read_text("utf-8") == SYSTEMS["alfa"]
    user.expect([tmp_path / "out.cs"])
    user.button("Export…")
    assert (tmp_path / "out.cs").read_text("utf-8") == f"{RIGHT}\nPes spí.\n"

    user.button("Step through")
    assert panel.sentence.full_text == NO_NETWORK
    user.block("combine.confusion_networks")
    assert panel.view.picture.arcs and "No path" in panel.sentence.full_text
    user.press("End")
    assert user.czech == panel.sentence.full_text == RIGHT


def test_the_dialog_names_files_that_do_not_match(user, outputs):
    outputs[2].write_text("Jedna.\n")
    window = user.launch()
    problem, _ = fill_in(user, "combine_translations", outputs)
    assert "gama.cs: it has 1 lines" in problem and len(window.workspaces) == 1


def test_tuned_weights_are_saved_and_offered(user, outputs, tmp_path):
    (reference := tmp_path / "ref.txt").write_text(f"{RIGHT}\nHafan chrní.\n", "utf-8")
    user.launch()
    fill_in(user, "tune_the_combination", outputs, reference, then=([tmp_path / "my.weights"], "OK"))
    assert "BLEU on the 2 lines" in user.messages[-1]
    assert fill_in(user, "combine_translations", outputs[:1])[1] == tmp_path / "my.weights"
