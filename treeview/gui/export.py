"""Draws the panes of one sentence, whole, into a picture file."""

import math
from collections.abc import Set
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QImageWriter, QPainter

from treeview.drawing.columns import LAYERS, Column, columns
from treeview.drawing.marks import Marks
from treeview.drawing.picture import MARGIN, Picture, tree_picture, words_picture
from treeview.drawing.shapes import shapes
from treeview.drawing.style import LARGE, LIGHT, SMALL
from treeview.errors import TreeviewError
from treeview.gui.painting import direction_of, measure, paint, qt_font
from treeview.model import Bundle

SCALE = 2  # pixels a point, for print and slides
MOST_PIXELS = 50_000_000  # a larger picture is drawn at a lower scale
LONGEST_SIDE = 32_000  # QPainter's limit
NARROWEST_COLUMN = 340.0
STRIP, GAP = 20.0, 10.0
WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap


def draw(shown: Bundle, own: Bundle, layers: Set[str]) -> QImage:
    """Trees of `shown` that are not in `own` are marked as automatic."""
    table = columns(shown)
    pictures = [_pictures(column, layers) for column in table]
    widths = [max(NARROWEST_COLUMN, *(picture.width for picture in column.values()), 0) for column in pictures]
    rows = {layer: max(column.get(layer, Picture()).height for column in pictures) for layer in LAYERS}
    metrics = QFontMetricsF(qt_font(LARGE))
    heading = (
        STRIP
        + MARGIN
        + max(
            metrics.boundingRect(QRectF(0, 0, width - 2 * MARGIN, 0), WRAPPED, column.sentence).height()
            for column, width in zip(table, widths, strict=True)
        )
    )
    image, painter = _canvas(
        sum(widths) + GAP * (len(widths) + 1), heading + sum(STRIP + row for row in rows.values() if row) + 2 * GAP
    )
    bold = QFont(qt_font(LARGE))
    bold.setBold(True)
    left = GAP
    for column, panes, width in zip(table, pictures, widths, strict=True):
        _write(painter, QRectF(left, GAP, width, STRIP), column.title, bold)
        _write(painter, QRectF(left, GAP + STRIP, width, heading), column.sentence, qt_font(LARGE))
        top = GAP + heading
        for layer in filter(rows.get, rows):
            tree = column.tree(layer)
            note = " · none" if tree is None else "" if own.find(tree.root.id) else " · automatic"
            painter.fillRect(QRectF(left, top, width, STRIP), QColor(LIGHT["band"]))
            _write(painter, QRectF(left, top + 3, width, STRIP), LAYERS[layer] + note, qt_font(SMALL))
            picture = panes.get(layer, Picture())
            painter.save()
            painter.translate(left if layer == "m" else left + (width - picture.width) / 2, top + STRIP)
            paint(painter, shapes(picture, Marks()), LIGHT)
            painter.restore()
            top += STRIP + rows[layer]
        left += width + GAP
    painter.end()
    return image


def write(image: QImage, path: Path) -> None:
    writer = QImageWriter(str(path), b"png")
    writer.setCompression(20)  # little larger than the default, and much quicker
    if not writer.write(image):
        raise TreeviewError(f"{path}: the picture cannot be written ({writer.errorString()})")


def _pictures(column: Column, layers: Set[str]) -> dict[str, Picture]:
    pictures = {layer: tree_picture(tree, measure) for layer in layers - {"m"} if (tree := column.tree(layer))}
    if "m" in layers and (words := column.tree("m")):
        width = max([NARROWEST_COLUMN, *(picture.width for picture in pictures.values())])
        pictures["m"] = words_picture(words, measure, width)
    return pictures


def _canvas(width: float, height: float) -> tuple[QImage, QPainter]:
    scale = min(SCALE, math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
    image = QImage(math.ceil(width * scale), math.ceil(height * scale), QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT["paper"]))
    painter = QPainter(image)
    painter.scale(scale, scale)
    return image, painter


def _write(painter: QPainter, box: QRectF, text: str, font: QFont) -> None:
    painter.setPen(QColor(LIGHT["word"]))
    painter.setFont(font)
    painter.setLayoutDirection(direction_of(text))
    painter.drawText(box.adjusted(MARGIN, 0, -MARGIN, 0), WRAPPED, text)
