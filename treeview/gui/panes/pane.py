"""One layer of one zone: a picture that can be fitted, zoomed, panned and clicked."""

from collections.abc import Callable, Set
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QToolTip, QWidget

from treeview.drawing.alignment import Placed
from treeview.drawing.columns import LAYERS
from treeview.drawing.fitting import Fitter
from treeview.drawing.layout import Box
from treeview.drawing.look import TABLE, TREE, WORDS, Setup
from treeview.drawing.marks import Marks
from treeview.drawing.picture import Glyph, Picture
from treeview.drawing.roles import is_right_to_left, runs_right_to_left
from treeview.drawing.shapes import shapes
from treeview.gui.painting import measure, paint, theme_of
from treeview.model import Node, Tree

ZOOM_LIMITS = (0.15, 5.0)
ZOOM_STEP = 1.2
SLACK = 3  # pixels, lest rounding bring up a scroll bar
CLICK = 5  # pixels; a longer move is a drag


class Label(NamedTuple):
    """One text under a node, as the pointer finds it."""

    node: Node
    key: str  # the attribute that it shows, or "" for none
    text: str
    rect: QRect  # in the viewport
    caret: int  # the gap between letters that is nearest to the pointer, counted from 0


class Row(NamedTuple):
    """How to set words in one row, in step with those of the other languages."""

    width: float
    above: float
    scale: float


