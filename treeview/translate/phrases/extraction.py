"""Phrase pairs: the stretches of a sentence and its translation that no word link leaves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

LONGEST = 4  # words, on either side


class Span(NamedTuple):
    """The ends are exclusive. An English word with no link gives a span with no Czech words."""

    start: int
    end: int
    czech_start: int
    czech_end: int
    is_in_order: bool  # it follows the same words in both languages


def phrase_spans(length: int, czech_length: int, links: Sequence[tuple[int, int]]) -> Iterator[Span]:
    """A Czech phrase may take in one unlinked word at each edge, such as a comma or a preposition."""
    forward: list[list[int]] = [[] for _ in range(length)]
    backward: list[list[int]] = [[] for _ in range(czech_length)]
    for english, czech in links:
        forward[english].append(czech)
        backward[czech].append(english)
    before, czech_before = _linked_before(forward), _linked_before(backward)
    neighbours = {*links, (-1, -1)}
    for start in range(length):
        if not forward[start]:
            yield Span(start, start + 1, 0, 0, True)
        reached: list[int] = []
        for end in range(start + 1, min(start + LONGEST, length) + 1):
            reached += forward[end - 1]
            if not reached:
                continue
            low, high = min(reached), max(reached) + 1
            if high - low > LONGEST:
                break
            if all(start <= english < end for czech in range(low, high) for english in backward[czech]):
                is_in_order = (before[start], czech_before[low]) in neighbours
                for left in (low, low - 1) if low and not backward[low - 1] else (low,):
                    for right in (high, high + 1) if high < czech_length and not backward[high] else (high,):
                        if right - left <= LONGEST:
                            yield Span(start, end, left, right, is_in_order)


def _linked_before(links: list[list[int]]) -> list[int]:
    """For each word, the nearest linked word before it, or -1."""
    places = [-1]
    for at, own in enumerate(links):
        places.append(at if own else places[-1])
    return places
