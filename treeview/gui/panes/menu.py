"""The menu of one pane."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from treeview.drawing.look import forms_of
from treeview.model import ZoneName

if TYPE_CHECKING:
    from treeview.gui.panes.grid import PaneGrid


def fill_menu(menu: QMenu, grid: PaneGrid, zone: ZoneName, layer: str) -> None:
    menu.clear()
    look, arrangement = grid.look, grid.workspace.arrangement
    for form in forms_of(layer) if layer != "m" else ():
        action = menu.addAction(form.capitalize(), partial(grid.set_look, look.with_form(layer, form)))
        action.setCheckable(True)
        action.setChecked(form == look.form(layer))
    menu.addAction("Labels…", partial(choose_labels, grid, layer))
    menu.addSeparator()
    if not grid.is_maximized:
        menu.addAction("Maximize Row", partial(grid.toggle_maximized, (None, layer)))
        menu.addAction("Maximize Column", partial(grid.toggle_maximized, (zone, "")))

    def hide(is_row: bool) -> None:
        if is_row:
            arrangement.layers[layer] = False
        else:
            arrangement.hidden_zones.add(zone)
        arrangement.maximized = None
        grid.workspace.changed.emit()

    menu.addAction("Hide Row", partial(hide, True))
    menu.addAction("Hide Column", partial(hide, False))


def choose_labels(grid: PaneGrid, layer: str) -> None:
    from treeview.gui.panes.label_dialog import LabelDialog

    LabelDialog(grid, layer).show()
