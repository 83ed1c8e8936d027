"""Which words translate each other, from the encoder's states."""

import numpy as np

from treeview.translate.analysis.codec import Array

DISTANCE_PENALTY = 0.15  # for words at opposite ends of their sentences


def word_links(source: Array, target: Array) -> list[tuple[int, int]]:
    """The pairs of positions, from 0, whose vectors are each other's best match."""
    left, right = ((np.arange(len(side)) + 0.5) / len(side) for side in (source, target))
    scores = source @ target.T - DISTANCE_PENALTY * np.abs(left[:, None] - right)
    backward = scores.argmax(0)
    return [(i, j) for i, j in enumerate(scores.argmax(1).tolist()) if backward[j] == i]
