"""The View menu."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from treeview.drawing.style import DARK
from treeview.gui.painting import theme_of
from treeview.gui.palettes import palette
from treeview.gui.registry import Function, command

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def _toggle_layer(window: MainWindow, layer: str) -> None:
    window.workspace.arrangement.layers[layer] = not _shows(window, layer)
    window.workspace.arrangement.maximized = None
    window.refresh()


def _shows(window: MainWindow, layer: str) -> bool:
    return window.workspace.shows(layer)


def _further_layer(title: str, key: str, layer: str) -> Callable[[Function], Function]:
    return command(
        f"View/{title}",
        key,
        when=lambda window: layer in window.workspace.arrangement.offered,
        checked=lambda window: _shows(window, layer),
        button=layer,
    )


def _is_dark(window: MainWindow) -> bool:
    return theme_of(QApplication.palette()) is DARK


@command("View/m-Layer", "Ctrl+1", checked=lambda window: _shows(window, "m"), button="m")
def show_m_layer(window: MainWindow) -> None:
    """Show or hide the words with their lemmas and tags."""
    _toggle_layer(window, "m")


@command("View/a-Layer", "Ctrl+2", checked=lambda window: _shows(window, "a"), button="a")
def show_a_layer(window: MainWindow) -> None:
    """Show or hide the analytical trees."""
    _toggle_layer(window, "a")


@command("View/t-Layer", "Ctrl+3", checked=lambda window: _shows(window, "t"), button="t")
def show_t_layer(window: MainWindow) -> None:
    """Show or hide the tectogrammatical trees."""
    _toggle_layer(window, "t")


@_further_layer("p-Layer", "Ctrl+4", "p")
def show_p_layer(window: MainWindow) -> None:
    """Show or hide the phrase-structure trees."""
    _toggle_layer(window, "p")


@_further_layer("n-Layer", "Ctrl+5", "n")
def show_n_layer(window: MainWindow) -> None:
    """Show or hide the named entities."""
    _toggle_layer(window, "n")


@_further_layer("u-Layer", "Ctrl+6", "u")
def show_u_layer(window: MainWindow) -> None:
    """Show or hide the trees of uniform meaning representation."""
    _toggle_layer(window, "u")


@_further_layer("Empty Nodes", "Ctrl+7", "empty")
def show_empty_layer(window: MainWindow) -> None:
    """Show or hide the empty nodes of CoNLL-U."""
    _toggle_layer(window, "empty")


@command("View/Maximize Pane", "Ctrl+M", checked=lambda window: window.workspace.arrangement.maximized)
def maximize_pane(window: MainWindow) -> None:
    """Fill the window with the current pane, or bring the others back."""
    window.grid.toggle_maximized(window.grid.current())


@command("View/Zoom In", "Ctrl++", "Ctrl+=", starts_group=True)
def zoom_in(window: MainWindow) -> None:
    """Enlarge all panes. Ctrl with the wheel zooms one."""
    for pane in window.grid.panes():
        pane.view.zoom_by(1)


@command("View/Zoom Out", "Ctrl+-")
def zoom_out(window: MainWindow) -> None:
    """Shrink all panes."""
    for pane in window.grid.panes():
        pane.view.zoom_by(-1)


@command("View/Fit", "Ctrl+0")
def fit(window: MainWindow) -> None:
    """Fit each tree to its pane, as far as it stays legible."""
    for pane in window.grid.panes():
        pane.view.set_zoom(None)


@command("View/Sentences and Steps", "Ctrl+L", checked=lambda w: not w.sentence_dock.isHidden(), starts_group=True)
def show_sentences_and_steps(window: MainWindow) -> None:
    """Show or hide the left panel."""
    hidden = window.sentence_dock.isHidden()
    window.stepper_dock.setVisible(hidden)
    window.sentence_dock.setVisible(hidden)
    (window.stepper_dock if window.workspace.stepping else window.sentence_dock).raise_()


@command("View/Inspector", "Ctrl+I", checked=lambda window: not window.inspector_dock.isHidden())
def show_inspector(window: MainWindow) -> None:
    """Show or hide the attributes of the selected node."""
    window.inspector_dock.setVisible(window.inspector_dock.isHidden())


@command("View/Dark Theme", checked=_is_dark)
def dark_theme(window: MainWindow) -> None:
    """Switch between light and dark colours."""
    QApplication.setPalette(palette(dark=not _is_dark(window)))
