"""Gives the panes their places. No Qt layout would do: a row's height depends on its pictures and their widths."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QStyle, QWidget

from treeview.drawing.columns import MAIN_LAYERS
from treeview.drawing.fitting import SMALLEST_WORDS, stepped
from treeview.drawing.look import ARCS
from treeview.drawing.rows import Attention, Demand, share_height
from treeview.drawing.words import LINK_ROOM
from treeview.gui.panes.frames import ColumnView, Pane
from treeview.gui.panes.pane import SLACK, Row

GAP = 3
GUTTER = 16  # after a column's sentence, lest it be read on into the next one's
BORDER = 2 + SLACK  # what a pane needs across and down besides its strip and its picture
SMALLEST_ROW = 44
STEADY = 40  # pixels
EMPTY_COLUMN = 0.4  # of the width of a full one
EMPTY_WORDS = 18.0  # the height of a language that has no words yet
BAND_SHARES = (0.16, 0.32, 0.5)  # of the height: what the band of words should take, may take, and may if zoomed


class Span(NamedTuple):
    left: int
    width: int


class Line(NamedTuple):
    """One language's words in the band."""

    pane: Pane
    row: Row
    height: int
    has_bar: bool


def place_panes(
    room: QRect, frame: QWidget, headed: Sequence[ColumnView], rows: Sequence[Sequence[Pane]], attention: Attention
) -> None:
    """Words and arcs are wide, so their languages stand one above the other. Trees and tables stand side by side."""
    filled = {pane.zone for row in rows for pane in row if pane.view.tree}
    columns = _divide(room, [column.name in filled for column in headed])
    top, whole = _place_headings(headed, columns) + GAP, Span(GAP, sum(columns[-1]) - GAP)
    height = room.height() - top
    band = _band(rows[0], whole.width, height, is_crowded=len(rows) > 2) if rows else []

    spanned: list[dict[Pane, Span]] = []
    for row in rows[bool(band) :]:
        if row[0].view.form == ARCS:
            spanned += ({pane: whole} for pane in row)
        elif row[0].view.layer in MAIN_LAYERS and [pane.zone for pane in row] == [column.name for column in headed]:
            spanned.append(dict(zip(row, columns, strict=True)))
        else:  # often only one language has it
            spanned.append(dict(zip(row, _divide(room, [bool(pane.view.tree) for pane in row]), strict=True)))
    demands = list(map(_demand, spanned))
    if band:
        demands.insert(0, Demand("m", sum(line.height for line in band) + 2 + GAP, _strip(band[0].pane), is_band=True))
    widgets = [frame] * bool(band) + [next(iter(row)) for row in spanned]
    heights = _steadied(share_height(demands, height, attention), [one.height() + GAP for one in widgets], demands)

    frame.setVisible(bool(band))
    if band:
        frame.setGeometry(whole.left, top, whole.width, heights[0] - GAP)
        _place_band(band, frame.geometry().adjusted(1, 1, -1, -1))
        top += heights.pop(0)
    for spans, height in zip(spanned, heights, strict=True):
        for pane, (left, width) in spans.items():
            _set_bars(pane, across=True, down=True)
            pane.is_folded = height <= _strip(pane)
            pane.place(QRect(left, top, width, height - GAP))
        top += height


def _steadied(heights: list[int], former: list[int], demands: Sequence[Demand]) -> list[int]:
    """Rows keep their heights where those would hardly change, so that a step or an edit moves no other tree."""

    def is_near(old: int, new: int, demand: Demand) -> bool:
        is_open = min(old, new) > 2 * demand.strip
        return old == new or (is_open and abs(old - new) <= STEADY and not (demand.is_band and old < new))

    has_same_room = abs(sum(heights) - sum(former)) < len(heights)
    return former if has_same_room and all(map(is_near, former, heights, demands)) else heights


