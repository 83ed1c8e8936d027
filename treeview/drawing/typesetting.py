"""Sets the lines of a label into a box."""

from collections.abc import Sequence

from treeview.drawing.layout import Box
from treeview.drawing.look import Measure
from treeview.drawing.picture import DOT, Line, Span, Text

PADDING = 3.0  # between a label and its frame
LONGEST_TEXT = 40  # letters; the inspector has the rest


def tidy(line: Line) -> Line:
    return [
        span if len(span.text) <= LONGEST_TEXT else span._replace(text=shorten(span.text, LONGEST_TEXT))
        for span in line
        if span.text
    ]


def joined(parts: Sequence[Line], between: str = " ") -> Line:
    """The gaps are spans of their own, so that each other span is exactly one value."""
    line: Line = []
    for part in filter(None, parts):
        if line and not (between == " " and part[0].text.startswith(".") and part[0].key == "sentmod"):
            line.append(Span(between, "faint", part[0].font))
        line += part
    return line


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def line_width(line: Line, measure: Measure) -> float:
    width = 0.0
    for span in line:
        width += measure(span.text, span.font)
    return width


def line_height(line: Line) -> float:
    return (line[0].font if len(line) == 1 else max([span.font for span in line])).line_height


def label_size(label: Sequence[Line], measure: Measure, above: float = 0.0) -> tuple[float, float]:
    width, height = DOT, above + PADDING
    for line in label:
        width, height = max(width, line_width(line, measure)), height + line_height(line)
    return width + 2 * PADDING, height


def set_label(label: Sequence[Line], box: Box, measure: Measure, centred: bool = True) -> list[Text]:
    """At the bottom of the box."""
    texts: list[Text] = []
    top, middle = box.bottom - PADDING / 2, box.middle
    for line in reversed(label):
        top -= line_height(line)
        left = middle - line_width(line, measure) / 2 if centred else box.left + PADDING
        texts[:0] = set_line(line, left, top, measure)
    return texts


def set_line(line: Line, left: float, top: float, measure: Measure) -> list[Text]:
    texts, tallest = [], line_height(line) if len(line) > 1 else 0.0
    for span in line:
        width, height = measure(span.text, span.font), span.font.line_height
        if span.text != " ":  # small type shares the baseline of large
            texts.append(Text(Box(left, top + (tallest and tallest - height) * 0.8, width, height), span))
        left += width
    return texts
