"""BLEU and chrF by sacrebleu's defaults, from statistics that add up over sentences.

After a sentence changes, or for a bootstrap sample, only a sum has to be taken again.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sacrebleu import BLEU, CHRF

Statistics: TypeAlias = NDArray[np.int64]
# The columns: both lengths, then matches and totals of 1- to 4-grams; three counts for each order of chrF.
BLEU_COLUMNS, LENGTH_COLUMN, MATCH_COLUMNS, COLUMNS = 10, 0, slice(2, 6), 28


class Scores(NamedTuple):
    bleu: float
    chrf: float


def statistics(translations: Sequence[str], references: Sequence[str]) -> Statistics:
    """A row for each sentence."""
    rows = [sentence_statistics([one], other)[0] for one, other in zip(translations, references, strict=True)]
    return np.array(rows, np.int64).reshape(-1, COLUMNS)


def sentence_statistics(translations: Iterable[str], reference: str) -> Statistics:
    """A row for each of several translations of one sentence."""
    # sacrebleu has no public way to these; the tests compare the outcome with its corpus scores.
    prepared = [(metric, metric._cache_references([[reference]])[0]) for metric in _metrics()]
    rows = [
        [
            n
            for metric, known in prepared
            for n in metric._compute_segment_statistics(metric._preprocess_segment(text), known)
        ]
        for text in translations
    ]
    return np.array(rows, np.int64).reshape(-1, COLUMNS)


def scores(counts: Statistics) -> Scores:
    """Of some rows, or of their sum."""
    total = np.atleast_2d(counts).sum(0).tolist()
    bleu, chrf = _metrics()
    return Scores(
        bleu._compute_score_from_stats(total[:BLEU_COLUMNS]).score,
        chrf._compute_score_from_stats(total[BLEU_COLUMNS:]).score,
    )


def sentence_scores(row: Statistics) -> Scores:
    """As sacrebleu scores one sentence: a short one's BLEU leaves out the n-grams that it is too short for."""
    length, wanted, *counts = row[:BLEU_COLUMNS].tolist()
    bleu = BLEU.compute_bleu(counts[:4], counts[4:], length, wanted, "exp", effective_order=True)
    return Scores(bleu.score, _metrics()[1]._compute_score_from_stats(row[BLEU_COLUMNS:].tolist()).score)


@cache
def _metrics() -> tuple[BLEU, CHRF]:
    return BLEU(), CHRF()
