"""The panes of one sentence, whole, as the shapes of one page. Every export starts from this."""

from collections.abc import Iterator, Sequence, Set
from itertools import accumulate, combinations
from typing import NamedTuple

from treeview.drawing.alignment import Placed, alignment_lines
from treeview.drawing.arcs import arcs_picture
from treeview.drawing.columns import LAYERS, Column, short_title
from treeview.drawing.layout import Box
from treeview.drawing.look import ARCS, TABLE, Measure, Setup
from treeview.drawing.marks import Marks
from treeview.drawing.picture import MARGIN, Frame, Picture, Shape, Span, Text, moved
from treeview.drawing.related import aligned_pairs
from treeview.drawing.roles import runs_right_to_left
from treeview.drawing.shapes import shapes
from treeview.drawing.style import LARGE, SMALL, Font
from treeview.drawing.table import table_picture
from treeview.drawing.trees import TreeLayout
from treeview.drawing.words import LINK_ROOM, WordsLayout
from treeview.model import Tree

NARROWEST_COLUMN = 340.0
STRIP, GAP = 20.0, 10.0
TITLE = Font(13, bold=True)


class Page(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]


def picture_of(tree: Tree, setup: Setup) -> Picture:
    """In the form that is chosen for its layer."""
    form = setup.look.form(tree.layer)
    if form == ARCS:
        return arcs_picture(tree, setup)
    return table_picture(tree, setup) if form == TABLE else TreeLayout(tree, setup).picture


def page(table: Sequence[Column], layers: Set[str], setup: Setup, marks: Marks, automatic: Set[Tree]) -> Page:
    """Words and arcs take the whole width, one language above the other. Trees and tables stand side by side."""
    trees = {
        layer: {number: tree for number, column in enumerate(table) if (tree := column.tree(layer))}
        for layer in LAYERS
        if layer in layers
    }
    words = {number: WordsLayout(tree, setup) for number, tree in trees.get("m", {}).items()}
    pictures = {
        layer: {number: picture_of(tree, setup) for number, tree in row.items()}
        for layer, row in trees.items()
        if layer != "m"
    }
    stacked = {layer for layer in trees if setup.look.form(layer) == ARCS or (layer == "m" and len(words) > 1)}
    widths = [
        max([NARROWEST_COLUMN, *(row[n].width for layer, row in pictures.items() if n in row and layer not in stacked)])
        for n in range(len(table))
    ]
    captions = [short_title(column.name) for column in table]
    indent = max(setup.measure(caption, SMALL) for caption in captions) + 2 * MARGIN
    least = [picture.width for layer in stacked - {"m"} for picture in pictures[layer].values()]
    least += [indent + row.width for row in words.values() if "m" in stacked]
    spare = max([0.0, *(width - sum(widths) - GAP * (len(table) - 1) for width in least)])
    widths = [width + spare / len(table) for width in widths]
    lefts = list(accumulate((width + GAP for width in widths), initial=GAP))
    whole = lefts[-1] - 2 * GAP
    pictures["m"] = {
        number: row.row(whole - indent, LINK_ROOM if place else 0) if "m" in stacked else row.wrapped(widths[number])
        for place, (number, row) in enumerate(words.items())
    }

    texts = [text for place in zip(table, lefts, widths, strict=False) for text in _heading(*place, setup.measure)]
    drawn: list[Shape] = [*texts]
    top = max(text.box.bottom for text in texts) + MARGIN
    for layer, row in trees.items():
        placed: dict[int, Placed] = {}
        form, bottom = setup.look.form(layer), top
        for number in row if layer in stacked or not row else range(len(table)):
            picture = pictures[layer].get(number, Picture())
            left, width, top = (GAP, whole, bottom) if layer in stacked else (lefts[number], widths[number], top)
            notes = [LAYERS[layer], captions[number] if layer in stacked - {"m"} else ""]
            notes.append("none" if number not in row else "automatic" if row[number] in automatic else "")
            has_strip = not (layer == "m" and layer in stacked and placed)
            drawn += _strip(" · ".join(filter(None, notes)), left, top, width, setup.measure) if has_strip else ()
            window = Box(left, top + STRIP * has_strip, width, picture.height)
            if layer == "m" and layer in stacked:
                caption = Span(captions[number], "faint", SMALL)
                drawn.append(_text(caption, left + MARGIN, picture.glyphs[0].box.top + window.top + 3, setup.measure))
                left += indent
            elif layer != "m":
                left += (width - picture.width) / 2
            placed[number] = Placed(picture, form, (left, window.top), 1, window)
            bottom = max(bottom, window.bottom)
        for one, other in combinations(row, 2):
            every = other == one + 1 if layer == "m" else setup.look.all_alignment
            drawn += alignment_lines(placed[one], placed[other], aligned_pairs(row[one], row[other]), marks, every)
        for pane in placed.values():
            drawn += (moved(shape, *pane.origin) for shape in shapes(pane.picture, marks, setup.measure))
        top = bottom + MARGIN / 2
    return Page(lefts[-1], top + GAP, drawn)


def _heading(column: Column, left: float, width: float, measure: Measure) -> Iterator[Text]:
    yield _text(Span(column.title, "word", TITLE), left + MARGIN, GAP, measure)
    lines = [""]
    for word in column.sentence.split():
        if lines[-1] and measure(f"{lines[-1]} {word}", LARGE) > width - 2 * MARGIN:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    turned = runs_right_to_left(column.sentence)
    for number, line in enumerate(filter(None, lines)):
        start = left + width - MARGIN - measure(line, LARGE) if turned else left + MARGIN
        yield _text(Span(line, "word", LARGE), start, GAP + STRIP + number * LARGE.line_height, measure)


def _strip(title: str, left: float, top: float, width: float, measure: Measure) -> list[Shape]:
    band = Frame(Box(left, top, width, STRIP), 0, None, "band")
    return [band, _text(Span(title, "word", SMALL), left + MARGIN, top + 3, measure)]


def _text(span: Span, left: float, top: float, measure: Measure) -> Text:
    return Text(Box(left, top, measure(span.text, span.font), span.font.line_height), span)
