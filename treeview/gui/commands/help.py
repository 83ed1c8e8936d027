"""The Help menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout

from treeview.gui import commands
from treeview.gui.actions.registry import command, help_table

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

POINTER = "<p>Rest the pointer on a node to have its codes explained. <i>View ▸ Legend</i> explains the drawings.</p>"


@command("Help/Commands and Keys", "F1")
def commands_and_keys(window: MainWindow) -> None:
    """List every command with its keys."""
    dialog = QDialog(window)
    dialog.setWindowTitle("Commands and Keys")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page = QTextBrowser()
    page.setHtml(POINTER + "".join(map(help_table, commands.MENUS)))
    QVBoxLayout(dialog).addWidget(page)
    dialog.resize(860, 640)
    dialog.show()
