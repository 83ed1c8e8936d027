"""A treelet: a few connected t-nodes, and the frontier slots below them where other treelets are substituted."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from treeview.model import Node
from treeview.translate.formeme import formeme
from treeview.translate.syntax import is_coordination
from treeview.translate.transfer.candidates import source
from treeview.translate.transfer.questions import LARGEST_FAMILY, Choice, lexeme, word_class

LARGEST = 3  # nodes and slots of an English treelet
NONE = -1
WORD = re.compile(r"#PersPron$|[\w%$]")
SEPARATOR = re.compile(r"[\s|]")


class Part(NamedTuple):
    """A node, or a slot if it has no lemma. The top has no formeme: the slot that it fills gives it one."""

    lemma: str
    pos: str
    formeme: str = ""
    parent: int = NONE  # parents are listed before their children
    side: str = ""  # "<" before its parent, ">" after it
    source: int = NONE  # on the Czech side: the English part that it is paired with
    grammatemes: str = ""  # such as "number=pl,negation=neg1"; on the Czech side, where they differ from the English

    @property
    def choice(self) -> Choice:
        return Choice(self.lemma, self.pos, self.formeme)

    @property
    def values(self) -> dict[str, str]:
        return dict(pair.split("=") for pair in self.grammatemes.split(",") if pair)


Treelet: TypeAlias = tuple[Part, ...]


class Fragment(NamedTuple):
    """An English treelet where it occurs, with a node for each part."""

    treelet: Treelet
    nodes: tuple[Node, ...]


def encoded(treelet: Treelet) -> str:
    return " ".join(map(_encoded, treelet))


@lru_cache(maxsize=20_000)
def decoded(text: str) -> Treelet:
    rows = (part.split("|") for part in text.split(" "))
    return tuple(
        Part(a, b, c, int(up or NONE), side, int(pair or NONE), rest) for a, b, c, up, side, pair, rest in rows
    )


def in_words(treelet: Treelet, at: int = 0) -> str:
    """As *take (part n:obj) ⟨n:in+X⟩*. Two slots are told apart by letters, which pair them across the languages."""
    part, slots = treelet[at], [number for number, other in enumerate(treelet) if not other.lemma]
    if not part.lemma:
        return f"⟨{f'{chr(97 + slots.index(at))} ' * (len(slots) > 1)}{part.formeme}⟩"
    below = [(other.side, in_words(treelet, number)) for number, other in enumerate(treelet) if other.parent == at]
    own = " ".join(filter(None, (part.lemma, part.formeme, *part.values.values())))
    text = " ".join(
        [*(text for side, text in below if side == "<"), own, *(text for side, text in below if side != "<")]
    )
    return f"({text})" if at else text


def is_writable(lemma: str, pos: str, formeme: str) -> bool:
    return bool(lemma) and not SEPARATOR.search(lemma + pos + formeme)


def is_word(node: Node) -> bool:
    """Whether a node can be inside a treelet. Marks, coordinations and generated nodes cannot."""
    return "a/lex.rf" in source(node) and not is_coordination(node) and bool(WORD.match(source(node)["t_lemma"]))


def fragments(nodes: tuple[Node, ...]) -> Iterator[Fragment]:
    """Every treelet of an English tree or of its copy. Complements can be slots; other children attach freely."""
    parts = {node: part for node in nodes if is_word(node) and is_writable(*(part := _english_part(node))[:3])}
    below = {node: [child for child in node.children if child in parts] for node in parts}
    below = {node: children * (len(children) <= LARGEST_FAMILY) for node, children in below.items()}
    slots = set(filter(_is_complement, parts))

    def grown(treelet: Treelet, own: tuple[Node, ...], waiting: list[tuple[Node, int]]) -> Iterator[Fragment]:
        yield Fragment(treelet, own)
        for at, (node, parent) in enumerate(waiting if len(treelet) < LARGEST else ()):
            part, later = parts[node], waiting[at + 1 :]
            children = [(child, len(treelet)) for child in below[node]]
            yield from grown((*treelet, part._replace(parent=parent)), (*own, node), children + later)
            if node in slots:
                yield from grown((*treelet, Part("", "", part.formeme, parent)), (*own, node), later)

    for top, part in parts.items():
        yield from grown((Part(part.lemma, part.pos),), (top,), [(child, 0) for child in below[top]])


def side(node: Node) -> str:
    return "<" if node.precedes(node.parent) else ">"


def _english_part(node: Node) -> Part:
    english = source(node)
    marked = [
        f"{key}={value}" for key, value in (("number", "pl"), ("negation", "neg1")) if node[f"gram/{key}"] == value
    ]
    kind = word_class(english) + "-passive" * node.flag("is_passive")
    return Part(lexeme(english), kind, english["formeme"], NONE, side(node), NONE, ",".join(marked))


def _is_complement(node: Node) -> bool:
    shape = formeme(source(node))
    return bool(shape.function_words) or shape.form.startswith(("obj", "compl", "ger", "inf"))


@lru_cache(maxsize=20_000)
def _encoded(part: Part) -> str:
    return "|".join("" if field == NONE else str(field) for field in part)
