"""A picture with its marks as four kinds of shape, from back to front. A painter needs to know nothing else."""

import math
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from treeview.drawing.layout import Box
from treeview.drawing.marks import Marks
from treeview.drawing.picture import DOT, Dot, Edge, Glyph, Picture, Point, Text
from treeview.drawing.style import Stroke
from treeview.model.journal import NODE, PARENT

CORNER = 3.0
HEAD, HEAD_ANGLE = 8.0, 0.4  # of an arrow


class Frame(NamedTuple):
    """A rectangle with round corners; a circle where the radius is half its side."""

    box: Box
    radius: float
    stroke: Stroke | None
    fill: str = ""
    opacity: float = 1.0  # of the fill


class Polyline(NamedTuple):
    points: Sequence[Point]
    stroke: Stroke | None
    fill: str = ""  # a filled one is closed


class Curve(NamedTuple):
    """Cubic Bézier segments: a start, then two control points and an end for each."""

    points: Sequence[Point]
    stroke: Stroke


Shape: TypeAlias = Frame | Polyline | Curve | Text


def shapes(picture: Picture, marks: Marks) -> Iterator[Shape]:
    for group in marks.groups:
        yield from _outline(picture, group)
    marked = {marks.selected, *marks.related, *marks.changed}.union(*marks.highlights.values())
    for glyph in picture.glyphs:
        if glyph.id in marked:
            yield from _frame(glyph, marks)
    for edge in picture.edges:
        rehung = PARENT in marks.changed.get(edge.node, ()) and not edge.bend
        yield from edge_shapes(edge._replace(stroke=Stroke("changed", 2.8)) if rehung else edge)
    has_arrows = any(edge.bend for edge in picture.edges)
    for glyph in picture.glyphs:
        if has_arrows:  # they pass behind the labels
            veil = _fill(glyph.id, marks)
            yield from (Frame(box.grown(0, -1.5), 0, None, veil, 0.85) for box, _ in glyph.texts)
        if glyph.dot:
            yield from _dot(glyph.dot, glyph.id == marks.selected)
        yield from glyph.texts
        if glyph.id in marked:
            yield from _badges(glyph, marks)


def edge_shapes(edge: Edge) -> Iterator[Shape]:
    if edge.bend is None:
        yield Polyline((edge.start, edge.end), edge.stroke)
        return
    angle = math.atan2(edge.bend[1] - edge.end[1], edge.bend[0] - edge.end[0])
    tip = _towards(edge.end, angle, DOT / 2 + 1)
    near, far = ((x / 3 + edge.bend[0] * 2 / 3, y / 3 + edge.bend[1] * 2 / 3) for x, y in (edge.start, tip))
    yield Curve((edge.start, near, far, tip), edge.stroke)
    barbs = (_towards(tip, angle + turn, HEAD) for turn in (HEAD_ANGLE, -HEAD_ANGLE))
    yield Polyline((tip, *barbs), None, edge.stroke.colour)


def _towards(point: Point, angle: float, distance: float) -> Point:
    return point[0] + math.cos(angle) * distance, point[1] + math.sin(angle) * distance


def _outline(picture: Picture, group: Set[str]) -> Iterator[Shape]:
    """One blob: the nodes and bands between them, in the outline's colour and then a little smaller in the fill's."""
    boxes = [glyph.box for glyph in picture.glyphs if glyph.id in group]
    for colour, grown in (("group", 3.5), ("group fill", 2.3)):
        yield from (Frame(box.grown(grown, grown), 2 * CORNER, None, colour) for box in boxes)
        yield from (Polyline((a.centre, b.centre), Stroke(colour, 2 * grown)) for a, b in pairwise(boxes))


def _fill(id: str, marks: Marks) -> str:
    if id in marks.changed:
        return "changed fill"
    if id == marks.selected or marks.has("also selected", id):
        return "selected fill"
    if marks.has("found", id):
        return "found fill"
    if id in marks.related:
        return "related fill"
    return "group fill" if any(id in group for group in marks.groups) else "paper"


def _frame(glyph: Glyph, marks: Marks) -> Iterator[Shape]:
    id, box, fill = glyph.id, glyph.box, _fill(glyph.id, marks)
    if id == marks.selected:
        yield Frame(box, CORNER, Stroke("selected", 1.8), fill)
    elif marks.has("also selected", id):
        yield Frame(box, CORNER, Stroke("selected", 0.8), fill)
        yield Frame(box.grown(-1.8, -1.8), CORNER / 2, Stroke("selected", 0.8))
    elif id in marks.related:
        yield Frame(box, CORNER, Stroke("related", 1.3, (3, 2)), fill)
    elif fill != "paper":
        yield Frame(box, CORNER, None, fill)


def _badges(glyph: Glyph, marks: Marks) -> Iterator[Shape]:
    id, box = glyph.id, glyph.box
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    if keys := marks.changed.get(id):
        for text, span in glyph.texts:
            if span.key and any(key.startswith(span.key) for key in keys):
                yield Polyline(((text.left, text.bottom - 1), (text.right, text.bottom - 1)), Stroke(span.colour, 1))
        stroke = Stroke("changed", 1.8)
        if NODE in keys:
            yield Polyline(((right - 5, top + 1), (right + 1, top + 1)), stroke)
            yield Polyline(((right - 2, top - 2), (right - 2, top + 4)), stroke)
        else:
            yield Polyline(((right - 4, top), (right, top), (right, top + 4)), stroke, "changed")
    if marks.has("found", id):  # square brackets
        for x, inwards in ((left - 1.5, 4), (right + 1.5, -4)):
            yield Polyline(((x + inwards, top), (x, top), (x, bottom), (x + inwards, bottom)), Stroke("found", 2))
    if marks.has("problem", id):  # a wavy line
        waves = [(left + 2.5 * step, bottom + 2.5 * (step % 2)) for step in range(int(box.width / 2.5) + 1)]
        yield Polyline(waves, Stroke("error", 1.3))
    if marks.has("different", id):  # ≠
        yield Frame(Box(left - 3, top - 2, 11, 11), 2, None, "different")
        for x1, y1, x2, y2 in ((-1, 2, 6, 2), (-1, 5, 6, 5), (4, 0, 1, 7)):
            yield Polyline(((left + x1, top + y1), (left + x2, top + y2)), Stroke("paper", 1.1))
    if marks.has("dimmed", id):
        yield Frame(box.grown(1, 1), 0, None, "paper", 0.75)


def _dot(dot: Dot, selected: bool) -> Iterator[Shape]:
    radius = DOT / 2 + (1 if selected else -0.5)
    box = Box(*dot.centre, 0, 0).grown(radius, radius)
    yield Frame(
        box, 0 if dot.square else radius, Stroke("selected", 1.6) if selected else Stroke("edge", 0.7), dot.colour
    )
    if dot.ring:
        yield Frame(box.grown(2, 2), radius + 2, Stroke("edge", 0.8, (2, 2)))
