"""The mouse in the panes: dragging a node onto another, adding to the selection, and opening a label."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from treeview.corpus.editing.refusal import quoted
from treeview.drawing.style import Stroke
from treeview.gui.editing.linking import Linking, dim, shown_nodes
from treeview.gui.editing.relations import COMPLEMENT, GRAMMATICAL, MOVE, TEXTUAL, Modifier, Relation, dragged
from treeview.gui.painting import pen, theme_of
from treeview.gui.panes.pane import PictureView
from treeview.model import Node

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

SCROLL_MARGIN = 24
SCROLL_DELAY = 30  # milliseconds
DOT_DEPTH = 4  # pixels below the top of a node
OPENING_DELAY = 350  # milliseconds on the title of a folded row; a drag that only crosses it leaves it folded
_HINTS = {
    "t": "Drop on a parent, a word or a counterpart. Ctrl: textual antecedent. Shift: grammatical. Alt: complement.",
    "a": "Drop on a parent, a counterpart or a t-node. Ctrl on a t-node: content word. Shift in UD: enhanced edge.",
}
_HELD = {
    Modifier.ControlModifier: TEXTUAL,
    Modifier.ShiftModifier: GRAMMATICAL,
    Modifier.AltModifier: COMPLEMENT,
    Modifier.ControlModifier | Modifier.ShiftModifier: MOVE,
}


class Dragging(QObject):
    def __init__(self, window: MainWindow, linking: Linking) -> None:
        super().__init__(window)
        self._window, self._linking = window, linking
        self._pressed: tuple[str, QPoint, PictureView] | None = None  # a node's id, a point on the screen, a view
        self._is_dragging = False
        self._pointer = QPoint()
        self._dimmed_for: tuple[Modifier, Node] | None = None
        self._drop: tuple[Relation, Node] | None = None
        self._opening = QTimer(self, singleShot=True, interval=OPENING_DELAY)
        self._opening.timeout.connect(self._open_row)
        self._scrolling = QTimer(self, singleShot=True, interval=SCROLL_DELAY)
        self._scrolling.timeout.connect(lambda: self._dimmed_for and self._aim(self._dimmed_for[0]))
        window.grid.watch(self)
        window.grid.installEventFilter(self)
        window.grid.sheet.overlays.append(self._paint)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind, view = event.type(), watched.parent()
        if isinstance(event, QMouseEvent) and isinstance(view, PictureView):
            if kind == QEvent.Type.MouseMove:
                return self._move(event)
            if event.button() == Qt.MouseButton.LeftButton:
                handlers = {QEvent.Type.MouseButtonPress: self._press, QEvent.Type.MouseButtonRelease: self._release}
                return handlers.get(kind, self._double_click)(view, event)
        elif self._is_dragging and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Escape and kind == QEvent.Type.KeyPress:
                self._end()
            event.accept()
            return True
        elif self._is_dragging and isinstance(event, QWheelEvent) and self._linking.strip:
            self._linking.strip.scroll_by(event)
            return True
        return False

    def _press(self, view: PictureView, event: QMouseEvent) -> bool:
        node = view.node_at(event.position().toPoint())
        self._pressed = (node.id, event.globalPosition().toPoint(), view) if node else None
        return False

    def _move(self, event: QMouseEvent) -> bool:
        if not self._pressed or not event.buttons() & Qt.MouseButton.LeftButton:
            return False
        self._pointer = event.globalPosition().toPoint()
        if not self._is_dragging:
            if (self._pointer - self._pressed[1]).manhattanLength() < QApplication.startDragDistance():
                return False
            self._is_dragging = True
            self._linking.stop()
            if self._pressed[0] not in (node.id for node in self._window.workspace.nodes):
                self._window.workspace.select(self._pressed[0])
        self._aim(event.modifiers())
        return True

    def _release(self, view: PictureView, event: QMouseEvent) -> bool:
        if self._is_dragging:
            self._pointer = event.globalPosition().toPoint()
            self._aim(event.modifiers())
            sources, drop = self._sources(), self._drop
            self._end()
            if drop:
                self._linking.apply(drop[0], sources, drop[1])
            return True
        workspace = self._window.workspace
        node, self._pressed = self._pressed and workspace.shown.find(self._pressed[0]), None
        if node and self._linking.relation:
            self._linking.finish(node)
        elif node and event.modifiers() & Modifier.ControlModifier:
            ids = [one.id for one in workspace.nodes]
            workspace.select(*([id for id in ids if id != node.id] or [""] if node.id in ids else [node.id, *ids]))
        elif (
            node
            and event.modifiers() & Modifier.ShiftModifier
            and (first := workspace.node)
            and first.tree is node.tree
        ):
            low, high = sorted((first.ord, node.ord))
            workspace.select(first.id, *(one.id for one in node.tree.nodes if low <= one.ord <= high))
        else:
            return False
        return True

    def _double_click(self, view: PictureView, event: QMouseEvent) -> bool:
        from treeview.gui.editing.values import edit_value

        label = view.label_at(event.position().toPoint())
        if not label or label.node.is_root or label.key.endswith(("/", ".rf")) or not label.key:
            return False
        if not isinstance(label.node.attributes.get(label.key, ""), str):
            return False
        self._window.workspace.select(label.node.id)
        edit_value(self._window, label.key, label.caret)
        return True

    def _sources(self) -> list[Node]:
        """The dragged node first, and the other selected ones of its tree."""
        workspace = self._window.workspace
        node = self._pressed and workspace.shown.find(self._pressed[0])
        return [node, *(one for one in workspace.nodes if one.tree is node.tree and one is not node)] if node else []

    def _aim(self, modifiers: Modifier) -> None:
        workspace, linking, sources = self._window.workspace, self._linking, self._sources()
        self._drop = None
        if not sources:
            return
        if self._dimmed_for != (modifiers, sources[0]):
            self._dimmed_for = modifiers, sources[0]
            dim(workspace, {one for one in shown_nodes(workspace) if dragged(sources, one, modifiers)} | {*sources})
            is_coreference = sources[0].tree.layer == "t" and modifiers in (
                Modifier.ControlModifier,
                Modifier.ShiftModifier,
            )
            linking.show_strip(sources[0] if is_coreference else None)
        target = self._target()
        relation = dragged(sources, target, modifiers) if target else None
        if linking.strip:
            linking.strip.hover(target)
        if relation and target:
            self._drop = relation, target
            effect = "remove this link" if relation.removes(sources, target) else relation.target
            linking.show_hint(f"{quoted(sources[0])} → {quoted(target)}: {effect}")
        elif sources[0].tree.layer == "t" and modifiers in _HELD:
            linking.show_hint(f"Drop on {_HELD[modifiers].target}. Esc cancels.")
        else:
            linking.show_hint(_HINTS.get(sources[0].tree.layer, "Drop on a node that is not dimmed."))
        self._window.grid.sheet.update()

    def _target(self) -> Node | None:
        strip = self._linking.strip
        if strip and strip.holds(self._pointer):
            return strip.node_at(self._pointer)
        if not (pane := self._window.grid.pane_at(self._pointer)):
            return None
        if not pane.is_folded:
            self._opening.stop()
        elif not self._opening.isActive():
            self._opening.start()
        view, point = pane.view, pane.view.viewport().mapFromGlobal(self._pointer)
        if not view.viewport().rect().contains(point):
            return None
        if not (node := view.node_at(point)):
            pointed = view.mapToScene(point)
            view.ensureVisible(QRectF(pointed, pointed), SCROLL_MARGIN, SCROLL_MARGIN)
            if view.mapToScene(point) != pointed:  # it goes on while the pointer rests at the edge
                self._scrolling.start()
        return node

    def _open_row(self) -> None:
        if pane := self._window.grid.pane_at(self._pointer):
            self._window.grid.open_row(pane.view.layer)
            self._window.grid.sheet.update()

    def _end(self) -> None:
        self._opening.stop()
        self._pressed, self._is_dragging, self._drop, self._dimmed_for = None, False, None, None
        dim(self._window.workspace, None)
        self._linking.stop()
        self._window.grid.sheet.update()

    def _paint(self, painter: QPainter) -> None:
        if not (self._is_dragging and self._pressed):
            return
        grid = self._window.grid
        stroke = Stroke(self._drop[0].colour, 2.2) if self._drop else Stroke("faint", 1.4, (3, 3))
        start, end = (
            QPointF(_place(self._pressed[0], self._pressed[2], grid)),
            QPointF(grid.mapFromGlobal(self._pointer)),
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(stroke, theme_of(grid.palette())))
        painter.drawLine(start, end)
        painter.drawEllipse(end, *(7, 7) if self._drop else (3, 3))


def _place(id: str, view: PictureView, within: QWidget) -> QPoint:
    """Where a node is by now, or the nearest point of its view, which may have scrolled or folded during the drag."""
    rect = view.rect_of(id) or view.rect()
    x, y = rect.center().x(), rect.top() + DOT_DEPTH
    return view.mapTo(within, QPoint(min(max(x, 0), view.width()), min(max(y, 0), view.height())))
