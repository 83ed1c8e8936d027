"""The Czech tree language model: how likely a child's lemma and formeme are, given its parent's lemma."""

from functools import lru_cache
from math import log2
from pathlib import Path

from treeview.translate.transfer.counts import Counts

# How many observations the shorter context is worth, when it smooths the longer one.
FORMEME_PRIOR, LEMMA_PRIOR, CLASS_PRIOR = 10, 100, 1000


def keys(parent: str, formeme: str, lemma: str) -> list[str]:
    """All that one edge adds to. Lemmas carry their part of speech, and a parent's class is that alone."""
    counted = ["", f"\t\t{lemma}"]
    for head in (parent, parent[-2:]):
        counted += [head, f"{head}\t{formeme}", f"{head}\t{formeme}\t{lemma}"]
    return counted


class TreeModel:
    def __init__(self, folder: Path) -> None:
        self._count = lru_cache(maxsize=200_000)(Counts(folder / "edges").__getitem__)

    def frequency(self, lemma: str) -> float:
        return self._count(f"\t\t{lemma}")

    def evidence(self, parent: str, formeme: str, lemma: str) -> tuple[float, ...]:
        """Five terms that add up to log P(lemma, formeme | parent).

        They are the lemma alone; the formeme under the parent's class; what that class and formeme add to the lemma;
        and what the parent itself adds to the formeme and to the lemma.
        """
        count, kind = self._count, parent[-2:]
        alone = (self.frequency(lemma) + 1) / (count("") + 1)
        shape = (count(f"{kind}\t{formeme}") + 1) / (count(kind) + 1)
        in_class = self._smoothed(f"{kind}\t{formeme}", lemma, alone, CLASS_PRIOR)
        valency = self._smoothed(parent, formeme, shape, FORMEME_PRIOR)
        collocation = self._smoothed(f"{parent}\t{formeme}", lemma, in_class, LEMMA_PRIOR)
        return tuple(map(log2, (alone, shape, in_class / alone, valency / shape, collocation / in_class)))

    def _smoothed(self, context: str, outcome: str, prior: float, strength: float) -> float:
        return (self._count(f"{context}\t{outcome}") + strength * prior) / (self._count(context) + strength)
