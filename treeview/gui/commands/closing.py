"""The end of the File menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


@command("File/Close Tab", "Ctrl+W", starts_group=True)
def close_tab(window: MainWindow) -> None:
    """Close the document in view."""
    window.close_tab(window.tabs.currentIndex())


@command("File/Quit", "Ctrl+Q")
def quit_treeview(window: MainWindow) -> None:
    """Close every document and the window."""
    window.close()
