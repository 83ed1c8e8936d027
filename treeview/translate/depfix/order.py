"""Fixes of word order that was copied from English."""

from treeview.model import Node
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import UNFITTED, doubt, log_odds
from treeview.translate.depfix.edits import move_after, move_before
from treeview.translate.depfix.firing import fix
from treeview.translate.depfix.guards import (
    QUOTES,
    between,
    counterpart,
    governor,
    is_be,
    is_clitic,
    is_name,
    is_noun,
    is_opening,
    is_unbroken,
    is_verb,
    lower,
    of,
    pass_capital,
)
from treeview.translate.syntax import first, folded, word


@block("depfix.genitive_order", layer="a")
def genitive_order(node: Node, run: Run) -> None:
    """A genitive follows its noun: *vlády rozhodnutí* → *rozhodnutí vlády*."""
    head, english = node.parent, counterpart(node)
    if not (is_noun(node) and of(node, "case") == "2" and is_noun(head) and node.precedes(head)) or is_name(head):
        return
    if english and governor(english) is counterpart(head) and len(between(node, head)) <= 1:
        reason = f"a genitive follows its noun, {word(head)}"
        _put_behind(node.subtree(), head, run, reason, {"head is genitive": of(head, "case") == "2"})


@block("depfix.name_order", layer="a")
def name_order(node: Node, run: Run) -> None:
    """A name follows the noun that it specifies: *ODS předseda* → *předseda ODS*."""
    english, before = counterpart(node), node.previous
    if not (english and before and is_noun(node) and node["lemma"].islower() and node["form"].islower()):
        return
    if english["tag"].startswith("NNP") and folded(english["form"]) == folded(node["form"]):  # a surname
        return
    name: list[Node] = []
    while before and (theirs := counterpart(before)) and theirs["tag"].startswith("NNP") and english.dominates(theirs):
        if of(before, "pos") == "A" or not before["form"][0].isupper() or english.precedes(theirs):
            break
        name.insert(0, before)
        before = before.previous
    theirs = counterpart(name[0]) if name else None
    is_whole = theirs and not (theirs.previous and theirs.previous["tag"].startswith("NNP"))
    if is_whole and not (before and before["form"] in ("-", "/", "&")):
        cues = {
            "noun is part of the name": english["tag"].startswith("NNP"),
            "acronym": name[-1]["form"].isupper(),
            "several words": len(name) > 1,
            "name hangs on the noun": name[-1].parent is node,
            "uninflected": of(name[-1], "case") in "1X-",
            "after a noun": bool(before and is_noun(before)),
            "name follows": bool(node.next and node.next["form"][0].isupper()),
            "noun doubted": log_odds(doubt(node)),
        }
        _put_behind(name, node, run, f"in Czech a name follows its noun, {word(node)}", cues)


@block("depfix.reporting_order", layer="a")
def reporting_order(node: Node, run: Run) -> None:
    """After what was said, the verb comes before the speaker: *…, prezident říká.* → *…, říká prezident.*"""
    english, subject = counterpart(node), first(node.children, "afun", "Sb")
    if not (english and english["lemma"] in words("english_reporting_verbs") and is_verb(node) and subject):
        return
    speaker, after = subject.subtree(), node.next
    before = speaker[0].previous
    if not (before and after and after["form"] == "." and before["form"] in (",", *QUOTES) and before.ord > 3):
        return
    if speaker[-1].next is node and is_unbroken(speaker) and is_noun(subject):
        reason = "after the words that are reported, the verb comes before its subject"
        fix(node, run, reason, move_before([node], speaker[0]), subject)


@block("depfix.clitic_order", layer="a")
def clitic_order(node: Node, run: Run) -> None:
    """A clitic never opens a sentence: *Jsme zavřeli kohoutek* → *Zavřeli jsme kohoutek*."""
    verb = node.parent
    if not (is_clitic(node) and of(node, "subpos") in "7cB" and is_verb(verb) and node.precedes(verb)):
        return
    if is_opening(node) and all(map(is_clitic, between(node, verb))):
        edits = [*pass_capital(node, verb), *move_before([verb], node)]
        fix(node, run, f"{word(node)} cannot open a sentence", edits, verb, confidence=UNFITTED)


@block("depfix.copula_order", layer="a")
def copula_order(node: Node, run: Run) -> None:
    """The *to* of an English *it is* is weak, and follows the verb: *To je pravda* → *Je to pravda*."""
    verb, english = node.next, counterpart(node)
    if lower(node) != "to" or not (verb and is_be(verb) and english and lower(english) == "it") or is_clitic(verb):
        return
    before = node.previous
    if is_opening(node) or (before and (before["tag"].startswith("J^") or before["form"] in QUOTES)):
        cues = {"opens the sentence": node["form"] == "To", "negated": of(verb, "negation") == "N"}
        edits = [*pass_capital(node, verb), *move_before([verb], node)]
        fix(node, run, f"the English “it” is unstressed, so {word(node)} follows {word(verb)}", edits, verb, cues)


def _put_behind(phrase: list[Node], head: Node, run: Run, reason: str, cues: dict[str, float]) -> None:
    if is_unbroken([*phrase, *between(phrase[-1], head), head]) and phrase[-1].next:
        edits = [*pass_capital(phrase[0], phrase[-1].next), *move_after(phrase, head)]
        fix(phrase[-1], run, reason, edits, head, cues)