class PictureView(QGraphicsView):
    """Qt supplies the scrolling and the transform. The scene stays empty, so no item can outlive its node."""

    clicked = Signal(str)  # a node's id, or "" for the background
    activated = Signal(str)
    menu_asked = Signal(str, str, QPoint)  # a node's id, the attribute pointed at, and a point on the screen
    moved = Signal()  # the picture has been scrolled or fitted
    zoomed = Signal()

    def __init__(self, layer: str, explain: Callable[[Node], str]) -> None:
        super().__init__()
        self.layer = layer
        self.form = WORDS if layer == "m" else TREE
        self.tree: Tree | None = None
        self.fitter: Fitter | None = None
        self.picture = Picture()
        self.marks = Marks()
        self.placeholder = ""
        self.zoom: float | None = None  # None while the picture is fitted
        self.row: Row | None = None
        self.overlays: list[Callable[[QPainter], None]] = []  # each paints over the picture, in scene coordinates
        self._explain = explain
        self._glyphs: dict[str, Glyph] = {}
        self._fitted: object = None  # what the picture was chosen for
        self._pressed: QPoint | None = None
        self._panning: QPoint | None = None  # where the pointer last was
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAcceptDrops(False)  # files are for the window
        self.viewport().setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setAccessibleName(LAYERS[layer])

    def show_tree(self, tree: Tree | None, setup: Setup, placeholder: str) -> None:
        """It appears with the next `fit`, once the pane has its size."""
        if placeholder != self.placeholder:
            self.viewport().update()
        self.tree, self.placeholder, self.form = tree, placeholder, setup.look.form(self.layer)
        if not (tree and self.fitter and self.fitter.still_fits(tree, setup)):
            self.fitter = Fitter(tree, self.layer, setup) if tree else None

    def fit(self) -> None:
        room = self.maximumViewportSize()
        if (wanted := (self.fitter, room, self.zoom, self.row)) == self._fitted:
            return
        self._fitted, width, height = wanted, room.width() - SLACK, room.height() - SLACK
        if not self.fitter:
            picture, scale = Picture(), 1.0
        elif self.row:
            picture, scale = self.fitter.words.row(self.row.width, self.row.above), self.row.scale
        else:
            bar = self.verticalScrollBar().sizeHint().width() if self.form in (WORDS, TABLE) else 0
            picture, scale = self.fitter.fit(width - bar, height, self.zoom)
        if picture != self.picture:  # an edit leaves most panes as they were
            self.picture, self._glyphs = picture, {glyph.id: glyph for glyph in picture.glyphs}
            across = Qt.AlignmentFlag.AlignLeft if self.form in (WORDS, TABLE) else Qt.AlignmentFlag.AlignHCenter
            self.setAlignment(across | Qt.AlignmentFlag.AlignTop)
            self.setSceneRect(0, 0, max(picture.width, 1), max(picture.height, 1))
            self.viewport().update()
        self.setTransform(QTransform.fromScale(scale, scale))
        # Qt would bring up the scroll bars later, over a node that has been scrolled into view by then.
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def mark(self, marks: Marks) -> None:
        if marks.among(self._glyphs.keys()) != self.marks.among(self._glyphs.keys()):
            self.viewport().update()
        self.marks = marks

    def set_zoom(self, zoom: float | None) -> None:
        self.zoom = zoom and min(max(zoom, ZOOM_LIMITS[0]), ZOOM_LIMITS[1])
        self.fit()
        self.zoomed.emit()

    def zoom_by(self, steps: float) -> None:
        self.set_zoom(self.transform().m11() * ZOOM_STEP**steps)

    def reveal(self, ids: Set[str]) -> None:
        """Scroll to these nodes; where they do not all fit, the first of them wins."""
        for glyph in reversed(self.picture.glyphs):
            if glyph.id in ids and self.form == TABLE:  # a row is in view wherever one has scrolled along it
                self.ensureVisible(QRectF(self.mapToScene(9, 0).x(), glyph.box.top, 1, glyph.box.height), 0, 4)
            elif glyph.id in ids:
                self.ensureVisible(QRectF(*glyph.box), 12, 0 if self.row else 4)

    def reveal_top(self) -> None:
        """Scroll to the first word, or to the head of the sentence."""
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        is_turned = self.tree and self.form != TABLE and is_right_to_left(self.tree)
        across.setValue(across.maximum() if is_turned else 0)
        down.setValue(0)
        if self.tree and self.tree.nodes and self.form == TREE:
            head = max(self.tree.root.children, key=lambda node: len(node.children))
            self.centerOn(self._glyphs[(self.tree.root if self.layer == "p" else head).id].box.middle, 0)
        elif self.picture.edges:
            self.ensureVisible(QRectF(*self.picture.glyphs[0].box).adjusted(0, 0, 0, 50), 0, 0)

    def glyph(self, id: str) -> Glyph | None:
        return self._glyphs.get(id)

    def node_at(self, position: QPoint) -> Node | None:
        point = self.mapToScene(position)
        glyph = self.picture.glyph_at(point.x(), point.y())
        return self.tree.bundle.find(glyph.id) if glyph and self.tree else None

    def label_at(self, position: QPoint) -> Label | None:
        point, node = self.mapToScene(position), self.node_at(position)
        for box, span in self._glyphs[node.id].texts if node else ():
            if node and box.contains(point.x(), point.y()):
                into = box.right - point.x() if runs_right_to_left(span.text) else point.x() - box.left
                caret = min(range(len(span.text) + 1), key=lambda n: abs(measure(span.text[:n], span.font) - into))
                return Label(node, span.key, span.text, self._rect(box), caret)
        return None

    def rect_of(self, id: str, key: str = "") -> QRect | None:
        """In the viewport: the text that shows this attribute or, if there is none, the whole node."""
        glyph = self.glyph(id)
        return glyph and self._rect(next((box for box, span in glyph.texts if key and span.key == key), glyph.box))

    def placed(self, within: QWidget) -> Placed:
        corner, transform = self.viewport().mapTo(within, QPoint()), self.viewportTransform()
        window = Box(corner.x(), corner.y(), self.viewport().width(), self.viewport().height())
        origin = corner.x() + transform.dx(), corner.y() + transform.dy()
        return Placed(self.picture, self.form, origin, transform.m11(), window)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        theme = theme_of(self.palette())
        painter.fillRect(rect, QColor(theme["paper"]))
        area = Box(rect.x(), rect.y(), rect.width(), rect.height())
        paint(painter, shapes(self.picture.near(area), self.marks, measure), theme)
        for overlay in self.overlays:
            painter.save()
            overlay(painter)
            painter.restore()
        if not self.picture.glyphs:
            painter.save()
            painter.resetTransform()
            painter.setPen(QColor(theme["faint"]))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.viewport().rect(), flags, self.placeholder)
            painter.restore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()
        self.moved.emit()

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            pointer = event.position().toPoint()
            anchor = self.mapToScene(pointer)
            self.zoom_by(turn.y() / 120)
            self._scroll(self.mapFromScene(anchor) - pointer)
        elif not self.verticalScrollBar().maximum():  # most wheels turn only one way
            self._scroll(QPoint(-(turn.x() + turn.y()) // 2, 0))
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The background is dragged to pan. A drag from a node is left to the editing gestures."""
        point, is_left = event.position().toPoint(), event.button() == Qt.MouseButton.LeftButton
        self._pressed = point if is_left else None
        if event.button() == Qt.MouseButton.MiddleButton or (is_left and not self.node_at(point)):
            self._panning = point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning is not None:
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._scroll(self._panning - event.position().toPoint())
            self._panning = event.position().toPoint()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed, self._panning = self._pressed, None, None
        self.viewport().unsetCursor()
        if pressed is not None and (event.position().toPoint() - pressed).manhattanLength() < CLICK:
            node = self.node_at(pressed)
            self.clicked.emit(node.id if node else "")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            node = self.node_at(event.position().toPoint())
            self.activated.emit(node.id if node else "")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Keyboard and (node := self.node_at(event.pos())):
            label = self.label_at(event.pos())
            self.menu_asked.emit(node.id, label.key if label else "", event.globalPos())
        else:
            event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            node = self.node_at(event.pos())
            QToolTip.showText(event.globalPos(), self._explain(node) if node else "", self)
            return True
        return super().viewportEvent(event)

    def _scroll(self, by: QPoint) -> None:
        for bar, distance in ((self.horizontalScrollBar(), by.x()), (self.verticalScrollBar(), by.y())):
            bar.setValue(bar.value() + distance)

    def _rect(self, box: Box) -> QRect:
        return self.viewportTransform().mapRect(QRectF(*box)).toAlignedRect()
