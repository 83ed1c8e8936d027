"""Fixes of a noun's case. They come before agreement, since verbs and adjectives follow their nouns."""

from treeview.model import Node
from treeview.resources import mapping, words
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import UNFITTED
from treeview.translate.depfix.edits import delete, move_after, spell
from treeview.translate.depfix.firing import fix
from treeview.translate.depfix.guards import (
    counterpart,
    english_preposition,
    governor,
    is_be,
    is_counted,
    is_english_passive,
    is_english_subject,
    is_name,
    is_noun,
    is_time_word,
    is_unbroken,
    is_verb,
    lower,
    named,
    of,
    pass_capital,
    preposition,
    translation,
)
from treeview.translate.depfix.inflection import changes, inflected, reinflect, support
from treeview.translate.morphology.tags import retag
from treeview.translate.syntax import effective_parent, first, members, whole_coordination, word

EITHER_NUMBER = "SP"


@block("depfix.possessive", layer="a")
def possessive(node: Node, run: Run) -> None:
    """The English *'s* is not *is*: *Janota je pokračování* → *pokračování Janoty*."""
    english, be = counterpart(node), node.next
    ending = english and first(english.children, "tag", "POS")
    if not (english and ending and be and is_be(be) and lower(be) == "je" and be.next):
        return
    if (source := counterpart(be)) and source["lemma"] == "be":
        return
    owned, opening = translation(governor(english), node), be.next
    edits, tag = [delete(be)], ""
    if owned and is_noun(owned) and is_noun(node) and be.precedes(owned):
        owner = [node]
        while (part := owner[0].previous) and (theirs := counterpart(part)) and english.dominates(theirs):
            owner.insert(0, part)
        phrase = list(node.tree.nodes[owner[0].ord - 1 : owned.ord])
        found = inflected(node, run, case="2") if is_unbroken(phrase) else None
        if found:
            edits += [spell(node, found.form), *pass_capital(owner[0], opening), *move_after(owner, owned)]
            tag = found.tag
    reason = f"the “'s” of {word(english)} marks an owner, and is not “is”"
    if fix(node, run, reason, edits, owned, {"reordered": bool(tag)}, tag and changes(node["tag"], tag)) and tag:
        assert owned
        if node.dominates(owned):
            owned.parent = node.parent
        node.parent = owned
        node.update({"tag": tag, "afun": "Atr"})


@block("depfix.agent_by", layer="a")
def agent_by(node: Node, run: Run) -> None:
    """The English *by* is a bare case in Czech: *postaven od dělníků* → *postaven dělníky*."""
    english, governing, head = counterpart(node), preposition(node), governor(node)
    if not (english and is_noun(node) and english_preposition(node) == "by") or is_name(node) or is_time_word(english):
        return
    if is_counted(node) or english["tag"] == "CD" or first(english.children, "tag", "CD") or node.precedes(head):
        return
    if governing and (counterpart(governing) is not preposition(english) or len(governing.children) > 1):
        return
    is_passive = head["tag"].startswith(("Vs", "A"))
    if is_verb(head) and not is_passive:
        if not governing and is_english_passive(governor(english)) and not first(head.children, "afun", "Sb"):
            node["afun"] = "Sb"
            run.explain(node, f"{word(head)} is active, so the English agent is its subject")
        return
    case = "7" if is_passive else "2" if is_noun(head) else ""
    if not case or node.flag("is_member"):
        return
    reason = f"the English “by” is the {named('case', case)} after {word(head)}"
    if not governing:
        reinflect(node, run, reason, head, {"under a noun": case == "2"}, case=case, number=EITHER_NUMBER)
    elif found := inflected(node, run, case=case):
        edits, cues = [delete(governing), spell(node, found.form)], {f"deleting for case {case}": 1}
        if fix(node, run, reason, edits, head, cues, changes(node["tag"], found.tag)):
            node["tag"] = found.tag


@block("depfix.genitive_of", layer="a")
def genitive_of(node: Node, run: Run) -> None:
    """The English *of* is the genitive: *ředitel hotel* → *ředitel hotelu*."""
    english, head = counterpart(node), effective_parent(node)
    if not (english and is_noun(node) and is_noun(head) and head.precedes(node)):
        return
    if english_preposition(node) == "of" and not (is_name(node) or is_time_word(english) or is_counted(node)):
        reason = f"the English “of” is the genitive after {word(head)}"
        reinflect(node, run, reason, head, case="2", number=EITHER_NUMBER)


