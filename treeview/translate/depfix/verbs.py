"""Fixes of verb forms that were translated word by word."""

from treeview.model import Node
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import UNFITTED
from treeview.translate.depfix.edits import add_after, delete, spell
from treeview.translate.depfix.firing import added_word, fix
from treeview.translate.depfix.guards import (
    auxiliaries,
    between,
    counterpart,
    has_clause_boundary,
    is_be,
    is_clitic,
    is_english_passive,
    is_opening,
    is_verb,
    lower,
    of,
    pass_capital,
    reflexive,
    second_position,
    stretch,
    translation,
)
from treeview.translate.depfix.inflection import changes, inflected
from treeview.translate.syntax import effective_parent, first, word


@block("depfix.stray_reflexive", layer="a")
def stray_reflexive(node: Node, run: Run) -> None:
    """Delete a *se* or *si* that belongs to no verb: *Nový se dům stojí* → *Nový dům stojí*."""
    if not node["tag"].startswith("P7") or not node.next:
        return
    above = effective_parent(node)
    is_verbal = above["tag"].startswith(("V", "AG", "AM")) or above["lemma"].endswith(("ní", "tí", "cí", "ný"))
    if not is_verbal:
        cues = {"verb in the clause": any(is_verb(v) and not has_clause_boundary(node, v) for v in node.tree.nodes)}
        edits = [*pass_capital(node, node.next, stays=False), delete(node)]
        fix(node, run, f"{word(node)} belongs to no verb", edits, None if above.is_root else above, cues)


@block("depfix.present_continuous", layer="a")
def present_continuous(node: Node, run: Run) -> None:
    """Czech has no continuous tenses, so *být* goes and the main verb takes its form: *je pracuje* → *pracuje*."""
    english = counterpart(node)
    if not (english and english["tag"] == "VBG" and is_verb(node) and node["lemma"] != "být"):
        return
    be = first((helper for helper in auxiliaries(english) if helper.precedes(english)), "lemma", "be")
    helper = be and (translation(be, node) or _stray_be(node))
    if not helper or not is_be(helper) or not helper.precedes(node) or has_clause_boundary(helper, node):
        return
    is_past_auxiliary = of(helper, "person") in "12" and of(node, "subpos") == "p"
    if of(helper, "subpos") not in "Bp" or of(helper, "tense") == "F" or is_past_auxiliary or of(node, "subpos") == "s":
        return
    if of(node, "subpos") == "f" and helper.next is not node:  # *je třeba pracovat*
        return
    categories = {name: of(helper, name).replace("-", ".") for name in ("subpos", "gender", "number", "person")}
    negation = "N" if "N" in (of(helper, "negation"), of(node, "negation")) else "A"
    found = inflected(node, run, **categories, tense=of(helper, "tense"), negation=negation)
    if found and helper.next:
        reason = f"{word(helper)} only copies the English continuous tense of {word(english)}"
        edits = [spell(node, found.form), *pass_capital(helper, helper.next, stays=False), delete(helper)]
        cues = {"infinitive": of(node, "subpos") == "f", "side by side": helper.next is node}
        takes_place, afun = helper.dominates(node), helper["afun"]
        children = [child for child in helper.children if not child.dominates(node)]
        if fix(node, run, reason, edits, None, cues, changes(node["tag"], found.tag)):
            node["tag"] = found.tag
            if takes_place:
                node["afun"] = afun
                for child in children:
                    child.parent = node


@block("depfix.passive", layer="a")
def passive(node: Node, run: Run) -> None:
    """After *být*, an English passive needs the passive participle: *byl postavil* → *byl postaven*."""
    english = counterpart(node)
    if not (english and is_english_passive(english) and is_verb(node)) or of(node, "subpos") not in "Bpf":
        return
    helper = _stray_be(node)
    if not helper or node["lemma"] == "být" or reflexive(node) or of(helper, "subpos") == "c":
        return
    if of(helper, "person") in "12" and of(node, "subpos") == "p":  # *jsem postavil* is a plain past
        return
    model = next((verb for verb in (helper, node) if of(verb, "subpos") == "p"), helper)
    gender, number = (of(model, name).replace("-", ".") for name in ("gender", "number"))
    found = inflected(node, run, subpos="s", gender=gender, number=number, person=".", tense=".")
    if found and not found.guessed:
        reason = f"the English {word(english)} is passive, and {word(helper)} is there already"
        cues = {"infinitive": of(node, "subpos") == "f", "side by side": helper.next is node}
        if fix(node, run, reason, [spell(node, found.form)], helper, cues, "active → passive"):
            node["tag"] = found.tag
            if helper.parent is node:
                helper["afun"] = "AuxV"


