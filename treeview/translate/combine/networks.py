"""Builds a confusion network: the skeleton's words are its first slots, and the other outputs join one by one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TypeAlias

from treeview.translate.combine.lattice import NOTHING, Network, Output, Word
from treeview.translate.ngrams.czech import plain

Place: TypeAlias = tuple[int, int]  # a system, and the position of a word in its output
Links: TypeAlias = Mapping[Place, Sequence[Place]]
SKELETON_LINK, SAME_FORM = 0.5, 0.7  # what a link counts beyond 1
WIDEST_GAP = 6  # slots, between two placed words, that unplaced words between them may fill


class _Slot(dict[int, int]):
    """Positions by system. Slots are told apart by identity, since their contents change."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


def confusion_network(outputs: Sequence[Output], links: Links, skeleton: int) -> Network:
    """The outputs that have most links to the skeleton join first, and help to place the words of the others."""
    slots = [_Slot({skeleton: at}) for at in range(len(outputs[skeleton].words))]
    homes = {(skeleton, at): slot for at, slot in enumerate(slots)}
    closeness = Counter(system for place in homes for system, _ in links.get(place, ()))
    others = (system for system in range(len(outputs)) if system != skeleton)
    for system in sorted(others, key=lambda system: -closeness[system]):
        _place_linked(outputs, links, skeleton, system, homes)
        _place_others(outputs, system, homes, slots)
    return Network(skeleton, [tuple(slot.get(system, NOTHING) for system in range(len(outputs))) for slot in slots])


def _place_linked(
    outputs: Sequence[Output], links: Links, skeleton: int, system: int, homes: dict[Place, _Slot]
) -> None:
    """A word goes where most of its counterparts are, the surest word first."""
    pulls: dict[tuple[int, _Slot], float] = {}
    for at, word in enumerate(outputs[system].words):
        for other, there in links.get((system, at), ()):
            if slot := homes.get((other, there)):
                is_same = plain(word.form) == plain(outputs[other].words[there].form)
                pulls[at, slot] = (
                    pulls.get((at, slot), 0) + 1 + SKELETON_LINK * (other == skeleton) + SAME_FORM * is_same
                )
    for at, slot in sorted(pulls, key=pulls.__getitem__, reverse=True):
        if (system, at) not in homes and system not in slot:
            slot[system], homes[system, at] = at, slot


def _place_others(outputs: Sequence[Output], system: int, homes: dict[Place, _Slot], slots: list[_Slot]) -> None:
    """Unlinked words compete with the words left over between their neighbours, or else get slots of their own."""
    words = outputs[system].words
    for is_placed, group in groupby(range(len(words)), lambda at: (system, at) in homes):
        if is_placed:
            continue
        run = list(group)
        start = slots.index(homes[system, run[0] - 1]) + 1 if run[0] else 0
        end = slots.index(homes[system, run[-1] + 1]) if run[-1] + 1 < len(words) else len(slots)
        if not 0 <= end - start <= WIDEST_GAP + len(run):
            # The neighbours are apart. A preposition or an attribute belongs with the word after it.
            start = end = end if words[run[-1]].tag.startswith(("R", "A", "J")) else start
        for at in run:
            free = (place for place in range(start, end) if system not in slots[place])
            place = next((place for place in free if _may_compete(words[at], slots[place], outputs)), None)
            if place is None:
                place, end = start, end + 1
                slots.insert(place, _Slot())
            slots[place][system], homes[system, at], start = at, slots[place], place + 1


def _may_compete(word: Word, slot: _Slot, outputs: Sequence[Output]) -> bool:
    system, at = next(iter(slot.items()))
    return _kind(word) == _kind(outputs[system].words[at])


def _kind(word: Word) -> str:
    """Punctuation, prepositions and conjunctions give way only to their own kind."""
    return word.tag[:1] if word.tag.startswith(("Z", "R", "J")) else ""
