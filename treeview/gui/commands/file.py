"""The File menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui import files
from treeview.gui.registry import command

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


@command("File/Open…", "Ctrl+O")
def open_files(window: MainWindow) -> None:
    """Open files. Two CoNLL-U files chosen together are one parallel document."""
    files.open_paths(window, files.choose_to_open(window))


@command("File/Open the Demo")
def open_demo(window: MainWindow) -> None:
    """Open the sample pairs that come with Treeview."""
    files.open_demo(window)


@command("File/Save", "Ctrl+S", "F2", starts_group=True)
def save(window: MainWindow) -> None:
    """Save the document to its file or files."""
    files.save(window, window.workspace)


@command("File/Save As…", "Ctrl+Shift+S")
def save_as(window: MainWindow) -> None:
    """Save the document under another name, or in another format."""
    files.save_as(window, window.workspace)


@command("File/Close Tab", "Ctrl+W", starts_group=True)
def close_tab(window: MainWindow) -> None:
    """Close the document in view."""
    window.close_tab(window.tabs.currentIndex())


@command("File/Quit", "Ctrl+Q")
def quit_treeview(window: MainWindow) -> None:
    """Close every document and the window."""
    window.close()