@block("depfix.stray_auxiliary", layer="a")
def stray_auxiliary(node: Node, run: Run) -> None:
    """*Být* does not go with another finite verb: *cena bude vzroste* → *cena vzroste*."""
    if not is_be(node) or of(node, "subpos") not in "Bp" or of(node, "negation") == "N" or not node.next:
        return
    following = (other for other in node.tree.nodes[node.ord : node.ord + 3] if not _is_light(other))
    verb = next(following, None)
    if not verb or verb["tag"][:2] not in ("VB", "Vp") or is_clitic(verb):
        return
    if (is_clitic(node) and of(verb, "subpos") == "p") or (node.previous and of(node.previous, "subpos") == "c"):
        return  # *jsem přišel*, *by byl přišel*
    cues = {
        f"{of(node, 'tense')} before {of(verb, 'tense')}": 1,
        "side by side": node.next is verb,
        "has a predicate": first(node.children, "afun", "Pnom") is not None,
        "ends a clause": node["afun"] in ("Atr", "Sb", "Obj") or node.parent["afun"] == "AuxC",
    }
    edits = [*pass_capital(node, node.next, stays=False), delete(node)]
    fix(node, run, f"{word(verb)} is finite, and needs no {word(node)}", edits, verb, cues)


@block("depfix.finite_verb", layer="a")
def finite_verb(node: Node, run: Run) -> None:
    """A clause needs a finite verb: *vláda by požádat* → *vláda by požádala*, *lidé muset* → *lidé musí*."""
    if not node["tag"].startswith("Vf") or node["lemma"] == "být":
        return
    clause, english = stretch(node), counterpart(node)
    others = [other for other in clause if is_verb(other) and other is not node]
    helper = next((other for other in others if is_clitic(other) and other.precedes(node)), None)
    if any(of(verb, "subpos") != "f" or verb.precedes(node) for verb in others if verb is not helper):
        return
    subject = first((other for other in clause if of(other, "pos") in "NP"), "afun", "Sb")
    if helper:
        is_past, reason = True, f"{word(helper)} needs a past participle"
    elif subject and english and english["tag"] in ("VBD", "VBZ", "VBP"):
        is_past, reason = english["tag"] == "VBD", f"the English {word(english)} is finite, and no Czech verb is"
    else:
        return
    numbers = (of(other, "number") for other in (subject, helper) if other)
    number = next((number for number in numbers if number in "SP"), "")
    gender = of(subject, "gender") if subject and of(subject, "gender") in "MIFN" else "M"
    if not number or (not is_past and run.models.generator.aspect(node["lemma"]) == "cpl"):
        return
    if is_past:
        found = inflected(node, run, subpos="p", gender=gender, number=number, person=".", tense="R")
    else:
        found = inflected(node, run, subpos="B", gender=".", number=number, person="3", tense="P")
    cues = {"has an auxiliary": helper is not None, "has a subject": subject is not None}
    if found and fix(node, run, reason, [spell(node, found.form)], helper or subject, cues, "infinitive → finite"):
        node["tag"] = found.tag


@block("depfix.missing_reflexive", layer="a")
def missing_reflexive(node: Node, run: Run) -> None:
    """Some verbs never go without *se*: *vláda snaží* → *vláda se snaží*."""
    if node["lemma"] not in words("always_reflexive") or node["tag"][:2] not in ("VB", "Vp"):
        return
    if any(lower(other) in ("se", "ses") and not has_clause_boundary(other, node) for other in node.tree.nodes):
        return
    anchor = second_position(node)
    if reflexive(node) or not (is_opening(anchor) if anchor is node else _is_simple_clause(anchor, node)):
        return
    while anchor.next and anchor.next["afun"] == "AuxV" and is_clitic(anchor.next):
        anchor = anchor.next
    if firing := fix(node, run, f"{word(node)} needs “se”", [add_after("se", anchor)], confidence=UNFITTED):
        added_word(firing, node, lemma="se", tag="P7-X4----------", afun="AuxT")


def _is_simple_clause(start: Node, verb: Node) -> bool:
    return not has_clause_boundary(start, verb) and not any(
        of(o, "subpos") in "Bpf" for o in (start, *between(start, verb))
    )


def _is_light(node: Node) -> bool:
    return of(node, "pos") in "DT" or node["tag"].startswith("P7")


def _stray_be(verb: Node) -> Node | None:
    """A form of *být* next to the verb in the tree, and before it in its clause."""
    near = (other for other in (*verb.children, verb.parent) if other.precedes(verb) and is_be(other))
    return next((other for other in near if not has_clause_boundary(other, verb)), None)
