"""A tree as a row of words under labelled arcs, as UD draws it. Enhanced edges hang below."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from treeview.drawing import conventions, labels, style
from treeview.drawing.layout import WORD_GAP, Box, mirrored, storeys
from treeview.drawing.look import Setup
from treeview.drawing.picture import MARGIN, Edge, Glyph, Line, Picture, Point, Span, Text
from treeview.drawing.roles import is_right_to_left, multiword_tokens, with_empty_nodes
from treeview.drawing.trees import node_label, unfolded
from treeview.drawing.typesetting import label_size, line_width, set_label, set_line, tidy
from treeview.drawing.words import TOKEN_HEIGHT, room_for_tokens, token_brackets
from treeview.model import Node, Tree

STOREY = 16.0
LEG = 5.0  # an arc leaves its head so far from the middle, where the head's own arc arrives
ROUND = 7.0  # an arc's corners


class Arc(NamedTuple):
    head: int  # positions in the row
    dependent: int
    label: Line
    stroke: style.Stroke


def arcs_picture(tree: Tree, setup: Setup) -> Picture:
    row, measure = with_empty_nodes(unfolded(tree, setup.folded)), setup.measure
    lines = [[field for field in line if field != "relation"] for line in setup.look.lines(tree.layer)]
    written = [[[Span("root", "faint", style.SMALL)]], *(node_label(node, setup, lines) for node in row[1:])]
    tokens = multiword_tokens([node for node in row if node.tree is tree])
    sizes = {node: label_size(label, measure) for node, label in zip(row, written, strict=True)}
    positions = {node: position for position, node in enumerate(row)}
    upper, lower = list(_basic(positions, setup)), list(_further(positions, setup))
    heights, depths = (storeys([arc[:2] for arc in arcs]) for arcs in (upper, lower))

    top = MARGIN + (max(heights, default=0) + 0.6) * STOREY
    boxes = _row(room_for_tokens(sizes, tokens, measure), upper + lower, top, setup)
    width = boxes[-1].right + MARGIN
    boxes = mirrored(boxes, width) if is_right_to_left(tree) else boxes
    bottom = max(box.bottom for box in boxes) + (TOKEN_HEIGHT if tokens else 0)
    glyphs = [
        Glyph(node.id, box, set_label(label, box, measure))
        for node, label, box in zip(row, written, boxes, strict=True)
    ]
    edges = []
    for arcs, levels, base, direction in ((upper, heights, top, -1), (lower, depths, bottom, 1)):
        for arc, level in zip(arcs, levels, strict=True):
            start, end = boxes[arc.head].middle, boxes[arc.dependent].middle
            start += LEG if start < end else -LEG
            roof = base + direction * (level + 0.2) * STOREY
            dependent = glyphs[arc.dependent]
            edges.append(Edge(dependent.id, _course(start, end, base, roof), arc.stroke, True, arcs is upper))
            dependent.texts.extend(_set_on(arc.label, (start + end) / 2, roof, setup))
    height = bottom + (max(depths) + 0.7) * STOREY if depths else bottom
    brackets = token_brackets(tokens, dict(zip(row, boxes, strict=True)), measure)
    return Picture(width, height + MARGIN, glyphs, edges, list(brackets))


def _basic(positions: dict[Node, int], setup: Setup) -> Iterator[Arc]:
    for node, position in positions.items():
        if not node.is_root and node.tree.layer != "empty" and not node.flag("unattached"):
            yield Arc(positions[node.parent], position, labels.field_spans(node, setup.look, "relation"), style.ARC)


def _further(positions: dict[Node, int], setup: Setup) -> Iterator[Arc]:
    """Enhanced edges that do more than repeat the basic one, and references within the tree."""
    for node, position in positions.items():
        for edge in node.records("deps"):
            head, relation = node.bundle.find(edge.text("parent.rf")), edge.text("deprel")
            if head and head is not node and head in positions and (head, relation) != (node.parent, node["deprel"]):
                label = tidy([Span(relation, "enhanced", style.SMALL, "deps")])
                yield Arc(positions[head], position, label, style.ENHANCED)
        for _, id, stroke in conventions.references(node, setup.look):
            if (target := node.bundle.find(id)) and target is not node and target in positions:
                yield Arc(position, positions[target], [], stroke)


def _row(sizes: Sequence[tuple[float, float]], arcs: Sequence[Arc], top: float, setup: Setup) -> list[Box]:
    """Each word stands far enough from those before it for the label of every arc between them."""
    reach: dict[int, list[tuple[int, float]]] = {}
    for arc in arcs:
        first, last = sorted(arc[:2])
        reach.setdefault(last, []).append((first, line_width(arc.label, setup.measure) + LEG + 2 * ROUND))
    boxes: list[Box] = []
    for position, (width, height) in enumerate(sizes):
        lefts = [boxes[first].middle + room - width / 2 for first, room in reach.get(position, ())]
        boxes.append(Box(max([boxes[-1].right + WORD_GAP if boxes else MARGIN, *lefts]), top, width, height))
    return boxes


def _course(start: float, end: float, base: float, roof: float) -> list[Point]:
    """Up, across and down, with round corners."""
    across, upright = ROUND if start < end else -ROUND, ROUND if roof < base else -ROUND
    stops = [(start, base), (start, roof + upright), (start + across, roof), (end - across, roof)]
    stops += [(end, roof + upright), (end, base)]
    corners = {1: (start, roof), 3: (end, roof)}
    points: list[Point] = [stops[0]]
    for number, (here, there) in enumerate(pairwise(stops)):
        middle = corners.get(number, ((here[0] + there[0]) / 2, (here[1] + there[1]) / 2))
        points += (middle, middle, there)
    return points


def _set_on(label: Line, middle: float, roof: float, setup: Setup) -> list[Text]:
    left = middle - line_width(label, setup.measure) / 2
    return set_line(label, left, roof - style.SMALL.line_height / 2 - 0.5, setup.measure)
