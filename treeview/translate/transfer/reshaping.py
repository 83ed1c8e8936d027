"""The changes of a t-tree's shape that the blocks of transfer share."""

from collections.abc import Iterable

from treeview.model import Node
from treeview.translate.transfer.questions import Choice


def add_node(parent: Node, choice: Choice, functor: str = "RSTR") -> Node:
    """A word that has no English source. The caller puts it in its place."""
    words = {"t_lemma": choice.lemma, "mlayer_pos": choice.pos, "formeme": choice.formeme, "functor": functor}
    return parent.add_child(words | {"nodetype": "complex", "t_lemma_origin": "rule", "formeme_origin": "rule"})


def take_place(node: Node, other: Node) -> None:
    """Hang a node where another is, in its role. The other goes below it."""
    node.parent = other.parent
    other.parent = node
    for key in ("functor", "is_member", "is_parenthesis", "sentmod"):
        node[key], other[key] = other[key], "RSTR" * (key == "functor")


def absorb(node: Node, others: Iterable[Node]) -> None:
    """Let one node stand for several, with all their children."""
    for other in others:
        if other.dominates(node):
            take_place(node, other)
        for child in other.children:
            child.parent = node
        other.remove()


def is_pinned(*nodes: Node) -> bool:
    """The user has chosen for one of them, so no rule may remove it."""
    return any("pinned" in (node["t_lemma_origin"], node["formeme_origin"]) for node in nodes)
