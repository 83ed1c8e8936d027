"""The n-grams of the outputs, and who has them."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from treeview.translate.ngrams.czech import plain

ORDER = 4
ORDERS = range(1, ORDER + 1)
BOUNDARY = " "  # of the sentence; no word is spelled so

Gram: TypeAlias = tuple[str, ...]


def ended(forms: Iterable[str]) -> list[list[Gram]]:
    """For each word, the n-grams that it ends, the shortest first. The start of the sentence counts as a word."""
    keys = (BOUNDARY, *map(plain, forms))
    return [[keys[end - order : end] for order in ORDERS[:end]] for end in range(2, len(keys) + 1)]


def havers(texts: Iterable[Sequence[list[Gram]]]) -> dict[Gram, tuple[int, ...]]:
    """Which of the texts have each n-gram."""
    found: dict[Gram, tuple[int, ...]] = {}
    for number, text in enumerate(texts):
        for gram in {gram for grams in text for gram in grams}:
            found[gram] = (*found.get(gram, ()), number)
    return found
