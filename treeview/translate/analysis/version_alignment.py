"""Which words correspond in two versions of a sentence in one language, such as a translation and its reference."""

from collections.abc import Sequence

import numpy as np

from treeview.translate.analysis.codec import Array
from treeview.translate.analysis.word_alignment import distances, spelling_similarity

SAME_FORM, SAME_LEMMA, SPELLING, MEANING, NEIGHBOURS, DISTANCE = 0.2, 0.5, 0.3, 1.0, 0.15, 0.4
LEAST_SCORE = 0.65


def version_links(
    forms: tuple[Sequence[str], Sequence[str]], lemmas: tuple[Sequence[str], Sequence[str]], similarity: Array
) -> list[tuple[int, int]]:
    """One to one, the surest pairs first. `similarity` holds the cosines of the words' vectors."""
    alike = SAME_FORM * _equal(*forms) + SAME_LEMMA * _equal(*lemmas) + SPELLING * spelling_similarity(*forms)
    scores = alike + MEANING * similarity - DISTANCE * distances(*similarity.shape)
    # Its neighbours tell which of several commas, or of several *na*, is meant.
    scores[1:, 1:] += NEIGHBOURS * alike[:-1, :-1]
    scores[:-1, :-1] += NEIGHBOURS * alike[1:, 1:]
    partners: dict[int, int] = {}
    taken: set[int] = set()
    pairs = np.argwhere(scores > LEAST_SCORE)
    for left, right in pairs[np.argsort(-scores[tuple(pairs.T)], kind="stable")].tolist():
        if left not in partners and right not in taken:
            partners[left] = right
            taken.add(right)
    return sorted(partners.items())


def _equal(left: Sequence[str], right: Sequence[str]) -> Array:
    result: Array = np.array([word.lower() for word in left])[:, None] == np.array([word.lower() for word in right])
    return result
