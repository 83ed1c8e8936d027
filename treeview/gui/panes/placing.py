"""Gives the panes their places. No Qt layout would do: a row's height depends on its pictures and their widths."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QStyle, QWidget

from treeview.drawing.columns import MAIN_LAYERS
from treeview.drawing.fitting import SMALLEST_WORDS, Demand, share_height, stepped
from treeview.drawing.look import ARCS
from treeview.drawing.words import LINK_ROOM
from treeview.gui.panes.frames import ColumnView, Pane
from treeview.gui.panes.pane import SLACK, Row

GAP = 3
BORDER = 2 + SLACK  # what a pane needs across and down besides its strip and its picture
SMALLEST_ROW = 44
EMPTY_COLUMN = 0.4  # of the width of a full one
EMPTY_WORDS = 18.0  # the height of a language that has no words yet
BAND_SHARES = (0.16, 0.32, 0.5)  # of the height: what the band of words should take, may take, and may if zoomed


def place_panes(
    grid: QWidget, band: QWidget, columns: Sequence[ColumnView], layers: Sequence[str], busy: str, favoured: str
) -> None:
    """Words and arcs are wide, so their languages stand one above the other. Trees and tables stand side by side."""
    lefts, widths = _divide(grid, [any(column.panes[layer].view.tree for layer in layers) for column in columns])
    top, whole = _place_headings(columns, lefts, widths) + GAP, lefts[-1] + widths[-1] - GAP

    rows: list[list[tuple[Pane, int, int]]] = []  # each pane with its left edge and its width
    height = 0
    for layer in layers:
        panes = [column.panes[layer] for column in columns]
        if layer == "m" and (height := _place_band(panes, QRect(GAP, top, whole, grid.height() - top))):
            band.setGeometry(GAP, top, whole, height)
            top += height + GAP
        elif panes[0].view.form == ARCS:
            rows += ([(pane, GAP, whole)] for pane in panes)
        elif layer in MAIN_LAYERS:
            rows.append(list(zip(panes, lefts, widths, strict=True)))
        else:  # often only one language has it
            rows.append(list(zip(panes, *_divide(grid, [bool(pane.view.tree) for pane in panes]), strict=True)))
    band.setVisible(bool(height))
    for row, height in zip(
        rows, share_height(list(map(_demand, rows)), grid.height() - top, busy, favoured), strict=True
    ):
        for pane, left, width in row:
            _set_bars(pane, across=True, down=True)
            pane.place(QRect(left, top, width, height - GAP))
        top += height


def _divide(grid: QWidget, are_full: Sequence[bool]) -> tuple[list[int], list[int]]:
    """The left edges and the widths of the columns."""
    shares = [1 if is_full else EMPTY_COLUMN for is_full in are_full]
    widths = [int((grid.width() - GAP) * share / sum(shares)) - GAP for share in shares]
    return [GAP + sum(widths[:number]) + number * GAP for number in range(len(widths))], widths


def _place_headings(columns: Sequence[ColumnView], lefts: list[int], widths: list[int]) -> int:
    top = 0
    for labels in ([column.title for column in columns], [column.sentence for column in columns]):
        for label, left, width in zip(labels, lefts, widths, strict=True):
            label.setGeometry(left + 2, top, width - 4, label.height())
        height = max(label.sizeHint().height() for label in labels)
        for label in labels:
            label.resize(label.width(), height)
        top += height
    return top


def _demand(row: Sequence[tuple[Pane, int, int]]) -> Demand:
    wanted = [pane.view.fitter.wanted_height(width - BORDER) for pane, _, width in row if pane.view.fitter]
    pane = row[0][0]
    height = max(wanted, default=0) + pane.strip_height + BORDER + GAP
    return Demand(pane.view.layer, max(height, SMALLEST_ROW), pane.strip_height + 2 + GAP, not wanted)


def _place_band(panes: Sequence[Pane], room: QRect) -> int:
    """The words of each language in one row, with room for the alignment between. Returns its height, or 0 for none."""
    words = [pane.view.fitter.words if pane.view.fitter else None for pane in panes]
    if len(panes) < 2 or not any(words):
        return 0
    aboves = [LINK_ROOM if number and row else 0.0 for number, row in enumerate(words)]
    heights = [above + row.height + 2 if row else EMPTY_WORDS for row, above in zip(words, aboves, strict=True)]
    usual, most, zoomed = (share * room.height() / sum(heights) for share in BAND_SHARES)
    if most < SMALLEST_WORDS:
        return 0
    indent = min(max(pane.caption.sizeHint().width() for pane in panes) + 2, room.width() // 5)
    across, longest = room.width() - indent - BORDER, max(row.width for row in words if row)
    zoom = panes[0].view.zoom
    scale = min(zoom, zoomed) if zoom else stepped(min(across / longest, usual), SMALLEST_WORDS, 1)
    scrolls = longest * scale > across + 1
    top = room.top() + 1
    for pane, above, height in zip(panes, aboves, heights, strict=True):
        has_bar = scrolls and pane is next(one for one in reversed(panes) if one.view.fitter)
        extra = pane.strip_height if pane is panes[0] else 0
        extra += pane.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent) if has_bar else 0
        box = QRect(room.left() + 1, top, room.width() - 2, int(height * scale) + 2 + extra)
        _set_bars(pane, across=has_bar, down=False)
        pane.place(box, Row(max(longest, across / scale), above, scale), pane is panes[0], indent)
        top += box.height()
    return top + 1 - room.top()


def _set_bars(pane: Pane, across: bool, down: bool) -> None:
    policies = {True: Qt.ScrollBarPolicy.ScrollBarAsNeeded, False: Qt.ScrollBarPolicy.ScrollBarAlwaysOff}
    if pane.view.horizontalScrollBarPolicy() != policies[across]:  # setting it lays the view out anew
        pane.view.setHorizontalScrollBarPolicy(policies[across])
    if pane.view.verticalScrollBarPolicy() != policies[down]:
        pane.view.setVerticalScrollBarPolicy(policies[down])
