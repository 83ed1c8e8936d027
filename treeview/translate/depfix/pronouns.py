"""Pronouns that were translated word by word."""

from treeview.model import Node
from treeview.resources import words
from treeview.translate.analysis.formemes import verb_group
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import UNFITTED, doubt
from treeview.translate.depfix.edits import delete, move_before, spell
from treeview.translate.depfix.firing import fix
from treeview.translate.depfix.guards import (
    between,
    counterpart,
    has_clause_boundary,
    is_clitic,
    is_opening,
    is_verb,
    lower,
    of,
    pass_capital,
    stretch,
)
from treeview.translate.depfix.inflection import inflected
from treeview.translate.formeme import formeme
from treeview.translate.syntax import effective_parent, lex, word

BARE_SENTENCE, LEAST_DOUBT = 7, 0.3  # tokens; of the word that the analyser doubts most


@block("depfix.pronoun_drop", layer="t")
def pronoun_drop(node: Node, run: Run) -> None:
    """Drop a subject pronoun, and let the verb take its place: *Já se jim nedivím* → *Nedivím se jim*."""
    pronoun, clause = lex(node), effective_parent(node)
    is_it = lower(pronoun) == "to"
    if pronoun["afun"] != "Sb" or not (is_it or (pronoun["tag"].startswith("PP") and of(pronoun, "case") == "1")):
        return
    english, before, after = counterpart(pronoun), pronoun.previous, pronoun.next
    if not (english and english["tag"] == "PRP" and after and formeme(clause).is_finite):
        return
    verb = next((verb for verb in verb_group(clause) if not is_clitic(verb)), None)
    if not verb or pronoun.children or pronoun.flag("is_member") or has_clause_boundary(pronoun, verb):
        return
    beside = {other["lemma"] for other in (before, after) if other}
    if (before and is_verb(before)) or after["form"] == "," or beside & words("keeping_a_pronoun"):
        return
    if verb.precedes(pronoun) or (is_it and (lower(english) != "it" or verb["lemma"] in ("být", "znamenat"))):
        return
    # A clitic cannot open the clause, so the verb moves up; after a conjunction it need not.
    opens = not (before and (of(before, "pos") == "J" or before.parent is verb) and before["form"].isalpha())
    moves = opens and after is not verb and (is_clitic(after) or is_it)
    if moves and (of(after, "subpos") == "c" or not all(map(_is_light, between(pronoun, verb)))):
        return  # *já bych* is the usual way to open a conditional
    if _may_be_meant(pronoun):
        return
    swaps = pronoun["form"] == "To"
    edits = move_before([verb], pronoun) if moves or swaps else []
    edits += pass_capital(pronoun, verb if edits else after, stays=swaps) + ([] if swaps else [delete(pronoun)])
    inherited = {name: of(pronoun, name) for name in ("person", "number") if of(verb, "subpos") == "B"}
    found = inflected(verb, run, **inherited) if inherited and not is_it else None
    if found and found.tag[:8] != verb["tag"][:8]:
        edits.insert(0, spell(verb, found.form))
    kind = "swap" if swaps else "to" if is_it else f"person {of(pronoun, 'person')}"
    cues = {kind: 1, "opens the clause": opens, "verb moves": moves}
    reason = f"{word(verb)} shows its subject, so Czech does not begin with {word(pronoun)}"
    confidence = UNFITTED if _is_bare(pronoun) and after["tag"].startswith("P7") else None
    if fix(pronoun, run, reason, edits, verb, cues, confidence=confidence) and not swaps:
        verb["tag"] = found.tag if found else verb["tag"]
        node.update({"t_lemma": "#PersPron", "is_generated": "1", "formeme": "drop"})


@block("depfix.existential_there", layer="a")
def existential_there(node: Node, run: Run) -> None:
    """The *there* of *there is* names no place: *protože tam je málo času* → *protože je málo času*."""
    english, verb = counterpart(node), node.next
    if lower(node) == "tam" and english and english["tag"] == "EX" and verb and is_verb(verb) and not is_clitic(verb):
        edits = [*pass_capital(node, verb, stays=False), delete(node)]
        fix(node, run, "the English “there” names no place", edits, verb, {"opens": stretch(node)[0] is node})


def _is_light(node: Node) -> bool:
    return is_clitic(node) or of(node, "pos") in "PDT"


def _is_bare(pronoun: Node) -> bool:
    return is_opening(pronoun) and lower(pronoun) != "to" and len(pronoun.tree.nodes) <= BARE_SENTENCE


def _may_be_meant(pronoun: Node) -> bool:
    """Good Czech keeps a pronoun for contrast or stress. Only a faulty or a very short sentence rules that out."""
    nodes, before = pronoun.tree.nodes, pronoun.previous
    if before and lower(before) in ("a", "ale", "i", "ani", "zatímco") and of(pronoun, "person") in "12":
        return True
    return not (_is_bare(pronoun) or "fixes" in pronoun.tree.zone or max(map(doubt, nodes)) > LEAST_DOUBT)
