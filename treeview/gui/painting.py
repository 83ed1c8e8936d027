"""Paints shapes with Qt, in the window or into a file."""

from collections.abc import Iterable
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPalette, QPen, QStaticText

from treeview.drawing.picture import Curve, Frame, Shape, Text
from treeview.drawing.roles import runs_right_to_left
from treeview.drawing.style import DARK, LIGHT, Font, Stroke, Theme


def theme_of(palette: QPalette) -> Theme:
    return DARK if palette.window().color().lightness() < 128 else LIGHT


def direction_of(text: str) -> Qt.LayoutDirection:
    return Qt.LayoutDirection.RightToLeft if runs_right_to_left(text) else Qt.LayoutDirection.LeftToRight


@cache
def qt_font(font: Font) -> QFont:
    made = QFont()
    made.setPixelSize(font.pixels)
    made.setItalic(font.italic)
    made.setBold(font.bold)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # or widths would not scale with the zoom
    made.setFeature(QFont.Tag("liga"), 0)  # or a PDF would have “ﬁ”, and a search for v:fin would miss it
    return made


@lru_cache(maxsize=20_000)
def measure(text: str, font: Font) -> float:
    return QFontMetricsF(qt_font(font)).horizontalAdvance(text)


def paint(painter: QPainter, shapes: Iterable[Shape], theme: Theme) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    font, scale = None, painter.worldTransform().m11()
    ink: object = None  # what the pen was last set for
    for shape in shapes:
        if isinstance(shape, Text):
            box, span = shape
            if span.colour != ink:
                painter.setPen(_pen(theme[ink := span.colour], 1, ()))
            if span.font != font:
                painter.setFont(qt_font(font := span.font))
            painter.drawStaticText(QPointF(box.left, box.top), _static_text(span.text, span.font, scale))
            continue
        if shape.stroke != ink or ink is None:
            painter.setPen(pen(ink := shape.stroke, theme))
        if isinstance(shape, Frame):
            painter.setBrush(_brush(shape.fill and theme[shape.fill], shape.opacity))
            painter.drawRoundedRect(QRectF(*shape.box), shape.radius, shape.radius)
            continue
        points = [QPointF(*point) for point in shape.points]
        if isinstance(shape, Curve):
            path = QPainterPath(points[0])
            for start in range(1, len(points), 3):
                path.cubicTo(*points[start : start + 3])
            painter.strokePath(path, painter.pen())
        elif shape.fill:
            painter.setBrush(_brush(theme[shape.fill], 1))
            painter.drawPolygon(points)
        elif len(points) == 2:
            painter.drawLine(points[0], points[1])
        else:
            painter.drawPolyline(points)


def pen(stroke: Stroke | None, theme: Theme) -> QPen:
    return _pen(theme[stroke.colour], stroke.width, stroke.dashes) if stroke else _pen("", 0, ())


@cache
def _pen(colour: str, width: float, dashes: tuple[float, ...]) -> QPen:
    made = QPen(QColor(colour), width) if colour else QPen(Qt.PenStyle.NoPen)
    if dashes:
        made.setDashPattern(dashes)
    return made


@cache
def _brush(colour: str, opacity: float) -> QBrush:
    if not colour:
        return QBrush()
    made = QColor(colour)
    made.setAlphaF(opacity)
    return QBrush(made)


@lru_cache(maxsize=5_000)
def _static_text(text: str, font: Font, scale: float) -> QStaticText:
    """One for each font and scale, since Qt lays it out again whenever those change."""
    static = QStaticText(text)
    static.setTextFormat(Qt.TextFormat.PlainText)
    return static
