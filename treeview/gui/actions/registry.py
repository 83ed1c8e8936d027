"""One declaration of a command gives its menu entry, its keys, its button and its line in the help."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QKeySequence, QShortcutEvent

from treeview.gui.actions.keys import KEYMAP, key_names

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
    when: Test | None
    checked: Test | None
    button: str  # a shorter title
    in_panes: bool  # its keys work only in the panes, since lists and fields need them too
    starts_group: bool
    on_node: bool  # it is also in the context menu of a node, while it is enabled

    @property
    def place(self) -> str:
        return f"{self.menu.replace('/', ' › ')} › {self.title}"

    @property
    def keys(self) -> list[str]:
        return KEYMAP.keys(self.function.__name__)

    @cached_property
    def description(self) -> str:
        return inspect.getdoc(self.function) or ""

    @property
    def key_names(self) -> str:
        return key_names(self.keys)

    def action(self, window: MainWindow) -> QAction:
        action = KeyedAction(self.title, window, checkable=self.checked is not None)
        action.setIconText(self.button or self.title.rstrip("…"))
        action.setStatusTip(self.description)
        action.triggered.connect(lambda: window.perform(self))
        self.bind(action)
        return action

    def bind(self, action: QAction) -> None:
        """Give the action the keys that the command has now."""
        keys = self.keys
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setToolTip(f"{self.description} ({key_names(keys)})" if keys else self.description)


MENUS = ("File", "Edit", "Go", "Run", "Tools", "View", "Help")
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
        assert function.__name__ not in COMMANDS, f"two commands are called {function.__name__}"
        KEYMAP.declare(function.__name__, keys)
        COMMANDS[function.__name__] = Command(
            menu, title, function, when, checked, button, in_panes, starts_group, on_node
        )
        return function

    return register
