"""Shows a figure as it will be exported."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from treeview.drawing.layout import Box
from treeview.drawing.page import Page
from treeview.drawing.style import LIGHT, Theme
from treeview.gui.figures.formats import paint_centred

LARGEST_SCALE, BORDER = 1.3, 8
NO_PANES = "Tick at least one pane."


class Preview(QScrollArea):
    """The whole page or, if it is not `fitted`, the page at its own size."""

    clicked = Signal(str)  # a node's id

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.page: Page | None = None
        self.theme = LIGHT
        self.fitted = True
        self.paper = _Paper(self)
        self.setWidget(self.paper)
        self.setAccessibleName("Preview")

    def show_page(self, page: Page | None, theme: Theme, fitted: bool) -> None:
        self.page, self.theme, self.fitted = page, theme, fitted
        size = (round(page.width) + 2 * BORDER, round(page.height) + 2 * BORDER) if page and not fitted else (0, 0)
        self.paper.setMinimumSize(*size)
        self.paper.update()

    def sheet(self) -> Box:
        """Where the page lies in the widget."""
        assert self.page
        room, page = Box(0, 0, self.paper.width(), self.paper.height()).grown(-BORDER, -BORDER), self.page
        scale = min(room.width / page.width, room.height / page.height, LARGEST_SCALE) if self.fitted else 1
        return Box(*room.centre, 0, 0).grown(page.width * scale / 2, page.height * scale / 2)

    def node_at(self, point: QPointF) -> str:
        if not self.page:
            return ""
        sheet, where = self.sheet(), (point.x(), point.y())
        x, y = ((at - start) * self.page.width / sheet.width for at, start in zip(where, sheet, strict=False))
        return next((id for id, box in self.page.nodes if box.contains(x, y)), "")


class _Paper(QWidget):
    def __init__(self, preview: Preview) -> None:
        super().__init__(mouseTracking=True)
        self._preview = preview

    def paintEvent(self, event: QPaintEvent) -> None:
        page, theme = self._preview.page, self._preview.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().mid())
            if page is None:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, NO_PANES)
                return
            sheet = self._preview.sheet()
            painter.fillRect(QRectF(*sheet), QColor(theme["paper"]))
            paint_centred(painter, page, theme, sheet, sheet.width / page.width)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self._preview.node_at(event.position()) else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if id := self._preview.node_at(event.position()):
            self._preview.clicked.emit(id)
