"""Judging Depfix on a whole text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


@command("Tools/Review Depfix on a Text…", starts_group=True)
def review_depfix(window: MainWindow) -> None:
    """Fix a machine translation, judge each fix and each rule, and export the text that you accept."""
    from treeview.gui.depfix.panel import ReviewPanel

    window.show_panel(ReviewPanel).choose_files()
