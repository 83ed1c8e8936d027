"""The View menu."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from treeview.drawing.look import PDT, TREEX, forms_of
from treeview.drawing.style import DARK
from treeview.gui.actions.registry import Function, command
from treeview.gui.painting import theme_of
from treeview.gui.panes.menu import choose_labels
from treeview.gui.theme.palettes import set_dark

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


def _layer(window: MainWindow) -> str:
    """The layer that a key acts on."""
    return place[1] if (place := window.grid.current()) else "a"


def _cycle(window: MainWindow, line: int) -> None:
    window.grid.set_look(window.grid.look.cycled(_layer(window), line))


def _can_fold(window: MainWindow) -> bool:
    node = window.workspace.node
    return bool(node and node.children and not node.is_root)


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


@command("View/Maximize Pane", "Ctrl+M", checked=lambda window: window.grid.is_maximized)
def maximize_pane(window: MainWindow) -> None:
    """Fill the window with the current pane, or bring the others back."""
    window.grid.toggle_maximized(window.grid.current())


@command("View/Maximize Row", "Ctrl+Shift+M")
def maximize_row(window: MainWindow) -> None:
    """Show only the current layer, or bring the others back."""
    window.grid.toggle_maximized((None, _layer(window)))


@command("View/Maximize Column", "Ctrl+Alt+M")
def maximize_column(window: MainWindow) -> None:
    """Show only the current language, or bring the others back."""
    window.grid.toggle_maximized((place[0], "") if (place := window.grid.current()) else None)


@command("View/Zoom In", "Ctrl++", "Ctrl+=", starts_group=True)
def zoom_in(window: MainWindow) -> None:
    """Enlarge all panes. Ctrl with the wheel zooms one."""
    window.grid.zoom_by(1)


@command("View/Zoom Out", "Ctrl+-")
def zoom_out(window: MainWindow) -> None:
    """Shrink all panes."""
    window.grid.zoom_by(-1)


@command("View/Fit", "Ctrl+0")
def fit(window: MainWindow) -> None:
    """Fit each tree to its pane, as far as it stays legible."""
    for pane in window.grid.panes():
        pane.view.set_zoom(None)


@command("View/Fold or Unfold", "Z", when=_can_fold, in_panes=True, on_node=True)
def fold(window: MainWindow) -> None:
    """Hide what hangs below the selected node, or bring it back."""
    window.workspace.arrangement.folded ^= {window.workspace.selection}
    window.refresh()


@command("View/Unfold All", "Shift+Z", when=lambda window: window.workspace.arrangement.folded, in_panes=True)
def unfold_all(window: MainWindow) -> None:
    """Bring back every folded subtree."""
    window.workspace.arrangement.folded.clear()
    window.refresh()


@command("View/Tree, Arcs or Table", "V", in_panes=True, starts_group=True)
def next_form(window: MainWindow) -> None:
    """Draw the current layer as a tree, as arcs over its words, or as a table."""
    look, layer = window.grid.look, "a" if _layer(window) == "m" else _layer(window)
    forms = forms_of(layer)
    following = forms[(forms.index(look.form(layer)) + 1) % len(forms)]
    window.grid.set_look(look.with_form(layer, following))


@command("View/All Alignment", "A", checked=lambda window: window.grid.look.all_alignment, in_panes=True)
def all_alignment(window: MainWindow) -> None:
    """Draw every alignment link between the trees, or only those of the selection."""
    window.grid.set_look(replace(window.grid.look, all_alignment=not window.grid.look.all_alignment))


@command("View/Labels/Choose…")
def choose_label_lines(window: MainWindow) -> None:
    """Tick the attributes that stand under the nodes, line by line."""
    choose_labels(window.grid, _layer(window))


@command("View/Labels/Cycle First Line", "1", in_panes=True)
def cycle_first_line(window: MainWindow) -> None:
    """Show something else on the first line of the current layer's labels."""
    _cycle(window, 0)


@command("View/Labels/Cycle Second Line", "2", in_panes=True)
def cycle_second_line(window: MainWindow) -> None:
    """Show something else on the second line of the current layer's labels."""
    _cycle(window, 1)


@command("View/Labels/Cycle Third Line", "3", in_panes=True)
def cycle_third_line(window: MainWindow) -> None:
    """Show something else on the third line of the current layer's labels."""
    _cycle(window, 2)


@command("View/Labels/Surface Words", "Shift+A", in_panes=True)
def surface_words(window: MainWindow) -> None:
    """Show either its words or its semantic class under each t-node."""
    window.grid.set_look(window.grid.look.with_line("t", 2, (("surface",), ("class",))))


@command("View/Treex Style", checked=lambda window: window.grid.look.style == TREEX, starts_group=True)
def treex_style(window: MainWindow) -> None:
    """Draw trees as TrEd does for Treex files, with formemes and surface words."""
    window.grid.set_look(replace(window.grid.look, style=TREEX))


@command("View/PDT Style", checked=lambda window: window.grid.look.style == PDT)
def pdt_style(window: MainWindow) -> None:
    """Draw trees as TrEd does for PDT, with topic and focus, semantic classes and discourse arrows."""
    window.grid.set_look(replace(window.grid.look, style=PDT))


@command("View/Dark Theme", checked=_is_dark)
def dark_theme(window: MainWindow) -> None:
    """Switch between light and dark colours."""
    set_dark(not _is_dark(window))


@command("View/Legend", "Shift+F1")
def show_legend(window: MainWindow) -> None:
    """Explain the dots, lines and marks of the current style."""
    from treeview.gui.panes.legend import LegendDialog

    (window.findChild(LegendDialog) or LegendDialog(window.grid)).show()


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
