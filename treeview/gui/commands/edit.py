"""The Edit menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command
from treeview.gui.editing.relations import SELECT
from treeview.gui.editing.selection import has_node, selected
from treeview.io.store import PML
from treeview.model import Node, Zone

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


@command("Edit/Undo", "Ctrl+Z", when=lambda window: window.workspace.history.to_undo)
def undo(window: MainWindow) -> None:
    """Take back the last edit, block or finished run."""
    window.workspace.undo()


@command("Edit/Redo", "Ctrl+Shift+Z", "Ctrl+Y", when=lambda window: window.workspace.history.to_redo)
def redo(window: MainWindow) -> None:
    """Repeat what was last undone."""
    window.workspace.redo()


@command("Edit/Edit Attributes", "Return", when=lambda window: window.workspace.node, in_panes=True, starts_group=True)
def edit_attributes(window: MainWindow) -> None:
    """Go to the inspector. There Enter edits a value, and Esc leads back to the trees."""
    window.inspector_dock.show()
    window.inspector.focus_first()


def _zones_with_text(window: MainWindow) -> list[Zone]:
    """PDT and other kinds of PML keep no text apart from their words."""
    workspace = window.workspace
    if workspace.document.format == PML or workspace.is_exercise or workspace.run:
        return []
    return [zone for zone in workspace.bundle.zones.values() if zone.name == zone.name.origin]


@command("Edit/Text and Comments…", "Ctrl+Shift+X", when=_zones_with_text, button="Edit text and comments")
def edit_text_and_comments(window: MainWindow) -> None:
    """Type the sentence's text and, in CoNLL-U, its id and other comments. Or double-click the sentence."""
    from treeview.gui.editing.header import HeaderDialog

    HeaderDialog(window, _zones_with_text(window)).open()


@command("Edit/Keep Automatic Layers", when=lambda w: w.workspace.automatic.copy and not w.workspace.automatic.job)
def keep_automatic_layers(window: MainWindow) -> None:
    """Add the layers marked “automatic” to this sentence of the document."""
    window.workspace.keep_automatic_layers()


@command("Edit/Select/Add the Next Word", "Shift+Right", when=has_node, in_panes=True)
def select_next_too(window: MainWindow) -> None:
    """Extend the selection by the next node in word order."""
    _extend(window, selected(window).next)


@command("Edit/Select/Add the Previous Word", "Shift+Left", when=has_node, in_panes=True)
def select_previous_too(window: MainWindow) -> None:
    """Extend the selection by the previous node in word order."""
    _extend(window, selected(window).previous)


@command("Edit/Select/Add Another Node", "X", when=has_node, in_panes=True)
def select_another_too(window: MainWindow) -> None:
    """Go to any node and press Enter to add it to the selection. Ctrl+click does the same."""
    window.linking.press(SELECT)


@command("Edit/Select/Subtree", "Ctrl+Shift+Down", when=has_node, in_panes=True)
def select_subtree(window: MainWindow) -> None:
    """Select the node and all below it."""
    window.workspace.select(selected(window).id, *(node.id for node in selected(window).subtree()))


@command("Edit/Select/Whole Tree", "Ctrl+A", when=lambda window: window.workspace.node, in_panes=True)
def select_tree(window: MainWindow) -> None:
    """Select all the nodes of the tree."""
    window.workspace.select(*[node.id for node in selected(window).tree.nodes] or [""])


def _extend(window: MainWindow, node: Node | None) -> None:
    if node:
        window.workspace.select(node.id, *(other.id for other in window.workspace.nodes))
