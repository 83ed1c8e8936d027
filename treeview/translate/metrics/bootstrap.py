"""The paired bootstrap (Koehn 2004): every system is scored again on the same resamples of the sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

RESAMPLES, SEED = 1000, 12345  # sacrebleu's, so that its --paired-bs draws the same sentences
LEVEL = 0.05


class Estimate(NamedTuple):
    """A score, with its 95% interval."""

    value: float
    low: float
    high: float


class Difference(NamedTuple):
    """A score less the baseline's, with its 95% interval and the two-sided p of no difference."""

    value: float
    low: float
    high: float
    p: float

    @property
    def is_significant(self) -> bool:
        return self.p < LEVEL


def resampled_totals(statistics: Sequence[np.ndarray], seed: int = SEED) -> np.ndarray:
    """For each system, the sum of its rows, and then their sum in each resample."""
    rows, random = np.hstack(statistics), np.random.default_rng(seed)
    size = len(rows)
    sums = [np.bincount(random.integers(size, size=size), minlength=size) @ rows for _ in range(RESAMPLES)]
    return np.array(np.hsplit(np.array([rows.sum(0), *sums]), len(statistics)))


def estimate(scores: np.ndarray) -> Estimate:
    """From the scores of a system's `resampled_totals`."""
    ranked, outside = np.sort(scores[1:]), round(RESAMPLES * LEVEL / 2)
    return Estimate(float(scores[0]), float(ranked[outside]), float(ranked[-outside - 1]))


def difference(scores: np.ndarray, baseline: np.ndarray, changed: int) -> Difference:
    """A few `changed` sentences can all go one way by chance, which resampling them cannot show. That bounds p."""
    gains = np.round(scores - baseline, 9) + 0.0  # sums of fractions differ in their last digits
    against = min((gains[1:] <= 0).sum(), (gains[1:] >= 0).sum())
    p = max(2 * (int(against) + 1) / (RESAMPLES + 1), 2 * 0.5**changed)
    return Difference(*estimate(gains), min(p, 1.0))
