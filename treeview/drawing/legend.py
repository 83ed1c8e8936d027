"""The legend, drawn by the same code as the trees."""

from collections.abc import Iterator
from typing import TypeAlias

from treeview.drawing import conventions, style
from treeview.drawing.layout import Box
from treeview.drawing.look import PDT, Look, Measure
from treeview.drawing.marks import Highlight, Marks, Tag
from treeview.drawing.page import TITLE, Page
from treeview.drawing.picture import Dot, Edge, Glyph, Picture, Polyline, Shape, Span, bowed, moved
from treeview.drawing.shapes import edge_shapes, shapes
from treeview.drawing.style import ITALIC, LARGE, LARGE_ITALIC, SMALL, TINY, Font, Stroke
from treeview.drawing.typesetting import line_width, set_label, set_line
from treeview.model.journal import NODE

Entry: TypeAlias = tuple[list[Shape], str]  # a sample, and what it means

SAMPLE, ROW, EDGE = 96.0, 22.0, 12.0  # the room for a sample, and around the page
MIDDLE = (SAMPLE / 2, ROW / 2)
EXPLANATION = Font(12)


def legend(look: Look, measure: Measure) -> Page:
    """In two columns."""
    sections = {
        "Nodes": _nodes(look, measure),
        "Edges": _edges(look),
        "Arrows and lines": _arrows(look),
        "Labels": _labels(look, measure),
        "Marks": _marks(measure),
    }
    drawn: list[Shape] = []
    left = right = top = bottom = EDGE
    for title, entries in sections.items():
        if title == "Labels":
            left, top = right + 2 * EDGE, EDGE
        drawn += set_line([Span(title, "word", TITLE)], left, top + 4, measure)
        for sample, meaning in entries:
            top += ROW
            drawn += (moved(shape, left, top) for shape in sample)
            drawn += set_line([Span(meaning, "word", EXPLANATION)], left + SAMPLE + EDGE, top + 4, measure)
            right = max(right, left + SAMPLE + EDGE + measure(meaning, EXPLANATION))
        top += 1.3 * ROW
        bottom = max(bottom, top)
    return Page(right + EDGE, bottom, drawn)


def _nodes(look: Look, measure: Measure) -> Iterator[Entry]:
    if look.style == PDT:
        dots = {Dot(MIDDLE, "PDT a-node"): "a-node"}
        for value, colour in conventions.TFA_COLOURS.items():
            dots[Dot(MIDDLE, colour)] = f"t-node, {colour}: {value}_ before its functor"
        dots[Dot(MIDDLE, "no tfa")] = "t-node, neither topic nor focus"
        dots[Dot(MIDDLE, "no tfa", square=True)] = "Generated node"
    else:
        dots = {
            Dot(MIDDLE, "a-node"): "a-node",
            Dot(MIDDLE, "t-node"): "t-node",
            Dot(MIDDLE, "t-node", square=True): "Generated node",
            Dot(MIDDLE, "coordination", ring=True): "Head of a coordination or apposition",
        }
    for dot, meaning in dots.items():
        yield list(shapes(Picture(glyphs=[Glyph("dot", Box(*MIDDLE, 0, 0), [], dot)]), Marks(), measure)), meaning


def _edges(look: Look) -> Iterator[Entry]:
    if look.style == PDT:
        yield _line(style.PDT_DEPENDENCY), "Dependency"
        yield _line(style.MEMBER, style.PDT_DEPENDENCY), "Conjunct: thin next to the coordination"
    else:
        yield _line(style.DEPENDENCY), "Dependency"
        yield _line(style.MEMBER), "Conjunct"
    yield _line(style.PDT_SHARED_MODIFIER if look.style == PDT else style.SHARED_MODIFIER), "Shared by the conjuncts"
    yield _line(style.NON_DEPENDENCY), "No dependency: root, particle, parenthesis"
    yield _line(style.STRAY_MEMBER), "Conjunct with no coordination above it"


