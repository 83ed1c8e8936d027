"""The node that a person means by a word, an id, or a place in word order."""

from treeview.corpus.editing.refusal import EditError
from treeview.model import Bundle, Node, Tree
from treeview.translate.syntax import spelling

MOST_LISTED = 8


def address(node: Node) -> str:
    """Such as cs:a:3, which names one node of a sentence."""
    return f"{node.tree.zone.name.label}:{node.tree.layer}:{node.ord}"


def find_node(within: Bundle | Tree, name: str) -> Node:
    """The name may start with "cs:", "t:" or "cs:t:". A number is always a place, and 0 is the root."""
    trees = within.trees() if isinstance(within, Bundle) else [within]
    found = [node for tree in trees for node in (tree.root, *tree.nodes) if _is_called(node, name)]
    place = f"sentence {within.bundle.index + 1}"
    if not found:
        where = f"the {within.zone.name.label}:{within.layer} tree of {place}" if isinstance(within, Tree) else place
        raise EditError(f"There is no node “{name}” in {where}.")
    if found[1:]:
        listed = ", ".join(map(address, found[:MOST_LISTED])) + "…" * (len(found) > MOST_LISTED)
        raise EditError(f"“{name}” names {len(found)} nodes of {place}. Choose one: {listed}")
    return found[0]


def _is_called(node: Node, name: str) -> bool:
    zone, layer = node.tree.zone.name.label, node.tree.layer
    word = spelling(node)
    names = [node.id, str(node.ord), *([] if node.is_root or word.isdecimal() or not word else [word])]
    return any(name == start + own for start in ("", f"{zone}:", f"{layer}:", f"{zone}:{layer}:") for own in names)