@block("depfix.subject_case", layer="a")
def subject_case(node: Node, run: Run) -> None:
    """Put the subject in the nominative, if it is the subject in English too: *voliče vyzvali* → *voliči vyzvali*."""
    verb = effective_parent(node)
    if node["afun"] != "Sb" or not is_noun(node) or not is_verb(verb) or (is_counted(node) and of(node, "case") == "2"):
        return
    if is_english_subject(node) or english_preposition(node) == "by":
        number = "P" if of(node, "number") == "P" else EITHER_NUMBER
        reinflect(node, run, f"the subject of {word(verb)} is in the nominative", verb, case="1", number=number)


@block("depfix.preposition_case", layer="a")
def preposition_case(node: Node, run: Run) -> None:
    """Put a noun in the case that its preposition requires: *o zahrada* → *o zahradě*."""
    governing, english = preposition(node), counterpart(node)
    if not (governing and governing.precedes(node) and of(node, "pos") in "NA"):
        return
    usual = "2" if is_noun(governing) else of(governing, "case")  # *v rámci* is headed by its noun
    if (english and not preposition(english)) or is_counted(node) or not usual.isdigit():
        return
    # Where the preposition takes several cases (*na stůl*, *na stole*), the analyser chooses.
    cases = usual + mapping("preposition_cases").get(governing["lemma"], "")
    case = max(cases, key=lambda case: support(node, case=case) + 0.2 * (case == usual))
    is_possible = of(node, "case") in cases and of(node, "case") != case and node.flag("is_member")
    if is_possible or of(node, "case") in mapping("rare_cases").get(governing["lemma"], ""):
        return
    reason = f"{word(governing)} takes the {named('case', case)}"
    cues = {"either case is possible": of(node, "case") in cases, "conjunct": node.flag("is_member")}
    confidence, number = (UNFITTED, "S") if _is_uninflected_person(node, case, run) else (None, EITHER_NUMBER)
    if reinflect(node, run, reason, governing, cues, confidence, case=case, number=number) and case != usual:
        governing["tag"] = retag(governing["tag"], case=case)


@block("depfix.counted_noun", layer="a")
def counted_noun(node: Node, run: Run) -> None:
    """After five and more, a noun is in the genitive plural: *31 byty* → *31 bytů*."""
    if not is_noun(node) or of(node, "case") not in "124":
        return
    for numeral in (node.parent, *node.children):
        digits = numeral["form"].replace(" ", "")
        is_many = numeral["tag"].startswith(("Cn", "Ca")) or (digits.isdecimal() and digits not in tuple("1234"))
        english = counterpart(node)
        if is_many and numeral.precedes(node) and english and english["tag"] == "NNS":
            reason = f"after {word(numeral)} the counted noun is in the genitive plural"
            reinflect(node, run, reason, numeral, case="2", number="P")
            return


@block("depfix.object_case", layer="a")
def object_case(node: Node, run: Run) -> None:
    """An object is never in the nominative: *koupil nová kniha* → *koupil novou knihu*."""
    english, verb = counterpart(node), effective_parent(node)
    if not (english and english["afun"] == node["afun"] == "Obj" and is_noun(node) and is_verb(verb)):
        return
    if of(node, "case") in "156" and not is_counted(node) and verb["lemma"] not in words("czech_copulas"):
        case = max("4237", key=lambda case: support(node, case=case))
        reason = f"the object of {word(verb)} is in the {named('case', case)}"
        reinflect(node, run, reason, verb, case=case, number=EITHER_NUMBER)


def _is_uninflected_person(node: Node, case: str, run: Run) -> bool:
    """A full name in the nominative, beside conjuncts that have the case. The analyser takes any name for a title."""
    given, others = node.previous, [other for other in members(whole_coordination(node)) if other is not node]
    if not (given and given.parent is node and given["tag"][:5] == node["tag"][:5] == "NNMS1" and is_name(given)):
        return False
    is_known = is_name(node) and run.models.generator.knows(node["lemma"], "N")
    return is_known and bool(others) and all(of(other, "case") == case for other in others)
