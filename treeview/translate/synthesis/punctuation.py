"""Blocks that add the marks which the t-tree only implies."""

from itertools import pairwise

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.resources.glossary import meaning
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import aux, effective_parent, is_coordination, lex, members, word
from treeview.translate.synthesis.phrases import (
    add_word,
    is_mark,
    is_quote,
    is_spoken,
    opens_with_question,
    phrase,
    stretch,
)

FINAL_MARKS = {"enunc": ".", "imper": ".", "desid": ".", "inter": "?", "excl": "!"}


@block("synthesis.quotation_marks")
def quotation_marks(zone: Zone, run: Run) -> None:
    """Pair the quotation marks, and make typographic ones Czech: *“yes”* → *„ano“*."""
    quotes, is_open = [node for node in zone.trees["a"].nodes if is_quote(node)], False
    for node in quotes:
        # A mark that is left over at the end closes a quotation from an earlier line.
        is_left_over = node is quotes[-1] and node.previous is not None and not _opens_alone(node)
        is_open = node["lemma"] in "„‚" or not (is_open or is_left_over)
        node["no_space_after"] = "1" * is_open
        if node["lemma"] not in "\"'‚«»":
            node["lemma"] = "„" if is_open else "“"
        run.explain(node, f"this mark {'opens' if is_open else 'closes'} a quotation")


@block("synthesis.parentheses", layer="t")
def parentheses(node: Node, run: Run) -> None:
    """Put a parenthesis in brackets."""
    if node.flag("is_parenthesis") and not node.parent.flag("is_parenthesis") and is_spoken(node):
        inside = phrase(node).subtree()
        if inside[0]["lemma"] != "(" and not (inside[0].previous and inside[0].previous["lemma"] == "("):
            add_word(node, phrase(node), "(", "AuxG", pos="Z").move_before(inside[0])
            add_word(node, phrase(node), ")", "AuxG", pos="Z").move_after(inside[-1])
            run.explain(lex(node), f"{word(node)} is a parenthesis")


@block("synthesis.final_marks", layer="t")
def final_marks(node: Node, run: Run) -> None:
    """End the sentence with the mark that its mood asks for. It goes inside the quotes of direct speech."""
    mood = node["sentmod"] or members(node)[-1]["sentmod"] if node.parent.is_root else ""
    spoken = [lex(below) for below in node.subtree() if is_spoken(below)] if mood in FINAL_MARKS else []
    if not spoken:
        return
    tops = [top for top in spoken[0].root.children if any(map(top.dominates, spoken))]
    last = max((top.subtree()[-1] for top in tops), key=lambda other: other.ord)
    if last.previous and _is_closing(last) and _ends_speech(last):
        last = last.previous
    mark = last.root.add_child({"lemma": FINAL_MARKS[mood], "afun": "AuxK", "morphcat/pos": "Z"}, after=last)
    mark["clause_number"] = "0"
    run.explain(mark, f"this mark ends the {meaning('sentmod', mood)}")


@block("synthesis.clause_commas", layer="t")
def clause_commas(node: Node, run: Run) -> None:
    """Put commas on both sides of a dependent clause: *muž, který spí, mlčí*."""
    if node.flag("is_member") or node.parent.is_root or not is_spoken(node) or not any(map(_is_clause, members(node))):
        return
    if formeme(members(node)[0]).pos == "v":
        _set_off(_without_expletive(node), f"the clause of {word(node)}", run)
    else:  # only some conjuncts are clauses
        for member in filter(_is_clause, filter(is_spoken, members(node))):
            _comma_after(phrase(member).subtree()[-1], phrase(member), f"the clause of {word(member)} ends", run)


@block("synthesis.coordination_commas", layer="t")
def coordination_commas(node: Node, run: Run) -> None:
    """Separate the members of a list, and put a comma before *ale*: *psi, kočky a myši*."""
    if not is_coordination(node) or not is_spoken(node):
        return
    head = lex(node)
    conjuncts = [child for child in head.children if child.flag("is_member")]
    for left, right in pairwise(conjuncts):
        start = stretch(right)[0]
        if left.precedes(head) and head.precedes(right):
            if _takes_comma(node):
                _comma_before(head, head, f"{word(head)} takes a comma", run)
        elif not _is_joining(start.previous) and not _is_joining(start):
            _comma_before(start, head, f"no conjunction joins {word(left)} and {word(right)}", run)


@block("synthesis.apposition_commas", layer="t")
def apposition_commas(node: Node, run: Run) -> None:
    """Set off an apposition, an address or an added remark: *Praha, hlavní město, leží na Vltavě*."""
    if not is_spoken(node) or node.parent.is_root:
        return
    top = phrase(node)
    if node["functor"] == "APPS" and lex(node)["lemma"] == ",":
        _comma_after(stretch(lex(node))[-1], top, "the apposition ends", run)
    elif formeme(node).case == "5" and effective_parent(node)["formeme"] != "n:5" and not node.flag("is_member"):
        _set_off(top, f"the address {word(node)}", run)
    elif not node.flag("is_member") and _is_remark(node):
        _set_off(top, f"the remark about {word(node)}", run)


