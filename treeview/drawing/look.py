"""The choices that decide how a tree is drawn."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, TypeAlias

from treeview.drawing.style import Font
from treeview.model import Node

Lines: TypeAlias = tuple[tuple[str, ...], ...]  # the fields of a label, line by line; see fields.py
Measure: TypeAlias = Callable[[str, Font], float]  # the width of a text

TREEX, PDT = STYLES = ("Treex", "PDT")
TREE, ARCS, TABLE = FORMS = ("tree", "arcs", "table")
WORDS = "words"  # the one form of the m-layer

_WORDS: Lines = (("word",), ("lemma",), ("tag",))
_NODES: Lines = (("word",), ("relation",), ("short tag",))
_USUAL: dict[tuple[str, str], Lines] = {
    (TREEX, "m"): _WORDS,
    (PDT, "m"): _WORDS,
    (PDT, "a"): (("word",), ("relation",)),
    (TREEX, "t"): (("word", "sentmod"), ("relation", "formeme"), ("surface",)),
    (PDT, "t"): (("word", "sentmod"), ("relation",), ("class",)),
}
# What the keys 1, 2 and 3 go through, line by line.
_CYCLES: tuple[Lines, ...] = (
    (("word",), ("lemma",), ("word", "lemma")),
    (("relation",), ("lemma",), ("upos",), ()),
    (("short tag",), ("tag",), ("lemma",), ("features",), ()),
)
_DEEP_CYCLES: tuple[Lines, ...] = (
    (("word", "sentmod"), ("word",), ("surface",)),
    (("relation", "formeme"), ("relation",), ("formeme",), ()),
    (("surface",), ("class",), ("grammatemes",), ()),
)


@dataclass(frozen=True)
class Look:
    style: str = TREEX
    labels: Mapping[str, Lines] = field(default_factory=dict)  # by layer, where the user has chosen others
    forms: Mapping[str, str] = field(default_factory=dict)  # by layer, where it is no tree
    all_alignment: bool = False  # on the trees; otherwise only that of the selection
    coreference: bool = True  # and the other arrows between nodes

    def lines(self, layer: str) -> Lines:
        return self.labels.get(layer) or self.usual_lines(layer)

    def usual_lines(self, layer: str) -> Lines:
        return _USUAL.get((self.style, layer), _NODES)

    def with_lines(self, layer: str, lines: Lines) -> Self:
        """The usual lines are not stored, so that they change with the style."""
        others = {other: chosen for other, chosen in self.labels.items() if other != layer}
        is_own = tuple(filter(None, lines)) != self.usual_lines(layer)
        return replace(self, labels={**others, layer: lines} if is_own else others)

    def with_line(self, layer: str, number: int, choices: Lines) -> Self:
        """With the next of the choices on that line, counted from 0."""
        lines = list(self.lines(layer))
        lines += [()] * (number + 1 - len(lines))
        lines[number] = choices[(choices.index(lines[number]) + 1) % len(choices) if lines[number] in choices else 0]
        return self.with_lines(layer, tuple(lines))

    def cycled(self, layer: str, number: int) -> Self:
        return self.with_line(layer, number, (_DEEP_CYCLES if layer == "t" else _CYCLES)[number])

    def with_form(self, layer: str, form: str) -> Self:
        return replace(self, forms={**self.forms, layer: form})

    def form(self, layer: str) -> str:
        return WORDS if layer == "m" else self.forms.get(layer, TREE)


class Setup(NamedTuple):
    """All that a picture depends on besides its tree."""

    measure: Measure
    look: Look = Look()
    folded: Set[str] = frozenset()  # the nodes whose descendants are left out
    elsewhere: Callable[[str], Node | None] = lambda id: None  # finds a node of another sentence


def forms_of(layer: str) -> tuple[str, ...]:
    """Arcs need nodes that stand in a row."""
    return (WORDS,) if layer == "m" else FORMS if layer in ("a", "t") else (TREE, TABLE)
