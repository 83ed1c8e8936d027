"""The ways to relate one node to another. A drag and a key lead to the same ones."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt

from treeview.corpus import editing
from treeview.corpus.editing import enhanced, links
from treeview.corpus.editing.references import members
from treeview.corpus.editing.structure import why_not_below
from treeview.io.conllu.reader import EMPTY
from treeview.model import Node

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

Modifier = Qt.KeyboardModifier


class Relation(NamedTuple):
    target: str  # what the user is asked to choose
    allows: Callable[[list[Node], Node], bool]
    apply: Callable[[MainWindow, list[Node], Node], None]
    colour: str = "selected"
    crosses_sentences: bool = False
    removes: Callable[[list[Node], Node], bool] = lambda nodes, other: False  # since the link is there already


def _rehang(window: MainWindow, nodes: list[Node], parent: Node) -> None:
    with window.workspace.edit("Rehang", parent, *nodes) as [own_parent, *own]:
        editing.rehang(own, own_parent)


def _move(window: MainWindow, nodes: list[Node], after: Node) -> None:
    with window.workspace.edit("Move", after, *sorted(nodes, key=lambda node: node.ord)) as [anchor, *own]:
        for node in own:
            editing.move(node, anchor)
            anchor = node


def _corefers(kind: str, nodes: list[Node], antecedent: Node) -> bool:
    return all(links.corefers(node, antecedent, kind) for node in nodes)


def _corefer(kind: str, window: MainWindow, nodes: list[Node], antecedent: Node) -> None:
    is_there = _corefers(kind, nodes, antecedent)
    title = "Remove coreference" if is_there else "Add coreference"
    with window.workspace.edit(title, antecedent, *nodes) as [target, *own]:
        for node in own:
            (editing.remove_coreference if is_there else editing.add_coreference)(node, target, kind)


def _pairs(nodes: list[Node], other: Node) -> list[tuple[Node, Node]]:
    """Each t-node with its word, whichever of them the gesture started from; nothing if one pair will not do."""
    pairs = [(other, node) if other.tree.layer == "t" else (node, other) for node in nodes]
    found = [(t_node, own) for t_node, word in pairs if (own := links.word_for(t_node, word))]
    return found if len(found) == len(pairs) else []


def _is_linked(nodes: list[Node], other: Node, keys: tuple[str, ...] = (links.LEXICAL, links.AUXILIARY)) -> bool:
    pairs = _pairs(nodes, other)
    return bool(pairs) and all(any(word.id in members(t_node, key) for key in keys) for t_node, word in pairs)


def _link(key: str, window: MainWindow, nodes: list[Node], other: Node) -> None:
    """With no key, unlink."""
    with window.workspace.edit("Link word" if key else "Unlink word", other, *nodes) as [own_other, *own]:
        for t_node, word in _pairs(own, own_other):
            if key:
                editing.link_word(t_node, word, lexical=key == links.LEXICAL)
            else:
                editing.unlink_word(t_node, word)


def _is_aligned(nodes: list[Node], other: Node) -> bool:
    return all(ends[1] in ends[0].aligned() for node in nodes if (ends := links.alignable(node, other)))


def _align(window: MainWindow, nodes: list[Node], other: Node) -> None:
    ends = [end for node in nodes for end in links.alignable(node, other) or ()]
    is_there = _is_aligned(nodes, other)
    with window.workspace.edit("Remove alignment" if is_there else "Align", *ends, key="alignment") as own:
        for left, right in zip(own[::2], own[1::2], strict=True):
            (editing.unalign if is_there else editing.align)(left, right)


def has_enhanced_edges(node: Node) -> bool:
    words = node.tree.zone.trees.get("a")
    return node.tree.layer in ("a", EMPTY) and not node.is_root and bool(words and enhanced.is_universal(words))


def _may_enhance(nodes: list[Node], head: Node) -> bool:
    is_head = head.tree.layer == "a" or (head.tree.layer == EMPTY and not head.is_root)
    return is_head and has_enhanced_edges(nodes[0]) and head.tree.zone is nodes[0].tree.zone and head is not nodes[0]


def _enhance(window: MainWindow, nodes: list[Node], head: Node) -> None:
    from treeview.gui.editing.adding import EdgePrompt

    EdgePrompt(window, nodes[0], head).open()


def _coreference(target: str, kind: str, colour: str) -> Relation:
    def allows(nodes: list[Node], antecedent: Node) -> bool:
        return all(links.may_corefer(node, antecedent) for node in nodes)

    return Relation(target, allows, partial(_corefer, kind), colour, True, partial(_corefers, kind))


REHANG = Relation("the new parent", lambda nodes, parent: not why_not_below(nodes, parent), _rehang)
MOVE = Relation("the node to follow", lambda nodes, after: after.tree is nodes[0].tree and after not in nodes, _move)
TEXTUAL = _coreference("the textual antecedent", editing.TEXTUAL, "textual coreference")
GRAMMATICAL = _coreference("the grammatical antecedent", editing.GRAMMATICAL, "grammatical coreference")
COMPLEMENT = _coreference("the complement's second parent", editing.COMPLEMENT, "complement")
AUXILIARY = Relation(
    "the function word or its t-node",
    lambda *ends: bool(_pairs(*ends)),
    partial(_link, links.AUXILIARY),
    "function word",
)
LEXICAL = Relation("the content word or its t-node", AUXILIARY.allows, partial(_link, links.LEXICAL), "content word")
UNLINK = Relation("the other end of the link to remove", _is_linked, partial(_link, ""), removes=_is_linked)
ALIGN = Relation(
    "the counterpart",
    lambda nodes, other: all(links.alignable(one, other) for one in nodes),
    _align,
    "related",
    removes=_is_aligned,
)
ENHANCE = Relation("the head of the enhanced edge", _may_enhance, _enhance, "relation")
SELECT = Relation(
    "a node to add to the selection",
    lambda nodes, other: True,
    lambda window, nodes, other: window.workspace.select(other.id, *(node.id for node in nodes)),
)


def dragged(nodes: list[Node], target: Node, modifiers: Modifier) -> Relation | None:
    """What dropping some nodes on another would do, as in TrEd. A drop on an existing link removes it."""
    node, held = nodes[0], modifiers & (Modifier.ShiftModifier | Modifier.ControlModifier | Modifier.AltModifier)
    is_across = node.tree.zone.name.origin != target.tree.zone.name.origin
    if held == Modifier.ShiftModifier | Modifier.ControlModifier:
        relation = MOVE
    elif held and node.tree.layer == "t" and (target.tree.layer == "a" or is_across):
        return None  # on the way to an antecedent, a slip must not change the content word or the alignment
    elif {node.tree.layer, target.tree.layer} == {"a", "t"}:
        relation = LEXICAL if held else UNLINK if _is_linked(nodes, target, (links.AUXILIARY,)) else AUXILIARY
    elif is_across:
        relation = ALIGN
    elif node.tree.layer == "t" and (held or target.bundle.index != node.bundle.index):
        relation = {Modifier.ShiftModifier: GRAMMATICAL, Modifier.AltModifier: COMPLEMENT}.get(held, TEXTUAL)
    else:
        relation = ENHANCE if held or EMPTY in (node.tree.layer, target.tree.layer) else REHANG
    return relation if relation.allows(nodes, target) else None
