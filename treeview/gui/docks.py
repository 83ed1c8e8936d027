"""The docks around the panes: those that are always there, and the panels that are made when first asked for."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from treeview.gui.panel import Panel

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

P = TypeVar("P", bound=Panel)


def _named_dock(window: QMainWindow, title: str) -> QDockWidget:
    dock = QDockWidget(title, window)
    dock.setObjectName(title)  # by which its place is remembered
    return dock


def fixed_dock(window: QMainWindow, title: str, content: QWidget, area: Qt.DockWidgetArea, width: int) -> QDockWidget:
    """It has no title bar, and is at least so wide."""
    dock = _named_dock(window, title)
    content.setMinimumWidth(width)
    dock.setWidget(content)
    dock.setTitleBarWidget(QWidget())
    window.addDockWidget(area, dock)
    return dock


class Panels(dict[type[Panel], QDockWidget]):
    def __init__(self, window: MainWindow) -> None:
        self._window = window

    def show(self, kind: type[P]) -> P:
        if kind not in self:
            self[kind] = self._dock(kind)
        self[kind].show()
        self[kind].raise_()
        return cast(P, self[kind].widget())

    def shown(self) -> list[Panel]:
        panels = (cast(Panel, dock.widget()) for dock in self.values())
        return [panel for panel in panels if panel.is_shown]

    def _dock(self, kind: type[Panel]) -> QDockWidget:
        window = self._window
        dock = _named_dock(window, kind.title)
        dock.setWidget(panel := kind(window))
        beside = window.findChildren(QDockWidget, kind.beside) if kind.beside else self._in_area(kind.area)
        if not window.restoreDockWidget(dock):
            window.addDockWidget(kind.area, dock)
            if beside:
                window.tabifyDockWidget(beside[-1], dock)
        dock.visibilityChanged.connect(partial(self._follow, dock, panel))
        return dock

    def _in_area(self, area: Qt.DockWidgetArea) -> list[QDockWidget]:
        return [dock for kind, dock in self.items() if not kind.beside and self._window.dockWidgetArea(dock) == area]

    def _follow(self, dock: QDockWidget, panel: Panel, is_shown: bool) -> None:
        window, panel.is_shown = self._window, is_shown
        if is_shown and window.workspaces:
            panel.refresh(window.workspace)
        elif dock.isHidden() and panel.isAncestorOf(window.focusWidget() or window):
            window.grid.setFocus()  # Qt would pick the next field, which takes commands for text
