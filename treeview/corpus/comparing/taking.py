"""Settles a difference by making one side like the other."""

from collections.abc import Sequence

from treeview.corpus.comparing.differences import HEAD, SENTENCES, STRUCTURE, Difference, compared_keys
from treeview.corpus.comparing.pairing import Passage, pair_zones
from treeview.corpus.editing.attributes import set_attribute
from treeview.corpus.editing.cuts import suggest_cuts
from treeview.corpus.editing.links import link_word
from treeview.corpus.editing.multiword import dissolve_multiword_token, make_multiword_token
from treeview.corpus.editing.refusal import EditError, quoted
from treeview.corpus.editing.sentences import join_sentences, split_sentence
from treeview.corpus.editing.structure import add_node, delete, rehang
from treeview.corpus.editing.text import token_of
from treeview.corpus.editing.words import join_tokens, split_token
from treeview.model import Node


def take(difference: Difference, passages: tuple[Passage, Passage], side: int) -> None:
    """Take the left side (0) or the right (1), changing the other in one undo step."""
    model, changing = passages[side], passages[1 - side]
    given, own = (
        [passages[one][0].bundle.document[difference.sentences[one]].node(id) for id in difference.ids[one]]
        for one in (side, 1 - side)
    )
    with changing[0].bundle.journal.step(f"Take the other {difference.title}"):
        if difference.kind not in STRUCTURE:
            set_attribute(own, difference.kind, given[0][difference.kind])
        elif difference.kind == SENTENCES:
            _segment_like(changing, model)
        elif len(model) + len(changing) > 2:
            raise EditError("The two sides divide this text into different sentences. Take that difference first.")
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


def _segment_like(changing: Passage, model: Passage) -> None:
    bundle, name = changing[0].bundle, changing[0].name
    for _ in changing[1:]:
        join_sentences(bundle)
    for at in range(1, len(model)):
        groups = pair_zones(model[at - 1 :], [bundle.zones[name]]).groups
        starts = (own[0] for given, own in groups if given and own and given[0].tree.zone is model[at])
        if not (word := next(starts, None)):
            raise EditError("The words of the two sides do not show where to split the sentence.")
        bundle = split_sentence(bundle, suggest_cuts(word))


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
