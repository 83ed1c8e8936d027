"""Presenting, lessons and exercises."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command
from treeview.gui.asking import choose_folder

if TYPE_CHECKING:
    from treeview.gui.teaching.solving import SolvingPanel
    from treeview.gui.window import MainWindow


def _is_exercise(window: MainWindow) -> bool:
    return window.workspace.is_exercise


def _has_feedback(window: MainWindow) -> bool:
    if not _is_exercise(window):
        return False
    from treeview.corpus.teaching.sheets import ExerciseError, sheet_of

    try:
        sheet = sheet_of(window.workspace.bundle)
    except ExerciseError:  # the panel says why
        return False
    return bool(sheet and sheet.solutions)


def _solving(window: MainWindow) -> SolvingPanel:
    from treeview.gui.teaching.solving import SolvingPanel

    return window.show_panel(SolvingPanel)


@command("View/Present", "F10", starts_group=True)
def present(window: MainWindow) -> None:
    """Fill the screen with one tree at a time. Space goes through the layers of a sentence, or the stages of a run."""
    from treeview.gui.teaching.presentation import Presentation

    shown = (one for one in window.findChildren(Presentation) if one.isVisible())
    presentation = next(shown, None) or Presentation(window)
    presentation.setGeometry(window.screen().geometry())
    presentation.showFullScreen()
    presentation.activateWindow()


def _lesson(window: MainWindow, name: str) -> None:
    from treeview.gui.teaching.tutor import LessonPanel

    window.show_panel(LessonPanel).start(name)


@command("Help/Lessons/The Three Layers", starts_group=True)
def lesson_on_layers(window: MainWindow) -> None:
    """A guided lesson: words, surface syntax and deep syntax."""
    _lesson(window, "layers")


@command("Help/Lessons/Formemes")
def lesson_on_formemes(window: MainWindow) -> None:
    """A guided lesson: how a t-node records the form in which it is expressed."""
    _lesson(window, "formemes")


@command("Help/Lessons/Transfer")
def lesson_on_transfer(window: MainWindow) -> None:
    """A guided lesson: from an English t-tree to a Czech sentence."""
    _lesson(window, "transfer")


@command("Help/Lessons/Depfix")
def lesson_on_depfix(window: MainWindow) -> None:
    """A guided lesson: repairing the grammar of a machine translation."""
    _lesson(window, "depfix")


@command("Tools/Exercises/Set an Exercise", when=lambda window: not _is_exercise(window))
def set_an_exercise(window: MainWindow) -> None:
    """Choose sentences, and blank their functors, formemes or heads into a file for students."""
    from treeview.gui.teaching.setting import SettingPanel

    window.show_panel(SettingPanel)


@command("Tools/Exercises/Mark a Folder of Answers…")
def mark_answers(window: MainWindow) -> None:
    """Score the students’ files, and list their commonest confusions. Or drop the folder on the window."""
    from treeview.gui.teaching.marking import mark

    if folder := choose_folder(window, "Mark a Folder of Answers"):
        mark(window, folder)


@command("Tools/Exercises/Next Blank", "N", when=_is_exercise, in_panes=True, starts_group=True)
def next_blank(window: MainWindow) -> None:
    """Select the next node that has a blank to fill in."""
    _solving(window).go_to_next_blank()


@command("Tools/Exercises/Check My Answers", "Ctrl+Return", when=_has_feedback, button="Check", in_panes=True)
def check_answers(window: MainWindow) -> None:
    """Get the feedback that the teacher has allowed."""
    _solving(window).check()
