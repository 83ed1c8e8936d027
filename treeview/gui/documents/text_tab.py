"""A panel's lines of text as an untitled document, to step through a scenario on any of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from treeview.io import new_document
from treeview.model import Bundle

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace


class TextTab:
    def __init__(
        self, window: MainWindow, title: str, lines: Sequence[Any], fill: Callable[[Bundle, Any], None]
    ) -> None:
        self._window, self._title, self._lines, self._fill = window, title, lines, fill
        self._workspace: Workspace | None = None

    def go_to(self, index: int) -> Workspace:
        """The tab opens, again if it was closed. A run on another line ends, and is kept only if it was edited."""
        window = self._window
        if self._workspace is None or self._workspace not in window.workspaces:
            document = new_document()
            for number, line in enumerate(self._lines, 1):
                self._fill(document.add_bundle(f"s{number}"), line)
            document.journal.done.clear()
            window.add_document(document, self._title)
            self._workspace = window.workspace
        workspace = self._workspace
        window.tabs.setCurrentIndex(window.workspaces.index(workspace))
        if workspace.stepping and workspace.stepping.bundle.index != index:
            workspace.finish_run(keep=workspace.stepping.has_edits)
        workspace.go_to(index)
        return workspace

    def close(self) -> None:
        """Its tab goes, unless the user has worked in it."""
        workspace, workspaces = self._workspace, self._window.workspaces
        if workspace and workspace in workspaces and not workspace.modified and len(workspaces) > 1:
            self._window.remove_tab(workspaces.index(workspace))
