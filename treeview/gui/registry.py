"""One declaration of a command gives its menu entry, its keys, its button and its line in the help."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, TypeAlias

from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QKeySequence, QShortcutEvent
from PySide6.QtWidgets import QMenu

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

Function: TypeAlias = Callable[["MainWindow"], None]
Test: TypeAlias = Callable[["MainWindow"], object]


class KeyedAction(QAction):
    """One press can match two of a command's keys, such as Shift+] and }. Qt calls that ambiguous, and does nothing."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QShortcutEvent) and event.isAmbiguous():
            self.trigger()
            return True
        return super().event(event)


@dataclass(frozen=True)
class Command:
    menu: str
    title: str
    function: Function
    keys: tuple[str, ...]
    when: Test | None
    checked: Test | None
    button: str  # a shorter title
    in_panes: bool  # its keys work only in the panes, since lists and fields need them too
    starts_group: bool
    on_node: bool  # it is also in the context menu of a node, while it is enabled

    @property
    def description(self) -> str:
        return inspect.getdoc(self.function) or ""

    @property
    def key_names(self) -> str:
        return " or ".join(QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys)

    def action(self, window: MainWindow) -> QAction:
        action = KeyedAction(self.title, window, checkable=self.checked is not None)
        action.setIconText(self.button or self.title.rstrip("…"))
        action.setShortcuts([QKeySequence(key) for key in self.keys])
        action.setStatusTip(self.description)
        action.setToolTip(f"{self.description} ({self.key_names})" if self.keys else self.description)
        action.triggered.connect(lambda: window.perform(self))
        return action


COMMANDS: dict[str, Command] = {}


def command(
    path: str,
    *keys: str,
    when: Test | None = None,
    checked: Test | None = None,
    button: str = "",
    in_panes: bool = False,
    starts_group: bool = False,
    on_node: bool = False,
) -> Callable[[Function], Function]:
    """Register `function(window)` under "Menu/Title" or "Menu/Submenu/Title". Its docstring is its help."""

    def register(function: Function) -> Function:
        menu, _, title = path.rpartition("/")
        COMMANDS[function.__name__] = Command(
            menu, title, function, keys, when, checked, button, in_panes, starts_group, on_node
        )
        return function

    return register


def node_menu(window: MainWindow) -> QMenu:
    """What can be done with the selected node, a group for each menu. It deletes itself once it is closed."""
    menu, above = QMenu(window), ""
    menu.aboutToHide.connect(menu.deleteLater)
    offered = {name: entry for name, entry in COMMANDS.items() if entry.on_node and window.commands[name].isEnabled()}
    for name, entry in sorted(offered.items(), key=lambda item: item[1].menu):
        if entry.menu != above:
            menu.addSeparator()
        menu.addAction(window.commands[name])
        above = entry.menu
    return menu


def help_table(menu: str) -> str:
    rows = (
        f"<tr><td width='24%'>{escape(entry.title)}</td><td width='20%'><b>{escape(entry.key_names)}</b></td>"
        f"<td>{escape(entry.description)}</td></tr>"
        for entry in COMMANDS.values()
        if entry.menu.partition("/")[0] == menu
    )
    return f"<h3>{menu}</h3><table width='100%' cellpadding='2'>{''.join(rows)}</table>"
