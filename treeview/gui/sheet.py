"""A transparent sheet over all the panes, for lines that lead from one to another."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget


class Sheet(QWidget):
    def __init__(self, grid: QWidget) -> None:
        super().__init__(grid)
        self.overlays: list[Callable[[QPainter], None]] = []  # each paints in the grid's coordinates
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for overlay in self.overlays:
                painter.save()
                overlay(painter)
                painter.restore()
