"""Jumps within a document, and the way back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.model import Bundle

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def jump(window: MainWindow, index: int, node: str = "") -> None:
    """Show a sentence and select a node of it, so that Back returns."""
    workspace = window.workspace
    if (workspace.index, workspace.selection) != (index, node):
        workspace.back.append((workspace.bundle, workspace.selection))
        workspace.forward.clear()
    _show(window, index, node)


def retrace(window: MainWindow, ahead: list[tuple[Bundle, str]], behind: list[tuple[Bundle, str]]) -> None:
    behind.append((window.workspace.bundle, window.workspace.selection))
    bundle, node = ahead.pop()
    _show(window, bundle.index, node)


def _show(window: MainWindow, index: int, id: str) -> None:
    workspace = window.workspace
    workspace.go_to(index)
    if node := workspace.shown.find(id):
        window.grid.uncover(node)
    workspace.select(id)
    (window.grid.current_view() or window.grid).setFocus()
