"""The parts of a formeme: `n:k+3` is a noun with *k* and the dative."""

from functools import cache
from typing import NamedTuple

from treeview.model import Node
from treeview.resources import words
from treeview.translate.syntax import effective_children


class Formeme(NamedTuple):
    pos: str  # n, adj, v, adv, x or drop
    function_words: tuple[str, ...]
    form: str  # a case, attr, fin, inf and so on

    @property
    def case(self) -> str:
        return self.form if self.form.isdigit() else ""

    @property
    def is_finite(self) -> bool:
        return self.form in ("fin", "rc")


@cache
def parse_formeme(text: str) -> Formeme:
    pos, _, rest = text.partition(":")
    function_words, _, form = rest.rpartition("+")
    return Formeme(pos, tuple(filter(None, function_words.split("_"))), form)


def formeme(node: Node) -> Formeme:
    return parse_formeme(node["formeme"])


def clause_head(node: Node) -> Node:
    """The nearest finite verb at or above a t-node, or else the top of its sentence."""
    while not formeme(node).is_finite and not node.parent.is_root:
        node = node.parent
    return node


def subject(verb: Node) -> Node | None:
    """The bare nominative of a Czech clause, if it is no date. A copula prefers the noun: *to byl pes*."""
    found = [
        child
        for child in (effective_children(verb) if formeme(verb).pos == "v" else ())
        if child["formeme"] in ("n:1", "drop") or (child["formeme"], child["functor"]) == ("n:X", "ACT")
        if not child.flag("is_parenthesis") and child["functor"] not in words("functors_of_no_subject")
    ]
    return min(found, key=_subject_rank, default=None)


def _subject_rank(node: Node) -> tuple[bool, ...]:
    lemma = node["t_lemma"]
    return lemma != "#PersPron", lemma in ("ten", "tento", "tenhle", "co", "což"), node["functor"] != "ACT"