def _opens_alone(quote: Node) -> bool:
    """Whether a mark without a partner is followed by words of what it quotes."""
    if quote.next is None or quote.previous is None:
        return quote.next is not None
    return quote.previous["lemma"] == ":" or quote.precedes(quote.parent)


def _is_opening(node: Node) -> bool:
    return node["lemma"] in words("opening_marks") or (is_quote(node) and node.flag("no_space_after"))


def _is_closing(node: Node) -> bool:
    return is_quote(node) and not node.flag("no_space_after")


def _ends_speech(closing: Node) -> bool:
    """Whether a quotation is a whole utterance, and no mere phrase within a sentence."""
    earlier = closing.tree.nodes[: closing.ord - 1]
    opening = next((node for node in reversed(earlier) if is_quote(node)), None)
    if opening is None:
        return True
    before = opening.previous
    has_verb = any(node["morphcat/pos"] == "V" for node in earlier[opening.ord :])
    return before is None or before["lemma"] in (":", ".") or (has_verb and _is_direct(opening))


def _is_direct(opening: Node) -> bool:
    """Whether a quotation mark opens a clause of its own, with no conjunction."""
    clause = opening.parent
    is_first = clause["morphcat/pos"] == "V" or clause["afun"] == "Coord"
    return is_first and clause.parent["afun"] != "AuxC" and clause.subtree()[0] is opening


def _is_clause(node: Node) -> bool:
    """An infinitive counts if a conjunction or a question word opens it: *nevěděl, kam jít*."""
    shape = formeme(node)
    if shape.pos != "v" or shape.is_finite:
        return shape.is_finite
    is_transgressive = lex(node)["morphcat/subpos"] in ("e", "m")
    return (
        is_transgressive
        or opens_with_question(node)
        or not set(shape.function_words) <= words("comparing_conjunctions")
    )


def _without_expletive(node: Node) -> Node:
    """The top word of a clause. The *o tom* of *o tom, že* belongs to the clause above."""
    top, outer = lex(node), (helper for helper in aux(node) if helper["clause_number"] != node["clause_number"])
    inner = set(aux(node)) - set(outer)
    while top.parent in inner:
        top = top.parent
    return top


def _takes_comma(node: Node) -> bool:
    """*Ale* does, and so do *buď …, nebo …* and *a proto*."""
    head, opening = lex(node), node.subtree()[0]
    if head["lemma"] == "a":
        return head.next is not None and head.next["lemma"] in words("consequences")
    is_paired = opening is not node and opening["t_lemma"] in words("paired_conjunctions")
    return is_paired or (head["lemma"] in words("comma_conjunctions") and not _is_joining(head.previous))


def _is_joining(node: Node | None) -> bool:
    return node is not None and node["lemma"] in words("joining_conjunctions")


def _leads_on(node: Node) -> bool:
    """A coordinating conjunction takes no comma after it: *a když*."""
    return (node["afun"] == "Coord" and not is_mark(node)) or _is_joining(node) or node["lemma"] == "ale"


def _is_remark(node: Node) -> bool:
    opening, head = stretch(phrase(node))[0], node.parent
    if formeme(node).pos != "n" or not head.precedes(node) or opening is lex(node):
        return False
    if opening["lemma"] == "a" and opening.next and opening.next["lemma"] == "to":
        return True
    return opening["lemma"] in words("remark_openers") and (formeme(head).pos == "n" or opening["afun"] == "AuxP")


def _set_off(top: Node, what: str, run: Run) -> None:
    """Put a comma wherever the words below `top` meet others."""
    inside = set(top.subtree())
    spoken = [node for node in top.tree.nodes if not is_mark(node) or node["afun"] == "AuxK"]
    for left, right in pairwise(spoken):
        if right in inside and left not in inside:
            emphasizes = left["lemma"] in words("clause_emphasizers") and right["afun"] == "AuxC"
            first = left if emphasizes and left["lemma"] != "poté" else right  # …, i když
            if first.previous and first.previous["afun"] != "AuxC" and not _leads_on(first.previous):
                _comma_before(first, top, f"{what} begins", run)
        elif left in inside and right not in inside:
            _comma_after(left, top, f"{what} ends", run)


def _comma_after(last: Node, parent: Node, reason: str, run: Run) -> None:
    following = last.next
    while following and (_is_closing(following) or following["lemma"] in (")", "]")):
        following = following.next
    if following and (not is_mark(following) or is_quote(following)):
        _comma_before(following, parent, reason, run)


def _comma_before(first: Node, parent: Node, reason: str, run: Run) -> None:
    last = first.previous
    while last and _is_opening(last) and is_quote(last):
        last = last.previous
    if last and _is_closing(last) and last.previous and (_ends_speech(last) or is_mark(last.previous)):
        last = last.previous
    if last and (not is_mark(last) or _is_closing(last) or last["lemma"] in (")", "]") or _is_abbreviation_dot(last)):
        comma = parent.add_child({"lemma": ",", "afun": "AuxX", "morphcat/pos": "Z", "clause_number": "0"}, after=last)
        run.explain(comma, reason)


def _is_abbreviation_dot(node: Node) -> bool:
    return node["lemma"] == "." and node["afun"] != "AuxK" and node.previous is node.parent
