from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

import treeview
from tests.gui.tables import texts
from treeview.corpus.editing.sentences import join_sentences
from treeview.gui.comparing.window import ComparisonWindow


def test_two_files_are_compared_and_settled_by_key(user, pair, tmp_path):
    mine, theirs = pair[0], tmp_path / "en_theirs.conllu"
    theirs.write_text(mine.read_text().replace("\t3\tobl", "\t2\tnmod").replace("Dogs\tdog", "Dogs\thound"))
    user.launch(mine)
    user.expect([theirs])
    user.press("F6")
    view = user.window.findChild(ComparisonWindow)
    view.activateWindow()
    user.qtbot.waitUntil(view.isActiveWindow)

    def press(key, modifier=Qt.KeyboardModifier.NoModifier):
        user.qtbot.keyClick(view.table, key, modifier)

    def scores():
        return {name: share for name, share, _ in texts(view.scores)}

    assert [one.title for _, one in view.table.rows] == ["head", "UD relation", "lemma"]
    assert scores()["a-heads"] == "90.0%"
    marks = view.sides[0].views["a"].marks
    assert marks.notes == {marks.selected: "other side: under “cat”"}
    assert marks.has("different", marks.selected)

    press(Qt.Key.Key_Left)
    assert (scores()["a-heads"], view.status.full_text) == ("100.0%", "2 differences")
    press(Qt.Key.Key_Right)
    press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    press(Qt.Key.Key_N)
    assert view.sides[1].sentence.full_text == "Dogs bark."
    press(Qt.Key.Key_Right)
    press(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    assert ("\t3\tnmod" in theirs.read_text(), "\t3\tobl" in mine.read_text(), "hound" in mine.read_text()) == (
        True,
    ) * 3
    press(Qt.Key.Key_Escape)
    assert not view.isVisible()


def test_two_zones_of_one_file_are_compared(user, pair, tmp_path):
    other = tmp_path / "en_other.conllu"
    other.write_text(pair[0].read_text().replace("\tobl", "\tobj"))
    user.launch(pair[0], other)
    user.press("Shift+F6")
    view = user.window.findChild(ComparisonWindow)
    assert [one.values for _, one in view.table.rows] == [("obl", "obj")]
    view.activateWindow()
    user.qtbot.waitUntil(view.isActiveWindow)
    user.qtbot.keyClick(view.kind, Qt.Key.Key_Down)
    assert (view.kind.currentText(), len(view.table.rows)) == ("UD relation", 1)
    view.close()


def test_taking_a_sentence_boundary_pairs_the_sentences_again(user, pair, tmp_path):
    joined = treeview.load(pair[0])
    join_sentences(joined[0])
    joined.save(theirs := tmp_path / "en_theirs.conllu")
    user.launch(pair[0])
    user.expect([theirs])
    user.press("F6")
    view = user.window.findChild(ComparisonWindow)
    assert texts(view.table)[0][3:] == ["sentences", "roof. | Dogs", "one sentence"]
    view.table.selectRow(1)
    assert [side.sentence.full_text for side in view.sides] == ["Dogs bark.", "The cat sat on the roof. Dogs bark."]

    view.table.selectRow(0)
    user.button("Take Left")
    assert view.isVisible() and len(user.workspace.document) == 2 and view.status.full_text == "0 differences"
    [undo] = (button for button in view.findChildren(QToolButton) if button.text() == "Undo")
    undo.click()
    user.wait()
    assert len(user.workspace.document) == 1 and texts(view.table)[0][3] == "sentences"
    view.close()
