"""The hypotheses of both searches, and the best paths through them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

from treeview.translate.ngrams.model import State

Choice = TypeVar("Choice")
Key = TypeVar("Key", bound=Hashable)


@dataclass(slots=True)
class Hypothesis(Generic[Choice]):
    """The first one of a search has no choice, and nothing before it."""

    score: float
    states: tuple[State, State]  # of two n-gram models
    previous: Hypothesis[Choice] | None = None
    choice: Choice | None = None
    features: tuple[float, ...] = ()  # those of the choice that depend on what came before
    rivals: list[Hypothesis[Choice]] = field(default_factory=list)  # worse ways to the same future


def recombine(stack: dict[Key, Hypothesis[Choice]], key: Key, new: Hypothesis[Choice]) -> None:
    """Of the hypotheses with one key, only the best goes on."""
    old = stack.setdefault(key, new)
    if new.score > old.score:
        stack[key], new.rivals, old.rivals = new, [old, *old.rivals], []
    elif old is not new:
        old.rivals.append(new)


def best_paths(finals: Iterable[Hypothesis[Choice]]) -> Iterator[list[tuple[Choice, tuple[float, ...]]]]:
    """Best first. Each later path leaves an earlier one for a rival, further back than that one left its own."""
    heap: list[tuple[float, int, Hypothesis[Choice], list[Hypothesis[Choice]], int]] = []
    ticket = count()
    for final in finals:
        for one in (final, *final.rivals):
            heappush(heap, (-one.score, next(ticket), one, [], 0))
    while heap:
        cost, _, last, later, shared = heappop(heap)
        path = later[:shared]  # from the end
        while last.previous:
            path.append(last)
            last = last.previous
            for rival in last.rivals:
                heappush(heap, (cost + last.score - rival.score, next(ticket), rival, path, len(path)))
        yield [(one.choice, one.features) for one in reversed(path) if one.choice is not None]
