"""The File menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command
from treeview.gui.asking import choose_folder
from treeview.gui.documents import files, neighbours, saving

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def _has_one_path(window: MainWindow) -> bool:
    return not window.workspace.untitled and len(window.workspace.document.paths) == 1


@command("File/Open…", "Ctrl+O")
def open_files(window: MainWindow) -> None:
    """Open files. CoNLL-U files chosen together are one parallel document; so are texts and their alignment."""
    files.open_paths(window, files.choose_to_open(window))


@command("File/Open Folder…", "Ctrl+Shift+O")
def open_folder(window: MainWindow) -> None:
    """Open all the treebank files in a folder and below it as one document."""
    if folder := choose_folder(window, "Open Folder"):
        files.open_paths(window, [folder])


@command("File/Open the Demo")
def open_demo(window: MainWindow) -> None:
    """Open the sample pairs that come with Treeview."""
    files.open_demo(window)


@command("File/Set Language…", when=lambda window: files.zones_to_name(window.workspace), button="Set language")
def set_language(window: MainWindow) -> None:
    """Open the document again, in the language that its files do not name."""
    files.set_language(window, window.workspace)


@command("File/Save", "Ctrl+S", "F2", starts_group=True)
def save(window: MainWindow) -> None:
    """Save the document to its file or files."""
    saving.save(window, window.workspace)


@command("File/Save As…", "Ctrl+Shift+S")
def save_as(window: MainWindow) -> None:
    """Save the document under another name, or in another format."""
    saving.save_as(window, window.workspace)


@command("File/Save into Folder…", when=lambda w: not w.workspace.untitled and w.workspace.document.home.places)
def save_into_folder(window: MainWindow) -> None:
    """Save all the files of the document into another folder, under their own names."""
    saving.save_into_folder(window, window.workspace)


@command("File/Export a Copy…", "Ctrl+E")
def export_a_copy(window: MainWindow) -> None:
    """Write a copy as Treex, CoNLL-U or text, and list what that format cannot carry."""
    saving.export(window, window.workspace)


@command("File/Save and Open the Previous File", "F11", when=_has_one_path, starts_group=True)
def previous_file(window: MainWindow) -> None:
    """Save any changes, and go on to the file before this one in its folder or file list."""
    neighbours.go_to_file(window, -1)


@command("File/Save and Open the Next File", "F12", when=_has_one_path)
def next_file(window: MainWindow) -> None:
    """Save any changes, and go on to the file after this one in its folder or file list."""
    neighbours.go_to_file(window, 1)
