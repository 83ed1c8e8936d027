"""A page as the bytes of a PNG, PDF, SVG or TikZ file."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QColor, QFontInfo, QImage, QImageWriter, QPageSize, QPainter, QPdfWriter

from treeview.drawing.figures import svg, tikz
from treeview.drawing.figures.slide import Slide
from treeview.drawing.layout import Box
from treeview.drawing.page import Page
from treeview.drawing.style import LARGE, Theme
from treeview.gui.painting import paint, qt_font

SCALE = 2  # pixels a unit, for print and slides
MOST_PIXELS = 50_000_000  # a larger picture is drawn at a lower scale
LONGEST_SIDE = 32_000  # QPainter's limit
POINTS_AN_INCH, POINTS_A_METRE = 72, 2834.6


def encoded(page: Page, theme: Theme, suffix: str) -> bytes:
    if suffix == ".png":
        return _png(image(page, theme))
    if suffix == ".pdf":
        return pdf([Slide(page)], theme)
    write = {".svg": svg.svg, ".tex": tikz.document, ".tikz": tikz.tikz}[suffix]
    return write(page, theme, QFontInfo(qt_font(LARGE)).family()).encode()


def image(page: Page, theme: Theme) -> QImage:
    width, height = page.width, page.height
    scale = min(SCALE, math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
    made = QImage(math.ceil(width * scale), math.ceil(height * scale), QImage.Format.Format_RGB32)
    made.fill(QColor(theme["paper"]))
    with QPainter(made) as painter:
        painter.scale(scale, scale)
        paint(painter, page.shapes, theme)
    made.setDotsPerMeterX(density := round(scale / page.points * POINTS_A_METRE))
    made.setDotsPerMeterY(density)
    return made


def pdf(slides: Iterable[Slide], theme: Theme, title: str = "") -> bytes:
    """All pages have the size of the first."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer, painter = QPdfWriter(buffer), QPainter()
    writer.setCreator("Treeview")
    writer.setTitle(title)
    writer.setResolution(POINTS_AN_INCH)
    for slide in slides:
        page = slide.page
        if painter.isActive():
            writer.newPage()
        else:
            size = QSizeF(math.ceil(page.width * page.points), math.ceil(page.height * page.points))
            writer.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
            writer.setPageMargins(QMarginsF())
            painter.begin(writer)
            painter.scale(page.points, page.points)
        paint(painter, page.shapes, theme)
        if slide.trees:
            paint_centred(painter, slide.trees, theme, slide.area, slide.scale)
    painter.end()
    return bytes(buffer.data().data())


def paint_centred(painter: QPainter, page: Page, theme: Theme, area: Box, scale: float) -> None:
    painter.save()
    painter.translate(*area.centre)
    painter.scale(scale, scale)
    painter.translate(-page.width / 2, -page.height / 2)
    paint(painter, page.shapes, theme)
    painter.restore()


def _png(picture: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    writer.setCompression(20)  # little larger than the default, and much quicker
    writer.write(picture)
    return bytes(buffer.data().data())
