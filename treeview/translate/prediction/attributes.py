"""The attributes that are predicted, and the nodes that they are predicted from."""

from typing import TypeAlias

from treeview.model import Bundle, Node
from treeview.translate.models import LANGUAGES

Values: TypeAlias = dict[str, str]  # without the empty ones
FLAGS = ("is_member", "is_parenthesis", "is_generated")
_NAMES = """sempos gender number person politeness definiteness degcmp negation indeftype numertype
    tense aspect verbmod deontmod dispmod diathesis resultative iterativeness"""
GRAMMATEMES = [f"gram/{name}" for name in _NAMES.split()]
ATTRIBUTES = ("functor", "subfunctor", "formeme", "nodetype", "sentmod", "tfa", *FLAGS, *GRAMMATEMES)


def value_of(node: Node, key: str) -> str:
    return "1" * node.flag(key) if key in FLAGS else node[key]


def values_of(node: Node) -> Values:
    return {key: value for key in ATTRIBUTES if (value := value_of(node, key))}


def aligned_node(node: Node) -> Node | None:
    """The t-node in the other of the two languages that this one translates, or has its surest link with."""
    language = node.tree.language
    if node.tree.layer != "t" or node.is_root or language not in LANGUAGES:
        return None
    linked = node.links("src_tnode.rf") + sorted(node.aligned(), key=lambda other: not _is_sure(node, other))
    others = (other for other in linked + node.referrers("src_tnode.rf") if other.tree.layer == "t")
    return next((o for o in others if o.tree.language in {*LANGUAGES} - {language} and not o.is_root), None)


def aligned_nodes(bundle: Bundle) -> dict[Node, Node]:
    nodes = (node for tree in bundle.trees() if tree.layer == "t" for node in tree.nodes)
    return {node: other for node in nodes if (other := aligned_node(node))}


def _is_sure(node: Node, other: Node) -> bool:
    """Whether a person made the link, or both directions of an aligner found it."""
    return any(
        link.text("counterpart.rf") == end.id and kind.startswith(("int", "manual"))
        for start, end in ((node, other), (other, node))
        for link in start.records("alignment")
        for kind in link.text("type").split(".")
    )
