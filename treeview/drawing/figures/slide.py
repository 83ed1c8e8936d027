"""The layout of a slide: a title, some text, and the trees as large as they fit, with remarks beside or below."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treeview.drawing.figures.text import wrapped
from treeview.drawing.layout import Box
from treeview.drawing.look import Measure
from treeview.drawing.page import Page
from treeview.drawing.picture import Line, Shape, Span, Text
from treeview.drawing.style import Font
from treeview.drawing.typesetting import line_height, line_width, set_line

WIDTH, HEIGHT, EDGE, GAP = 1280.0, 720.0, 36.0, 10.0
HEADING, SENTENCE, BODY, REMARK = Font(26, bold=True), Font(20), Font(16), Font(14)
MOST_LINES = 4  # of a paragraph or a remark
SIDE, FOOT = 400.0, 150.0  # the room for remarks beside the trees, and at most below them
LARGEST_SCALE = 1.7


class Slide(NamedTuple):
    page: Page  # all but the trees
    trees: Page | None = None
    area: Box = Box(0, 0, 0, 0)  # where they go

    @property
    def scale(self) -> float:
        trees = self.trees or self.page
        return min(self.area.width / trees.width, self.area.height / trees.height, LARGEST_SCALE)


def slide(
    title: str,
    paragraphs: Sequence[Line],
    measure: Measure,
    remarks: Sequence[Line] = (),
    trees: Page | None = None,
    footer: str = "",
) -> Slide:
    drawn: list[Shape] = []
    top, width = EDGE - GAP, WIDTH - 2 * EDGE
    for paragraph in filter(None, ([Span(title, "word", HEADING)], *paragraphs)):
        drawn += (texts := list(_set(paragraph, EDGE, top, width, measure)))
        top = max((text.box.bottom + GAP for text in texts), default=top)
    note = [Span(footer, "faint", Font(12))] if footer else []
    drawn += set_line(note, WIDTH - EDGE - line_width(note, measure), HEIGHT - EDGE + GAP, measure)
    body = Box(EDGE, top, width, HEIGHT - EDGE - top)

    def finished(texts: Sequence[Text], area: Box) -> Slide:
        return Slide(Page(WIDTH, HEIGHT, [*drawn, *texts]), trees, area)

    if not (trees and remarks):
        return finished(list(_remarks(remarks, _halves(body._replace(top=top + GAP)), measure)), body)
    side = Box(body.right - SIDE, top + GAP, SIDE, body.height - GAP)
    beside = finished(list(_remarks(remarks, [side], measure)), body._replace(width=width - SIDE - 2 * GAP))
    texts = list(_remarks(remarks, _halves(Box(EDGE, 0, width, FOOT)), measure))
    rise = body.bottom - max(text.box.bottom for text in texts)
    texts = [Text(box._replace(top=box.top + rise), span) for box, span in texts]
    below = finished(texts, body._replace(height=rise - top - GAP))
    return max(beside, below, key=lambda one: one.scale)


def _halves(area: Box) -> list[Box]:
    return [area._replace(left=left, width=area.width / 2 - GAP) for left in (area.left, area.middle + GAP)]


def _remarks(remarks: Sequence[Line], columns: list[Box], measure: Measure) -> Iterator[Text]:
    """Column by column. Those for which there is no room are counted."""
    area, top = columns.pop(0), 0.0
    for number, remark in enumerate(remarks):
        height = min(len(wrapped(remark, area.width, measure)), MOST_LINES) * REMARK.line_height
        if columns and top + height > area.height:
            area, top = columns.pop(0), 0.0
        if not columns and top + height + REMARK.line_height * (number < len(remarks) - 1) > area.height:
            more = Span(f"and {len(remarks) - number} more", "faint", REMARK)
            yield from set_line([more], area.left, area.top + top, measure)
            return
        yield from _set(remark, area.left, area.top + top, area.width, measure)
        top += height + GAP / 3


def _set(paragraph: Line, left: float, top: float, width: float, measure: Measure) -> Iterator[Text]:
    lines = wrapped(paragraph, width, measure)
    for number, line in enumerate(lines[:MOST_LINES], 1):
        is_cut = number == MOST_LINES < len(lines)
        yield from set_line([*line, line[-1]._replace(text=" …")] if is_cut else line, left, top, measure)
        top += line_height(line)
