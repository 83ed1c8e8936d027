"""Top-down beam search over derivations. A hypothesis is the upper part of a derivation, with its open slots."""

from __future__ import annotations

from functools import cache
from heapq import nlargest
from math import inf
from operator import attrgetter
from typing import NamedTuple

from treeview.model import Node
from treeview.translate.treelets.expansions import Expansion, Expansions, Slot
from treeview.translate.treelets.features import Weights


class Substitution(NamedTuple):
    expansion: Expansion
    transition: float  # the tree model's score of its top, in the slot that it fills

    @property
    def features(self) -> dict[str, float]:
        own = self.expansion.features
        return own | {"tree": own.get("tree", 0) + self.transition}


class _Hypothesis(NamedTuple):
    promise: float  # its score, and an estimate of what its open slots will add
    frontier: tuple[Slot, ...]
    last: Substitution | None = None
    before: _Hypothesis | None = None


def best_derivation(expansions: Expansions, weights: Weights, beam: int) -> list[Substitution]:
    """From the top down. Hypotheses compete with those that cover as many English nodes."""
    ranked, estimates = _estimated(expansions, weights)

    @cache
    def fillers(slot: Slot) -> list[tuple[float, Substitution]]:
        """Each with what it changes in a promise."""
        found = []
        for promise, expansion in ranked[slot.node]:
            if slot.formeme in ("", expansion.top.formeme):
                transition = expansions.transitions.score(slot.node, expansion.top, slot.above)
                change = promise + weights["tree"] * transition - estimates[slot.node, slot.formeme]
                found.append((change, Substitution(expansion, transition)))
        return nlargest(beam, found, key=lambda pair: pair[0])

    # Of hypotheses with the same open slots, only the best can win.
    stacks: list[dict[tuple[Slot, ...], _Hypothesis]] = [{} for _ in range(len(ranked) + 1)]
    stacks[0][expansions.start] = _Hypothesis(0, expansions.start)
    for covered, stack in enumerate(stacks[:-1]):
        for hypothesis in nlargest(beam, stack.values(), key=attrgetter("promise")):
            rest = hypothesis.frontier[1:]
            for change, filler in fillers(hypothesis.frontier[0]):
                promise, frontier = hypothesis.promise + change, filler.expansion.frontier + rest
                rivals = stacks[covered + len(filler.expansion.covered)]
                if not (rival := rivals.get(frontier)) or rival.promise < promise:
                    rivals[frontier] = _Hypothesis(promise, frontier, filler, hypothesis)
        stack.clear()
    derivation, best = [], stacks[-1][()]
    while best.last and best.before:
        derivation.append(best.last)
        best = best.before
    return derivation[::-1]


def _estimated(
    expansions: Expansions, weights: Weights
) -> tuple[dict[Node, list[tuple[float, Expansion]]], dict[tuple[Node, str], float]]:
    """The best score that each expansion, and each node with a given formeme, could reach but for its context.

    An expansion with a slot that nothing can fill is left out, so every hypothesis can be completed.
    """
    ranked: dict[Node, list[tuple[float, Expansion]]] = {}
    estimates: dict[tuple[Node, str], float] = {}
    for node in reversed(expansions.at):
        ranked[node] = []
        for expansion in expansions.at[node]:
            promise = sum(weights[name] * value for name, value in expansion.features.items())
            promise += sum(estimates.get((slot.node, slot.formeme), -inf) for slot in expansion.frontier)
            if promise > -inf:
                ranked[node].append((promise, expansion))
                for key in ((node, ""), (node, expansion.top.formeme)):
                    estimates[key] = max(promise, estimates.get(key, -inf))
    return ranked, estimates
