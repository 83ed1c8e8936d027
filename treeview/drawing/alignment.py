"""The lines that lead from the nodes of one pane to their counterparts in another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from treeview.drawing import style
from treeview.drawing.layout import Box
from treeview.drawing.look import TABLE, WORDS
from treeview.drawing.marks import Marks
from treeview.drawing.picture import DOT, Curve, Glyph, Picture, Point, Polyline, bowed
from treeview.model import Node

Pairs: TypeAlias = Sequence[tuple[Node, Node, bool]]  # as `related.aligned_pairs` gives them

RISE = 0.07  # of a line between panes that stand side by side, as a share of its length


class Placed(NamedTuple):
    """A picture on a screen or a page."""

    picture: Picture
    form: str
    origin: Point
    scale: float
    window: Box  # the part of the screen or page where it shows

    def on_page(self, box: Box) -> Box:
        left, top, width, height = (value * self.scale for value in box)
        return Box(self.origin[0] + left, self.origin[1] + top, width, height)


def alignment_lines(one: Placed, other: Placed, pairs: Pairs, marks: Marks, every: bool) -> list[Polyline | Curve]:
    """The links of the selection, and the others too if asked for. `one` is the left or the upper pane."""
    lit = {marks.selected, *marks.related, *marks.highlights.get("highlighted", ())}
    near, far = ({glyph.id: glyph for glyph in placed.picture.glyphs} for placed in (one, other))
    is_stacked = other.window.top >= one.window.bottom - 1
    lines: dict[bool, list[Polyline | Curve]] = {False: [], True: []}
    for start, end, is_sure in pairs:
        is_lit = start.id in lit and end.id in lit
        if not (every or is_lit) or start.id not in near or end.id not in far:
            continue
        usual = style.WORD_ALIGNMENT if one.form == WORDS else style.ALIGNMENT
        stroke = style.SELECTED_ALIGNMENT if is_lit else usual
        stroke = stroke if is_sure else stroke._replace(dashes=style.WEAK_ALIGNMENT.dashes)
        draw = _between_rows if is_stacked else _across
        lines[is_lit] += draw(one, near[start.id], other, far[end.id], stroke, is_lit)
    return lines[False] + lines[True]


def _between_rows(
    one: Placed, start: Glyph, other: Placed, end: Glyph, stroke: style.Stroke, is_lit: bool
) -> Iterator[Polyline | Curve]:
    upper, lower = one.on_page(start.box), other.on_page(end.box)
    if one.form == WORDS:  # the lines start level, and below the brackets of multiword tokens
        upper = upper._replace(top=one.origin[1], height=(one.picture.height - 1) * one.scale)
    ends = (upper.middle, upper.bottom), (lower.middle, lower.top)
    if one.form == WORDS:
        yield Polyline(ends, stroke)
    elif one.window.contains(*ends[0]) + other.window.contains(*ends[1]) + is_lit >= 2:
        yield Polyline((_within(one.window, ends[0]), _within(other.window, ends[1])), stroke)


def _across(
    one: Placed, start: Glyph, other: Placed, end: Glyph, stroke: style.Stroke, is_lit: bool
) -> Iterator[Polyline | Curve]:
    """A line of the selection ends at the edge of the pane if one node is out of view. Any other is left out."""
    first, last = _anchor(one, start, 1), _anchor(other, end, -1)
    if one.form == TABLE:  # only across the gutter, since the rows are full of text
        first, last = (min(first[0], one.window.right - 3 * DOT), first[1]), (max(last[0], other.window.left), last[1])
    if one.window.contains(*first) + other.window.contains(*last) + is_lit >= 2:
        first, last = _within(one.window, first), _within(other.window, last)
        rise = 0 if one.form == TABLE else (last[0] - first[0]) * RISE
        bend = (first[0] + last[0]) / 2, max((first[1] + last[1]) / 2 - rise, one.window.top)
        yield Curve(bowed(first, bend, last), stroke)


def _anchor(placed: Placed, glyph: Glyph, side: int) -> Point:
    box = placed.on_page(glyph.box)
    if glyph.dot:
        x, y = glyph.dot.centre
        return placed.origin[0] + (x + side * DOT / 2) * placed.scale, placed.origin[1] + y * placed.scale
    return (box.middle + side * box.width / 2, box.centre[1]) if placed.form == TABLE else (box.middle, box.top)


def _within(box: Box, point: Point) -> Point:
    return min(max(point[0], box.left), box.right), min(max(point[1], box.top), box.bottom)
