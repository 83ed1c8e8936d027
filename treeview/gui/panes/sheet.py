"""A transparent sheet over all the panes, for lines that lead from one to another."""

from collections.abc import Callable, Sequence
from itertools import combinations

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from treeview.drawing.alignment import Pairs, alignment_lines
from treeview.drawing.picture import Curve, Polyline, bounds
from treeview.drawing.related import aligned_pairs
from treeview.gui.painting import paint, theme_of
from treeview.gui.panes.pane import PictureView


class Sheet(QWidget):
    def __init__(self, grid: QWidget) -> None:
        super().__init__(grid)
        self.overlays: list[Callable[[QPainter], None]] = []  # each paints in the grid's coordinates
        self.lines: dict[str, list[Polyline | Curve]] = {}  # of alignment, by layer
        self._grid = grid
        self._rows: dict[str, list[PictureView]] = {}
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
        self.lines, self._rows = lines, rows

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for layer, lines in self.lines.items():
                if lines:
                    painter.setClipRegion(self._open_ground(self._rows[layer]))
                    paint(painter, lines, theme_of(self.palette()))
            painter.setClipping(False)
            for overlay in self.overlays:
                painter.save()
                overlay(painter)
                painter.restore()

    def _open_ground(self, views: Sequence[PictureView]) -> QRegion:
        """The panes of a row and the gutters between, less the labels: lines pass behind those."""
        panes = [view.placed(self._grid) for view in views]
        corners = [corner for pane in panes for corner in (pane.window[:2], (pane.window.right, pane.window.bottom))]
        ground = QRegion(QRectF(*bounds(corners)).toRect())
        for pane in panes if not views[0].row or len(views) > 2 else ():
            texts = (pane.on_page(box) for glyph in pane.picture.glyphs for box, _ in glyph.texts)
            for box in filter(pane.window.overlaps, texts):
                ground -= QRegion(QRectF(*box.grown(0, -1)).intersected(QRectF(*pane.window)).toRect())
        return ground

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
