"""The Help menu."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout

from treeview.gui.actions.registry import COMMANDS, MENUS, command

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
    page.setHtml(POINTER + "".join(map(_table, MENUS)))
    QVBoxLayout(dialog).addWidget(page)
    dialog.resize(860, 640)
    dialog.show()


def _table(menu: str) -> str:
    rows = (
        f"<tr><td width='24%'>{escape(entry.title)}</td><td width='20%'><b>{escape(entry.key_names)}</b></td>"
        f"<td>{escape(entry.description)}</td></tr>"
        for entry in COMMANDS.values()
        if entry.menu.partition("/")[0] == menu
    )
    return f"<h3>{menu}</h3><table width='100%' cellpadding='2'>{''.join(rows)}</table>"
