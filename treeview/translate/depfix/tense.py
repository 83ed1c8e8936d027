"""Gives a verb the tense of its English counterpart."""

from treeview.model import Node
from treeview.resources import words
from treeview.translate.analysis.formemes import verb_group
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import UNFITTED, doubt, log_odds
from treeview.translate.depfix.edits import Edit, add_after, add_before, delete, form, recase, spell
from treeview.translate.depfix.firing import added_word, fix
from treeview.translate.depfix.guards import (
    counterpart,
    is_opening,
    is_time_word,
    lower,
    of,
    pass_capital,
    second_position,
)
from treeview.translate.depfix.inflection import inflected
from treeview.translate.formeme import formeme, subject
from treeview.translate.morphology.tags import retag
from treeview.translate.syntax import aux, effective_parent, first, lex, word

TENSES = {"ant": "past", "sim": "present", "post": "future"}


@block("depfix.tense", layer="t")
def tense(node: Node, run: Run) -> None:
    """Copy the English tense: *will bring*, *přináší* → *bude přinášet*."""
    english = counterpart(node)
    if not english or not all(n["gram/tense"] in TENSES and n["gram/verbmod"] == "ind" for n in (node, english)):
        return
    old, new = node["gram/tense"], english["gram/tense"]
    if old == new or _may_differ(node, english):
        return
    group = verb_group(node)
    helper = next((verb for verb in group if verb["afun"] == "AuxV" and _marks_tense(verb, group)), None)
    rest = [verb for verb in group if verb is not helper]
    verb = next((other for other in rest if of(other, "subpos") in "Bp"), rest[0])
    model = helper or verb
    person, number = of(model, "person").replace("X", "3"), of(model, "number").replace("W", "S")
    negation = "N" if node["gram/negation"] == "neg1" else "A"
    is_perfective = run.models.generator.aspect(verb["lemma"]) == "cpl"
    present = {"subpos": "B", "gender": ".", "person": person, "number": number, "negation": negation}
    needed = None  # the form of *být* that the new tense takes
    if new == "ant":
        found = inflected(verb, run, **present | {"subpos": "p", "gender": _gender(node), "person": ".", "tense": "R"})
        needed = retag(pos="V", **present | {"negation": "A"}, tense="P") if person != "3" else None
    elif is_perfective:  # its present forms mean the future
        found = inflected(verb, run, **present, tense="P") if new == "post" else None
    else:
        found = inflected(verb, run, **present, tense="P" if new == "sim" else "F")
        if new == "post" and found is None:
            found = inflected(verb, run, subpos="f", gender=".", number=".", person=".", tense=".", negation="A")
            needed = retag(pos="V", **present, tense="F")
    be = run.models.generator.generate("být", needed) if needed else None
    if found is None or found.guessed or (needed and not be):
        return
    edits = [spell(verb, found.form), *(_adding(be.form, verb, new) if be else ())]
    if helper and helper.next:
        edits += [*pass_capital(helper, helper.next, stays=False), delete(helper)]
    change = f"{TENSES[old]} → {TENSES[new]}"
    cues = {
        change: 1,
        f"{change}, main clause": effective_parent(node).is_root,
        f"{change}, být": verb["lemma"] == "být",
        "modal": node["gram/deontmod"] != "decl" or english["gram/deontmod"] != "decl",
        "verb doubted": log_odds(doubt(verb)),
    }
    confidence = UNFITTED if (old, new) == ("sim", "post") and _has_only_will(node, english) else None
    reason = f"the English {word(english)} is in the {TENSES[new]}"
    if firing := fix(verb, run, reason, edits, None, cues, change, confidence):
        verb["tag"], node["gram/tense"] = found.tag, new
        if be:
            added = added_word(firing, verb, lemma="být", tag=be.tag, afun="AuxV")
            node["a/aux.rf"] = tuple(other.id for other in (*aux(node), added))


def _may_differ(node: Node, english: Node) -> bool:
    """Czech has no sequence of tenses, and says *if he will come*."""
    connectives = set(formeme(english).function_words)
    if connectives & {"if", "when"} or first(english.children, "t_lemma", "when"):
        return True
    is_perfect = first(aux(english), "lemma", "have") is not None
    above = effective_parent(english)
    is_reported = "that" in connectives or (
        above["t_lemma"] in words("english_reporting_verbs") and above["gram/tense"] == "ant"
    )
    if english["gram/tense"] == "ant" and not is_perfect and is_reported:
        return True
    is_habitual = node["gram/tense"] == "post" and node["gram/aspect"] == "cpl"  # *ráno vstane* for *he gets up*
    return english["gram/tense"] == "sim" and (is_habitual or node["is_passive"] != english["is_passive"])


def _has_only_will(node: Node, english: Node) -> bool:
    """A main clause, rendered word for word, in which no adverbial lets a Czech present stand for the future."""
    if not (node.parent.is_root and node["gram/deontmod"] == english["gram/deontmod"] == "decl"):
        return False
    if node["t_lemma"] in words("present_for_future") or node["is_passive"] != english["is_passive"]:
        return False
    has_time = any(is_time_word(lex(other)) or lex(other)["tag"] == "RB" for other in english.subtree())
    own = {counterpart(child) for child in node.children if formeme(child).pos == "n"}
    return not has_time and len(own.intersection(english.children)) > 1


def _marks_tense(helper: Node, group: list[Node]) -> bool:
    """The *jsem* of a past or the *budu* of a future, but not the *je* of a passive."""
    kinds = {of(other, "subpos") for other in group if other is not helper}
    return of(helper, "subpos") == "B" and ("p" in kinds or (of(helper, "tense") == "F" and kinds == {"f"}))


def _gender(node: Node) -> str:
    doer = subject(node)
    gender = of(lex(doer), "gender") if doer else "-"
    return gender if gender in "MIFN" else "M"


def _adding(be: str, verb: Node, tense: str) -> list[Edit]:
    if tense == "post":
        has_capital = is_opening(verb) and form(verb)[0].isupper()
        return [recase(verb, lower(verb)), add_before(be.capitalize(), verb)] if has_capital else [add_before(be, verb)]
    return [add_after(be, second_position(verb))]
