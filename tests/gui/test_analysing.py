from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from treeview.translate.choosing import remembered_choice


def test_running_text_is_analysed_and_opened_as_automatic(user, tmp_path):
    (text := tmp_path / "story.txt").write_bytes("Pes spal. Kočka\nseděla na střeše.".encode())
    user.launch()
    user.expect([text], "Czech", "Running Text", [tmp_path / "story.treex.gz"])
    user.menu("Tools", "Analyse Files…")
    user.wait()
    assert (user.workspace.title, len(user.workspace.document)) == ("story.treex.gz", 2)
    assert "automatic" in user.pane("cs", "t").title.full_text


def test_the_word_alignment_is_exported(user, pair, tmp_path):
    user.launch(*pair)
    user.expect([tmp_path / "links.txt"])
    user.menu("Tools", "Export Word Alignment…")
    user.wait()
    assert (tmp_path / "links.txt").read_text().splitlines()[1] == "0-0 1-1 2-2"


def test_a_choice_of_models_is_checked_and_remembered(user, tmp_path):
    (tmp_path / "mine" / "valency").mkdir(parents=True)
    (tmp_path / "mine" / "transfer").mkdir()
    problems = []

    def fill_in():
        dialog = QApplication.activeModalWidget()
        for folder in ("missing", "mine"):
            dialog.trained.field.setText(str(tmp_path / folder))
            user.qtbot.keyClick(dialog.trained.field, Qt.Key.Key_Return)
            problems.append(dialog.problem.text())

    user.launch()
    QTimer.singleShot(0, fill_in)
    user.window.commands["choose_models"].trigger()
    assert "not a folder of models" in problems[0]
    assert remembered_choice() == user.worker.choice
    assert user.worker.choice.trained == str(tmp_path / "mine")


def test_the_whole_document_is_analysed_as_one_step(user, pair):
    user.launch(*pair)
    user.menu("Tools", "Analyse Document")
    user.wait()
    document = user.workspace.document
    user.qtbot.waitUntil(lambda: len(document.journal.done) == 1)
    assert [node["t_lemma"] for node in document[1].tree("cs", "t", "prague").nodes] == ["pes", "štěkat"]
    user.press("Ctrl+Z")
    assert len(document[1].zones) == 2
