"""The window that shows the legend."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QDialog, QScrollArea, QVBoxLayout, QWidget

from treeview.drawing.legend import legend
from treeview.drawing.page import Page
from treeview.gui.painting import measure, paint, theme_of
from treeview.gui.panes.grid import PaneGrid


class LegendDialog(QDialog):
    """It may stay open, and follows the style and the theme."""

    def __init__(self, grid: PaneGrid) -> None:
        super().__init__(grid.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._grid = grid
        self.canvas = _Canvas()
        area = QScrollArea()
        area.setWidget(self.canvas)
        area.setBackgroundRole(QPalette.ColorRole.Base)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(area)
        self._follow()
        self.resize(
            self.canvas.width() + 24, min(self.canvas.height() + 8, self.screen().availableSize().height() - 60)
        )
        grid.look_changed.connect(self._follow)

    def _follow(self) -> None:
        self.setWindowTitle(f"Legend: {self._grid.look.style} style")
        self.canvas.page = page = legend(self._grid.look, measure)
        self.canvas.resize(math.ceil(page.width), math.ceil(page.height))
        self.canvas.update()


class _Canvas(QWidget):
    page = Page(0, 0, [])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint(painter, self.page.shapes, theme_of(self.palette()))
