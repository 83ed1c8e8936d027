"""The m-layer: the words of an a-tree as interlinear text."""

from collections.abc import Iterator, Mapping, Sequence

from treeview.drawing import labels
from treeview.drawing.layout import WORD_GAP, Box, mirrored, wrap
from treeview.drawing.look import Measure, Setup
from treeview.drawing.picture import MARGIN, Glyph, Line, Picture, Polyline, Shape, Span
from treeview.drawing.roles import is_right_to_left, multiword_tokens, word
from treeview.drawing.style import BRACKET, ITALIC
from treeview.drawing.trees import NO_LABEL, inset
from treeview.drawing.typesetting import PADDING, label_size, line_width, set_label, set_line, tidy
from treeview.model import Node, Tree

TOKEN_HEIGHT = ITALIC.line_height + 3  # of the bracket and the text under the words of a multiword token
LINK_ROOM = 24.0  # between the rows of two languages
LOOSEST = 36.0  # the most that a gap grows when a row is spread


class WordsLayout:
    def __init__(self, tree: Tree, setup: Setup) -> None:
        self._measure, self._turned = setup.measure, is_right_to_left(tree)
        self._words = [node for node in tree.nodes if word(node) or node["lemma"]] or list(tree.nodes)
        self._labels = [labels.label(node, setup.look, setup.look.lines("m")) or NO_LABEL for node in self._words]
        self._tokens = multiword_tokens(self._words)
        sizes = {node: label_size(label, setup.measure) for node, label in zip(self._words, self._labels, strict=True)}
        self._sizes = room_for_tokens(sizes, self._tokens, setup.measure)
        self._below = TOKEN_HEIGHT if self._tokens else 0.0
        # As one row:
        self.width = sum(width + WORD_GAP for width, _ in self._sizes) + 2 * MARGIN
        self.height = max((height for _, height in self._sizes), default=0.0) + self._below

    def wrapped(self, width: float) -> Picture:
        """Set like a paragraph."""
        boxes = wrap([(across, down + self._below) for across, down in self._sizes], width - 2 * MARGIN)
        boxes = [box._replace(height=box.height - self._below) for box in boxes]
        boxes = inset(mirrored(boxes, width - 2 * MARGIN) if self._turned else boxes)
        right = max((box.right for box in boxes), default=0.0)
        bottom = max((box.bottom for box in boxes), default=0.0)
        return self._picture(boxes, right + MARGIN, bottom + self._below + MARGIN, centred=self._turned)

    def row(self, width: float, above: float = 0.0) -> Picture:
        """One row, spread to a width, so that the lines to the words of another language stand upright."""
        gap = WORD_GAP + min(max(width - self.width, 0) / max(len(self._words) - 1, 1), LOOSEST)
        boxes, left = [], MARGIN
        for size in self._sizes:
            boxes.append(Box(left, above + 1, *size))
            left += size[0] + gap
        width = max(width, self.width)
        return self._picture(mirrored(boxes, width) if self._turned else boxes, width, above + self.height + 2, True)

    def _picture(self, boxes: list[Box], width: float, height: float, centred: bool) -> Picture:
        glyphs = [
            Glyph(node.id, box, set_label(label, box, self._measure, centred))
            for node, label, box in zip(self._words, self._labels, boxes, strict=True)
        ]
        brackets = token_brackets(self._tokens, dict(zip(self._words, boxes, strict=True)), self._measure)
        return Picture(width, height, glyphs, (), list(brackets))


def room_for_tokens(
    sizes: Mapping[Node, tuple[float, float]], tokens: Sequence[Sequence[Node]], measure: Measure
) -> list[tuple[float, float]]:
    """The sizes of the words, with the first of each multiword token wide enough for the token's own form."""
    least = {token[0]: line_width(_token_label(token), measure) + 2 * PADDING for token in tokens}
    return [(max(width, least.get(node, 0)), height) for node, (width, height) in sizes.items()]


def token_brackets(tokens: Sequence[Sequence[Node]], boxes: Mapping[Node, Box], measure: Measure) -> Iterator[Shape]:
    """Under the words of each multiword token, a bracket with the token as it is written."""
    for token in tokens:
        first = boxes[token[0]]
        in_row = [boxes[word] for word in token if boxes[word].top == first.top]
        left, right = min(box.left for box in in_row) + 1, max(box.right for box in in_row) - 1
        line, bottom = _token_label(token), max(box.bottom for box in in_row) + 2
        yield Polyline(((left, bottom - 3), (left, bottom), (right, bottom), (right, bottom - 3)), BRACKET)
        yield from set_line(line, (left + right - line_width(line, measure)) / 2, bottom, measure)


def _token_label(token: Sequence[Node]) -> Line:
    return tidy([Span(token[0]["fused_form"], "word", ITALIC)])
