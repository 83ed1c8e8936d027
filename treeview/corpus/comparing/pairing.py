"""Which sentences, words and t-nodes of two annotations are the same ones."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, count, pairwise
from typing import NamedTuple, TypeAlias

from treeview.model import Node, Zone
from treeview.translate.syntax import top_down

LEAST_LIKENESS = 0.6  # of two spellings of one sentence
REACH = 20_000  # letters, within which the other side's text is looked for

Passage: TypeAlias = Sequence[Zone]  # one sentence, or several that the other side segments differently


class Group(NamedTuple):
    """Words that cover the same text, one on each side unless the tokenization differs."""

    left: Sequence[Node]
    right: Sequence[Node]


class Pairing(NamedTuple):
    groups: list[Group]
    partners: dict[Node, Node]  # both ways, and one to one
    stand_ins: dict[Node, Node]  # also for each word of an uneven group: the head of its other side


def paired_sentences(left: Sequence[str], right: Sequence[str]) -> Iterator[tuple[range, range]]:
    """By their texts, so that a missing sentence shifts nothing. Its partner is an empty range.

    A range has several sentences where the two sides segment the same text differently.
    """
    left, right = (["".join(text.split()) for text in side] for side in (left, right))
    for same, own, other in _blocks(left, right):
        for ones, twos in () if same else _resegmented(left, right, own, other):
            yield from _one_by_one(left, right, range(own.start, ones.start), range(other.start, twos.start))
            yield ones, twos
            own, other = range(ones.stop, own.stop), range(twos.stop, other.stop)
        yield from _one_by_one(left, right, own, other)


def pair_zones(left: Passage, right: Passage) -> Pairing:
    pairing = Pairing([], {}, {})
    for layer in shared_layers(left, right):
        for own, other in ((left, right), (right, left)):  # all the roots of a passage are as one
            for table in (pairing.partners, pairing.stand_ins):
                table.update({zone.trees[layer].root: other[0].trees[layer].root for zone in own})
        (_pair_words if layer == "a" else _pair_t_nodes)(pairing, left, right)
    return pairing


def shared_layers(left: Passage, right: Passage) -> list[str]:
    return [layer for layer in "at" if all(layer in zone.trees for zone in (*left, *right))]


def nodes_of(passage: Passage, layer: str) -> list[Node]:
    return [node for zone in passage for node in zone.trees[layer].nodes]


def _resegmented(left: Sequence[str], right: Sequence[str], own: range, other: range) -> Iterator[tuple[range, range]]:
    """The shortest stretches that spell the same text on both sides, and start and end with a sentence on both."""
    text, done, resumed = "".join(right[at] for at in other), 0, own.start
    starts = dict(zip(accumulate((len(right[at]) for at in other), initial=0), count(other.start)))
    for first in own:
        end = start = text.find(left[first], done, done + REACH) if first >= resumed and left[first] else -1
        for last in range(first, own.stop) if start in starts else ():
            if not text.startswith(left[last], end):
                break
            if (end := end + len(left[last])) in starts:
                yield range(first, last + 1), range(starts[start], starts[end])
                done, resumed = end, last + 1
                break


def _one_by_one(left: Sequence[str], right: Sequence[str], own: range, other: range) -> Iterator[tuple[range, range]]:
    if len(own) != len(other):
        yield from ((range(one, one + 1), range(0)) for one in own)
        yield from ((range(0), range(two, two + 1)) for two in other)
        return
    for one, two in zip(own, other, strict=True):
        ones, twos, texts = range(one, one + 1), range(two, two + 1), (left[one], right[two])
        is_alike = texts[0] == texts[1] or SequenceMatcher(None, *texts, False).quick_ratio() >= LEAST_LIKENESS
        yield from [(ones, twos)] if is_alike else [(ones, range(0)), (range(0), twos)]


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


def _pair_words(pairing: Pairing, left: Passage, right: Passage) -> None:
    for group in _cut(Group(nodes_of(left, "a"), nodes_of(right, "a")), may_respell=True):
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
        ends = [{end: words for words, end in enumerate(accumulate(map(len, side)), 1)} for side in (left, right)]
        cuts = [(0, 0), *((words, ends[1][end]) for end, words in ends[0].items() if end in ends[1])]
        yield from (Group(whole.left[a:b], whole.right[c:d]) for (a, c), (b, d) in pairwise(cuts))
    elif may_respell:
        for _, own, other in _blocks(left, right):
            yield from _cut(Group(whole.left[own.start : own.stop], whole.right[other.start : other.stop]), False)
    elif len(left) == len(right):
        yield from (Group([one], [two]) for one, two in zip(*whole, strict=True))
    else:
        yield whole


def _pair_t_nodes(pairing: Pairing, left: Passage, right: Passage) -> None:
    """By the content word; then, as for generated nodes, by the parent and whatever the two have in common."""
    others = nodes_of(right, "t")
    by_word: dict[Node | None, list[Node]] = {}
    for node in others:
        by_word.setdefault(node.link("a/lex.rf"), []).append(node)
    for node in sorted(nodes_of(left, "t"), key=lambda node: node.flag("is_generated")):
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
        for node in (node for zone in left for node in top_down(zone.trees["t"]) if node not in pairing.partners):
            parent = pairing.partners.get(node.parent)
            for other in (parent.children if parent else ()) if is_local else others:
                has_words = all(one.link("a/lex.rf") in pairing.stand_ins for one in (node, other))
                if other not in pairing.partners and not has_words and all(node[key] == other[key] for key in keys):
                    _join(pairing, node, other)
                    break
