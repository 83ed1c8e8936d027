"""Presenting, lessons and exercises."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui import files
from treeview.gui.registry import command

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


@command("Tools/Exercises/Set an Exercise", when=lambda window: not _is_exercise(window))
def set_an_exercise(window: MainWindow) -> None:
    """Choose sentences, and blank their functors, formemes or heads into a file for students."""
    from treeview.gui.teaching.setting import SettingPanel

    window.show_panel(SettingPanel)


@command("Tools/Exercises/Mark a Folder of Answers…")
def mark_answers(window: MainWindow) -> None:
    """Score the students’ files, and list their commonest confusions. Or drop the folder on the window."""
    from treeview.gui.teaching.marking import mark

    for folder in files.choose_folder(window, "Mark a Folder of Answers"):
        mark(window, folder)


@command("Tools/Exercises/Next Blank", "N", when=_is_exercise, in_panes=True, starts_group=True)
def next_blank(window: MainWindow) -> None:
    """Select the next node that has a blank to fill in."""
    _solving(window).go_to_next_blank()


@command("Tools/Exercises/Check My Answers", "Ctrl+Return", when=_has_feedback, button="Check", in_panes=True)
def check_answers(window: MainWindow) -> None:
    """Get the feedback that the teacher has allowed."""
    _solving(window).check()
