"""The colours of the window around the trees."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QStyleFactory

from treeview.drawing.style import DARK, LIGHT
from treeview.gui.documents.memory import remember
from treeview.gui.theme.dark_style import DarkStyle
from treeview.io import settings

THEME = "theme"


def set_dark(dark: bool) -> None:
    _apply(dark)
    remember(THEME, {"dark": dark})


def restore_theme() -> None:
    """Until the user has chosen, the system's colours stay."""
    if "dark" in (stored := settings.recall(THEME)):
        _apply(bool(stored["dark"]))


def _apply(dark: bool) -> None:
    QApplication.setPalette(palette(dark))  # first, since the style's icons take their colour from it
    if dark or isinstance(QApplication.style(), DarkStyle):
        QApplication.setStyle(DarkStyle() if dark else QStyleFactory.create("Fusion"))


def palette(dark: bool) -> QPalette:
    theme = DARK if dark else LIGHT
    made = QPalette(QColor("#3a3f47" if dark else "#f3f4f6"), QColor(theme["band"]))
    role = QPalette.ColorRole
    colours = {
        "paper": (role.Base, role.HighlightedText),
        "word": (role.Text, role.WindowText, role.ButtonText),
        "faint": (role.PlaceholderText,),
        "related": (role.Link, role.Highlight, role.Accent),
    }
    for colour, roles in colours.items():
        for one in roles:
            made.setColor(one, QColor(theme[colour]))
    for one in colours["word"]:
        made.setColor(QPalette.ColorGroup.Disabled, one, QColor(theme["member"]))
    return made
