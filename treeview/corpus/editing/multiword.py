"""Multiword tokens, such as *abys* for *aby* and *bys*. A token lives on its words, so they must stay together."""

from collections.abc import Sequence

from treeview.corpus.editing.references import members
from treeview.corpus.editing.refusal import EditError
from treeview.corpus.editing.text import set_glued, text_following, token_of
from treeview.model import Node, Value


def token_attributes(word: Node) -> dict[str, Value]:
    """What all the words of a token have alike."""
    return {key: value for key, value in word.attributes.items() if is_token_key(key)}


def is_token_key(key: str) -> bool:
    return key in ("fused_form", "fused_misc") or key.startswith("fused/")


def make_multiword_token(words: Sequence[Node], form: str = "") -> None:
    """Make neighbouring words one token, together with any tokens that they are in. By default it spells them out."""
    whole = sorted({part for word in words for part in token_of(word)}, key=lambda word: word.ord)
    tree = whole[0].tree
    if len(whole) < 2 or tree.layer != "a" or tuple(whole) != tree.nodes[whole[0].ord - 1 : whole[-1].ord]:
        raise EditError("A multiword token is made of two or more words that stand together.")
    shared = {key: value for word in reversed(whole) for key, value in token_attributes(word).items()}
    with tree.bundle.journal.step("Make multiword token"), text_following(tree):
        bind(whole, {**shared, "fused_form": form or "".join(word["form"] for word in whole)})


def dissolve_multiword_token(word: Node) -> None:
    """The words of the token become ordinary ones, and the sentence spells them apart."""
    with word.bundle.journal.step("Dissolve multiword token"), text_following(word.tree):
        unbind(token_of(word))


def bind(words: Sequence[Node], shared: dict[str, Value]) -> None:
    """Mark words as one token. One word alone is no such token."""
    for word in words:
        word.update({**shared, "fused_with_next": "1" * (word is not words[-1])})
    for word in words[:-1]:
        set_glued(word, False)
    if len(words) == 1:
        unbind(words)


def unbind(words: Sequence[Node]) -> None:
    if misc := words[-1]["fused_misc"]:
        words[-1]["misc"] = (*members(words[-1], "misc"), *misc.split("|"))
    for word in words:
        word.update(dict.fromkeys([*token_attributes(word), "fused_with_next"], ""))


def leave_token(word: Node) -> None:
    """Before a word is deleted: the others remain a token if they are enough."""
    whole = token_of(word)
    if rest := [other for other in whole if other is not word]:
        is_glued = whole[-1].flag("no_space_after")
        bind(rest, token_attributes(word))
        set_glued(rest[-1], is_glued)
        word.update({"fused_form": "", "fused_with_next": ""})
