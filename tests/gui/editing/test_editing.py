"""Changing attributes, undo, automatic layers, and saving with all its questions."""

import gzip
import shutil
import sys
import time
from functools import partial

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressDialog

import treeview
from treeview.drawing.labels import name
from treeview.gui.errors import show_error
from treeview.io import SaveJob
from treeview.resources import DEMO


@pytest.fixture
def treex(tmp_path):
    path = tmp_path / "pairs.treex"
    path.write_bytes(gzip.decompress(DEMO.read_bytes()))
    return path


def test_change_undo_redo_save(user, treex):
    original = treex.read_text("utf-8").splitlines()
    window = user.launch(treex)
    user.click("cs", "t", "pes")
    user.edit("gram/number", "pl")
    assert user.facts()["Number"] == ("pl", "plural")
    assert window.isWindowModified()
    user.press("Ctrl+Z")
    assert user.facts()["Number"][0] == "sg"
    assert not window.isWindowModified()
    user.press("Ctrl+Y", "Ctrl+S")
    assert not window.isWindowModified()
    saved = treex.read_text("utf-8").splitlines()
    assert [new.strip() for old, new in zip(original, saved, strict=True) if old != new] == ["<number>pl</number>"]
    user.press("Ctrl+Z")
    assert window.isWindowModified()


def test_editing_by_keyboard_alone(user):
    window = user.launch()
    user.press("Down", "Return", "Return", "n", "a", "p", "Return", "Esc")
    assert name(user.workspace.node) == "nap"
    assert window.grid.has_keyboard()
    user.press("Return", "Return", "x", "Esc")
    assert name(user.workspace.node) == "nap"


def test_a_missing_grammateme_can_be_added_and_removed(user):
    inspector = user.launch().inspector
    user.click("en", "t", "dog")
    user.choose(inspector.add_menu, "Politeness")
    assert "polite – polite" in map(inspector.editor.itemText, range(inspector.editor.count()))
    user.enter(inspector.editor, "polite")
    assert user.workspace.node["gram/politeness"] == "polite"
    user.edit("gram/politeness", "")
    assert "gram/politeness" not in user.workspace.node


@pytest.mark.parametrize("leave", ["Ctrl+S", "PgDown", "click"])
def test_a_value_that_is_still_being_typed_goes_to_its_own_node(user, treex, leave):
    user.launch(treex)
    user.click("en", "a", "dog")
    node = user.workspace.node
    user.open_editor("lemma").setText("hound")
    if leave == "click":
        user.click("en", "a", "garden")
    else:
        user.press(leave)
    assert [other for other in node.tree.nodes if other["lemma"] == "hound"] == [node]
    assert ("hound" in treex.read_text("utf-8")) == (leave == "Ctrl+S")


def test_undo_goes_to_the_sentence_that_it_changes(user):
    user.launch()
    user.click("en", "a", "dog")
    user.edit("lemma", "hound")
    user.press("Esc", "PgDown", "PgDown", "Ctrl+Z")
    assert user.workspace.index == 0
    assert user.node("en", "a", "dog")["lemma"] == "dog"


def test_the_demo_is_saved_under_a_new_name_only(user, tmp_path):
    original = DEMO.read_bytes()
    window = user.launch()
    user.click("en", "a", "dog")
    user.edit("lemma", "hound")
    user.expect([tmp_path / "mine"])
    user.press("Ctrl+S")
    assert window.windowTitle().startswith("mine.treex.gz")
    assert treeview.load(tmp_path / "mine.treex.gz")[0].tree("en", "a").nodes[2]["lemma"] == "hound"
    assert DEMO.read_bytes() == original


def test_closing_asks_about_unsaved_edits(user, treex):
    window = user.launch(treex)
    user.click("en", "a", "dog")
    user.edit("lemma", "hound")
    user.expect("Cancel", "Cancel")
    user.press("Ctrl+W", "Ctrl+Q")
    assert window.isVisible() and "hound" not in treex.read_text("utf-8")
    user.expect("Save")
    user.press("Ctrl+Q")
    assert not window.isVisible() and "hound" in treex.read_text("utf-8")


def test_a_file_changed_by_another_program_is_overwritten_only_on_request(user, treex):
    user.launch(treex)
    user.click("en", "a", "dog")
    user.edit("lemma", "hound")
    treex.write_text("theirs")
    user.expect("Cancel")
    user.press("Ctrl+S")
    assert treex.read_text() == "theirs" and user.window.isWindowModified()
    user.expect("Overwrite")
    user.press("Ctrl+S")
    assert "hound" in treex.read_text("utf-8")


def test_a_slow_save_can_be_cancelled(user, treex, monkeypatch):
    def endless(job, progress):
        for _ in range(1000):
            time.sleep(0.01)
            progress(0.5)

    def cancel():
        dialog = user.window.findChild(QProgressDialog)
        dialog.cancel() if dialog else QTimer.singleShot(20, cancel)

    monkeypatch.setattr(SaveJob, "run", endless)
    user.launch(treex)
    user.click("en", "a", "dog")
    user.edit("lemma", "hound")
    QTimer.singleShot(20, cancel)
    user.press("Ctrl+S")
    assert user.window.isWindowModified()


