"""Choosing the other end of a relation by keyboard: press its key, go to a node by any means, and press Enter."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from treeview.corpus.editing.refusal import quoted
from treeview.errors import TreeviewError
from treeview.gui.editing.relations import Relation
from treeview.gui.editing.strip import AntecedentStrip
from treeview.gui.widgets import ElidedLabel, ask
from treeview.model import Node, Step

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


def dim(workspace: Workspace, allowed: set[Node] | None) -> None:
    """Dim all the nodes in view but some; with None, none."""
    ids = [] if allowed is None else [node.id for node in shown_nodes(workspace) if node not in allowed]
    workspace.highlights.show("dimmed", ids, "editing")


def shown_nodes(workspace: Workspace) -> list[Node]:
    return [node for tree in workspace.shown.trees() for node in (tree.root, *tree.nodes)]


def _last_step(workspace: Workspace) -> Step | None:
    return next(reversed(workspace.document.journal.done), None)


class Linking(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.relation: Relation | None = None  # whose other end is being chosen
        self.strip: AntecedentStrip | None = None
        self._remembered: tuple[Workspace, Node, Step | None] | None = None  # with the last step at that time
        self.hint = ElidedLabel(bold=True)
        self._window = window
        self._sources: list[Node] = []
        self._workspace: Workspace | None = None
        window.statusBar().addWidget(self.hint, 1)
        self.hint.hide()
        window.grid.installEventFilter(self)
        window.tabs.currentChanged.connect(self.stop)

    def press(self, relation: Relation) -> None:
        """Start choosing or, with the other end selected, finish."""
        workspace = self._window.workspace
        if self.relation and workspace.node and workspace.selection not in (node.id for node in self._sources):
            self.relation = relation
            self.finish(workspace.node)
            return
        self.stop()
        self.relation, self._workspace = relation, workspace
        self._sources = [node for node in workspace.nodes if node.tree is workspace.nodes[0].tree]
        workspace.document.journal.listeners.append(self._edited)
        workspace.changed.connect(self._show)
        self.show_hint(f"{quoted(self._sources[0])}: choose {relation.target}, then press Enter. Esc cancels.")
        self.show_strip(self._sources[0] if relation.crosses_sentences else None)
        self._show()

    def finish(self, target: Node) -> None:
        assert self.relation
        relation, sources = self.relation, self._current_sources()
        if not self._allows(sources, target):
            self.show_hint(f"{quoted(target)} cannot be {relation.target}. Choose another node; Esc cancels.")
            return
        self.stop()
        self.apply(relation, sources, target)

    def apply(self, relation: Relation, sources: list[Node], target: Node) -> None:
        """Make the edit, with the selection back where the gesture started."""
        workspace = self._window.workspace
        workspace.go_to(sources[0].bundle.index)
        workspace.select(*(node.id for node in sources))
        try:
            relation.apply(self._window, sources, target)
        except TreeviewError as error:
            ask(self._window, str(error))

    def remember(self, node: Node) -> None:
        workspace = self._window.workspace
        self._remembered = workspace, node, _last_step(workspace)
        self._window.say(f"{quoted(node)} is remembered as an antecedent.")

    @property
    def remembered(self) -> Node | None:
        """The remembered node, if it still exists. An automatic one lasts until the next edit."""
        if not self._remembered or self._remembered[0] is not self._window.workspace:
            return None
        workspace, node, step = self._remembered
        document, index = workspace.document, node.bundle.index
        own = document[index].find(node.id) if index < len(document) else None
        return own or (node if step is _last_step(workspace) and node.bundle.document is not document else None)

    def stop(self) -> None:
        if workspace := self._workspace:
            workspace.document.journal.listeners.remove(self._edited)
            workspace.changed.disconnect(self._show)
            dim(workspace, None)
        self.relation = self._workspace = None
        self.show_hint("")
        self.show_strip(None)

    def show_hint(self, text: str) -> None:
        self._window.statusBar().clearMessage()
        self.hint.setVisible(bool(text))
        self.hint.show_text(text)

    def show_strip(self, anaphor: Node | None) -> None:
        if self.strip and not anaphor:
            self.strip.dismiss()
            self.strip = None
        elif anaphor and anaphor.bundle.index and not self.strip:
            self.strip = AntecedentStrip(self._window, anaphor)
            self.strip.chosen.connect(self.finish)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (self.relation and isinstance(event, QKeyEvent) and event.key() in _KEYS):
            return False
        if event.type() == QEvent.Type.KeyPress:
            node = self._window.workspace.node
            if event.key() == Qt.Key.Key_Escape:
                self.stop()
            elif node:
                self.finish(node)
        event.accept()
        return True

    def _current_sources(self) -> list[Node]:
        """The sentence may have been left and its automatic layers made anew."""
        shown = self._window.workspace.shown
        return [shown.find(node.id) or node if shown.index == node.bundle.index else node for node in self._sources]

    def _allows(self, sources: list[Node], target: Node) -> bool:
        assert self.relation
        is_in_reach = self.relation.crosses_sentences or target.bundle is sources[0].bundle
        return is_in_reach and self.relation.allows(sources, target)

    def _show(self) -> None:
        assert self._workspace
        sources = self._current_sources()
        dim(
            self._workspace, {node for node in shown_nodes(self._workspace) if self._allows(sources, node)} | {*sources}
        )
        if self._workspace.index != sources[0].bundle.index:
            self.show_strip(None)

    def _edited(self, step: Step) -> None:
        self.stop()
