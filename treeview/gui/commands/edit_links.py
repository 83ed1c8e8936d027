"""Edit › Links. Each key asks for the other end; a drag does the same."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.corpus import editing
from treeview.corpus.editing.links import ARROWS
from treeview.gui.actions.registry import command
from treeview.gui.editing import relations
from treeview.gui.editing.selection import has_node, has_t_node, has_ud_node, has_word_or_t_node, selected

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


@command("Edit/Links/Function Word…", "+", when=has_word_or_t_node, in_panes=True)
def link_function_word(window: MainWindow) -> None:
    """Link a t-node and a function word, starting from either. Or drag the word onto the t-node."""
    _link_layers(window, relations.AUXILIARY)


@command("Edit/Links/Content Word…", "*", when=has_word_or_t_node, in_panes=True)
def link_content_word(window: MainWindow) -> None:
    """Link a t-node and its content word, starting from either. Or drag the word onto the t-node with Ctrl."""
    _link_layers(window, relations.LEXICAL)


@command("Edit/Links/Unlink Word…", "-", when=has_word_or_t_node, in_panes=True)
def unlink_word(window: MainWindow) -> None:
    """Remove the link between a t-node and a word, starting from either."""
    _link_layers(window, relations.UNLINK)


def _has_counterparts(window: MainWindow) -> bool:
    return has_node(window) and len({name.origin for name in window.workspace.shown.zones}) > 1


@command("Edit/Links/Align…", "=", when=_has_counterparts, in_panes=True, starts_group=True, on_node=True)
def align_nodes(window: MainWindow) -> None:
    """Add or remove an alignment link to a node of another column. Or drag the node there."""
    window.linking.press(relations.ALIGN)


@command("Edit/Links/Enhanced Edge…", "E", when=has_ud_node, in_panes=True, on_node=True)
def edit_enhanced_edge(window: MainWindow) -> None:
    """Choose a head, then add, relabel or remove its enhanced edge to the node. Or drag the node there with Shift."""
    window.linking.press(relations.ENHANCE)


@command("Edit/Links/Textual Antecedent…", "C", when=has_t_node, in_panes=True, starts_group=True, on_node=True)
def link_textual_antecedent(window: MainWindow) -> None:
    """Add or remove a textual coreference arrow, in this sentence or to another. Or drag the node with Ctrl."""
    window.linking.press(relations.TEXTUAL)


@command("Edit/Links/Grammatical Antecedent…", "Shift+C", when=has_t_node, in_panes=True)
def link_grammatical_antecedent(window: MainWindow) -> None:
    """Add or remove a grammatical coreference arrow. Or drag the node with Shift."""
    window.linking.press(relations.GRAMMATICAL)


@command("Edit/Links/Complement…", "Alt+C", when=has_t_node, in_panes=True)
def link_complement(window: MainWindow) -> None:
    """Add or remove the arrow from a complement to the noun that it also depends on. Or drag the node with Alt."""
    window.linking.press(relations.COMPLEMENT)


@command("Edit/Links/Remember Antecedent", "Space", when=has_t_node, in_panes=True)
def remember_antecedent(window: MainWindow) -> None:
    """Remember the t-node, to draw arrows to it from any sentence."""
    window.linking.remember(selected(window))


@command("Edit/Links/Arrow to the Remembered Node", "Ctrl+Space", when=has_t_node, in_panes=True)
def link_remembered(window: MainWindow) -> None:
    """Add or remove a textual coreference arrow to the remembered node."""
    if not (antecedent := window.linking.remembered):
        raise editing.EditError("Select the antecedent and remember it first.")
    window.linking.apply(relations.TEXTUAL, window.workspace.alike, antecedent)


def _has_arrows(window: MainWindow) -> bool:
    return has_t_node(window) and any(key in selected(window) for key in ARROWS)


@command("Edit/Links/Remove Coreference", "Shift+Del", when=_has_arrows, in_panes=True, on_node=True)
def remove_coreference(window: MainWindow) -> None:
    """Remove all the arrows that lead from the selected nodes."""
    with window.workspace.edit("Remove coreference", *window.workspace.alike) as nodes:
        for node in nodes:
            editing.remove_coreference(node)


def _link_layers(window: MainWindow, relation: relations.Relation) -> None:
    """The choice starts on the other layer, as near as can be."""
    node, is_starting = selected(window), window.linking.relation is None
    window.linking.press(relation)
    nearby = (node, *node.ancestors(), *node.subtree())
    others = [
        other
        for one in nearby
        for other in one.links("a/lex.rf") + one.referrers("a/lex.rf") + one.referrers("a/aux.rf")
    ]
    if is_starting and others:
        window.grid.uncover(others[0])
        window.workspace.select(others[0].id)
