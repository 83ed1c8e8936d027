"""Beam search through each network of a lattice. Paths that reach a slot in the same context are merged."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import exp
from operator import itemgetter
from random import Random
from typing import NamedTuple

import numpy as np

from treeview.translate.combine.features import LAST, START, TAG_MODEL, WORD_MODEL, Context, Features, Token
from treeview.translate.combine.lattice import Arc, Lattice, Route
from treeview.translate.models import Models

BEAM = 8


class _Way(NamedTuple):
    """An arc, with all that does not depend on the words before it."""

    arc: Arc
    token: Token | None
    features: np.ndarray
    score: float


class _Step(NamedTuple):
    """A word after a context."""

    gain: float
    after: int  # the context that it leads to
    ngrams: np.ndarray
    word: float  # the scores of the two models
    tag: float


class _Edge(NamedTuple):
    score: float  # of the best path that ends with it
    before: int  # the context that it comes from
    way: _Way


class Search:
    def __init__(self, lattice: Lattice, weights: Sequence[float], models: Models) -> None:
        self._lattice, self._features, self._weights = lattice, Features(lattice, models), np.array(weights)
        self._word_weight, self._tag_weight = weights[WORD_MODEL], weights[TAG_MODEL]
        # The networks have the same words in other orders, so most of this serves them all.
        self._contexts: list[Context] = [START]
        self._numbers = {START: 0}
        self._steps: dict[Token, dict[int, _Step]] = {}
        self._ways: dict[tuple[Arc, ...], list[_Way]] = {}
        self._columns = [self._searched(number) for number in range(len(lattice.networks))]

    def best(self) -> list[tuple[float, Route]]:
        """The best path of each network with its score, the best first."""
        ends = [max(columns[-1][0], key=itemgetter(0)).score for columns in self._columns]
        routes = [(score, self._route(number, self._trace(number))) for number, score in enumerate(ends)]
        return sorted(routes, key=lambda found: (-round(found[0], 6), [arc.key for arc in found[1].arcs]))

    def variants(self, count: int) -> Iterator[tuple[Route, np.ndarray]]:
        """For tuning: each network's best path and random good ones, with their features."""
        random = Random(0)
        for number in (route.network for _, route in self.best()):
            for attempt in range(count // len(self._columns) + 1):
                edges = self._trace(number, random, heat=random.uniform(0.05, 0.6) if attempt else 0)
                yield self._route(number, edges), self._sum(number, edges)

    def _searched(self, number: int) -> list[dict[int, list[_Edge]]]:
        """For each slot, and then for the end of the sentence, the edges into each context."""
        network, columns = self._lattice.networks[number], []
        beam = [(float(self._features.of_network(network) @ self._weights), 0)]
        for slot in network.slots:
            column: dict[int, list[_Edge]] = {}
            for way in self._ways_through(tuple(self._lattice.arcs(network, slot))):
                steps = self._steps.setdefault(way.token, {}) if way.token else {}
                for score, before in beam:
                    gain, after = (steps.get(before) or self._step(before, way.token))[:2] if way.token else (0, before)
                    column.setdefault(after, []).append(_Edge(score + way.score + gain, before, way))
            columns.append(column)
            beam = nlargest(BEAM, ((max(map(itemgetter(0), edges)), after) for after, edges in column.items()))
        end = _Way(Arc("", (), ()), LAST, self._weights * 0, 0)
        return [*columns, {0: [_Edge(score + self._step(before, LAST).gain, before, end) for score, before in beam]}]

    def _ways_through(self, arcs: tuple[Arc, ...]) -> list[_Way]:
        if arcs not in self._ways:
            vectors = [self._features.of_arc(arc, arcs) for arc in arcs]
            self._ways[arcs] = [
                _Way(arc, self._features.token(arc) if arc.key else None, vector, float(vector @ self._weights))
                for arc, vector in zip(arcs, vectors, strict=True)
            ]
        return self._ways[arcs]

    def _step(self, before: int, token: Token) -> _Step:
        gram, word, tag, context = self._features.step(self._contexts[before], token)
        after = self._numbers.setdefault(context, len(self._contexts))
        if after == len(self._contexts):
            self._contexts.append(context)
        ngrams = self._features.of_ngrams(gram)
        gain = float(ngrams @ self._weights) + word * self._word_weight + tag * self._tag_weight
        step = self._steps.setdefault(token, {})[before] = _Step(gain, after, ngrams, word, tag)
        return step

    def _trace(self, number: int, random: Random | None = None, heat: float = 0) -> list[_Edge]:
        """Back from the end: along the best edges or, with some heat, along edges drawn by their scores."""
        edges, context = [], 0
        for column in reversed(self._columns[number]):
            options = column[context]
            edge = max(options, key=itemgetter(0))
            if random and heat and len(options) > 1:
                [edge] = random.choices(options, [exp((one.score - edge.score) / heat) for one in options])
            edges.append(edge)
            context = edge.before
        return edges[::-1]

    def _route(self, number: int, edges: list[_Edge]) -> Route:
        return Route(number, [edge.way.arc for edge in edges[:-1]])

    def _sum(self, number: int, edges: list[_Edge]) -> np.ndarray:
        vectors, models = [self._features.of_network(self._lattice.networks[number])], [0.0, 0.0]
        for _, before, way in edges:
            vectors.append(way.features)
            if way.token:
                _, _, ngrams, word, tag = self._steps[way.token][before]
                vectors.append(ngrams)
                models = [models[0] + word, models[1] + tag]
        total: np.ndarray = np.sum(vectors, 0)
        total[[WORD_MODEL, TAG_MODEL]] = models
        return total
