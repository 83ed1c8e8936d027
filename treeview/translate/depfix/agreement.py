"""Fixes of case and agreement. Cases are settled first, since verbs and adjectives follow their nouns."""

from treeview.model import Node
from treeview.resources import mapping
from treeview.translate.analysis.alignment import counterparts
from treeview.translate.block import Run, block
from treeview.translate.depfix.guards import follows_a_fix, is_english_subject, is_noun, named, of, reinflect
from treeview.translate.morphology.tags import category, genders_and_numbers
from treeview.translate.syntax import (
    effective_parent,
    effective_parents,
    having,
    members,
    whole_coordination,
    word,
)

ADJECTIVAL = ("AA", "AG", "AU", "PD", "PS", "P8", "PL", "PZ", "PW", "P4", "Cr", "Cl")


@block("depfix.subject_case", layer="a")
def subject_case(node: Node, run: Run) -> None:
    """Put the subject in the nominative, if it is the subject in English too: *voliče vyzvali* → *voliči vyzvali*."""
    verb = effective_parent(node)
    counted = any(child["tag"].startswith("C") for child in node.children) and of(node, "case") == "2"
    if node["afun"] != "Sb" or not is_noun(node) or counted:
        return
    if of(verb, "pos") == "V" and is_english_subject(node):
        number = of(node, "number") if of(node, "case") == "1" else _number(node)
        reinflect(node, run, f"the subject of {word(verb)} is in the nominative", case="1", number=number)


@block("depfix.preposition_case", layer="a")
def preposition_case(node: Node, run: Run) -> None:
    """Put a noun in the case that its preposition requires: *o zahrada* → *o zahradě*."""
    preposition = whole_coordination(node).parent
    case = of(preposition, "case")
    governed = preposition["afun"] == "AuxP" and node["afun"] != "AuxP" and preposition.precedes(node)
    # Where the preposition takes both cases (*na stůl*, *na stole*), only the meaning could decide.
    possible = case + mapping("preposition_cases").get(preposition["lemma"], "")
    if governed and of(node, "pos") in "NA" and case.isdigit() and of(node, "case") not in possible:
        reinflect(node, run, f"{word(preposition)} takes the {named('case', case)}", case=case, number=_number(node))


@block("depfix.subject_verb", layer="a")
def subject_verb(node: Node, run: Run) -> None:
    """Make a verb agree with its subject in person, number and gender: *děti spí*, *žena spala*."""
    if node["afun"] != "Sb" or of(node, "pos") not in "NP" or of(node, "case") != "1" or node["lemma"] == "ten":
        return
    if not is_english_subject(node):
        return
    gender, number, person = of(node, "gender"), of(node, "number"), of(node, "person").replace("-", "3")
    conjuncts = members(whole_coordination(node))
    if len(conjuncts) > 1:
        # Only subjects joined by "a" before the verb force the plural; otherwise the nearest may decide.
        if whole_coordination(node)["lemma"] != "a" or effective_parent(node).precedes(node):
            return
        genders = {of(conjunct, "gender") for conjunct in conjuncts}
        gender, number = "M" if "M" in genders else "T", "P"
        person = min(of(conjunct, "person").replace("-", "3") for conjunct in conjuncts)
    for head in effective_parents(node):
        reason = f"the verb agrees with its subject, {word(node)} ({_described(gender, number)})"
        for verb in (head, *having(head.children, "afun", "AuxV")):
            if verb["tag"].startswith("VB"):
                reinflect(verb, run, reason, "original_form" in node, number=number, person=person)
            elif verb["tag"].startswith(("Vp", "Vs")) and person == "3":
                reinflect(verb, run, reason, "original_form" in node, gender=gender, number=number)


@block("depfix.noun_adjective", layer="a")
def noun_adjective(node: Node, run: Run) -> None:
    """Make an attribute agree with its noun in gender, number and case: *tato nárůst* → *tento nárůst*."""
    noun = effective_parent(node)
    if node["afun"] != "Atr" or not node["tag"].startswith(ADJECTIVAL) or not is_noun(noun) or noun.precedes(node):
        return
    gender, number, case = (of(noun, name) for name in ("gender", "number", "case"))
    if case.isdigit() and len(genders_and_numbers(noun["tag"])) == 1 and node["form"].lower() != "to":
        reason = (
            f"an attribute agrees with its noun, {word(noun)} ({_described(gender, number)}, {named('case', case)})"
        )
        reinflect(node, run, reason, follows_a_fix(node), gender=gender, number=number, case=case)


def _described(gender: str, number: str) -> str:
    return " ".join(filter(None, (named("gender", gender), named("number", number))))


def _number(noun: Node) -> str:
    """A wrong case often hides the number (*ženy*, *hrady*), so take it from the tag that was likely meant."""
    meant = noun["intended_tag"]
    english_plural = any(english["tag"] in ("NNS", "NNPS") for english in counterparts(noun))
    if not meant.startswith("NN"):
        return of(noun, "number")
    return "P" if english_plural else category(meant, "number")