def _divide(room: QRect, are_full: Sequence[bool]) -> list[Span]:
    shares = [1 if is_full else EMPTY_COLUMN for is_full in are_full]
    widths = [int((room.width() - GAP) * share / sum(shares)) - GAP for share in shares]
    return [Span(GAP + sum(widths[:number]) + number * GAP, width) for number, width in enumerate(widths)]


def _place_headings(columns: Sequence[ColumnView], spans: Sequence[Span]) -> int:
    top = 0
    for labels in ([column.title for column in columns], [column.sentence for column in columns]):
        for label, (left, width) in zip(labels, spans, strict=True):
            label.setGeometry(left + 2, top, width - GUTTER, label.height())
        height = max(label.sizeHint().height() for label in labels)
        for label in labels:
            label.resize(label.width(), height)
        top += height
    return top


def _strip(pane: Pane) -> int:
    """The height of a folded row."""
    return pane.strip_height + 2 + GAP


def _demand(row: dict[Pane, Span]) -> Demand:
    wanted = [pane.view.fitter.wanted_height(span.width - BORDER) for pane, span in row.items() if pane.view.fitter]
    pane = next(iter(row))
    height = max(wanted, default=0) + pane.strip_height + BORDER + GAP
    return Demand(pane.view.layer, max(height, SMALLEST_ROW), _strip(pane), not wanted)


def _indent(panes: Sequence[Pane], width: int) -> int:
    return min(max(pane.caption.sizeHint().width() for pane in panes) + 2, width // 5)


def _band(panes: Sequence[Pane], width: int, height: int, is_crowded: bool) -> list[Line]:
    """The words of each language in one line, with room for the alignment between; nothing if they would not fit."""
    words = [pane.view.fitter.words if pane.view.fitter and pane.view.layer == "m" else None for pane in panes]
    if len(panes) < 2 or not any(words):
        return []
    aboves = [LINK_ROOM if number and row else 0.0 for number, row in enumerate(words)]
    heights = [above + row.height + 2 if row else EMPTY_WORDS for row, above in zip(words, aboves, strict=True)]
    usual, most, zoomed = (share * height / sum(heights) for share in BAND_SHARES)
    if (most if is_crowded else zoomed) < SMALLEST_WORDS:
        return []
    across, longest = width - _indent(panes, width) - BORDER, max(row.width for row in words if row)
    zoom = panes[0].view.zoom
    scale = min(zoom, zoomed) if zoom else stepped(min(across / longest, usual), SMALLEST_WORDS, 1)
    last, lines = next(pane for pane in reversed(panes) if pane.view.fitter), []
    for pane, above, own in zip(panes, aboves, heights, strict=True):
        has_bar = pane is last and longest * scale > across + 1
        extra = pane.strip_height if pane is panes[0] else 0
        extra += pane.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent) if has_bar else 0
        lines.append(Line(pane, Row(max(longest, across / scale), above, scale), int(own * scale) + 2 + extra, has_bar))
    return lines


def _place_band(band: Sequence[Line], room: QRect) -> None:
    first, top = band[0].pane, room.top()
    indent = _indent([line.pane for line in band], room.width() + 2)
    for pane, row, height, has_bar in band:
        _set_bars(pane, across=has_bar, down=False)
        pane.is_folded = room.height() <= first.strip_height
        left = room.top() + room.height() - top
        box = QRect(room.left(), top, room.width(), left if pane is band[-1].pane else min(height, left))
        pane.place(box, row, pane is first, indent)
        top += box.height()


def _set_bars(pane: Pane, across: bool, down: bool) -> None:
    policies = {True: Qt.ScrollBarPolicy.ScrollBarAsNeeded, False: Qt.ScrollBarPolicy.ScrollBarAlwaysOff}
    if pane.view.horizontalScrollBarPolicy() != policies[across]:  # setting it lays the view out anew
        pane.view.setHorizontalScrollBarPolicy(policies[across])
    if pane.view.verticalScrollBarPolicy() != policies[down]:
        pane.view.setVerticalScrollBarPolicy(policies[down])
