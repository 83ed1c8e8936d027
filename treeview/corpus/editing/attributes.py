"""Setting attributes, with all that depends on them."""

from collections.abc import Sequence

from treeview.corpus.editing.enhanced import follow_basic_edge
from treeview.corpus.editing.multiword import is_token_key, unbind
from treeview.corpus.editing.refusal import EditError
from treeview.corpus.editing.text import text_following, token_of
from treeview.io.conllu.reader import NO_SPACE
from treeview.model import Node, Value

_SPELLING = ("form", "no_space_after", "fused_form")


def set_attribute(nodes: Sequence[Node], key: str, value: Value) -> None:
    """Set an attribute on nodes of one sentence; "" removes it.

    The sentence's text follows a form or a space, the words of a multiword token follow each other, and an enhanced
    edge that copied the basic one follows its relation.
    """
    if key == "fused_with_next" or (is_token_key(key) and not all(node["fused_form"] for node in nodes)):
        raise EditError("Make or dissolve the multiword token instead.")
    with nodes[0].bundle.journal.step(f"Set {key}"):
        for node in nodes:
            if key in _SPELLING:
                with text_following(node.tree):
                    _set(node, key, value)
            else:
                _set(node, key, value)


def toggle(nodes: Sequence[Node], key: str) -> None:
    """Set a flag, such as `is_member`, on all the nodes; if all have it, clear it."""
    set_attribute(nodes, key, "" if all(node.flag(key) for node in nodes) else "1")


def _set(node: Node, key: str, value: Value) -> None:
    relation = node["deprel"]
    is_list = not isinstance(node.attributes.get(key, ""), str)
    if isinstance(value, str) and (key == "misc" or (is_list and "|" in value)):
        value = tuple(filter(None, value.split("|")))  # a list, as it reads on one line
    if key == "misc" and NO_SPACE in value:
        set_attribute([node], "no_space_after", "1")
        node[key] = tuple(item for item in value if item != NO_SPACE)
    elif key == "fused_form" and not value:
        unbind(token_of(node))
    elif key == "no_space_after":
        token_of(node)[-1][key] = value
    else:
        for word in token_of(node) if is_token_key(key) else [node]:
            word[key] = value
    if key == "deprel":
        follow_basic_edge(node, node.parent, relation)
