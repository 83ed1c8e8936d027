"""A tree drawn as a tree."""

import math
from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from treeview.drawing import conventions, labels, style
from treeview.drawing.layout import LOOSE, TIGHT, Box, lay_out, lay_out_phrases, mirrored
from treeview.drawing.look import PDT, Look, Setup
from treeview.drawing.picture import DOT, MARGIN, Edge, Glyph, Line, Picture, Point, Span, bowed
from treeview.drawing.roles import is_right_to_left
from treeview.drawing.typesetting import PADDING, joined, label_size, set_label, shorten
from treeview.model import Node, Tree

# The labels as chosen; run together on two lines; on two, less a field that the m-layer also shows; on one.
ROOMY, LOW, SPARING, LOWEST = DENSITIES = (0, 1, 2, 3)
SPARED = ("surface", "short tag", "class")
BOW = 40.0  # how far an arrow swings out
STUB = 20.0
LONGEST_ANTECEDENT = 16  # letters
MOST_SPANS = 7  # on the first line; a word may bridge to dozens
NO_LABEL = [[Span("·", "faint", style.SMALL)]]


class TreeLayout:
    """Measures first, so that a pane can compare the densities and draw only one."""

    def __init__(self, tree: Tree, setup: Setup, density: int = ROOMY, written: labels.Written | None = None) -> None:
        self._setup, self._turned = setup, is_right_to_left(tree)
        self._nodes = unfolded(tree, setup.folded)
        lines = _lines(setup, tree.layer, density)
        self._labels = [[labels.root_label(tree.root, setup.look)]]
        self._labels += [node_label(node, setup, lines, written) for node in self._nodes[1:]]
        sizes = [label_size(label, setup.measure, DOT + 1) for label in self._labels]
        if _is_inline(tree.root):
            width, height = label_size(self._labels[0], setup.measure)
            sizes[0] = (width + DOT + PADDING, height)
        numbers = {node: number for number, node in enumerate(self._nodes)}
        parents, spacing = [numbers[node.parent] for node in self._nodes], TIGHT if density else LOOSE
        boxes = (lay_out_phrases if tree.layer == "p" else lay_out)(parents, sizes, spacing)
        self._boxes = inset(mirrored(boxes) if self._turned else boxes)
        self.width = max(box.right for box in self._boxes) + MARGIN
        self.height = max(box.bottom for box in self._boxes) + MARGIN

    @cached_property
    def picture(self) -> Picture:
        boxes = dict(zip(self._nodes, self._boxes, strict=True))
        centres = {node: self._centre(node, box) for node, box in boxes.items()}
        glyphs = [
            self._glyph(node, label, boxes[node], centres[node])
            for node, label in zip(self._nodes, self._labels, strict=True)
        ]
        edges: list[Edge] = []
        for node in self._nodes[1:]:
            # An edge leaves from below its parent's label, so that it does not strike the label through.
            above = boxes[node.parent]
            start = centres[node.parent] if _is_inline(node.parent) else (above.middle, above.bottom)
            edges += _halves(node, start, centres[node], self._setup)
            edges += self._arrows(node, centres)
        arrows = [edge.points for edge in edges if edge.is_arrow]
        farthest = (max(points[-1][0], sum(x for x, _ in points) / len(points) + DOT) for points in arrows)
        return Picture(max([self.width, *farthest]), self.height, glyphs, edges)

    def _centre(self, node: Node, box: Box) -> Point:
        if not _is_inline(node):
            return box.middle, box.top + DOT / 2 + 1
        return box.left + PADDING + DOT / 2 if self._turned else box.right - PADDING - DOT / 2, box.centre[1]

    def _glyph(self, node: Node, label: list[Line], box: Box, centre: Point) -> Glyph:
        beside = box._replace(left=box.left + DOT + PADDING) if self._turned and _is_inline(node) else box
        texts = set_label(label, beside, self._setup.measure, centred=not _is_inline(node))
        return Glyph(node.id, box, texts, conventions.dot(node, self._setup.look, centre))

    def _arrows(self, node: Node, centres: dict[Node, Point]) -> Iterator[Edge]:
        start = centres[node]
        for number, (_, id, stroke) in enumerate(conventions.references(node, self._setup.look)):
            target = node.bundle.find(id)
            if target is None:
                forwards = _distance(node, self._setup.elsewhere(id)) > 0
                yield stub(node.id, start, 1 if forwards != self._turned else -1, -0.25 * min(number, 2), stroke)
            elif target.tree is node.tree:
                shown = next(one for one in (target, *target.ancestors()) if one in centres)
                if shown is not node:
                    yield arrow(node.id, start, centres[shown], stroke)
        special = node["coref_special"] if self._setup.look.style == PDT and self._setup.look.coreference else ""
        if special == "segm":
            yield stub(node.id, start, -1, 0, style.SEGMENT)
        elif special == "exoph":
            yield stub(node.id, start, 0.3, -0.8, style.EXOPHORA)


