import csv
import shutil

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import treeview
from tests.corpus.editing.story import saved_story
from tests.gui.editing.conftest import Hand
from tests.gui.tables import texts
from treeview.drawing.labels import name
from treeview.gui.teaching.marking import MarksPanel
from treeview.gui.teaching.setting import SettingPanel
from treeview.gui.teaching.solving import SolvingPanel
from treeview.gui.widgets import NOTE

LEFT, KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier


def panel(user, kind):
    assert user.window.panels[kind].isVisible()
    return user.window.panels[kind].widget()


def listed(user):
    blanks = panel(user, SolvingPanel).blanks
    return {blanks.item(row).text(): blanks.item(row).data(NOTE) or "" for row in range(blanks.count())}


def marked(user, highlight):
    view = user.pane("en", "t").view
    return [name(node) for node in view.tree.nodes if view.marks.has(highlight, node.id)]


def fill_in(user, key, text):
    user.press(key)
    Hand(user).write(text)
    user.press("Return")


def drop(user, folder):
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(folder)])
    rest = Qt.DropAction.CopyAction, dragged, LEFT, KEYS.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(500, 300), *rest))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(500, 300), *rest))


def test_t4_set_solve_and_mark_homework(user, tmp_path):
    hand, homework, answers = Hand(user), tmp_path / "homework.treex", tmp_path / "inbox" / "answers"
    answers.mkdir(parents=True)
    user.launch(saved_story(tmp_path))
    user.menu("Tools/Exercises", "Set an Exercise")
    setting = panel(user, SettingPanel)
    user.qtbot.mouseClick(setting.kinds["head"], LEFT, pos=QPoint(8, setting.kinds["head"].height() // 2))
    user.click("en", "t", "old")
    hand.click(("en", "t", "dog"), KEYS.ControlModifier)
    user.button("Add Selected Nodes")
    user.press(">")
    user.button("Add Sentence")
    assert setting.sentences.text() == "1:1+2, 3"
    user.qtbot.keyClicks(setting.feedback, "The right")
    user.expect([homework])
    user.button("Save Exercise…")
    assert "10 blanks in 2 sentences" in setting.outcome.full_text and not user.window.isWindowModified()

    shutil.copy(homework, answers / "first.treex")
    user.expect([answers / "first.treex"])
    user.press("Ctrl+O", "N")
    assert name(user.workspace.node) == "old"
    fill_in(user, "F", "rstr")
    hand.drag(("en", "t", "old"), ("en", "t", "dog"))
    user.press("N")
    fill_in(user, "F", "pat")
    hand.drag(("en", "t", "dog"), ("en", "t", "sleep"))
    user.button("Check")
    assert [text[0] for text in listed(user)] == ["✓", "✓", "✗", "✓"]
    assert "is ACT (actor" in listed(user)["✗ “dog”, functor: PAT"]
    assert (marked(user, "found"), marked(user, "problem")) == (["old"], ["dog"])
    user.press("N")
    assert (user.workspace.index, set(listed(user).values())) == (1, {""}), "an open blank is not given away"
    fill_in(user, "F", "pat")
    user.press("Ctrl+S")

    shutil.copy(homework, answers / "second.treex")
    (answers / "third.treex").write_bytes(homework.read_bytes()[:300])
    drop(user, answers)
    user.qtbot.waitUntil(lambda: MarksPanel in user.window.panels, timeout=60_000)
    user.wait()
    marks = panel(user, MarksPanel)
    assert "2 of 3 files marked" in marks.summary.full_text and "third" in texts(marks.scores)[2][0]
    assert texts(marks.confusions)[0][:4] == ["functor", "ACT", "PAT", "2"]
    user.expect([tmp_path / "scores.csv"])
    user.button("Export…")
    rows = list(csv.reader((tmp_path / "scores.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:4] for row in rows[1:]] == [
        ["first", "3", "10", "30.0"],
        ["second", "0", "10", "0.0"],
        ["third", *[""] * 3],
    ]
    assert rows[3][-1] and "ACT,PAT,2" in (tmp_path / "scores-confusions.csv").read_text("utf-8-sig")


@pytest.mark.parametrize("level", ["none", "score", "nodes", "answers"])
def test_feedback_goes_as_far_as_the_teacher_chose(user, tmp_path, level):
    options = {"sentences": "1:2", "zone": "en", "feedback": level}
    user.launch(
        treeview.exercise(treeview.load(saved_story(tmp_path)), tmp_path / "x.treex", "formeme", **options).exercise
    )
    user.press("N")
    fill_in(user, "Shift+F", "n:obj")
    user.press("Ctrl+Return")
    [(line, explanation)] = listed(user).items()
    has_score = "0 of 1 in all" in panel(user, SolvingPanel).score.text()
    told = [has_score, line.startswith("✗") and marked(user, "problem") == ["dog"], "is n:subj" in explanation]
    assert told == [step < ["none", "score", "nodes", "answers"].index(level) for step in range(3)]
    fill_in(user, "Shift+F", "n:subj")
    assert listed(user) == {"“dog”, formeme: n:subj": ""} and not marked(user, "problem"), "until the next check"


def test_nothing_in_the_window_analyses_an_exercise(user, pair, tmp_path):
    user.launch(treeview.exercise(treeview.load(*pair), tmp_path / "x.treex", "head").exercise)
    assert [tree.layer for tree in user.workspace.shown.trees()] == ["a"]
    assert "exercise" not in str(user.facts()).lower()
    user.expect("OK", "OK")
    user.button("Translate this")
    user.menu("Tools", "Analyse Document")
    assert all("give answers away" in message for message in user.messages) and not user.workspace.modified
    user.menu("File", "Open the Demo")
    assert user.pane("en", "t"), "the exercise's choice of panes is not remembered"
    assert not user.window.panels[SolvingPanel].isVisible()
    user.window.tabs.setCurrentIndex(0)
    assert listed(user)


def test_the_t_tree_of_an_exercise_is_not_rebuilt_with_the_answers(user, tmp_path):
    user.launch(treeview.exercise(treeview.load(saved_story(tmp_path)), tmp_path / "x.treex", "functor").exercise)
    user.expect("OK")
    user.press("N", "Ctrl+B")
    assert "give answers away" in user.messages[-1]


def test_a_chosen_folder_asks_for_a_key_that_is_not_found(user, tmp_path):
    made = treeview.exercise(treeview.load(saved_story(tmp_path)), tmp_path / "x.treex", "functor")
    (folder := tmp_path / "far" / "away").mkdir(parents=True)
    shutil.copy(made.exercise, folder)
    user.launch()
    user.expect([folder], [made.key])
    user.menu("Tools/Exercises", "Mark a Folder of Answers…")
    user.wait()
    assert "1 of 1 files marked" in panel(user, MarksPanel).summary.full_text
