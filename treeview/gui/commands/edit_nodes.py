"""Edit › Nodes, with TrEd's keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.corpus import editing
from treeview.drawing.roles import is_right_to_left
from treeview.gui.actions.registry import command
from treeview.gui.editing.relations import REHANG
from treeview.gui.editing.selection import has_node, has_ud_node, selected
from treeview.model import Zone

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


@command("Edit/Nodes/Rehang…", "H", when=has_node, in_panes=True, on_node=True)
def rehang_node(window: MainWindow) -> None:
    """Go to the new parent and press Enter; those that it cannot have are dimmed. Or drag the node onto it."""
    window.linking.press(REHANG)


@command("Edit/Nodes/New Child…", "Ins", "I", "Shift+F7", when=lambda w: w.workspace.node, in_panes=True, on_node=True)
def new_child(window: MainWindow) -> None:
    """Add a word, or a generated t-node such as “#PersPron, ACT”, below the selected node."""
    from treeview.gui.editing.adding import ask_for_node

    ask_for_node(window, selected(window))


@command("Edit/Nodes/New Sibling…", "F7", when=has_node, in_panes=True)
def new_sibling(window: MainWindow) -> None:
    """Add a word or a generated t-node beside the selected node."""
    from treeview.gui.editing.adding import ask_for_node

    ask_for_node(window, selected(window), as_sibling=True)


@command("Edit/Nodes/New Empty Node…", "Shift+E", when=has_ud_node, in_panes=True, on_node=True)
def new_empty_node(window: MainWindow) -> None:
    """Add an empty node of UD's enhanced graph after the selected word."""
    from treeview.gui.editing.adding import ask_for_empty_node

    ask_for_empty_node(window, selected(window))


@command("Edit/Nodes/Delete Node", "Del", when=has_node, in_panes=True, starts_group=True, on_node=True)
def delete_nodes(window: MainWindow) -> None:
    """Delete the selected nodes and all links to them. Their children pass to their parents."""
    _delete(window, subtrees=False)


@command("Edit/Nodes/Delete Subtree", "Ctrl+Del", when=has_node, in_panes=True)
def delete_subtrees(window: MainWindow) -> None:
    """Delete the selected nodes and all below them."""
    _delete(window, subtrees=True)


@command("Edit/Nodes/Move Left", "Ctrl+Left", when=has_node, in_panes=True, starts_group=True)
def move_node_left(window: MainWindow) -> None:
    """Move the node one place to the left. With Ctrl and Shift, drag it onto the node that it is to follow."""
    _shift(window, -1, subtree=False)


@command("Edit/Nodes/Move Right", "Ctrl+Right", when=has_node, in_panes=True)
def move_node_right(window: MainWindow) -> None:
    """Move the node one place to the right."""
    _shift(window, 1, subtree=False)


@command("Edit/Nodes/Move Subtree Left", "Alt+Left", when=has_node, in_panes=True)
def move_subtree_left(window: MainWindow) -> None:
    """Move the node and all below it to the left, past its parent or a sibling."""
    _shift(window, -1, subtree=True)


@command("Edit/Nodes/Move Subtree Right", "Alt+Right", when=has_node, in_panes=True)
def move_subtree_right(window: MainWindow) -> None:
    """Move the node and all below it to the right, past its parent or a sibling."""
    _shift(window, 1, subtree=True)


def _zone_to_rebuild(window: MainWindow) -> Zone | None:
    """The selected node's. An automatic t-tree follows its a-tree by itself."""
    node, zones = window.workspace.node, window.workspace.bundle.zones
    near = map(zones.get, (node.tree.zone.name, node.tree.zone.name.prague) if node else ())
    return next((zone for zone in near if zone and {"a", "t"} <= zone.trees.keys()), None)


@command("Edit/Rebuild the t-Tree…", "Ctrl+B", when=_zone_to_rebuild, on_node=True)
def rebuild_t_tree(window: MainWindow) -> None:
    """Preview how the t-tree would follow its corrected a-tree, and tick the changes to make."""
    from treeview.gui.editing.rebuilding import RebuildDialog

    zone = _zone_to_rebuild(window)
    assert zone
    RebuildDialog(window, zone.name).open()


def _delete(window: MainWindow, subtrees: bool) -> None:
    workspace = window.workspace
    above = [node.id for node in selected(window).ancestors()]
    with workspace.edit("Delete subtree" if subtrees else "Delete", *workspace.alike) as nodes:
        editing.delete(nodes, subtrees)
    workspace.select(next(filter(workspace.shown.find, above), ""))


def _shift(window: MainWindow, rightwards: int, subtree: bool) -> None:
    offset = -rightwards if is_right_to_left(selected(window).tree) else rightwards
    with window.workspace.edit("Move subtree" if subtree else "Move", *window.workspace.alike) as nodes:
        tops = [node for node in nodes if not (subtree and set(node.ancestors()) & set(nodes))]
        for node in sorted(tops, key=lambda node: -offset * node.ord):  # the foremost first, to make room
            if (node.next if offset > 0 else node.previous) not in tops:
                editing.shift(node, offset, subtree)
