"""Pairwise ranking of n-best lists, then a line search on the corpus score itself.

Ranking is stable with many features, but tends to get the length wrong; the search mends that.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

Score: TypeAlias = Callable[[np.ndarray], np.ndarray]
SAMPLED, KEPT = 400, 40  # pairs a sentence: those that differ most in their score are kept
PULL = 30.0  # towards the starting weights, in pairs
NEWTON_STEPS = 8
NUDGES = (-1, -0.5, -0.25, -0.12, -0.06, 0.06, 0.12, 0.25, 0.5, 1)
LEAST_GAIN = 2.0  # of a nudge, divided by the root of the number of sentences; less is taken for noise


class Nbest(NamedTuple):
    """The candidates for one sentence, a row each."""

    features: np.ndarray
    statistics: np.ndarray


def fitted(lists: Sequence[Nbest], weights: np.ndarray, score: Score) -> np.ndarray:
    """Weights that rank the candidates as the metric does. Features that never differ keep theirs."""
    lists = [one for one in lists if len(one.features)]
    better = _preferences(lists, weights, score)
    if not len(better):
        return weights
    spread = np.sqrt((better**2).mean(0))
    live = spread > 1e-9
    ranked = weights.astype(float)
    ranked[live] = _logistic(better[:, live] / spread[live], weights[live] * spread[live]) / spread[live]
    return _polished(lists, ranked, np.divide(1, spread, np.zeros(len(spread)), where=live), score)


def best_statistics(lists: Sequence[Nbest], weights: np.ndarray) -> np.ndarray:
    """Of the candidate that the weights choose in each list."""
    return np.array([one.statistics[(one.features @ weights).argmax()] for one in lists])


def _preferences(lists: Sequence[Nbest], weights: np.ndarray, score: Score) -> np.ndarray:
    """Rows of a better candidate's features less a worse one's. Each is scored within the rest of the corpus."""
    random, chosen, rows = np.random.default_rng(0), best_statistics(lists, weights), []
    for one, rest in zip(lists, chosen.sum(0) - chosen, strict=True):
        scores = score(rest + one.statistics)
        left, right = random.integers(len(scores), size=(2, SAMPLED))
        gaps = scores[left] - scores[right]
        pairs = np.argsort(-np.abs(gaps))[: min(KEPT, len(scores) - 1)]
        pairs = pairs[gaps[pairs] != 0]
        rows.append((one.features[left[pairs]] - one.features[right[pairs]]) * np.sign(gaps[pairs, None]))
    return np.concatenate(rows)


def _logistic(better: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Newton's method. A decoder's beam depends on the scale of its weights, so the result keeps that of the start."""
    length = float(np.linalg.norm(start)) or 1.0
    prior, weights = start / length, np.zeros(len(start))
    for _ in range(NEWTON_STEPS):
        wrong = 0.5 - 0.5 * np.tanh(better @ weights / 2)
        curvature = (better.T * (wrong * (1 - wrong))) @ better + PULL * np.eye(len(start))
        weights += np.linalg.solve(curvature, better.T @ wrong - PULL * (weights - prior))
    scaled: np.ndarray = weights * length / (np.linalg.norm(weights) or 1)
    return scaled


def _polished(lists: Sequence[Nbest], weights: np.ndarray, units: np.ndarray, score: Score) -> np.ndarray:
    """Make the nudge of one weight that gains most, as long as one gains more than noise would."""
    features, statistics = map(np.concatenate, zip(*lists, strict=True))
    sizes = [len(one.features) for one in lists]
    starts, places = np.cumsum([0, *sizes[:-1]]), np.arange(len(features))

    def outcome(totals: np.ndarray) -> float:
        is_best = totals >= np.repeat(np.maximum.reduceat(totals, starts), sizes)
        return float(score(statistics[np.maximum.reduceat(places * is_best, starts)].sum(0)))

    totals = features @ weights
    units = units * np.sqrt(np.mean([part.var() for part in np.split(totals, starts[1:])]))
    for _ in range(len(weights)):
        nudges = [(at, size * units[at]) for at in np.flatnonzero(units) for size in NUDGES]
        outcomes = [outcome(totals + step * features[:, at]) for at, step in nudges]
        if max(outcomes, default=0) - outcome(totals) < LEAST_GAIN / len(lists) ** 0.5:
            break
        at, step = nudges[int(np.argmax(outcomes))]
        weights[at] += step
        totals += step * features[:, at]
    return weights
