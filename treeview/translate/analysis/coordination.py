"""Blocks that put a conjunction or a punctuation mark above the members of a coordination or an apposition."""

from treeview.model import Node
from treeview.resources import mapping, words
from treeview.translate.analysis.afuns import relation
from treeview.translate.analysis.prague import relabel, take_over
from treeview.translate.block import Run, block
from treeview.translate.morphology.tags import LENGTH, category, genders_and_numbers
from treeview.translate.syntax import first, having, members

SUBJECTS = ("nsubj", "csubj", "expl")
MAX_NESTING = 20  # a longer chain of conjunctions is left flat


@block("analysis.coordination", layer="a")
def coordination(node: Node, run: Run) -> None:
    """Make the last conjunction the head of a coordination: *and* governs *cats* and *dogs*."""
    if later := [child for child in node.children if child["deprel"][:4] == "conj" and node.precedes(child)]:
        _coordinate([node, *later], [_separators(conjunct) for conjunct in later])


@block("analysis.apposition", layer="a")
def apposition(node: Node, run: Run) -> None:
    """Make the comma, colon or dash the head of an apposition: *Prague, the capital*."""
    if node["deprel"] != "appos" or not node.parent.precedes(node) or node.parent.is_root:
        return
    marks = list(having(node.children, "form", ",", ":", "–", "—"))
    # Between two dashes stands a parenthesis.
    if marks and marks[0].precedes(members(node)[0]) and (len(marks) == 1 or marks[0]["form"] in ",:"):
        named = node.parent
        own = any(first(part.children, "deprel", "case", "mark") for part in (node, *members(node)))
        shared = having(named.children, "deprel", *(("cc",) if own else ("cc", "case", "mark")))
        _join(marks[0], "Apos", [named, node], list(shared))


def _coordinate(conjuncts: list[Node], gaps: list[list[Node]]) -> Node:
    """Returns the head. `gaps` holds the conjunctions and punctuation between each two conjuncts."""
    marks = [mark for gap in gaps for mark in gap]
    if not marks:
        return conjuncts[0]
    if (cut := _main_gap(gaps)) is not None:
        for conjunct in conjuncts[cut + 2 :]:
            conjunct.parent = conjuncts[cut + 1]
        marks = gaps[cut]
        for mark in marks:  # out of the way of the right part
            mark.parent = mark.root
        right = _coordinate(conjuncts[cut + 1 :], gaps[cut + 1 :])
        conjuncts = [_coordinate(conjuncts[: cut + 1], gaps[:cut]), right]
    last = next(gap for gap in reversed(gaps) if gap) if cut is None else marks
    head = next(filter(_is_conjunction, last), last[-1])
    shared = [child for child in conjuncts[0].children if _is_shared(child, conjuncts, head)]
    for mark in marks:
        mark["deprel"] = "dep"
    _join(head, "Coord", conjuncts, marks + shared)
    return head


def _join(head: Node, afun: str, parts: list[Node], others: list[Node]) -> None:
    function = members(parts[0])[0]["afun"]
    head.parent = parts[0]
    take_over(head, function, parts[1:] + others)
    head["afun"] = afun
    for part in parts:
        relabel(part, function)
        part["is_member"], part["deprel"] = "1", "dep"


def _main_gap(gaps: list[list[Node]]) -> int | None:
    """Where *A and B, but C* divides. None for a flat list such as *A, B and C*."""
    links = [[mark["form"].lower() for mark in gap if mark["form"] != ","] for gap in gaps]
    alike = all(link == links[0] for link in links) and not any(map(_is_conjunction, gaps[0]))
    if not any(links[:-1]) or alike or len(gaps) > MAX_NESTING:
        return None

    def strength(index: int) -> tuple[bool, bool, bool, bool, int]:
        contrast = any(mapping("conjunction_functors").get(link, "DISJ") != "DISJ" for link in links[index])
        # A comma after a finished list parts two lists: *A and B, C and D*.
        comma = bool(first(gaps[index], "form", ",")) and any(links[: index + 1])
        return ";" in links[index], contrast, comma, bool(links[index]), index

    return max((index for index, gap in enumerate(gaps) if gap), key=strength)


def _is_conjunction(mark: Node) -> bool:
    return relation(mark) == "cc"


def _separators(conjunct: Node) -> list[Node]:
    marks = (c for c in conjunct.children if _is_conjunction(c) or c["form"] in words("separators"))
    return [mark for mark in marks if mark.precedes(conjunct) and mark["deprel"] != "cc:preconj"]


def _is_shared(child: Node, conjuncts: list[Node], head: Node) -> bool:
    """Whether a dependent of the first conjunct serves the others too."""
    kind, owner, later = relation(child), members(conjuncts[0])[0], conjuncts[1:]
    if kind == "conj" or child.flag("is_member"):
        return False
    if kind == "cc" or later[-1].precedes(child):
        return True
    if kind == "punct":
        closed = any(later[-1].precedes(mark) and mark["form"] not in ".!?" for mark in child.parent.children)
        return child is child.parent.children[0] and (closed or child["form"] in words("separators"))
    others = [members(conjunct)[0] for conjunct in later]
    taken = {relation(own) for conjunct in {*later, *others} for own in conjunct.children}
    if child["afun"] in ("AuxT", "AuxR") or child["tag"] == "POS":  # these are part of their own word
        return False
    if kind in SUBJECTS:
        return not taken & {"nsubj", "csubj"} and all(_could_share_subject(owner, other) for other in others)
    alike = all(_shape(other) == _shape(owner) for other in others)
    if kind == "aux" or (child["afun"] == "Neg" and head["form"].lower() in ("or", "nor")):
        return alike and not taken & {"aux", *SUBJECTS}
    if kind == "amod" or child["deprel"] == "nmod:poss":  # *old men and women*
        bare = not taken & {"amod", "det", "nmod", "compound", "nummod", "case"}
        return alike and bare and len(later) == 1 and _is_conjunction(head) and _is_plural(owner)
    return kind in ("mark", "case") and not taken & {kind, "mark"}


def _shape(node: Node) -> str:
    """A tag without gender, and with the English past tense and participle as one, since taggers confuse them."""
    tag = node["tag"]
    shape = tag[:2] + tag[3:5] if len(tag) == LENGTH else tag.replace("VBD", "VBN")
    return shape or node["upos"] + node["feats/VerbForm"]


def _is_plural(noun: Node) -> bool:
    return noun["tag"] == "NNS" or (category(noun["tag"], "pos"), category(noun["tag"], "number")) == ("N", "P")


def _could_share_subject(verb: Node, other: Node) -> bool:
    """A Czech verb may have dropped a subject of its own, which shows in its agreement."""
    if other["tag"][:1] != "V" or not len(verb["tag"]) == len(other["tag"]) == LENGTH:
        return True
    agrees = genders_and_numbers(verb["tag"]) & genders_and_numbers(other["tag"])
    return bool(agrees) and _person(verb) == _person(other)


def _person(verb: Node) -> str:
    bearers = (verb, *having(verb.children, "afun", "AuxV"))
    return next((code for bearer in bearers if (code := category(bearer["tag"], "person")) in "12"), "3")
