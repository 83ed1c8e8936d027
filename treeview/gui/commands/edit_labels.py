"""Edit › Labels, with TrEd's keys. One key serves the like attribute of each layer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.corpus import editing
from treeview.drawing import roles
from treeview.gui.actions.registry import command
from treeview.gui.editing.selection import has_node, has_prague_node, has_t_node, layer, selected

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


@command("Edit/Labels/Functor or Relation", "F", when=has_node, in_panes=True, on_node=True)
def edit_relation(window: MainWindow) -> None:
    """Edit the functor, the analytical function or the UD relation in place. Tab goes on to the next word."""
    node = selected(window)
    usual = next(filter(None, map(roles.relation_key, (node, *node.tree.nodes))), "")
    _edit(window, t="functor", other=usual or ("deprel" if window.workspace.document.format == "CoNLL-U" else "afun"))


@command("Edit/Labels/Lemma", "L", "Shift+L", when=has_node, in_panes=True, on_node=True)
def edit_lemma(window: MainWindow) -> None:
    """Edit the lemma or the t-lemma in place."""
    _edit(window, t="t_lemma", other="lemma")


@command("Edit/Labels/Form or Formeme", "Shift+F", when=has_node, in_panes=True)
def edit_form(window: MainWindow) -> None:
    """Edit a word's form, which the sentence follows, or a t-node's formeme."""
    _edit(window, t="formeme", other=roles.first(selected(window), roles.WORD) or "form")


@command("Edit/Labels/Tag or Topic-Focus", "T", "Shift+T", when=has_node, in_panes=True, on_node=True)
def edit_tag(window: MainWindow) -> None:
    """Choose among the valid tags of a word, or the topic-focus values of a t-node."""
    _edit(window, t="tfa", other=roles.first(selected(window), ("tag", "pos", "postag")) or "tag")


@command("Edit/Labels/Grammatemes or Features", "Shift+G", when=has_node, in_panes=True, on_node=True)
def edit_features(window: MainWindow) -> None:
    """Set or remove one of the grammatemes or UD features that the node's word class has."""
    _edit(window, t="gram", other="feats")


@command("Edit/Labels/Node Type or Part of Speech", "Shift+N", "U", when=has_node, in_panes=True)
def edit_word_class(window: MainWindow) -> None:
    """Edit a t-node's type, or a word's universal part of speech."""
    _edit(window, t="nodetype", other="upos")


@command("Edit/Labels/Other Attribute…", "O", when=has_node, in_panes=True)
def edit_other_attribute(window: MainWindow) -> None:
    """Choose any attribute by its name, and edit it in place."""
    from treeview.gui.editing.values import KeyPrompt

    KeyPrompt(window, selected(window), "The attribute to edit").open()


@command("Edit/Labels/Toggle Member", "M", when=has_prague_node, in_panes=True, starts_group=True, on_node=True)
def toggle_member(window: MainWindow) -> None:
    """Mark the nodes as members of a coordination or apposition, or unmark them."""
    _toggle(window, "is_member", "member")


@command("Edit/Labels/Toggle Generated", "G", when=has_t_node, in_panes=True)
def toggle_generated(window: MainWindow) -> None:
    """Mark the t-nodes as having no word of their own, or unmark them."""
    _toggle(window, "is_generated", "generated")


@command("Edit/Labels/Toggle Parenthesis", "P", when=has_prague_node, in_panes=True)
def toggle_parenthesis(window: MainWindow) -> None:
    """Mark the nodes as a parenthesis, or unmark them."""
    _toggle(window, "is_parenthesis" if layer(window) == "t" else "is_parenthesis_root", "parenthesis")


def _edit(window: MainWindow, t: str, other: str) -> None:
    from treeview.gui.editing.values import edit_value

    edit_value(window, t if layer(window) == "t" else other)


def _toggle(window: MainWindow, key: str, name: str) -> None:
    workspace = window.workspace
    with workspace.edit(f"Toggle {name}", *workspace.alike, key=key) as nodes:
        editing.toggle(nodes, key)
