"""A picture with its marks as a list of shapes, from back to front. A painter needs to know nothing else."""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import pairwise

from treeview.drawing.layout import Box
from treeview.drawing.look import Measure
from treeview.drawing.marks import Marks, Tag
from treeview.drawing.picture import (
    DOT,
    Curve,
    Dot,
    Edge,
    Frame,
    Glyph,
    Picture,
    Point,
    Polyline,
    Shape,
    Span,
    Text,
    bounds,
)
from treeview.drawing.style import Font, Stroke
from treeview.model.journal import NODE, PARENT

CORNER = 3.0
NARROWER = 2.8  # is an outline at the sides, so that those of neighbours do not run together
HEAD, HEAD_ANGLE = 7.0, 0.42  # of an arrow
REHUNG, SELECTED_ARC = Stroke("changed", 2.8), Stroke("selected", 1.9)
NOTE, TAG = Font(10), Font(10, bold=True)


def shapes(picture: Picture, marks: Marks, measure: Measure) -> Iterator[Shape]:
    yield from picture.backdrop
    for group in marks.groups:
        yield from _outline(picture, group)
    for glyph in picture.glyphs if marks.tags else ():
        if glyph.id in marks.tags and not marks.tags[glyph.id].is_filled:
            yield Frame(glyph.box.grown(-0.5, 0), 2 * CORNER, Stroke("group", 0.7, (2, 2)))
    marked = {marks.selected, *marks.related, *marks.changed}.union(*marks.highlights.values())
    for glyph in picture.glyphs:
        if glyph.id in marked:
            yield from _frame(glyph, marks)
    for edge in picture.edges:
        if marks.has("dimmed", edge.node):
            edge = edge._replace(stroke=edge.stroke._replace(colour="rule"))
        elif edge.is_dependency and PARENT in marks.changed.get(edge.node, ()):
            edge = edge._replace(stroke=REHUNG)
        elif edge.is_dependency and edge.is_arrow and edge.node == marks.selected:
            edge = edge._replace(stroke=SELECTED_ARC)
        yield from edge_shapes(edge)
    curves = [bounds(edge.points) for edge in picture.edges if len(edge.points) > 2]
    for glyph in picture.glyphs:
        if curves:
            yield from _veils(glyph, curves, marks)
        if glyph.dot:
            yield from _dot(glyph.dot, glyph.id == marks.selected)
    # Texts never overlap, so they can come in the order that saves a painter most changes of font and pen.
    yield from sorted([text for glyph in picture.glyphs for text in glyph.texts], key=lambda text: text.span[1:3])
    for glyph in picture.glyphs:
        if glyph.id in marked:
            yield from _badges(glyph, marks)
        if glyph.id in marks.tags:
            yield from _tag(glyph, marks.tags[glyph.id], measure)
    if marks.notes:
        yield from _notes(picture, marks.notes, measure)


def edge_shapes(edge: Edge) -> Iterator[Shape]:
    yield (Polyline if len(edge.points) == 2 else Curve)(edge.points, edge.stroke)
    if edge.is_arrow:
        before, tip = edge.points[-2:]
        angle = math.atan2(before[1] - tip[1], before[0] - tip[0])
        barbs = (_towards(tip, angle + turn, HEAD) for turn in (HEAD_ANGLE, -HEAD_ANGLE))
        yield Polyline((tip, *barbs), None, edge.stroke.colour)


def _veils(glyph: Glyph, curves: Sequence[Box], marks: Marks) -> Iterator[Shape]:
    """Arrows pass behind the labels, and an arc is broken for its own."""
    is_crossed = glyph.dot and any(glyph.box.overlaps(curve) for curve in curves)
    for box, _ in glyph.texts:
        if not glyph.box.contains(*box.centre):
            yield Frame(box.grown(1, -1), 0, None, "paper")
        elif is_crossed:
            yield Frame(box.grown(0, -1.5), 0, None, _fill(glyph.id, marks), 0.85)


def _notes(picture: Picture, notes: Mapping[str, str], measure: Measure) -> Iterator[Shape]:
    """Each beside its node's dot, or else wherever around the node it covers least."""
    taken = [box for glyph in picture.glyphs for box, _ in glyph.texts]
    for glyph in picture.glyphs:
        if glyph.dot and (note := notes.get(glyph.id)):
            span, (x, y) = Span(note, "changed", NOTE), glyph.dot.centre
            width, height = measure(note, NOTE) + 4, NOTE.line_height
            lefts = (min(max(left, 0), picture.width - width) for left in (x + DOT, x - DOT - width))
            places = [Box(left, top, width, height) for left in lefts for top in (y + 4 - height, glyph.box.bottom)]
            box = min(places, key=lambda place: sum(map(place.overlaps, taken)))
            taken.append(box)
            yield Frame(box, 2, Stroke("changed", 0.5), "changed fill")
            yield Text(box.grown(-2, 0), span)


def _towards(point: Point, angle: float, distance: float) -> Point:
    return point[0] + math.cos(angle) * distance, point[1] + math.sin(angle) * distance


def _outline(picture: Picture, group: Set[str]) -> Iterator[Shape]:
    """One blob: the nodes and bands between them, in the outline's colour and then a little smaller in the fill's."""
    boxes = [glyph.box for glyph in picture.glyphs if glyph.id in group]
    edges = (edge.points for edge in picture.edges if edge.node in group and edge.is_dependency and not edge.is_arrow)
    inner = [ends for ends in edges if all(any(box.contains(*end) for box in boxes) for end in ends)]
    bands = inner or [(a.centre, b.centre) for a, b in pairwise(boxes)]
    for colour, grown in (("group", 3.5), ("group fill", 2.3)):
        yield from (Frame(box.grown(grown - NARROWER, grown - 1), 2 * CORNER, None, colour) for box in boxes)
        yield from (Polyline(band, Stroke(colour, 2 * grown)) for band in bands)


def _tag(glyph: Glyph, tag: Tag, measure: Measure) -> Iterator[Shape]:
    """Left of the dot, where no label is."""
    width, height = measure(tag.text, TAG) + 6, TAG.line_height
    x, y = glyph.dot.centre if glyph.dot else (glyph.box.middle, glyph.box.top)
    box = Box(max(x - DOT - width, 0), max(y + 4 - height, 0), width, height)
    yield Frame(box, CORNER, Stroke("group", 0.8), "group" if tag.is_filled else "paper")
    yield Text(box.grown(-3, 0), Span(tag.text, "paper" if tag.is_filled else "group", TAG))


def _fill(id: str, marks: Marks) -> str:
    if id in marks.changed:
        return "changed fill"
    if id == marks.selected or marks.has("also selected", id) or marks.has("highlighted", id):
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
    elif marks.has("highlighted", id):
        yield Frame(box, CORNER, Stroke("selected", 1.5), fill)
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
