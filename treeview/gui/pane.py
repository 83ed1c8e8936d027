"""One layer of one zone: a picture that can be fitted, zoomed, panned and clicked."""

from collections.abc import Callable, Set
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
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
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QHBoxLayout, QToolButton, QToolTip, QVBoxLayout

from treeview.drawing.columns import LAYERS
from treeview.drawing.layout import Box
from treeview.drawing.marks import Marks
from treeview.drawing.picture import Glyph, Picture, tree_picture, words_picture
from treeview.drawing.roles import runs_right_to_left
from treeview.drawing.shapes import shapes
from treeview.gui.facts import tooltip
from treeview.gui.painting import measure, paint, theme_of
from treeview.gui.widgets import ElidedLabel
from treeview.model import Node, Tree

LEGIBLE = 0.75  # fitting never shrinks further; the pane scrolls instead
ROOMY = 0.8  # a tree that would have to be smaller gets labels of two lines
LARGEST_FIT = 1.1
ZOOM_LIMITS = (0.15, 5.0)
ZOOM_STEP = 1.2


class Label(NamedTuple):
    """One text under a node, as the pointer finds it."""

    node: Node
    key: str  # the attribute that it shows, or "" for none
    text: str
    rect: QRect  # in the viewport
    caret: int  # the gap between letters that is nearest to the pointer, counted from 0


