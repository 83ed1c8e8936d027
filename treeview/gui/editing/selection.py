"""What the editing commands ask about the selection."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.editing.relations import has_enhanced_edges
from treeview.model import Node

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def selected(window: MainWindow) -> Node:
    assert window.workspace.node
    return window.workspace.node


def layer(window: MainWindow) -> str:
    """That of the selected node; "" if there is none, or it is a root."""
    node = window.workspace.node
    return node.tree.layer if node and not node.is_root else ""


def has_node(window: MainWindow) -> bool:
    return bool(layer(window))


def has_word(window: MainWindow) -> bool:
    return layer(window) == "a"


def has_t_node(window: MainWindow) -> bool:
    return layer(window) == "t"


def has_word_or_t_node(window: MainWindow) -> bool:
    return layer(window) in ("a", "t")


def has_ud_node(window: MainWindow) -> bool:
    return has_node(window) and has_enhanced_edges(selected(window))


def has_prague_node(window: MainWindow) -> bool:
    return has_word_or_t_node(window) and not has_ud_node(window)
