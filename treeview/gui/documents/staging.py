"""Tabs that a command or a panel sets up: untitled documents, and a choice of panes that is theirs alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from treeview.drawing.columns import LAYERS
from treeview.gui.panes.arrangement import Arrangement
from treeview.io import StoredDocument, new_document
from treeview.model import Bundle, Snapshot, ZoneName

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace


@contextmanager
def untitled(window: MainWindow, title: str) -> Iterator[StoredDocument]:
    """Opens once it is filled. That is where it starts, and no edit to undo."""
    yield (document := new_document())
    document.journal.done.clear()
    window.inspector.commit()
    window.add_document(document, title)


def open_typed(window: MainWindow, title: str, sentences: Mapping[ZoneName, str]) -> None:
    with untitled(window, title) as document:
        bundle = document.add_bundle()
        for name, text in sentences.items():
            bundle.add_zone(*name, sentence=text)


def open_snapshots(window: MainWindow, title: str, sentences: Iterable[Snapshot]) -> None:
    with untitled(window, title) as document:
        for sentence in sentences:
            document.add_bundle(sentence.id)
            document.install(sentence)


def show_only(workspace: Workspace, layers: str) -> None:
    workspace.arrangement = Arrangement({layer: layer in [*layers] for layer in LAYERS}, is_passing=True)
    workspace.changed.emit()


class TextTab:
    """A panel's lines of text as a document, to step through a scenario on any of them."""

    def __init__(
        self, window: MainWindow, title: str, lines: Sequence[Any], fill: Callable[[Bundle, Any], None]
    ) -> None:
        self._window, self._title, self._lines, self._fill = window, title, lines, fill
        self._workspace: Workspace | None = None

    def go_to(self, index: int) -> Workspace:
        """The tab opens, again if it was closed. A run on another line ends, and is kept only if it was edited."""
        window = self._window
        if self._workspace is None or self._workspace not in window.workspaces:
            with untitled(window, self._title) as document:
                for number, line in enumerate(self._lines, 1):
                    self._fill(document.add_bundle(f"s{number}"), line)
            self._workspace = window.workspace
        workspace = self._workspace
        window.switch_to(workspace)
        if workspace.stepping and workspace.stepping.bundle.index != index:
            workspace.finish_run(keep=workspace.stepping.has_edits)
        workspace.go_to(index)
        return workspace

    def close(self) -> None:
        """Its tab goes, unless the user has worked in it."""
        workspace, workspaces = self._workspace, self._window.workspaces
        if workspace and workspace in workspaces and not workspace.modified and len(workspaces) > 1:
            self._window.remove_tab(workspaces.index(workspace))
