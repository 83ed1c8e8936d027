"""Writes a page of shapes into a picture file."""

import math
from pathlib import Path

from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter

from treeview.drawing.page import Page
from treeview.drawing.style import LIGHT
from treeview.errors import TreeviewError
from treeview.gui.painting import paint

SCALE = 2  # pixels a point, for print and slides
MOST_PIXELS = 50_000_000  # a larger picture is drawn at a lower scale
LONGEST_SIDE = 32_000  # QPainter's limit


def draw(page: Page) -> QImage:
    width, height = page.width, page.height
    scale = min(SCALE, math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
    image = QImage(math.ceil(width * scale), math.ceil(height * scale), QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT["paper"]))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint(painter, page.shapes, LIGHT)
    return image


def write(image: QImage, path: Path) -> None:
    writer = QImageWriter(str(path), b"png")
    writer.setCompression(20)  # little larger than the default, and much quicker
    if not writer.write(image):
        raise TreeviewError(f"{path}: the picture cannot be written ({writer.errorString()})")
