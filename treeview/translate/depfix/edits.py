"""The few ways in which a fix changes the text. Each keeps the spacing around it.

Fixes make these edits in the a-tree, and a review makes them again without those that the user has rejected.
"""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from treeview.model import Document, Node, Tree

SPELL, RECASE, SPACE, DELETE = "spell", "recase", "space", "delete"
MOVE_BEFORE, MOVE_AFTER, ADD_BEFORE, ADD_AFTER = "move before", "move after", "add before", "add after"
ADDING = (ADD_BEFORE, ADD_AFTER)
WRITTEN = ("form", "fused_form", "fused_with_next", "no_space_after", "spaces_after")

Wording: TypeAlias = tuple[tuple[str, dict[str, str]], ...]  # the root and the words: id, and how it is written


class Edit(NamedTuple):
    kind: str
    word: str  # an id; that of an added word is known once the edit is made
    text: str = ""
    anchor: str = ""  # the id of the word that it goes beside


def spell(node: Node, letters: str) -> Edit:
    """Change a word, keeping its capitals."""
    return Edit(SPELL, node.id, letters)


def recase(node: Node, model: str) -> Edit:
    """Put capitals where the model has them."""
    return Edit(RECASE, node.id, model)


def close_up(node: Node) -> Edit:
    """Remove the space after a word."""
    return Edit(SPACE, node.id)


def delete(node: Node) -> Edit:
    return Edit(DELETE, node.id)


def move_before(nodes: Iterable[Node], anchor: Node) -> list[Edit]:
    return [Edit(MOVE_BEFORE, node.id, anchor=anchor.id) for node in nodes]


def move_after(nodes: Iterable[Node], anchor: Node) -> list[Edit]:
    return [Edit(MOVE_AFTER, node.id, anchor=anchor.id) for node in reversed(list(nodes))]


def add_before(text: str, anchor: Node) -> Edit:
    return Edit(ADD_BEFORE, "", text, anchor.id)


def add_after(text: str, anchor: Node) -> Edit:
    return Edit(ADD_AFTER, "", text, anchor.id)


def form(node: Node) -> str:
    """The word with composed accents, as the lexicon and the word lists have them."""
    return unicodedata.normalize("NFC", node["form"])


def make(edits: Iterable[Edit], tree: Tree, added: dict[str, Node] | None = None) -> list[Edit]:
    """Make the edits, and return them with the ids of added words. `added` finds those words in a later replay."""
    made, added = [], {} if added is None else added
    for edit in edits:
        if edit.kind in ADDING:
            node = tree.root.add_child({"form": _encoded(edit.text, tree)})
            edit = edit._replace(word=edit.word or node.id)
            added[edit.word] = node
        else:
            node = added.get(edit.word) or tree.bundle.node(edit.word)
        if edit.kind in (SPELL, RECASE):
            letters, model = (edit.text, form(node)) if edit.kind == SPELL else (form(node).lower(), edit.text)
            node["form"] = _encoded(_cased(letters, model), tree)
        elif edit.kind == SPACE:
            _set_gap(node, edit.text)
        elif edit.kind == DELETE:
            _close_gap(node)
            node.remove()
        else:
            _place(node, edit.kind, added.get(edit.anchor) or tree.bundle.node(edit.anchor))
        made.append(edit)
    return made


def wording(tree: Tree) -> Wording:
    return tuple((node.id, {key: node[key] for key in WRITTEN if key in node}) for node in (tree.root, *tree.nodes))


def replay(words: Wording, edits: Iterable[Edit]) -> Tree:
    """A flat tree of the words, with the edits made."""
    zone = Document(history=False).add_bundle("replay").add_zone("cs")
    tree = zone.load_tree("a", [(id, 0, dict(attributes)) for id, attributes in words])
    zone["sentence"] = tree.text()
    make(edits, tree)
    return tree


def _cased(letters: str, model: str) -> str:
    if model.isupper() and len(model) > 1:
        return letters.upper()
    capitals = {at for at, letter in enumerate(model) if letter.isupper()}
    return "".join(letter.upper() if at in capitals else letter for at, letter in enumerate(letters.lower()))


def _encoded(text: str, tree: Tree) -> str:
    """Accents are decomposed in a sentence that has them so."""
    sentence = tree.zone["sentence"]
    is_decomposed = unicodedata.is_normalized("NFD", sentence) and not unicodedata.is_normalized("NFC", sentence)
    return unicodedata.normalize("NFD", text) if is_decomposed else text


def _place(node: Node, kind: str, anchor: Node) -> None:
    if kind not in ADDING:
        _close_gap(node)
    if kind in (MOVE_BEFORE, ADD_BEFORE):
        node.move_before(anchor)
        _set_gap(node, " ")
    else:
        gap = _gap(anchor)
        node.move_after(anchor)
        _set_gap(node, gap)
        _set_gap(anchor, " " if any(map(str.isalnum, node["form"])) else "")


def _close_gap(leaving: Node) -> None:
    """Of the two gaps around a word one is left: none inside quotes or before a comma, but a space after a comma."""
    previous = leaving.previous
    if previous and not leaving.next:
        previous.update({key: leaving[key] for key in ("no_space_after", "spaces_after")})
    elif previous:
        before, after = _gap(previous), _gap(leaving)
        is_word = any(map(str.isalnum, leaving["form"]))
        _set_gap(previous, before and after if is_word else after)


def _gap(node: Node) -> str:
    return "" if node.flag("no_space_after") else node["spaces_after"] or (" " if node.next else "")


def _set_gap(node: Node, gap: str) -> None:
    is_usual = gap == " " and node.next is not None
    node.update({"no_space_after": "" if gap else "1", "spaces_after": "" if is_usual else gap})
