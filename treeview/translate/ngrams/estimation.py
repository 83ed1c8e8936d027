"""Interpolated Kneser-Ney smoothing with three discounts, for sentences of unequal weight.

A fractional count is treated as a mixture of the two whole counts around it.
"""

import json
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from treeview.parallel import Progress
from treeview.translate.ngrams.model import ARRAYS, END, RESERVED, START, STEP, VOCABULARY

MOST_TOKENS = 20_000_000  # beyond this, an even sample of the sentences is kept
USUAL_DISCOUNTS = (0.6, 1.1, 1.4)  # for a text too small to tell


@dataclass
class _Level:
    """The n-grams of one length, sorted. `contexts` and `suffixes` are places in the level below."""

    tokens: np.ndarray
    contexts: np.ndarray
    suffixes: np.ndarray
    counts: np.ndarray
    opens: np.ndarray  # begins with the start of a sentence
    chances: np.ndarray
    kept: np.ndarray


class NgramEstimator:
    """`order` is the longest n-gram. If there are more than `most` n-grams, those that matter least are left out."""

    def __init__(self, order: int, most: int) -> None:
        self._order, self._most = order, most
        self._numbers: dict[str, int] = {}
        self._sentences: dict[bytes, float] = {}  # a repeated sentence counts once
        self._size, self._seen, self._stride = 0, 0, 1

    def add(self, observed: Iterable[str], weight: float = 1) -> None:
        self._seen += 1
        if self._seen % self._stride:
            return
        numbers = (self._numbers.setdefault(token, len(self._numbers) + RESERVED) for token in observed)
        sentence = array("I", (START, *numbers, END))
        key = sentence.tobytes()
        self._sentences[key] = max(weight, self._sentences.get(key, 0))
        self._size += len(sentence)
        if self._size > MOST_TOKENS:
            self._sentences = dict(list(self._sentences.items())[::2])
            self._size, self._stride = self._size // 2, self._stride * 2

    def write(self, folder: Path) -> Iterator[Progress]:
        """Write what `NgramModel` reads, into a folder that exists."""
        stage = f"Estimating {folder.name}"
        yield Progress(0, 2, stage)
        vocabulary, stream, weights = self._stream()
        levels = _count(stream, weights, len(vocabulary) + RESERVED, self._order)
        yield Progress(1, 2, stage)
        _smooth(levels)
        _prune(levels, self._most)
        (folder / VOCABULARY).write_bytes(json.dumps(vocabulary, ensure_ascii=False, separators=(",", ":")).encode())
        for name, values in zip(ARRAYS, _trie(levels), strict=True):
            np.save(folder / f"{name}.npy", values)

    def _stream(self) -> tuple[list[str], np.ndarray, np.ndarray]:
        """Common tokens get low numbers, which makes the files compress well."""
        self._sentences = self._sentences or {array("I", (START, END)).tobytes(): 1}
        stream = np.frombuffer(b"".join(self._sentences), np.uint32)
        weights = np.repeat(list(self._sentences.values()), [len(sentence) // 4 for sentence in self._sentences])
        counts = np.bincount(stream, minlength=len(self._numbers) + RESERVED).tolist()
        seen = (token for token, number in self._numbers.items() if counts[number])
        vocabulary = sorted(seen, key=lambda token: (-counts[self._numbers[token]].bit_length(), token))
        renumbered = np.arange(len(counts))
        renumbered[[self._numbers[token] for token in vocabulary]] = np.arange(len(vocabulary)) + RESERVED
        return vocabulary, renumbered[stream], weights


def _count(stream: np.ndarray, weights: np.ndarray, size: int, order: int) -> list[_Level]:
    tokens, nothing = np.arange(size), np.zeros(size, int)
    levels = [
        _Level(tokens, nothing, nothing, np.bincount(stream, weights, size), tokens == START, nothing, tokens >= 0)
    ]
    ending = stream  # for each position, the n-gram that ends there, or -1
    for _ in range(1, order):
        places = np.flatnonzero((stream[1:] != START) & (ending[:-1] >= 0)) + 1
        keys, first, found = np.unique(ending[places - 1] * size + stream[places], True, True)
        contexts, tokens = np.divmod(keys, size)
        counts, opens = np.bincount(found, weights[places]), levels[-1].opens[contexts]
        levels.append(_Level(tokens, contexts, ending[places[first]], counts, opens, counts * 0, tokens >= 0))
        ending = np.full(len(stream), -1)
        ending[places] = found
    return levels


def _smooth(levels: list[_Level]) -> None:
    size = len(levels[0].tokens)
    below = np.full(1, 1 / size)
    for level, above in pairwise([*levels, None]):
        assert level
        counts = level.counts
        if above:  # what counts is after how many different tokens an n-gram stands
            counts = np.where(level.opens, counts, np.bincount(above.suffixes, above.counts.clip(0, 1), len(counts)))
        if level is levels[0]:
            counts = np.where(level.opens, 0, counts)
        discounts = np.interp(counts, range(4), (0, *_discounts(counts)))
        totals = np.bincount(level.contexts, counts)[level.contexts]
        freed = np.bincount(level.contexts, discounts)[level.contexts]
        below = level.chances = (counts - discounts + freed * below[level.suffixes]) / totals


def _discounts(counts: np.ndarray) -> tuple[float, ...]:
    """Chen and Goodman's estimate, from the numbers of n-grams seen one to four times."""
    seen = [float((1 - np.abs(counts - times)).clip(0).sum()) for times in range(1, 5)]
    if min(seen) < 5:
        return USUAL_DISCOUNTS
    ratio = seen[0] / (seen[0] + 2 * seen[1])
    found = tuple(times - (times + 1) * ratio * seen[times] / seen[times - 1] for times in (1, 2, 3))
    return found if min(found) > 0 else USUAL_DISCOUNTS


def _prune(levels: list[_Level], most: int) -> None:
    """An n-gram is worth its count times what it adds to its suffix. Its context and suffix are worth as much."""
    worths = [np.full(len(levels[0].tokens), np.inf)]
    for below, level in pairwise(levels):
        gains = np.abs(np.log(level.chances / below.chances[level.suffixes]))
        worths.append((level.counts - 0.8 * level.counts.clip(0, 1)) * gains / len(worths))
    for length in range(len(levels) - 1, 1, -1):
        np.maximum.at(worths[length - 1], levels[length].contexts, worths[length])
        np.maximum.at(worths[length - 1], levels[length].suffixes, worths[length])
    everything = np.concatenate(worths)
    least = np.partition(everything, -most)[-most] if len(everything) > most else 0
    for level, worth in zip(levels, worths, strict=True):
        level.kept = worth >= least


def _trie(levels: list[_Level]) -> tuple[np.ndarray, ...]:
    """The back-off weights are those that make the kept probabilities sum to one again."""
    sizes, backoffs = [], []
    for level, above in pairwise(levels):
        contexts, size = above.contexts[above.kept], len(level.kept)
        own = np.bincount(contexts, above.chances[above.kept], size)
        lower = np.bincount(contexts, level.chances[above.suffixes[above.kept]], size)
        sizes.append(np.bincount(contexts, minlength=size)[level.kept])
        backoffs.append(((1 - own).clip(1e-9) / (1 - lower).clip(1e-9))[level.kept])
    last = int(levels[-1].kept.sum())
    tokens = np.concatenate([level.tokens[level.kept] for level in levels])
    children = np.cumsum(np.concatenate([[len(levels[0].kept)], *sizes, np.zeros(last, int)]))
    chances = np.concatenate([level.chances[level.kept] for level in levels])
    return (
        tokens.astype(np.min_scalar_type(tokens.max())),
        children.astype(np.uint32),
        _steps(chances).clip(0, 255).astype(np.uint8),
        _steps(np.concatenate([*backoffs, np.ones(last)])).clip(-128, 127).astype(np.int8),
    )


def _steps(chances: np.ndarray) -> np.ndarray:
    steps: np.ndarray = np.round(-np.log(chances) / STEP)
    return steps
