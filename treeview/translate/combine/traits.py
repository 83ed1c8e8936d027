"""What can be told of an output without a reference. Traits decide how much its votes count, so no name is needed."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from treeview.translate.combine.lattice import Output
from treeview.translate.models import Models
from treeview.translate.ngrams.czech import plain, tag_model, tag_token, word_model, word_token
from treeview.translate.ngrams.model import UNKNOWN

TRAITS = ("agreement", "independence", "word model", "tag model", "errors", "unknown words", "length")
OWN_NOISE = 0.15  # keeps the weights of nearly equal outputs from swinging


def similarities(outputs: Sequence[Output]) -> np.ndarray:
    """The share of words and word pairs that two outputs have in common."""
    keys = [[plain(word.form) for word in output.words] for output in outputs]
    grams = [{*words, *pairwise(words)} for words in keys]
    return np.array([[len(one & other) / (len(one) * len(other)) ** 0.5 for other in grams] for one in grams])


def traits(outputs: Sequence[Output], models: Models) -> np.ndarray:
    """A row for each output. Each column is relative to the mean of the outputs."""
    words, tags, alike, count = word_model(models), tag_model(models), similarities(outputs), len(outputs)
    # Outputs that resemble each other share one vote, as correlated measurements do.
    shares = np.linalg.solve(alike + OWN_NOISE * np.eye(count), np.ones(count))
    rows = []
    for system, (_, own) in enumerate(outputs):
        tokens, size = [word_token(word.form) for word in own], len(own) + 1
        rows.append(
            (
                10 * (alike[system].sum() - 1) / max(count - 1, 1),
                count * shares[system] / shares.sum(),
                words.sentence(tokens) / size,
                tags.sentence(tag_token(word.form, word.tag) for word in own) / size,
                10 * sum(word.wrong for word in own) / size,
                10 * sum(words.number(token) == UNKNOWN for token in tokens) / size,
                10 * np.log(size),
            )
        )
    relative: np.ndarray = (rows - np.mean(rows, 0)).clip(-2, 2)
    return relative