def test_the_open_dialog_pairs_conllu_files_and_gives_treex_files_a_tab_each(user, pair, treex):
    window = user.launch()
    other = shutil.copy(treex, treex.with_name("other.treex"))
    user.expect([*pair, treex, other], [treex])
    user.press("Ctrl+O", "Ctrl+O")
    titles = [window.tabs.tabText(number) for number in range(window.tabs.count())]
    assert titles == ["Demo", "en_pets.conllu + cs_pets.conllu", "pairs.treex", "other.treex"]
    assert user.workspace.title == "pairs.treex"
    user.press("Ctrl+W")
    assert window.tabs.count() == 3


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), (b"", "no sentences")])
def test_a_file_that_cannot_be_opened_is_named_with_the_cause(user, tmp_path, content, cause):
    path = tmp_path / "bad.conllu"
    if content is not None:
        path.write_bytes(content)
    user.expect("OK")
    user.launch(path)
    assert "bad.conllu" in user.messages[0] and cause in user.messages[0]


def test_a_ud_pair_shows_automatic_layers_and_stays_as_it_is(user, pair):
    originals = [path.read_bytes() for path in pair]
    window = user.launch(*pair)
    assert "automatic" in user.pane("cs", "t").title.full_text
    assert "automatic" not in user.pane("cs", "a").title.full_text
    user.click("en", "m", "roof")
    assert [user.lit("cs", layer) for layer in "at"] == [["střeše"], ["střecha"]]
    assert user.facts()["Aligned with"][0] == "střeše"
    assert not window.isWindowModified()

    user.edit("lemma", "attic")
    assert user.node("en", "t", "attic")
    assert [zone.label for zone in user.workspace.bundle.zones] == ["en", "cs"]
    user.press("Ctrl+Z", "Ctrl+S")
    assert user.node("en", "t", "roof")
    assert [path.read_bytes() for path in pair] == originals
    user.press("Ctrl+Y", "Ctrl+S")
    assert pair[0].read_bytes() == originals[0].replace(b"roof\troof", b"roof\tattic")


def test_the_a_layer_switches_between_ud_and_prague(user, pair, qtbot):
    user.launch(*pair)
    assert name(user.node("en", "a", "on").parent) == "roof"
    qtbot.mouseClick(user.pane("en", "a").switch, Qt.MouseButton.LeftButton)
    assert name(user.node("en", "a", "roof").parent) == "on"
    user.click("en", "a", "roof")
    assert user.lit("en", "m") == ["roof"]


def test_an_edit_to_an_automatic_node_adopts_the_layers_and_saving_offers_treex(user, pair, tmp_path):
    originals = [path.read_bytes() for path in pair]
    user.launch(*pair)
    user.click("cs", "t", "kočka")
    user.edit("functor", "PAT")
    assert user.workspace.automatic.copy is None
    assert [step.author for step in user.workspace.document.journal.done] == ["Set functor"]
    user.expect("Save as Treex…", [tmp_path / "pets.treex"])
    user.press("Ctrl+S")
    assert treeview.load(tmp_path / "pets.treex")[0].tree("cs", "t", "prague").nodes[0]["functor"] == "PAT"
    assert [path.read_bytes() for path in pair] == originals
    user.press("Ctrl+Z", "Ctrl+Z")
    assert "automatic" in user.pane("cs", "t").title.full_text


def test_keeping_automatic_layers_is_one_undo_step(user, pair):
    window = user.launch(*pair)
    user.menu("Edit", "Keep Automatic Layers")
    user.wait()
    assert window.isWindowModified() and len(user.workspace.bundle.zones) == 4
    user.press("Ctrl+Z")
    assert not window.isWindowModified() and len(user.workspace.bundle.zones) == 2


def test_pud_change_undo_save_is_byte_identical(user, shared, tmp_path):
    originals = [shared / f"data/conllu/{language}_pud-dev.conllu" for language in ("cs", "en")]
    copies = [tmp_path / path.name for path in originals]
    for original, copy in zip(originals, copies, strict=True):
        shutil.copyfile(original, copy)
    user.launch(*copies)
    user.click("en", "m", "assistant")
    assert all(user.lit(zone, layer) for zone in ("en", "cs") for layer in "mat")
    user.edit("upos", "VERB")
    assert user.window.isWindowModified()
    user.press("Ctrl+Z", "Ctrl+S")
    assert [path.read_bytes() for path in copies] == [path.read_bytes() for path in originals]


def test_edits_left_by_a_killed_window_are_offered_back(user, treex, tmp_path):
    user.launch(treex)
    user.click("en", "a", "dog")
    user.edit("lemma", "hound")
    [log] = (tmp_path / "recovery").glob("*.jsonl")
    left = log.read_bytes()
    user.leave()
    assert not log.exists()
    log.write_bytes(left)
    user.expect("Recover")
    window = user.launch(treex)
    assert window.tabs.count() == 1 and window.isWindowModified()
    assert user.node("en", "a", "dog")["lemma"] == "hound"


@pytest.mark.qt_no_exception_capture
def test_a_fault_in_a_slot_is_shown(user, monkeypatch):
    window = user.launch()
    monkeypatch.setattr(sys, "excepthook", partial(show_error, window))
    monkeypatch.setattr(user.workspace, "go_to", lambda index: 1 / 0)
    user.expect("OK")
    user.press("PgDown")
    assert "division by zero" in user.messages[0]
