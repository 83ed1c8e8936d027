"""Paints a picture, in the window or into a file."""

import math
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from functools import cache, lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPalette, QPen, QStaticText

from treeview.drawing.picture import DOT, Dot, Edge, Glyph, Picture
from treeview.drawing.roles import runs_right_to_left
from treeview.drawing.style import DARK, LIGHT, Font, Stroke, Theme
from treeview.model.journal import NODE, PARENT


@dataclass(frozen=True)
class Marks:
    """Each has a shape as well as a colour: a solid frame, a dashed frame, a badge."""

    selected: str = ""
    related: Set[str] = frozenset()
    changed: Mapping[str, Set[str]] = field(default_factory=dict)  # attribute keys by node id


def theme_of(palette: QPalette) -> Theme:
    return DARK if palette.window().color().lightness() < 128 else LIGHT


def direction_of(text: str) -> Qt.LayoutDirection:
    return Qt.LayoutDirection.RightToLeft if runs_right_to_left(text) else Qt.LayoutDirection.LeftToRight


@cache
def qt_font(font: Font) -> QFont:
    made = QFont()
    made.setPixelSize(font.pixels)
    made.setItalic(font.italic)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # or widths would not scale with the zoom
    return made


@lru_cache(maxsize=20_000)
def measure(text: str, font: Font) -> float:
    return QFontMetricsF(qt_font(font)).horizontalAdvance(text)


def paint(painter: QPainter, picture: Picture, theme: Theme, marks: Marks, area: QRectF | None = None) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    glyphs = [glyph for glyph in picture.glyphs if area is None or area.intersects(QRectF(*glyph.box))]
    for glyph in glyphs:
        _frame(painter, glyph, theme, marks)
    for edge in picture.edges:
        rehung = PARENT in marks.changed.get(edge.node, ()) and not edge.bend
        _edge(painter, edge._replace(stroke=Stroke("changed", 2.8)) if rehung else edge, theme)
    if any(edge.bend for edge in picture.edges):  # arrows pass behind the labels
        for glyph in glyphs:
            veil = QColor(theme[_fill(glyph, marks)])
            veil.setAlpha(215)
            for box, _ in glyph.texts:
                painter.fillRect(QRectF(*box).adjusted(0, 3, 0, 0), veil)
    for glyph in glyphs:
        if glyph.dot:
            _dot(painter, glyph.dot, theme, glyph.id == marks.selected)
        keys = marks.changed.get(glyph.id, ())
        for box, span in glyph.texts:
            painter.setPen(QColor(theme[span.colour]))
            painter.setFont(qt_font(span.font))
            painter.drawStaticText(QPointF(box.left, box.top), _static_text(span.text, span.font))
            if span.key and any(key.startswith(span.key) for key in keys):
                painter.drawLine(QLineF(box.left, box.bottom - 1, box.right, box.bottom - 1))


@lru_cache(maxsize=5_000)
def _static_text(text: str, font: Font) -> QStaticText:
    static = QStaticText(text)
    static.setTextFormat(Qt.TextFormat.PlainText)
    return static


def _pen(stroke: Stroke, theme: Theme) -> QPen:
    pen = QPen(QColor(theme[stroke.colour]), stroke.width)
    if stroke.dashes:
        pen.setDashPattern(stroke.dashes)
    return pen


def _fill(glyph: Glyph, marks: Marks) -> str:
    if glyph.id in marks.changed:
        return "changed fill"
    return "selected fill" if glyph.id == marks.selected else "related fill" if glyph.id in marks.related else "paper"


def _frame(painter: QPainter, glyph: Glyph, theme: Theme, marks: Marks) -> None:
    box, keys = QRectF(*glyph.box), marks.changed.get(glyph.id)
    if glyph.id == marks.selected:
        stroke = Stroke("selected", 1.8)
    elif glyph.id in marks.related:
        stroke = Stroke("related", 1.3, (3, 2))
    elif keys:
        stroke = Stroke("changed fill", 1)
    else:
        return
    painter.setPen(_pen(stroke, theme))
    painter.setBrush(QColor(theme[_fill(glyph, marks)]))
    painter.drawRoundedRect(box, 3, 3)
    if keys:
        corner = box.topRight()
        painter.setPen(_pen(Stroke("changed", 1.8), theme))
        painter.setBrush(QColor(theme["changed"]))
        if NODE in keys:
            painter.drawLine(corner + QPointF(-5, 1), corner + QPointF(1, 1))
            painter.drawLine(corner + QPointF(-2, -2), corner + QPointF(-2, 4))
        else:
            painter.drawPolygon([corner + QPointF(-4, 0), corner, corner + QPointF(0, 4)])


def _edge(painter: QPainter, edge: Edge, theme: Theme) -> None:
    start, end = QPointF(*edge.start), QPointF(*edge.end)
    painter.setPen(_pen(edge.stroke, theme))
    if edge.bend is None:
        painter.drawLine(start, end)
        return
    angle = math.atan2(edge.bend[1] - end.y(), edge.bend[0] - end.x())

    def behind(point: QPointF, distance: float, turn: float = 0) -> QPointF:
        return point + QPointF(math.cos(angle + turn), math.sin(angle + turn)) * distance

    tip = behind(end, DOT / 2 + 1)
    curve = QPainterPath(start)
    curve.quadTo(QPointF(*edge.bend), tip)
    painter.strokePath(curve, painter.pen())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme[edge.stroke.colour]))
    painter.drawPolygon([tip, behind(tip, 8, 0.4), behind(tip, 8, -0.4)])


def _dot(painter: QPainter, dot: Dot, theme: Theme, selected: bool) -> None:
    radius = DOT / 2 + (1 if selected else -0.5)
    centre = QPointF(*dot.centre)
    painter.setPen(_pen(Stroke("selected", 1.6) if selected else Stroke("edge", 0.7), theme))
    painter.setBrush(QColor(theme[dot.colour]))
    if dot.square:
        painter.drawRect(QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius))
    else:
        painter.drawEllipse(centre, radius, radius)
    if dot.ring:
        painter.setPen(_pen(Stroke("edge", 0.8, (2, 2)), theme))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, radius + 2, radius + 2)
