"""A confusion network with its votes and a path, and under it each system's words, slot by slot."""

from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from treeview.drawing.layout import Box
from treeview.drawing.look import Measure
from treeview.drawing.picture import Curve, Frame, Point, Polyline, Shape, Span, Text
from treeview.drawing.style import LARGE, SMALL, Font, Stroke
from treeview.translate.combine.lattice import NOTHING, Arc, Lattice, Network

NO_WORD = "∅"
MARGIN, JOINT, PADDING, ROW, PILL, LINE = 6.0, 26.0, 5.0, 22.0, 19.0, 16.0
VOTES = Font(11, bold=True)
CHOSEN, RIVAL, RULE = Stroke("related", 2.2), Stroke("member", 1.0), Stroke("rule", 1.0)


class NetworkPicture(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]
    names: list[Shape]  # the systems' names, which stay in view while the rest scrolls
    arcs: list[tuple[Box, Arc]]


def network_picture(lattice: Lattice, network: Network, path: Sequence[Arc], measure: Measure) -> NetworkPicture:
    """`path` has an arc for each slot, or is empty while none is chosen."""
    slots = [lattice.arcs(network, slot) for slot in network.slots]
    table = MARGIN + max(map(len, slots)) * ROW + PADDING
    systems = sorted(range(len(lattice.outputs)), key=lambda at: (at != network.skeleton, lattice.outputs[at].system))
    titles = [lattice.outputs[at].system + " (skeleton)" * (at == network.skeleton) for at in systems]
    gutter = max(measure(title, SMALL) for title in titles) + 2 * MARGIN
    height = table + len(systems) * LINE + MARGIN
    names: list[Shape] = [Frame(Box(0, table, gutter, height - table - MARGIN), 0, None, "band")]
    names += [_text(title, "faint", SMALL, MARGIN, table + row * LINE, measure) for row, title in enumerate(titles)]
    shapes: list[Shape] = []
    boxes, left, middle = [], gutter, MARGIN + PILL / 2
    for number, (slot, arcs) in enumerate(zip(network.slots, slots, strict=True)):
        chosen, start = path[number] if path else None, left + JOINT / 2
        words = [lattice.outputs[at].words[slot[at]].form if slot[at] != NOTHING else "" for at in systems]
        labels = [measure(_label(arc), LARGE) + measure(str(len(arc.voters)), VOTES) + 3 * PADDING for arc in arcs]
        width = max(*labels, *(measure(word, SMALL) + PADDING for word in words))
        for row, arc in sorted(enumerate(arcs), key=lambda one: one[1] == chosen):  # the path is painted last
            boxes.append((box := Box(start, MARGIN + row * ROW, width, PILL), arc))
            shapes += _arc(arc, box, (left, middle), (left + width + JOINT, middle), arc == chosen, measure)
        for row, (system, word) in enumerate(zip(systems, words, strict=True)):
            colour = "word" if not chosen else "related" if system in chosen.voters else "faint"
            shapes.append(_text(word, colour, SMALL, start + PADDING, table + row * LINE, measure))
        shapes.append(_joint(left, middle))
        left += width + JOINT
    shapes += [_joint(left, middle), Polyline([(0, table), (left, table)], RULE)]
    return NetworkPicture(left + MARGIN, height, shapes, names, boxes)


def _label(arc: Arc) -> str:
    return mode(word.form for word in arc.words) if arc.words else NO_WORD


def _arc(arc: Arc, box: Box, start: Point, end: Point, is_chosen: bool, measure: Measure) -> list[Shape]:
    stroke, level, votes = CHOSEN if is_chosen else RIVAL, box.centre[1], str(len(arc.voters))
    return [
        Curve([start, (start[0], level), (start[0], level), (box.left, level)], stroke),
        Curve([(box.right, level), (end[0], level), (end[0], level), end], stroke),
        Frame(box, 5, stroke._replace(width=1.2), "related fill" if is_chosen else "paper"),
        _text(_label(arc), "word" if arc.words else "faint", LARGE, box.left + PADDING, box.top, measure),
        _text(votes, "formeme", VOTES, box.right - PADDING - measure(votes, VOTES), box.top + 1, measure),
    ]


def _joint(x: float, y: float) -> Frame:
    return Frame(Box(x - 3, y - 3, 6, 6), 3, None, "edge")


def _text(text: str, colour: str, font: Font, left: float, top: float, measure: Measure) -> Text:
    return Text(Box(left, top + 2, measure(text, font), font.line_height), Span(text, colour, font))
