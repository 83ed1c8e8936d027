"""What the fixes ask about a word, its governor and its English counterpart."""

from collections.abc import Sequence
from itertools import takewhile

from treeview.model import Node
from treeview.resources import words
from treeview.resources.glossary import meaning
from treeview.translate.analysis.alignment import counterparts
from treeview.translate.depfix.edits import Edit, form, recase
from treeview.translate.morphology.tags import category
from treeview.translate.syntax import (
    CONNECTIVES,
    effective_children,
    effective_parent,
    first,
    having,
    whole_coordination,
)

ADJECTIVAL = ("AA", "AG", "AM", "AU", "PD", "PS", "P8", "PL", "PZ", "PW", "P4", "Cr", "Cl", "Cw")
CLITICS = ("P7", "PH", "Vc")
QUOTES = ('"', "„", "“", "”", "«", "»")


def of(node: Node, name: str) -> str:
    return category(node["tag"], name)


def named(name: str, code: str) -> str:
    """A category's value in plain words: case 6 is "locative"."""
    return meaning(f"morphcat/{name}", code)


def lower(node: Node) -> str:
    return form(node).lower()


def shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    """How many letters or words both begin with."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def is_noun(node: Node) -> bool:
    return of(node, "pos") == "N"


def is_verb(node: Node) -> bool:
    return of(node, "pos") == "V"


def is_finite(node: Node) -> bool:
    return is_verb(node) and any(of(verb, "subpos") in "Bpic" for verb in (node, *auxiliaries(node)))


def is_be(node: Node) -> bool:
    """A stray *je* is often given the lemma of the pronoun."""
    return is_verb(node) and (node["lemma"] == "být" or lower(node) == "je")


def is_name(node: Node) -> bool:
    text = node["form"]
    return node["lemma"][:1].isupper() or text[1:] != text[1:].lower() or (text[:1].isupper() and not is_opening(node))


def is_opening(node: Node) -> bool:
    """Whether the word is the first of its sentence."""
    while not node.flag("starts_sentence") and node.previous:
        node = node.previous
        if any(map(str.isalnum, node["form"])):
            return False
    return True


def is_clitic(node: Node) -> bool:
    is_auxiliary = node["afun"] == "AuxV" and node["tag"][:2] == "VB" and lower(node).startswith("js")
    is_object = of(node, "pos") == "P" and lower(node) in words("weak_pronouns")
    return node["tag"].startswith(CLITICS) or (is_auxiliary and of(node, "person") != "3") or is_object


def is_time_word(english: Node) -> bool:
    return english["lemma"].lower() in words("english_time_words")


def is_counted(node: Node) -> bool:
    """Whether a numeral decides the noun's case: *pět hasičů*."""
    numerals = [other for other in (node.parent, *node.children) if other.precedes(node)]
    return any(
        other["tag"].startswith(("C=", "Cn", "Ca", "C?", "Cl")) and other["lemma"] != "jeden" for other in numerals
    )


def counterpart(node: Node) -> Node | None:
    return next(iter(counterparts(node)), None)


def translation(english: Node, czech: Node) -> Node | None:
    """The English word's counterpart in the tree of `czech`."""
    return next((other for other in counterparts(english, "cs") if other.tree is czech.tree), None)


def preposition(node: Node) -> Node | None:
    """The preposition that governs the word, or its whole coordination."""
    above = whole_coordination(node).parent
    return above if above["afun"] == "AuxP" and node["afun"] != "AuxP" else None


def governor(node: Node) -> Node:
    """The effective parent, through prepositions and conjunctions."""
    above = effective_parent(node)
    while above["afun"] in CONNECTIVES:
        above = effective_parent(above)
    return above


def english_preposition(node: Node) -> str:
    """The preposition above the word's counterpart."""
    english = counterpart(node)
    above = preposition(english) if english else None
    return above["lemma"].lower() if above else ""


def is_english_subject(node: Node) -> bool:
    """The languages may choose different words of a name as its head."""
    english = counterpart(node)
    while english and english["tag"] == english.parent["tag"] == "NNP" and english["afun"] == "Atr":
        english = english.parent
    return english is not None and english["afun"] == "Sb"


def is_english_passive(english: Node) -> bool:
    return english["tag"] == "VBN" and any(helper["lemma"] == "be" for helper in auxiliaries(english))


def auxiliaries(verb: Node) -> list[Node]:
    return [child for child in having(effective_children(verb), "afun", "AuxV") if child["tag"][:1] in "VM"]


def reflexive(verb: Node) -> Node | None:
    return first((child for child in verb.children if child["tag"].startswith("P7")), "lemma", "se")


def attributes(noun: Node) -> list[Node]:
    """The words before a noun that agree with it."""
    found = having(effective_children(noun), "afun", "Atr")
    return [child for child in found if child["tag"].startswith(ADJECTIVAL) and child.precedes(noun)]


def between(one: Node, other: Node) -> tuple[Node, ...]:
    start, end = sorted((one.ord, other.ord))
    return one.tree.nodes[start : end - 1]


def has_clause_boundary(one: Node, other: Node) -> bool:
    return any(map(_is_boundary, between(one, other)))


def stretch(node: Node) -> list[Node]:
    """The words around this one, up to a conjunction or a mark that may end its clause."""
    nodes = node.tree.nodes
    before = takewhile(lambda other: not _is_boundary(other), reversed(nodes[: node.ord - 1]))
    return [*reversed(list(before)), node, *takewhile(lambda other: not _is_boundary(other), nodes[node.ord :])]


def _is_boundary(node: Node) -> bool:
    return of(node, "pos") == "J" or node["form"] in tuple(",.:;-–—")


def is_unbroken(phrase: list[Node]) -> bool:
    """Whether the words stand side by side, with no punctuation among them."""
    return phrase[-1].ord - phrase[0].ord == len(phrase) - 1 and all(of(node, "pos") != "Z" for node in phrase)


def second_position(verb: Node) -> Node:
    """The word after which a clitic of the verb stands: the end of the first phrase in its clause."""
    if verb.parent["afun"] == "AuxC" and verb.parent.precedes(verb):
        return verb.parent
    phrases = (child for child in verb.children if child.precedes(verb) and not is_clitic(child))
    opening = next((child for child in phrases if of(child, "pos") not in "ZJ" or child["afun"] == "Coord"), None)
    last = opening.subtree()[-1] if opening else verb
    return last if last.precedes(verb) else verb


def pass_capital(old: Node, new: Node, stays: bool = True) -> list[Edit]:
    """If a word loses its place at the start of a sentence or a quotation, its capital goes to the new one."""
    starts = is_opening(old) or bool(old.previous and old.previous["form"] in QUOTES and old["lemma"].islower())
    if not (starts and old["form"][:1].isupper()):
        return []
    lowered = [recase(old, lower(old))] if stays and old["lemma"].islower() and form(old)[1:] == lower(old)[1:] else []
    return lowered + ([capitalize(new)] if new["form"][:1].islower() else [])


def capitalize(node: Node) -> Edit:
    return recase(node, form(node)[0].upper() + form(node)[1:])