class PictureView(QGraphicsView):
    """Qt supplies the scrolling and the transform. The scene stays empty, so no item can outlive its node."""

    clicked = Signal(str)  # a node's id, or "" for the background
    activated = Signal(str)
    menu_asked = Signal(str, QPoint)  # a node's id, and a point on the screen

    def __init__(self, layer: str) -> None:
        super().__init__()
        self.layer = layer
        self.tree: Tree | None = None
        self.picture = Picture()
        self.marks = Marks()
        self.placeholder = ""
        self.zoom: float | None = None  # None while the picture is fitted
        self.overlays: list[Callable[[QPainter], None]] = []  # each paints over the picture, in scene coordinates
        self._drawn: dict[bool, Picture] = {}  # the tree, by whether its labels are low
        self._pressed: QPoint | None = None
        self._panning: QPoint | None = None  # where the pointer last was
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        across = Qt.AlignmentFlag.AlignLeft if layer == "m" else Qt.AlignmentFlag.AlignHCenter
        self.setAlignment(across | Qt.AlignmentFlag.AlignTop)
        self.setAccessibleName(LAYERS[layer])

    def show_tree(self, tree: Tree | None, placeholder: str) -> None:
        self.tree, self.placeholder = tree, placeholder
        self.picture = Picture()
        self._drawn = {}
        self.set_zoom(self.zoom)

    def mark(self, marks: Marks) -> None:
        self.marks = marks
        self.viewport().update()

    def wanted_height(self, width: float) -> float:
        if self.layer == "m":
            return self._words(width, 0.9).height * 0.9 if self.tree else 0
        picture = self._tree(low=False)
        return picture.height * min(max(width / max(picture.width, 1), LEGIBLE), 1)

    def set_zoom(self, zoom: float | None) -> None:
        self.zoom = zoom and min(max(zoom, ZOOM_LIMITS[0]), ZOOM_LIMITS[1])
        room = self.maximumViewportSize()
        width, height = room.width() - 3, room.height() - 3
        if self.layer == "m" and self.tree:
            for scale in (self.zoom,) if self.zoom else (1, 0.9, 0.82, LEGIBLE):
                self.picture = self._words(width, scale)
                if self.picture.height * scale <= height:
                    break
        else:
            self.picture = self._tree(low=False)
            if not self.zoom and self.picture.height * ROOMY > height:
                self.picture = max(self.picture, self._tree(low=True), key=lambda one: _merit(one, width, height))
            scale = self.zoom or min(max(_fit(self.picture, width, height), LEGIBLE), LARGEST_FIT)
        self.setSceneRect(0, 0, max(self.picture.width, 1), max(self.picture.height, 1))
        self.setTransform(QTransform.fromScale(scale, scale))
        self.viewport().update()

    def zoom_by(self, steps: float) -> None:
        self.set_zoom(self.transform().m11() * ZOOM_STEP**steps)

    def reveal(self, ids: Set[str]) -> None:
        """Scroll to these nodes; where they do not all fit, the first of them wins."""
        for glyph in reversed(self.picture.glyphs):
            if glyph.id in ids:
                self.ensureVisible(QRectF(*glyph.box), 12, 4)

    def reveal_top(self) -> None:
        """Scroll to the first word, or to the head of the sentence."""
        self.horizontalScrollBar().setValue(0)
        self.verticalScrollBar().setValue(0)
        if self.tree and self.tree.nodes and self.layer != "m":
            head = max(self.tree.root.children, key=lambda node: len(node.children))
            self.centerOn(self.picture.glyphs[0 if self.layer == "p" else head.ord].box.middle, 0)

    def node_at(self, position: QPoint) -> Node | None:
        point = self.mapToScene(position)
        glyph = self.picture.glyph_at(point.x(), point.y())
        return self.tree.bundle.find(glyph.id) if glyph and self.tree else None

    def label_at(self, position: QPoint) -> Label | None:
        point, node = self.mapToScene(position), self.node_at(position)
        glyph = self.glyph(node.id) if node else None
        for box, span in glyph.texts if glyph else ():
            if node and box.contains(point.x(), point.y()):
                into = box.right - point.x() if runs_right_to_left(span.text) else point.x() - box.left
                caret = min(range(len(span.text) + 1), key=lambda n: abs(measure(span.text[:n], span.font) - into))
                return Label(node, span.key, span.text, self._rect(box), caret)
        return None

    def glyph(self, id: str) -> Glyph | None:
        return next((glyph for glyph in self.picture.glyphs if glyph.id == id), None)

    def rect_of(self, id: str, key: str = "") -> QRect | None:
        """In the viewport: the text that shows this attribute or, if there is none, the whole node."""
        glyph = self.glyph(id)
        return glyph and self._rect(next((box for box, span in glyph.texts if key and span.key == key), glyph.box))

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        theme = theme_of(self.palette())
        painter.fillRect(rect, QColor(theme["paper"]))
        paint(painter, shapes(self.picture, self.marks), theme)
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
        self.set_zoom(self.zoom)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        pointer = event.position().toPoint()
        anchor = self.mapToScene(pointer)
        self.zoom_by(event.angleDelta().y() / 120)
        self._scroll(self.mapFromScene(anchor) - pointer)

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
        if pressed is not None and (event.position().toPoint() - pressed).manhattanLength() < 5:
            node = self.node_at(pressed)
            self.clicked.emit(node.id if node else "")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            node = self.node_at(event.position().toPoint())
            self.activated.emit(node.id if node else "")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            if rect := self.rect_of(self.marks.selected):
                self.menu_asked.emit(self.marks.selected, self.viewport().mapToGlobal(rect.center()))
        elif node := self.node_at(event.pos()):
            self.menu_asked.emit(node.id, event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            node = self.node_at(event.pos())
            QToolTip.showText(event.globalPos(), tooltip(node) if node else "", self)
            return True
        return super().viewportEvent(event)

    def _scroll(self, by: QPoint) -> None:
        for bar, distance in ((self.horizontalScrollBar(), by.x()), (self.verticalScrollBar(), by.y())):
            bar.setValue(bar.value() + distance)

    def _rect(self, box: Box) -> QRect:
        return self.viewportTransform().mapRect(QRectF(*box)).toAlignedRect()

    def _tree(self, low: bool) -> Picture:
        if low not in self._drawn:
            self._drawn[low] = tree_picture(self.tree, measure, low) if self.tree else Picture()
        return self._drawn[low]

    def _words(self, width: float, scale: float) -> Picture:
        assert self.tree
        return words_picture(self.tree, measure, (width - self.verticalScrollBar().sizeHint().width()) / scale)


def _fit(picture: Picture, width: float, height: float) -> float:
    return min(width / max(picture.width, 1), height / max(picture.height, 1))


def _merit(picture: Picture, width: float, height: float) -> tuple[float, float]:
    """How much of a picture is in view at the least legible size, and then how large it can be."""
    across, down = width / max(picture.width * LEGIBLE, 1), height / max(picture.height * LEGIBLE, 1)
    return min(across, 1) * min(down, 1), _fit(picture, width, height)


class Pane(QFrame):
    """A view under a strip with its name and its buttons."""

    def __init__(self, layer: str) -> None:
        super().__init__()
        self.view = PictureView(layer)
        self.title = ElidedLabel(size=0.85)
        self.switch = self._button("Switch between the UD tree and the Prague a-tree made from it")
        self.maximize = self._button("Fill the window with this pane, or bring the others back")
        strip = QHBoxLayout()
        strip.setContentsMargins(5, 0, 0, 0)
        strip.addStrut(self.maximize.height())
        strip.addWidget(self.title, 1)
        strip.addWidget(self.switch)
        strip.addWidget(self.maximize)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(strip)
        layout.addWidget(self.view, 1)
        self.view.setMinimumSize(40, 16)
        self.setFrameShape(QFrame.Shape.StyledPanel)

    def _button(self, tip: str) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setToolTip(tip)
        button.setFont(self.title.font())
        button.setFixedHeight(self.title.sizeHint().height() + 4)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button
