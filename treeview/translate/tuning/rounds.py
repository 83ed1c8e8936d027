"""The tuning loop: decode, add the new candidates to those seen so far, fit, and decode again."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np

from treeview.parallel import Progress, ordered_map
from treeview.translate.models import BUNDLED, ModelChoice, chosen_models
from treeview.translate.tuning.objectives import BLEU, Objective
from treeview.translate.tuning.ranking import Nbest, fitted

Sentence = TypeVar("Sentence")
Weights: TypeAlias = dict[str, float]


class Candidate(NamedTuple):
    text: str  # as it would be written out
    features: Sequence[float]  # in the order of the weights


class Tuned(NamedTuple):
    weights: Weights
    before: float  # the score of the development set with the starting weights
    after: float


class _Pool(Generic[Sentence]):
    """All that was ever decoded for one sentence."""

    def __init__(self, sentence: Sentence, reference: str) -> None:
        self.sentence, self.reference = sentence, reference
        self.features: dict[tuple[str, bytes], np.ndarray] = {}
        self.statistics: dict[str, np.ndarray] = {}

    def nbest(self) -> Nbest:
        statistics = [self.statistics[text] for text, _ in self.features]
        return Nbest(np.array(list(self.features.values()), float), np.array(statistics))


def tune(
    decode: Callable[[Sentence, Weights], Iterable[Candidate]],
    sentences: Sequence[Sentence],
    references: Sequence[str],
    start: Mapping[str, float],
    objective: Objective = BLEU,
    rounds: int = 5,
    jobs: int = 1,
    choice: ModelChoice = BUNDLED,
    stride: float = 1,
) -> Iterator[Progress | Tuned]:
    """`decode` gives one or more candidates, the best first. The last item has the weights that really decoded best.

    `stride` is how much of the way to the fitted weights a round goes, since a fit to few candidates can overshoot.
    """
    pools = [_Pool(*pair) for pair in zip(sentences, references, strict=True)]
    weights, tried = dict(start), list[tuple[float, Weights]]()
    for number in range(rounds + 1):
        work = partial(_decoded, decode, weights, objective, choice, number == rounds)
        tasks = ((pool.sentence, pool.reference, set(pool.statistics)) for pool in pools)
        best = []
        for pool, (candidates, statistics) in zip(pools, ordered_map(work, tasks, jobs), strict=True):
            pool.statistics |= statistics
            for text, features in candidates:
                row = np.array(features, np.float32)
                pool.features[text, row.round(3).tobytes()] = row
            best.append(pool.statistics[candidates[0].text])
            so_far = f", {objective.title} {max(score for score, _ in tried):.2f} so far" if tried else ""
            yield Progress(number * len(pools) + len(best), (rounds + 1) * len(pools), f"Tuning{so_far}")
        tried.append((float(objective.score(np.sum(best, 0))), weights))
        if number < rounds:
            vector = np.array(list(weights.values()), float)
            vector = (1 - stride) * vector + stride * fitted([pool.nbest() for pool in pools], vector, objective.score)
            weights = dict(zip(weights, vector.tolist(), strict=True))
    after, weights = max(tried, key=lambda attempt: attempt[0])
    yield Tuned(weights, tried[0][0], after)


def _decoded(
    decode: Callable[[Sentence, Weights], Iterable[Candidate]],
    weights: Weights,
    objective: Objective,
    choice: ModelChoice,
    is_last: bool,
    task: tuple[Sentence, str, set[str]],
) -> tuple[Sequence[Candidate], dict[str, np.ndarray]]:
    sentence, reference, known = task
    candidates = list(islice(decode(sentence, weights), 1 if is_last else None))
    new = [text for text in dict.fromkeys(text for text, _ in candidates) if text not in known]
    rows = objective.statistics(new, reference, chosen_models(choice)) if new else ()
    return candidates, dict(zip(new, rows, strict=True))
