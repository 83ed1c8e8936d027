"""The commands as menus: the menu bar, and a node's own."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from treeview.gui.actions.registry import COMMANDS, MENUS
from treeview.gui.documents import files

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def fill_menu_bar(window: MainWindow) -> None:
    actions = window.commands
    # Alt+G is TrEd's key for Go To, so that menu has no letter.
    menus = {title: window.menuBar().addMenu(title if title == "Go" else f"&{title}") for title in MENUS}
    for name, command in COMMANDS.items():
        if command.menu not in menus:
            above, _, title = command.menu.rpartition("/")
            menus[command.menu] = menus[above].addMenu(title)
        if command.starts_group:
            menus[command.menu].addSeparator()
        menus[command.menu].addAction(actions[name])
        if command.in_panes:
            actions[name].setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            window.grid.addAction(actions[name])
    menus["File"].insertMenu(actions["open_demo"], files.recent_menu(window))
    menus["View"].insertMenu(actions["maximize_pane"], window.sentence_bar.zones)


def update_actions(window: MainWindow) -> None:
    """This runs after every key, so a test that several commands share is asked only once."""
    holds = cache(lambda test: bool(test(window)))
    for name, action in window.commands.items():
        entry = COMMANDS[name]
        if entry.when:
            action.setEnabled(holds(entry.when))
        if entry.checked:
            action.setChecked(holds(entry.checked))
    history = window.workspace.history
    for name, what in (("undo", history.to_undo), ("redo", history.to_redo)):
        window.commands[name].setText(COMMANDS[name].title + f": {what}".replace("&", "&&") * bool(what))


def node_menu(window: MainWindow) -> QMenu:
    """What can be done with the selected node, a group for each menu. It deletes itself once it is closed."""
    menu, above = QMenu(window), ""
    menu.aboutToHide.connect(menu.deleteLater)
    offered = {name: entry for name, entry in COMMANDS.items() if entry.on_node and window.commands[name].isEnabled()}
    for name, entry in sorted(offered.items(), key=lambda item: _order(item[1].menu)):
        if entry.menu != above:
            menu.addSeparator()
        menu.addAction(window.commands[name])
        above = entry.menu
    return menu


def _order(menu: str) -> tuple[int, bool, str]:
    """As in the menu bar, but a submenu comes first: those have the everyday gestures."""
    top, _, below = menu.partition("/")
    return MENUS.index(top), not below, below
