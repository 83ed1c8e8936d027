"""Searching the document."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command
from treeview.gui.asking import choose_folder

if TYPE_CHECKING:
    from treeview.gui.search.panel import SearchPanel
    from treeview.gui.window import MainWindow


def _panel(window: MainWindow) -> SearchPanel:
    from treeview.gui.search.panel import SearchPanel

    return window.show_panel(SearchPanel)


@command("Tools/Search…", "Ctrl+F", starts_group=True)
def search(window: MainWindow) -> None:
    """Find sentences by their words, or nodes by a pattern; count the hits, and replace in them."""
    field = _panel(window).field
    field.selectAll()
    field.setFocus()


@command("Tools/Search a Folder…")
def search_a_folder(window: MainWindow) -> None:
    """Open all the treebank files of a folder as one document, and search that."""
    from treeview.gui.documents import files

    if folder := choose_folder(window, "Search a Folder"):
        files.open_paths(window, [folder])
        search(window)


@command("Tools/Find Similar", "Ctrl+Shift+F", when=lambda window: window.workspace.node, on_node=True)
def find_similar(window: MainWindow) -> None:
    """Write the query for what the selected nodes are an example of, and run it."""
    from treeview.corpus.search.similar import similar_query

    _panel(window).look_for(similar_query(window.workspace.nodes))


@command("Tools/Next Hit", "F3")
def next_hit(window: MainWindow) -> None:
    """Show the next hit of the search."""
    _panel(window).step(1)


@command("Tools/Previous Hit", "Shift+F3")
def previous_hit(window: MainWindow) -> None:
    """Show the previous hit of the search."""
    _panel(window).step(-1)


@command("Tools/Divergences")
def divergences(window: MainWindow) -> None:
    """Count how the formemes, functors, numbers or tenses of aligned t-nodes correspond."""
    from treeview.gui.search.divergences import DivergencesPanel

    is_new = DivergencesPanel not in window.panels
    panel = window.show_panel(DivergencesPanel)
    if not is_new:
        panel.count()
