"""What tuning maximises: a corpus score computed from statistics that add up over sentences."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from treeview.translate.metrics import sempos
from treeview.translate.models import Models

ORDERS = range(1, 5)
_tokenized = Tokenizer13a()  # type: ignore[no-untyped-call]


class Objective(NamedTuple):
    """Both are functions of a module, so that an objective can be sent to another process."""

    title: str
    statistics: Callable[[Sequence[str], str, Models], np.ndarray]  # a row for each translation of one reference
    score: Callable[[np.ndarray], np.ndarray]  # 0 to 100 for each row of summed statistics, which may be fractional


def bleu_statistics(translations: Sequence[str], reference: str, models: Models) -> np.ndarray:
    """The first ten columns of `metrics.surface`, without its far slower chrF."""
    wanted = _tokenized(reference).split()
    ngrams = [_ngrams(wanted, order) for order in ORDERS]
    rows = []
    for words in (_tokenized(translation).split() for translation in translations):
        matches = [(_ngrams(words, order) & known).total() for order, known in zip(ORDERS, ngrams, strict=True)]
        rows.append([len(words), len(wanted), *matches, *(max(0, len(words) - order + 1) for order in ORDERS)])
    return np.array(rows, float).reshape(-1, 10)


def bleu(totals: np.ndarray) -> np.ndarray:
    """Slightly smoothed, so that it has a slope even where a small set matches no 4-gram."""
    precisions = (totals[..., 2:6] + 0.1) / (totals[..., 6:10] + 0.1)
    brevity = np.minimum(0, 1 - totals[..., 1] / (totals[..., 0] + 1e-9))
    scores: np.ndarray = 100 * np.exp(np.log(precisions).mean(-1) + brevity)
    return scores


def sempos_bleu_statistics(translations: Sequence[str], reference: str, models: Models) -> np.ndarray:
    return np.hstack([own(translations, reference, models) for own in (sempos.statistics, bleu_statistics)])


def sempos_bleu(totals: np.ndarray) -> np.ndarray:
    return sempos.with_bleu(sempos.score(totals[..., : sempos.COLUMNS]), bleu(totals[..., sempos.COLUMNS :]))


def _ngrams(words: list[str], order: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(words[start:] for start in range(order)), strict=False))


BLEU = Objective("BLEU", bleu_statistics, bleu)
OBJECTIVES = {"bleu": BLEU, "sempos-bleu": Objective("SemPOS+BLEU", sempos_bleu_statistics, sempos_bleu)}
