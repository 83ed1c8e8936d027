"""Puts a figure on the clipboard."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from PySide6.QtCore import QMimeData, QStringListModel, QUrl
from PySide6.QtGui import QGuiApplication

from treeview.drawing.page import Page
from treeview.drawing.style import Theme
from treeview.gui.figures.formats import encoded, image

PICTURE, SVG, PDF, TIKZ = KINDS = ("Picture", "SVG", "PDF", "TikZ")


def copy(page: Page, theme: Theme, kind: str) -> None:
    data = _mime_data()
    if kind == PICTURE:
        data.setImageData(image(page, theme))
    elif kind == SVG:  # a drawing program takes the one, and a text editor the other
        data.setData("image/svg+xml", written := encoded(page, theme, ".svg"))
        data.setText(written.decode())
    elif kind == PDF:  # most programs paste a PDF only as a file
        path = Path(mkdtemp(dir=_folder().name), "figure.pdf")
        path.write_bytes(written := encoded(page, theme, ".pdf"))
        data.setData("application/pdf", written)
        data.setUrls([QUrl.fromLocalFile(path)])
    else:
        data.setText(encoded(page, theme, ".tikz").decode())
    QGuiApplication.clipboard().setMimeData(data)


def _mime_data() -> QMimeData:
    """Made by Qt. The clipboard can outlive Python, and then crashes on deleting one that Python has made."""
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    return data


@cache
def _folder() -> TemporaryDirectory[str]:
    """It lasts as long as the program."""
    return TemporaryDirectory(prefix="treeview-")