def _arrows(look: Look) -> Iterator[Entry]:
    curved = {
        style.GRAMMATICAL: "Grammatical coreference, to the antecedent",
        style.TEXTUAL: "Textual coreference",
        style.COMPLEMENT: "Complement, to its second head",
        style.BRIDGING: "Bridging",
        **({style.DISCOURSE: "Discourse relation"} if look.style == PDT else {}),
        style.ENHANCED: "Enhanced edge that differs from the basic one",
    }
    for stroke, meaning in curved.items():
        yield _arrow(stroke, *bowed((SAMPLE - 8, 16), (SAMPLE / 2, 0), (8, 16))), meaning
    yield _arrow(style.TEXTUAL, (60, 11), (38, 11)), "Link to an earlier or later sentence"
    if look.style == PDT:
        yield _arrow(style.SEGMENT, (60, 11), (38, 11)), "Refers to a stretch of text"
        yield _arrow(style.EXOPHORA, (46, 19), (52, 3)), "Refers to something outside the text"
    yield _line(style.WORD_ALIGNMENT), "Aligned words"
    yield _line(style.WEAK_ALIGNMENT), "Doubtful alignment"
    yield _line(style.ALIGNMENT), "Aligned nodes, when all are shown"
    yield _line(style.SELECTED_ALIGNMENT), "Alignment of the selection"


def _labels(look: Look, measure: Measure) -> Iterator[Entry]:
    member = "_M, _P" if look.style == PDT else ".member"
    lines = {
        "Functor and formeme": [Span("DIR3", "functor", SMALL), Span(" n:k+3", "formeme", SMALL)],
        "Conjunct, parenthesis" if look.style == PDT else "Conjunct": [Span(member, "functor", SMALL)],
        "Function word and content word": [Span("to ", "function word", ITALIC), Span("town", "content word", SMALL)],
        "Parenthesis": [Span("perhaps", "parenthesis", LARGE_ITALIC)],
        "The antecedent, in an earlier sentence": [Span("←Ann", style.TEXTUAL.colour, ITALIC)],
        "Afun of a conjunct, of an apposition": [Span("Sb_Co, Sb_Ap", "relation", SMALL)],
        "The afun is missing": [Span("!!", "error", SMALL)],
        "Lemma and its technical suffix": [Span("Brno", "lemma", SMALL), Span("_;G", "faint", TINY)],
        "An empty node, or a word not yet inflected": [Span("likes", "word", LARGE_ITALIC)],
        "No word; an index shared with a trace": [Span("∅ #1", "faint", SMALL)],
        "So many nodes are folded here": [Span("[+5]", "related", SMALL)],
    }
    for meaning, line in lines.items():
        yield [*set_line(line, (SAMPLE - line_width(line, measure)) / 2, 4, measure)], meaning


def _marks(measure: Measure) -> Iterator[Entry]:
    box = Box(SAMPLE / 2 - 26, 2, 52, ROW - 5)
    picture = Picture(glyphs=[Glyph("id", box, set_label([[Span("word", "word", LARGE, "form")]], box, measure))])
    highlights: dict[Highlight, str] = {
        "also selected": "Selected with it",
        "found": "Found, or pointed out by a panel",
        "problem": "Has a problem",
        "different": "Differs in a comparison",
        "dimmed": "Cannot be the target of this drag",
    }
    marked = {
        "Selected": Marks("id"),
        "Its words, layers and counterparts": Marks(related={"id"}),
        **{meaning: Marks(highlights={highlight: {"id"}}) for highlight, meaning in highlights.items()},
        "Changed by the last block": Marks(changed={"id": {"form"}}),
        "Added by the last block": Marks(changed={"id": {NODE}}),
        "One of a group": Marks(groups=[{"id"}]),
        "In treelet pair 2, by a rule": Marks(groups=[{"id"}], tags={"id": Tag("2", True)}),
        "In treelet pair 3, by back-off": Marks(tags={"id": Tag("3", False)}),
    }
    for meaning, marks in marked.items():
        yield list(shapes(picture, marks, measure)), meaning


def _line(*strokes: Stroke) -> list[Shape]:
    length = (SAMPLE - 16) / len(strokes)
    return [Polyline(((8 + n * length, 11), (8 + (n + 1) * length, 11)), stroke) for n, stroke in enumerate(strokes)]


def _arrow(stroke: Stroke, *points: tuple[float, float]) -> list[Shape]:
    return list(edge_shapes(Edge("", points, stroke, is_arrow=True)))
