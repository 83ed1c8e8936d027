import pytest
from PySide6.QtWidgets import QApplication

from tests.gui.editing.conftest import Hand
from treeview.drawing.labels import name
from treeview.gui.actions.registry import COMMANDS
from treeview.gui.teaching.lessons import END, LESSONS, Quotes
from treeview.gui.teaching.presentation import Presentation
from treeview.gui.teaching.tutor import LessonPanel

# What each must have quoted by its end. None of it is written in the lesson.
COMPUTED = {
    "layers": ["locative", "in the garden", "#PersPron (ACT)"],
    "formemes": ["n:to+X", "noun in the dative", "za zahradou"],
    "transfer": ["Mladé ženy otevřely"],
    "depfix": ["škola → škole", "Dívky mluvily o nové škole."],
}


def start(user, lesson):
    user.menu("Help/Lessons", COMMANDS[f"lesson_on_{lesson}"].title)
    return ready(user)


def ready(user):
    panel = user.window.panels[LessonPanel].widget()
    user.qtbot.waitUntil(lambda: panel.is_ready or "cannot be shown" in panel.text.toPlainText(), timeout=120_000)
    assert panel.is_ready, panel.text.toPlainText()
    user.wait()
    return panel


def do_as_told(user, step):
    quotes = Quotes(user.workspace)
    if step.click:
        zone, layer, _ = step.click.split("/")
        user.click(zone, layer if user.pane(zone, layer) else "m", name(quotes.node(step.click)))
    elif step.reach:
        while user.run.position < quotes.position(step.reach):
            user.press("End" if step.reach == END else "}")
    elif step.change and step.change[1] == "gram/number":
        user.edit(*step.change[1:])
    elif step.change:
        user.press({"formeme": "Shift+F", "t_lemma": "L"}[step.change[1]])
        Hand(user).write("n:pod+7" if step.change[1] == "formeme" else "firma")
        user.press("Return")
    else:
        user.press(COMMANDS[step.command].keys[0], wait=False)
        for presentation in user.window.findChildren(Presentation):
            presentation.close()


def test_every_lesson_is_played_here():
    assert {path.stem for path in LESSONS.glob("*.toml")} == set(COMPUTED)


@pytest.mark.parametrize("is_shown", [False, True], ids=["by hand", "show me"])
@pytest.mark.parametrize("lesson", COMPUTED)
def test_a_lesson_plays_through(user, lesson, is_shown):
    user.launch()
    panel, read = start(user, lesson), ""
    for step in panel.lesson.steps:
        assert ready(user).step is step and not panel.is_done
        if step.done:
            user.button("Show Me") if is_shown else do_as_told(user, step)
            user.qtbot.waitUntil(lambda: panel.is_done, timeout=60_000)
            for presentation in user.window.findChildren(Presentation):
                presentation.close()
        read += panel.text.toPlainText()
        user.button(panel.forward.text())
    assert not panel.isVisible() and len(user.window.workspaces) == 2
    assert "{" not in read and "*" not in read
    written = (LESSONS / f"{lesson}.toml").read_text("utf-8")
    for phrase in COMPUTED[lesson]:
        phrase = phrase if is_shown else phrase.replace("za zahradou", "pod zahradou")
        assert phrase in read and phrase not in written.replace("slept in the garden", "")


def test_a_lesson_recovers_from_a_discarded_run_and_a_closed_tab(user):
    user.launch()
    panel = start(user, "transfer")
    user.button("Discard")
    user.button("Next ›")
    assert ready(user).number == 1 and user.run.position
    user.window.grid.setFocus()
    user.press("Ctrl+W")
    user.button("Show Me")
    assert ready(user).number == 1 and user.run.position
    user.button("‹ Back")
    assert ready(user).number == 0 and "tokens have become" in panel.text.toPlainText()
    assert QApplication.activeModalWidget() is None and len(user.window.workspaces) == 2
