"""Settles a difference by making one side like the other."""

from collections.abc import Sequence

from treeview.corpus.comparing.differences import HEAD, NODE, TOKENS, Difference, compared_keys
from treeview.corpus.comparing.pairing import pair_zones
from treeview.corpus.editing.attributes import set_attribute
from treeview.corpus.editing.links import link_word
from treeview.corpus.editing.multiword import dissolve_multiword_token, make_multiword_token
from treeview.corpus.editing.refusal import EditError, quoted
from treeview.corpus.editing.structure import add_node, delete, rehang
from treeview.corpus.editing.text import token_of
from treeview.corpus.editing.words import join_tokens, split_token
from treeview.model import Node, Zone


def take(difference: Difference, zones: tuple[Zone, Zone], side: int) -> None:
    """Take the left side (0) or the right (1), changing the other zone in one undo step."""
    model, changing = zones[side], zones[1 - side]
    given = [model.bundle.node(id) for id in difference.ids[side]]
    own = [changing.bundle.node(id) for id in difference.ids[1 - side]]
    with changing.bundle.journal.step(f"Take the other {difference.title}"):
        if difference.kind not in (HEAD, NODE, TOKENS):
            set_attribute(own, difference.kind, given[0][difference.kind])
        elif difference.kind == HEAD:
            _hang_like(own[0], given[0], pair_zones(model, changing).stand_ins)
        elif not given:
            delete(own)
        else:
            across = pair_zones(model, changing).stand_ins
            own = _retokenized(own, given) if own else _added(given, across)
            across.update(zip(given, own, strict=True))
            for node, pattern in zip(own, given, strict=True):
                _hang_like(node, pattern, across)
            for node, pattern in zip(own, given, strict=True):
                for key in (
                    *compared_keys(node, pattern),
                    "no_space_after" if node.tree.layer == "a" else "is_generated",
                ):
                    set_attribute([node], key, pattern[key])
            for token in dict.fromkeys(token_of(word) for word in given if word["fused_form"]):
                if all(word in given for word in token):
                    make_multiword_token([across[word] for word in token], token[0]["fused_form"])


def _hang_like(node: Node, pattern: Node, across: dict[Node, Node]) -> None:
    parent = across.get(pattern.parent)
    if parent is None or parent is node:
        raise EditError(f"Its head, {quoted(pattern.parent)}, is not a node on this side. Take that difference first.")
    if node.dominates(parent):  # the two sides have the edge the other way round
        rehang([parent], node.parent)
    if node.parent is not parent:
        rehang([node], parent)


def _retokenized(own: Sequence[Node], given: Sequence[Node]) -> list[Node]:
    for word in own:
        if word["fused_form"]:
            dissolve_multiword_token(word)
    words = [own[0]]
    for _ in own[1:]:
        words = [join_tokens(words[0])]
    set_attribute(words, "form", "".join(word["form"] for word in given))
    for word in given[:-1]:
        words[-1:] = split_token(words[-1], len(word["form"]))
    return words


def _added(given: Sequence[Node], across: dict[Node, Node]) -> list[Node]:
    first = given[0]
    earlier = (across[node] for node in reversed(first.tree.nodes[: first.ord - 1]) if node in across)
    root, added = across[first.root], []
    after = next(earlier, root)
    for pattern in given:
        added.append(after := add_node(root, {key: pattern[key] for key in ("form", "t_lemma")}, after))
        for key in ("a/lex.rf", "a/aux.rf"):
            for word in filter(None, map(across.get, pattern.links(key))):
                link_word(after, word, lexical=key == "a/lex.rf")
    return added
