"""Which sentences, words and t-nodes of two annotations are the same ones."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from treeview.model import Node, Tree, Zone
from treeview.translate.syntax import top_down

LEAST_LIKENESS = 0.6  # of two spellings of one sentence


class Group(NamedTuple):
    """Words that cover the same text, one on each side unless the tokenization differs."""

    left: Sequence[Node]
    right: Sequence[Node]


class Pairing(NamedTuple):
    groups: list[Group]
    partners: dict[Node, Node]  # both ways, and one to one
    stand_ins: dict[Node, Node]  # also for each word of an uneven group: the head of its other side


def paired_sentences(left: Sequence[str], right: Sequence[str]) -> Iterator[tuple[int | None, int | None]]:
    """By their texts, so that a missing sentence shifts nothing. None stands for the partner that is missing."""
    left, right = (["".join(text.split()) for text in side] for side in (left, right))
    for same, own, other in _blocks(left, right):
        if len(own) == len(other):
            for one, two in zip(own, other, strict=True):
                is_alike = same or SequenceMatcher(None, left[one], right[two], False).quick_ratio() >= LEAST_LIKENESS
                yield from [(one, two)] if is_alike else [(one, None), (None, two)]
        else:
            yield from ((one, None) for one in own)
            yield from ((None, two) for two in other)


def pair_zones(left: Zone, right: Zone) -> Pairing:
    pairing = Pairing([], {}, {})
    for layer in "at":
        if layer in left.trees and layer in right.trees:
            _join(pairing, left.trees[layer].root, right.trees[layer].root)
            (_pair_words if layer == "a" else _pair_t_nodes)(pairing, left.trees[layer], right.trees[layer])
    return pairing


def _blocks(left: Sequence[str], right: Sequence[str]) -> Iterator[tuple[bool, range, range]]:
    shorter = min(len(left), len(right))
    start = next((at for at in range(shorter) if left[at] != right[at]), shorter)
    tail = next((at for at in range(shorter - start) if left[-1 - at] != right[-1 - at]), shorter - start)
    yield True, range(start), range(start)
    middle = SequenceMatcher(None, left[start : len(left) - tail], right[start : len(right) - tail], False)
    for kind, a, b, c, d in middle.get_opcodes():
        yield kind == "equal", range(start + a, start + b), range(start + c, start + d)
    yield True, range(len(left) - tail, len(left)), range(len(right) - tail, len(right))


def _join(pairing: Pairing, one: Node, two: Node) -> None:
    for table in (pairing.partners, pairing.stand_ins):
        table[one], table[two] = two, one


def _pair_words(pairing: Pairing, left: Tree, right: Tree) -> None:
    for group in _cut(Group(left.nodes, right.nodes), may_respell=True):
        pairing.groups.append(group)
        if len(group.left) == len(group.right) == 1:
            _join(pairing, group.left[0], group.right[0])
        elif group.left and group.right:
            for own, other in (group, group[::-1]):
                head = next(word for word in other if word.parent not in other)
                pairing.stand_ins.update(dict.fromkeys(own, head))


def _cut(whole: Group, may_respell: bool) -> Iterator[Group]:
    """Where both sides spell the same, at every boundary that they share; otherwise, around what they spell alike."""
    left, right = (["".join(word["form"].split()) for word in side] for side in whole)
    if "".join(left) == "".join(right) and all(left + right):
        ends = [{end: count for count, end in enumerate(accumulate(map(len, side)), 1)} for side in (left, right)]
        cuts = [(0, 0), *((count, ends[1][end]) for end, count in ends[0].items() if end in ends[1])]
        yield from (Group(whole.left[a:b], whole.right[c:d]) for (a, c), (b, d) in pairwise(cuts))
    elif may_respell:
        for _, own, other in _blocks(left, right):
            yield from _cut(Group(whole.left[own.start : own.stop], whole.right[other.start : other.stop]), False)
    elif len(left) == len(right):
        yield from (Group([one], [two]) for one, two in zip(*whole, strict=True))
    else:
        yield whole


def _pair_t_nodes(pairing: Pairing, left: Tree, right: Tree) -> None:
    """By the content word; then, as for generated nodes, by the parent and whatever the two have in common."""
    by_word: dict[Node | None, list[Node]] = {}
    for node in right.nodes:
        by_word.setdefault(node.link("a/lex.rf"), []).append(node)
    for node in sorted(left.nodes, key=lambda node: node.flag("is_generated")):
        word = node.link("a/lex.rf")
        if word in pairing.stand_ins:
            rivals = [other for other in by_word.get(pairing.stand_ins[word], ()) if other not in pairing.partners]
            if rivals:
                _join(pairing, node, min(rivals, key=lambda other: other.flag("is_generated")))
    for keys, is_local in (
        (("t_lemma", "functor"), True),
        (("t_lemma",), True),
        (("functor",), True),
        (("t_lemma",), False),
    ):
        for node in top_down(left):
            parent = pairing.partners.get(node.parent)
            for other in (
                () if node in pairing.partners else (parent.children if parent else ()) if is_local else right.nodes
            ):
                has_words = all(one.link("a/lex.rf") in pairing.stand_ins for one in (node, other))
                if other not in pairing.partners and not has_words and all(node[key] == other[key] for key in keys):
                    _join(pairing, node, other)
                    break
