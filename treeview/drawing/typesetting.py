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
    return sum([measure(span.text, span.font) for span in line])


def line_height(line: Line) -> float:
    return max([span.font for span in line]).line_height


def label_size(label: Sequence[Line], measure: Measure, above: float = 0.0) -> tuple[float, float]:
    width = max([DOT, *[line_width(line, measure) for line in label]])
    return width + 2 * PADDING, above + sum(map(line_height, label)) + PADDING


def set_label(label: Sequence[Line], box: Box, measure: Measure, centred: bool = True) -> list[Text]:
    """At the bottom of the box."""
    texts = []
    top = box.bottom - PADDING / 2 - sum(map(line_height, label))
    for line in label:
        left = box.middle - line_width(line, measure) / 2 if centred else box.left + PADDING
        texts += set_line(line, left, top, measure)
        top += line_height(line)
    return texts


def set_line(line: Line, left: float, top: float, measure: Measure) -> list[Text]:
    texts, tallest = [], line_height(line) if line else 0.0
    for span in line:
        width, height = measure(span.text, span.font), span.font.line_height
        if not span.text.isspace():  # small type shares the baseline of large
            texts.append(Text(Box(left, top + (tallest - height) * 0.8, width, height), span))
        left += width
    return texts