def densities(look: Look, layer: str) -> tuple[int, ...]:
    """Those worth trying, fullest first. A t-node's words would make its second line far too long."""
    if not _may_spare(look, layer):
        return ROOMY, LOW, LOWEST
    return (ROOMY, SPARING, LOWEST) if layer == "t" else DENSITIES


def unfolded(tree: Tree, folded: Set[str]) -> list[Node]:
    """The root and the nodes to draw."""
    hidden = {below for node in tree.nodes if node.id in folded for below in node.subtree() if below is not node}
    return [tree.root, *(node for node in tree.nodes if node not in hidden)]


def node_label(
    node: Node, setup: Setup, lines: Sequence[Sequence[str]], written: labels.Written | None = None
) -> list[Line]:
    """The chosen lines. The first also names antecedents in other sentences, and counts what is folded."""
    label = labels.label(node, setup.look, lines, written) or list(NO_LABEL)
    for key, id, stroke in conventions.references(node, setup.look):
        if not node.bundle.find(id):
            target = setup.elsewhere(id)
            word = shorten(_telling_name(target), LONGEST_ANTECEDENT) if target else "elsewhere"
            text = f"{'→' if _distance(node, target) > 0 else '←'}{word}"
            colour = stroke.colour if key.startswith("coref") else "faint"  # the others are too pale for text
            if len(label[0]) < MOST_SPANS:
                label[0] = joined([label[0], [Span(text, colour, style.ITALIC)]])
    if node.id in setup.folded and node.children:
        label[0] = joined([label[0], [Span(f"[+{len(node.subtree()) - 1}]", "related", style.SMALL)]])
    return label


def inset(boxes: list[Box]) -> list[Box]:
    return [Box(left + MARGIN, top + MARGIN, width, height) for left, top, width, height in boxes]


def arrow(id: str, start: Point, end: Point, stroke: style.Stroke) -> Edge:
    """From dot to dot."""
    if abs(start[1] - end[1]) < DOT:
        bend = ((start[0] + end[0]) / 2, start[1] - 3 * DOT)
    else:  # along the gap above the upper node or, if that is straight above, around the labels between
        lower, upper = sorted((start, end), key=lambda point: -point[1])
        beside = abs(lower[0] - upper[0]) > BOW
        bend = (lower[0], upper[1] - DOT) if beside else (upper[0] + 2 * BOW, (lower[1] + upper[1]) / 2 - DOT)
    share = (DOT / 2 + 1) / math.dist(bend, end)
    tip = end[0] + (bend[0] - end[0]) * share, end[1] + (bend[1] - end[1]) * share
    return Edge(id, bowed(start, bend, tip), stroke, is_arrow=True, is_dependency=False)


def stub(id: str, start: Point, across: float, down: float, stroke: style.Stroke) -> Edge:
    """A short arrow to something outside the tree."""
    end = start[0] + across * STUB, start[1] + down * STUB
    return Edge(id, (start, end), stroke, is_arrow=True, is_dependency=False)


def _telling_name(node: Node) -> str:
    """A pronoun's own word says more than #PersPron."""
    word = node.link("a/lex.rf") if node["t_lemma"].startswith("#") else None
    return labels.name(word or node)


def _distance(node: Node, target: Node | None) -> int:
    """In sentences. What cannot be found is taken to precede."""
    return target.bundle.index - node.bundle.index if target else -1


def _lines(setup: Setup, layer: str, density: int) -> Sequence[Sequence[str]]:
    first, *others = setup.look.lines(layer)
    if density == ROOMY:
        return first, *others
    spared = SPARED if density >= SPARING and _may_spare(setup.look, layer) else ()
    rest = [field for line in others for field in line if field not in spared]
    return ([*first, *rest],) if density == LOWEST else (first, rest)


def _may_spare(look: Look, layer: str) -> bool:
    """What the user has chosen is never left out."""
    return layer in ("a", "t") and layer not in look.labels


def _is_inline(node: Node) -> bool:
    """A technical root has its label beside its dot, to save a line."""
    return node.is_root and node.tree.layer != "p"


def _halves(node: Node, start: Point, end: Point, setup: Setup) -> list[Edge]:
    upper, lower = conventions.edge_strokes(node, setup.look)
    if upper == lower:
        return [Edge(node.id, (start, end), upper)]
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return [Edge(node.id, (start, middle), upper), Edge(node.id, (middle, end), lower)]
