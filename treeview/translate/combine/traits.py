"""What can be told of an output without a reference. Traits decide how much its votes count, so no name is needed."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from treeview.translate.combine.lattice import Output
from treeview.translate.models import Models
from treeview.translate.ngrams.czech import plain, tag_model, tag_token

TRAITS = ("independence", "fluency", "errors")
OWN_NOISE = 0.15  # keeps the weights of nearly equal outputs from swinging


def similarities(outputs: Sequence[Output]) -> np.ndarray:
    """The share of words and word pairs that two outputs have in common."""
    keys = [[plain(word.form) for word in output.words] for output in outputs]
    grams = [{*words, *pairwise(words)} for words in keys]
    return np.array([[len(one & other) / (len(one) * len(other)) ** 0.5 for other in grams] for one in grams])


def independent_votes(alike: np.ndarray) -> np.ndarray:
    """Outputs that resemble each other share one vote, as correlated measurements do."""
    return np.linalg.solve(alike + OWN_NOISE * np.eye(len(alike)), np.ones(len(alike)))


def traits(outputs: Sequence[Output], models: Models) -> np.ndarray:
    """A row for each output. Each column is relative to the mean of the outputs."""
    tags, count = tag_model(models), len(outputs)
    shares = independent_votes(similarities(outputs))
    rows = [
        (
            count * share / shares.sum(),
            tags.sentence(tag_token(word.form, word.tag) for word in words) / (len(words) + 1),
            10 * sum(word.wrong for word in words) / (len(words) + 1),
        )
        for share, (_, words) in zip(shares, outputs, strict=True)
    ]
    relative: np.ndarray = (rows - np.mean(rows, 0)).clip(-2, 2)
    return relative
