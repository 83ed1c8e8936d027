"""The NIST score (Doddington 2002): matching n-grams count by how informative they are. Cased, on BLEU's tokens."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

ORDERS = 5
COLUMNS = 2 * ORDERS + 1  # the information matched in each order, the n-grams of each, and the reference's length
BREVITY = math.log(0.5) / math.log(1.5) ** 2  # two thirds of the length get half the score
_tokenized = Tokenizer13a()  # type: ignore[no-untyped-call]


class Nist:
    """An n-gram's information is how unlikely its last word is after the others, in the whole reference."""

    def __init__(self, reference: Sequence[str]) -> None:
        self._counts: Counter[tuple[str, ...]] = Counter()
        for words in map(_words, reference):
            self._counts.update(_ngrams(words))
            self._counts[()] += len(words)

    def statistics(self, translations: Sequence[str], reference: str) -> np.ndarray:
        """A row for each of several translations of one of the reference's sentences."""
        rows, wanted = [], _words(reference)
        known = Counter(_ngrams(wanted))
        for words in map(_words, translations):
            information = [0.0] * ORDERS
            for ngram, count in Counter(filter(known.__contains__, _ngrams(words))).items():
                bits = math.log2(self._counts[ngram[:-1]] / self._counts[ngram])
                information[len(ngram) - 1] += bits * min(count, known[ngram])
            rows.append([*information, *(max(0, len(words) - shorter) for shorter in range(ORDERS)), len(wanted)])
        return np.array(rows, float)


def score(totals: np.ndarray) -> np.ndarray:
    """For each row of summed statistics."""
    information, ngrams, wanted = totals[..., :ORDERS], totals[..., ORDERS:-1], totals[..., -1]
    length = np.clip(ngrams[..., 0] / np.maximum(wanted, 1), 1e-9, 1)
    scores: np.ndarray = (information / np.maximum(ngrams, 1)).sum(-1) * np.exp(BREVITY * np.log(length) ** 2)
    return scores


def _words(text: str) -> list[str]:
    return str(_tokenized(text.rstrip())).split()


def _ngrams(words: list[str]) -> list[tuple[str, ...]]:
    shifted = [words[start:] for start in range(ORDERS)]
    return [ngram for order in range(1, ORDERS + 1) for ngram in zip(*shifted[:order], strict=False)]
