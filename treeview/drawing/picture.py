"""One pane as plain geometry."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from treeview.drawing import labels
from treeview.drawing.labels import Line, Span
from treeview.drawing.layout import Box, lay_out, lay_out_phrases, mirrored, wrap
from treeview.drawing.roles import is_right_to_left, word
from treeview.drawing.style import ARROWS, Font, Stroke
from treeview.model import Node, Tree

Measure: TypeAlias = Callable[[str, Font], float]  # the width of a text
Point: TypeAlias = tuple[float, float]

MARGIN = 6.0
PADDING = 3.0  # between a label and its frame
DOT = 8.0
BOW = 40.0  # how far an arrow swings out


class Text(NamedTuple):
    box: Box
    span: Span


class Dot(NamedTuple):
    centre: Point
    colour: str
    square: bool  # a generated node
    ring: bool  # the head of a coordination


class Glyph(NamedTuple):
    id: str
    box: Box
    texts: list[Text]
    dot: Dot | None


class Edge(NamedTuple):
    node: str
    start: Point
    end: Point
    stroke: Stroke
    bend: Point | None = None  # an arrow curves towards this point


class Picture(NamedTuple):
    width: float = 0.0
    height: float = 0.0
    glyphs: Sequence[Glyph] = ()
    edges: Sequence[Edge] = ()

    def glyph_at(self, x: float, y: float) -> Glyph | None:
        return next((glyph for glyph in self.glyphs if glyph.box.contains(x, y)), None)


def tree_picture(tree: Tree, measure: Measure, low: bool = False) -> Picture:
    nodes = (tree.root, *tree.nodes)
    lines = [labels.tree_label(node, low) for node in nodes]
    sizes = [_size(label, measure, DOT + 1) for label in lines]
    if _is_inline(tree.root):
        width, height = _size(lines[0], measure, 0)
        sizes[0] = (width + DOT + PADDING, height)
    boxes = (lay_out_phrases if tree.layer == "p" else lay_out)([node.parent.ord for node in nodes], sizes)
    turned = is_right_to_left(tree)
    boxes = _inset(mirrored(boxes) if turned else boxes)
    dots = [_dot(node, box, turned) for node, box in zip(nodes, boxes, strict=True)]
    glyphs = [
        Glyph(node.id, box, _texts(label, box, measure, centred=not _is_inline(node)), dot)
        for node, label, box, dot in zip(nodes, lines, boxes, dots, strict=True)
    ]
    if turned and _is_inline(tree.root):
        beside = boxes[0]._replace(left=boxes[0].left + DOT + PADDING)
        glyphs[0] = glyphs[0]._replace(texts=_texts(lines[0], beside, measure, centred=False))
    edges = []
    for node in tree.nodes:
        # An edge leaves from below its parent's label, so that it does not strike the label through.
        above, dot = boxes[node.parent.ord], dots[node.ord]
        start = dots[0].centre if _is_inline(node.parent) else (above.middle, above.bottom)
        edges.append(Edge(node.id, start, dot.centre, labels.edge_stroke(node)))
        for key in filter(node.__contains__, ARROWS):
            targets = (target for target in node.links(key) if target.tree is tree and target is not node)
            edges += (_arrow(node, dot.centre, dots[target.ord].centre, ARROWS[key]) for target in targets)
    return _framed(glyphs, edges)


def words_picture(tree: Tree, measure: Measure, width: float) -> Picture:
    """The m-layer of an a-tree, wrapped to a width."""
    words = [node for node in tree.nodes if word(node) or node["lemma"]] or list(tree.nodes)
    lines, turned = [labels.word_label(node) for node in words], is_right_to_left(tree)
    boxes = wrap([_size(label, measure, 0) for label in lines], width - 2 * MARGIN)
    boxes = _inset(mirrored(boxes, width - 2 * MARGIN) if turned else boxes)
    glyphs = [
        Glyph(node.id, box, _texts(label, box, measure, centred=turned), None)
        for node, label, box in zip(words, lines, boxes, strict=True)
    ]
    return _framed(glyphs, [])


def _is_inline(node: Node) -> bool:
    """A technical root has its label beside its dot, to save a line."""
    return node.is_root and node.tree.layer != "p"


def _size(label: list[Line], measure: Measure, above: float) -> tuple[float, float]:
    width = max(sum(measure(span.text, span.font) for span in line) for line in label)
    return max(width, DOT) + 2 * PADDING, above + sum(map(_height, label)) + PADDING


def _height(line: Line) -> float:
    return max(span.font.line_height for span in line)


def _texts(label: list[Line], box: Box, measure: Measure, centred: bool) -> list[Text]:
    texts = []
    top = box.bottom - PADDING / 2 - sum(map(_height, label))
    for line in label:
        widths, height = [measure(span.text, span.font) for span in line], _height(line)
        left = box.middle - sum(widths) / 2 if centred else box.left + PADDING
        for span, width in zip(line, widths, strict=True):
            raised = (height - span.font.line_height) * 0.8  # small type shares the baseline of large
            texts.append(Text(Box(left, top + raised, width, span.font.line_height), span))
            left += width
        top += height
    return texts


def _dot(node: Node, box: Box, turned: bool) -> Dot:
    ring = labels.is_coordination(node)
    colour = "coordination" if ring else "t-node" if node.tree.layer == "t" else "a-node"
    colour = colour if node.tree.layer in ("a", "t") else "other node"
    centre = (
        (box.left + PADDING + DOT / 2 if turned else box.right - PADDING - DOT / 2, box.top + box.height / 2)
        if _is_inline(node)
        else (box.middle, box.top + DOT / 2 + 1)
    )
    return Dot(centre, colour, node.flag("is_generated"), ring)


def _arrow(node: Node, start: Point, end: Point, stroke: Stroke) -> Edge:
    if abs(start[1] - end[1]) < DOT:
        bend = ((start[0] + end[0]) / 2, start[1] - 3 * DOT)
    else:  # along the gap above the upper node or, if that is straight above, around the labels between
        lower, upper = sorted((start, end), key=lambda point: -point[1])
        beside = abs(lower[0] - upper[0]) > BOW
        bend = (lower[0], upper[1] - DOT) if beside else (upper[0] + 2 * BOW, (lower[1] + upper[1]) / 2 - DOT)
    return Edge(node.id, start, end, stroke, bend)


def _inset(boxes: list[Box]) -> list[Box]:
    return [Box(left + MARGIN, top + MARGIN, width, height) for left, top, width, height in boxes]


def _framed(glyphs: list[Glyph], edges: list[Edge]) -> Picture:
    bows = ((edge.start[0] + edge.end[0]) / 4 + edge.bend[0] / 2 + PADDING for edge in edges if edge.bend)
    width = max([0.0, *(glyph.box.right for glyph in glyphs), *bows])
    height = max((glyph.box.bottom for glyph in glyphs), default=0.0)
    return Picture(width + MARGIN, height + MARGIN, glyphs, edges)
