"""TrEd's way through a batch of files: save, and go on to the next."""

from __future__ import annotations

from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING

from treeview.gui.documents import files, saving
from treeview.gui.workspace import Workspace
from treeview.io.errors import blaming
from treeview.io.opening import natural_order
from treeview.io.source import suffix

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def go_to_file(window: MainWindow, offset: int) -> None:
    """A folder or a file list is one document, and stays open. A single file gives its tab to the next."""
    workspace = window.workspace
    if workspace.modified and not saving.save(window, workspace):
        return
    [path] = workspace.document.paths
    target = _start_of_file(workspace, offset) if path.is_dir() or suffix(path) == ".fl" else _beside(path, offset)
    if target is None:
        window.say(f"This is the {'last' if offset > 0 else 'first'} file.")
    elif isinstance(target, int):
        workspace.go_to(target)
    else:
        tabs = len(window.workspaces)
        files.open_paths(window, [target], workspace.document.language)
        if len(window.workspaces) > tabs:
            window.remove_tab(window.workspaces.index(workspace))


def _beside(path: Path, offset: int) -> Path | None:
    """Among the files of the same kind, so that the .t files of a PDT folder follow one another."""
    with blaming(path.parent):
        alike = {other for other in path.parent.iterdir() if suffix(other) == suffix(path) and other.is_file()}
    visible = [other for other in alike if not other.name.startswith(".") and not other.stem.endswith("_schema")]
    ordered = sorted({path, *visible}, key=natural_order)
    position = ordered.index(path) + offset
    return ordered[position] if 0 <= position < len(ordered) else None


def _start_of_file(workspace: Workspace, offset: int) -> int | None:
    document = workspace.document
    onward = range(workspace.index, len(document) if offset > 0 else -1, offset)
    stores = ((stored[0], index) for index in onward if (stored := document.stored_at(index)))
    following = next(islice(groupby(stores, key=lambda pair: pair[0]), 1, None), None)
    return min(index for _, index in following[1]) if following else None
