"""A transparent sheet over all the panes, for lines that lead from one to another."""

from collections.abc import Callable, Sequence
from itertools import combinations

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from treeview.drawing.alignment import Pairs, alignment_lines
from treeview.drawing.picture import Curve, Polyline, bounds
from treeview.drawing.related import aligned_pairs
from treeview.gui.painting import paint, theme_of
from treeview.gui.pane import PictureView


class Sheet(QWidget):
    def __init__(self, grid: QWidget) -> None:
        super().__init__(grid)
        self.overlays: list[Callable[[QPainter], None]] = []  # each paints in the grid's coordinates
        self.lines: dict[str, list[Polyline | Curve]] = {}  # of alignment, by layer
        self._grid = grid
        self._clips: dict[str, QRect] = {}
        self._pairs: dict[tuple[PictureView, PictureView], Pairs] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def forget_links(self) -> None:
        self._pairs.clear()

    def draw_alignment(self, rows: dict[str, list[PictureView]], every: bool) -> None:
        """Neighbours in the band of words always show all their links."""
        lines = {layer: self._lines(views, every) for layer, views in rows.items()}
        for layer in lines.keys() | self.lines.keys():
            old, new = self.lines.get(layer, []), lines.get(layer, [])
            if old != new and (points := [point for line in old + new for point in line.points]):
                self.update(QRectF(*bounds(points).grown(3, 3)).toAlignedRect())
        self.lines = lines
        # Words that have scrolled out of the band must not draw across its captions.
        windows = {layer: views[0].placed(self._grid).window for layer, views in rows.items() if views[0].row}
        self._clips = {layer: QRect(int(w.left), 0, int(w.width), self.height()) for layer, w in windows.items()}

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for layer, lines in self.lines.items():
                painter.setClipRect(self._clips.get(layer, self.rect()))
                paint(painter, lines, theme_of(self.palette()))
            painter.setClipping(False)
            for overlay in self.overlays:
                painter.save()
                overlay(painter)
                painter.restore()

    def _lines(self, views: Sequence[PictureView], every: bool) -> list[Polyline | Curve]:
        lines = []
        for one, other in combinations(views, 2):
            is_whole = every or bool(one.row and views.index(other) == views.index(one) + 1)
            if one.tree and other.tree and (is_whole or one.marks.selected):
                if (one, other) not in self._pairs:
                    self._pairs[one, other] = aligned_pairs(one.tree, other.tree)
                ends = one.placed(self._grid), other.placed(self._grid)
                lines += alignment_lines(*ends, self._pairs[one, other], one.marks, is_whole)
        return lines
