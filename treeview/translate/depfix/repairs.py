"""Repairs of the parse and the tags. They change no word, but the fixes that follow rely on them."""

from treeview.model import Node
from treeview.resources import mapping, words
from treeview.translate.block import Run, block
from treeview.translate.depfix.guards import counterpart, is_noun, is_verb, lower, named, of, preposition, translation
from treeview.translate.depfix.inflection import inflected, support
from treeview.translate.morphology.tags import retag
from treeview.translate.syntax import effective_children, word


def cases_of(governing: Node) -> str:
    """The cases that a preposition can take."""
    listed = mapping("preposition_cases").get(governing["lemma"], "")
    return "".join(dict.fromkeys(of(governing, "case") + listed + mapping("rare_cases").get(governing["lemma"], "")))


@block("depfix.prepositional_case", layer="a")
def prepositional_case(node: Node, run: Run) -> None:
    """Where the tags of a preposition and its noun disagree but the forms need not, retag the noun, else the other."""
    governing = preposition(node)
    if not (
        governing
        and is_noun(node)
        and of(governing, "pos") == "R"
        and of(governing, "case").isdigit()
        and of(node, "case").isdigit()
    ):
        return
    case = of(governing, "case")
    if of(node, "case") == case:
        return
    others = [c for c in cases_of(governing) if f"{governing['lemma']}+{c}" not in words("never_chosen_cases")]
    if any(of(child, "case") == case for child in effective_children(governing)):
        others = []
    for wanted in (case, *sorted(others, key=lambda other: other != of(node, "case"))):
        found = inflected(node, run, case=wanted)
        if found and found.form.lower() == lower(node) and (wanted == case or support(node, case=wanted) > 0.1):
            node["tag"], governing["tag"] = found.tag, retag(governing["tag"], case=wanted)
            run.explain(node, f"{word(governing)} and {word(node)} can both be {named('case', wanted)}")
            return


@block("depfix.reflexive_label", layer="a")
def reflexive_label(node: Node, run: Run) -> None:
    """*Se* is part of the verb only if the verb needs it. With *prodává se* for *is sold*, it makes a passive."""
    verb, english = node.parent, counterpart(node.parent)
    if node["afun"] != "AuxT" or not is_verb(verb) or verb["lemma"] in words("always_reflexive"):
        return
    is_passive = english is not None and english["tag"] == "VBN" and lower(node) == "se" and of(verb, "person") in "3X"
    if is_passive and english and any(child["lemma"] == "be" for child in english.children):
        node["afun"] = "AuxR"
        run.explain(node, f"{word(verb)} is not reflexive by itself, and the English {word(english)} is passive")


@block("depfix.childless_preposition", layer="a")
def childless_preposition(node: Node, run: Run) -> None:
    """A preposition with nothing below it adopts the translations of its English counterpart's children."""
    english = counterpart(node)
    if of(node, "pos") != "R" or node.children or node.parent["afun"] == "AuxP" or not english:
        return
    for child in filter(None, (translation(other, node) for other in english.children)):
        if node.precedes(child) and not preposition(child) and not child.flag("is_member"):
            if child.dominates(node):
                node.parent = child.parent
            child.parent, node["afun"] = node, "AuxP"
            run.explain(child, f"{word(child)} belongs under {word(node)}, as in English")


@block("depfix.auxiliary_children", layer="a")
def auxiliary_children(node: Node, run: Run) -> None:
    """Whatever hangs under an auxiliary verb belongs to the main verb."""
    if node["afun"] == "AuxV" and is_verb(node) and is_verb(node.parent):
        for child in node.children:
            child.parent = node.parent
            run.explain(child, f"{word(child)} belongs to the main verb, {word(node.parent)}")
