"""Running text: broken into lines for a page, and joined into lines for programs that set it in fonts of their own."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from treeview.drawing.look import Measure
from treeview.drawing.picture import Curve, Frame, Line, Polyline, Shape, Span, Text

ASCENT = 0.93  # of a font's size, from the top of a text to its baseline
TOUCHING, SPACED = 0.1, 0.4  # the widest gaps within a line, likewise
# A word with the spaces after it. Chinese has no spaces, and an address may be wider than any column.
WORD = re.compile(r"\S{1,20}\s*|\s+")


class Run(NamedTuple):
    """Texts that follow each other on a line. In another font they would drift apart or collide, if set one by one."""

    spans: Line
    x: float
    baseline: float
    is_centred: bool  # on `x`, or else it starts there


def wrapped(text: Line, width: float, measure: Measure) -> list[Line]:
    lines: list[Line] = [[]]
    room = width
    for span in text:
        for word in WORD.findall(re.sub(r"\s+", " ", span.text)):
            if lines[-1] and measure(word.rstrip(), span.font) > room:
                lines.append([])
                room = width
            lines[-1].append(span._replace(text=word))
            room -= measure(word, span.font)
    return [_merged([*line[:-1], line[-1]._replace(text=line[-1].text.rstrip())]) for line in lines if line]


def in_reading_order(shapes: Iterable[Shape]) -> Iterator[Shape]:
    """A pane gives its texts by font and colour, which is quick to paint, but no order to select or to edit them in."""
    for is_text, group in groupby(shapes, key=lambda shape: isinstance(shape, Text)):
        if not is_text:
            yield from group
            continue
        rows: list[list[Text]] = []
        for text in sorted((shape for shape in group if isinstance(shape, Text)), key=_baseline):
            if not rows or _baseline(text) - _baseline(rows[-1][-1]) >= 1:
                rows.append([])
            rows[-1].append(text)
        yield from (text for row in rows for text in sorted(row, key=lambda text: text.box.left))


def with_runs(shapes: list[Shape]) -> Iterator[Run | Frame | Polyline | Curve]:
    """Lines that start at the same place as a line of another width are flush left. The others are centred labels."""
    parts: list[list[Text] | Frame | Polyline | Curve] = []
    for shape in shapes:
        if not isinstance(shape, Text):
            parts.append(shape)
        elif parts and isinstance(parts[-1], list) and _continues(parts[-1][-1], shape):
            parts[-1].append(shape)
        else:
            parts.append([shape])
    ends = defaultdict(set)
    for texts in (part for part in parts if isinstance(part, list)):
        ends[round(texts[0].box.left, 2)].add(round(texts[-1].box.right))
    for part in parts:
        yield _run(part, len(ends[round(part[0].box.left, 2)]) == 1) if isinstance(part, list) else part


def is_right_to_left_letter(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def number(value: float) -> str:
    return f"{round(value, 2):g}" if abs(value) < 1000 else f"{value:.1f}"


def _run(texts: list[Text], is_centred: bool) -> Run:
    spans = [texts[0].span]
    for before, (box, span) in pairwise(texts):
        is_spaced = box.left - before.box.right > TOUCHING * span.font.pixels
        spans.append(span._replace(text=" " * is_spaced + span.text))
    left, right = texts[0].box.left, texts[-1].box.right
    return Run(_merged(spans), (left + right) / 2 if is_centred else left, _baseline(texts[0]), is_centred)


def _continues(before: Text, text: Text) -> bool:
    """Texts that run from right to left stay apart, since a renderer would reverse their order."""
    gap = (text.box.left - before.box.right) / max(before.span.font.pixels, text.span.font.pixels)
    is_next = abs(_baseline(before) - _baseline(text)) < 1 and -TOUCHING < gap < SPACED
    return is_next and not any(map(is_right_to_left_letter, before.span.text + text.span.text))


def _baseline(text: Text) -> float:
    return text.box.top + ASCENT * text.span.font.pixels


def _merged(spans: Line) -> Line:
    alike = groupby(spans, key=lambda span: (span.colour, span.font))
    return [Span("".join(span.text for span in group), colour, font) for (colour, font), group in alike]
