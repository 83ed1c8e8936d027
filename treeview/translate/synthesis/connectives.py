"""Blocks that add prepositions, conjunctions and punctuation."""

from itertools import pairwise

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import is_coordination, is_punctuation, lex, members, promote
from treeview.translate.synthesis.verbs import inflected
from treeview.translate.synthesis.words import add_word, categories, is_spoken, phrase, set_categories

FINAL_MARKS = {"enunc": ".", "imper": ".", "desid": ".", "inter": "?", "excl": "!"}
QUOTES = "\"“”„'‘’`"


def is_quote(node: Node) -> bool:
    return bool(node["lemma"]) and not node["lemma"].strip(QUOTES)


@block("synthesis.function_words", layer="t")
def function_words(node: Node, run: Run) -> None:
    """Add the preposition or conjunction that the formeme names: *n:k+3* → *k*; *v:aby+fin* → *abychom*."""
    shape = formeme(node)
    if not shape.function_words or not is_spoken(node) or _shares_function_words(node):
        return
    top, afun = phrase(node), "AuxC" if shape.pos == "v" else "AuxP"
    start = next((word for word in top.subtree() if not _stays_outside(word, top)), top)
    for lemma in shape.function_words:
        helper = add_word(node, top, lemma, afun, pos="J" if shape.pos == "v" else "R")
        helper.move_before(start)
        if lemma in words("conditional_conjunctions"):
            set_categories(helper, **categories(inflected(node), "person", "number"))
        elif shape.pos != "v":
            set_categories(helper, case=shape.case)
        if top["afun"] != afun:
            promote(helper)
            top = helper


@block("synthesis.parentheses", layer="t")
def parentheses(node: Node, run: Run) -> None:
    """Put a parenthesis in brackets."""
    if node.flag("is_parenthesis") and not node.parent.flag("is_parenthesis") and is_spoken(node):
        inside = phrase(node).subtree()
        if inside[0]["lemma"] != "(":
            add_word(node, phrase(node), "(", "AuxG", pos="Z").move_before(inside[0])
            add_word(node, phrase(node), ")", "AuxG", pos="Z").move_after(inside[-1])


@block("synthesis.coordination_commas", layer="t")
def coordination_commas(node: Node, run: Run) -> None:
    """Separate the members of a list, and put a comma before *ale*: *psi, kočky a myši*."""
    if not is_coordination(node) or not is_spoken(node):
        return
    head = lex(node)
    conjuncts = [child for child in head.children if child.flag("is_member")]
    for left, right in pairwise(conjuncts):
        if not (left.precedes(head) and head.precedes(right)):
            _add_comma(right.subtree()[0], head)
        elif head["lemma"] in words("comma_conjunctions"):
            _add_comma(head, head)
    following = head.subtree()[-1].next
    if node["functor"] == "APPS" and head["lemma"] == "," and following and not is_punctuation(following["lemma"]):
        _add_comma(following, head)


@block("synthesis.clause_commas")
def clause_commas(zone: Zone, run: Run) -> None:
    """Put a comma wherever one clause ends and another begins: *řekl, že přijde*."""
    for top in zone.trees["a"].root.children:
        spoken = [node for node in top.subtree() if not is_quote(node)]
        for left, right in pairwise(spoken):
            clauses = left["clause_number"], right["clause_number"]
            if clauses[0] == clauses[1] or "0" in clauses or left["afun"] == "AuxC" or left["morphcat/pos"] == "J":
                continue
            if right["lemma"] not in ("a", "i", "nebo", "ani") and not is_punctuation(right["lemma"]):
                _add_comma(left.next or right, top)


@block("synthesis.final_marks", layer="t")
def final_marks(node: Node, run: Run) -> None:
    """End the sentence with the mark that its mood asks for."""
    spoken = [lex(below) for below in node.subtree() if is_spoken(below)] if node.parent.is_root else []
    if not spoken or node["sentmod"] not in FINAL_MARKS:
        return
    root = spoken[0].root
    last = next(top for top in root.children if top.dominates(spoken[-1])).subtree()[-1]
    if is_quote(last) and last.previous and any(formeme(child).is_finite for child in (node, *node.children)):
        last = last.previous
    mark = root.add_child({"lemma": FINAL_MARKS[node["sentmod"]], "afun": "AuxK", "morphcat/pos": "Z"}, after=last)
    mark["clause_number"] = "0"


def _stays_outside(word: Node, top: Node) -> bool:
    """A dash or an emphasizer comes before the preposition: *jen v Praze*."""
    emphasizes = word.parent is top and word["morphcat/pos"] in ("D", "T") and top["morphcat/pos"] == "N"
    return emphasizes or (is_punctuation(word["lemma"]) and not is_quote(word))


def _shares_function_words(node: Node) -> bool:
    """One preposition serves close conjuncts: *v Praze a Brně*."""
    earlier = [m for m in members(node.parent) if m.precedes(node)] if node.flag("is_member") else []
    repeated = words("conditional_conjunctions") & {*formeme(node).function_words}
    return bool(earlier) and earlier[-1]["formeme"] == node["formeme"] and not repeated


def _add_comma(before: Node, parent: Node) -> None:
    previous = before.previous
    if previous and (is_quote(previous) or not is_punctuation(previous["lemma"]) or previous["lemma"] == ")"):
        comma = {"lemma": ",", "afun": "AuxX", "morphcat/pos": "Z", "clause_number": "0"}
        parent.add_child(comma, after=previous)
