"""A page as SVG, with its text as text."""

import re
from html import escape

from treeview.drawing.figures.text import Run, number, with_runs
from treeview.drawing.page import Page
from treeview.drawing.picture import Curve, Frame, Polyline, Span
from treeview.drawing.roles import runs_right_to_left
from treeview.drawing.style import Stroke, Theme

NOT_XML = re.compile("[^\t\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
FALLBACKS = "Arial, Helvetica, sans-serif"  # narrow ones first, so that labels keep clear of each other


def svg(page: Page, theme: Theme, family: str) -> str:
    """`family` is the font that the page was measured in."""
    width, height = number(page.width), number(page.height)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f""" font-family="'{escape(family)}', {FALLBACKS}" stroke-linecap="square" stroke-linejoin="bevel">""",
        f'<rect width="{width}" height="{height}" fill="{theme["paper"]}"/>',
        *(_text(shape, theme) if isinstance(shape, Run) else _shape(shape, theme) for shape in with_runs(page.shapes)),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _text(run: Run, theme: Theme) -> str:
    place = f'x="{number(run.x)}" y="{number(run.baseline)}"'
    is_turned = runs_right_to_left(run.spans[0].text)
    place += ' direction="rtl" unicode-bidi="embed"' * is_turned
    place += ' text-anchor="middle"' if run.is_centred else ' text-anchor="end"' * is_turned
    first, *others = run.spans
    rest = "".join(f"<tspan {_font(span, theme, first)}>{_escaped(span)}</tspan>" for span in others)
    return f'<text {place} {_font(first, theme)} xml:space="preserve">{_escaped(first)}{rest}</text>'


def _font(span: Span, theme: Theme, around: Span | None = None) -> str:
    font, made = span.font, f'font-size="{span.font.pixels}" fill="{theme[span.colour]}"'
    if font.italic != bool(around and around.font.italic):
        made += f' font-style="{"italic" if font.italic else "normal"}"'
    if font.bold != bool(around and around.font.bold):
        made += f' font-weight="{"bold" if font.bold else "normal"}"'
    return made


def _escaped(span: Span) -> str:
    return escape(NOT_XML.sub("\N{REPLACEMENT CHARACTER}", span.text.replace("\n", " ")), quote=False)


def _shape(shape: Frame | Polyline | Curve, theme: Theme) -> str:
    fill = "" if isinstance(shape, Curve) else shape.fill
    paint = f'fill="{theme[fill] if fill else "none"}"{_stroke(shape.stroke, theme)}'
    if isinstance(shape, Frame):
        left, top, width, height = map(number, shape.box)
        paint += f' rx="{number(shape.radius)}"' * bool(shape.radius)
        paint += f' fill-opacity="{shape.opacity}"' * (shape.opacity < 1)
        return f'<rect x="{left}" y="{top}" width="{width}" height="{height}" {paint}/>'
    start, *rest = (f"{number(x)},{number(y)}" for x, y in shape.points)
    onward = f" {'C' if isinstance(shape, Curve) else 'L'}{' '.join(rest)}" if rest else ""
    return f'<path d="M{start}{onward}{" Z" * bool(fill)}" {paint}/>'


def _stroke(stroke: Stroke | None, theme: Theme) -> str:
    if stroke is None:
        return ""
    dashes = " ".join(number(length * stroke.width) for length in stroke.dashes)
    made = f' stroke="{theme[stroke.colour]}" stroke-width="{number(stroke.width)}"'
    return made + f' stroke-dasharray="{dashes}"' * bool(dashes)
