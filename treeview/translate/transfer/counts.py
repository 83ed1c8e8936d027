"""Counts of outcomes in contexts, as a memory-mapped trie with an array beside it."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from treeview.errors import TreeviewError

# A count takes one byte, on a logarithmic scale with steps of 9%.
SCALE = [2 ** (code / 8 - 3) for code in range(256)]


def load_array(path: Path) -> np.ndarray:
    try:
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
    except (OSError, ValueError, EOFError) as error:
        raise TreeviewError(f"{path}: this model file is missing or damaged; train again") from error


def write_counts(counts: Mapping[str, float], path: Path) -> None:
    """A key is a context and an outcome, parted by a tab. `path` has no suffix."""
    trie = Trie(counts)
    values = np.ones(len(trie))
    for key, number in trie.iteritems():
        values[number] = counts[key]
    trie.save(str(path.with_suffix(".marisa")))
    np.save(path.with_suffix(".npy"), np.clip(np.round((np.log2(values) + 3) * 8), 0, 255).astype(np.uint8))


class Counts:
    def __init__(self, path: Path) -> None:
        self._codes = load_array(path.with_suffix(".npy")).data
        try:
            self._trie = Trie().mmap(str(path.with_suffix(".marisa")))
        except RuntimeError as error:
            raise TreeviewError(f"{path}.marisa: this model file is missing or damaged; train again") from error
        self.numbered = lru_cache(maxsize=20_000)(self._numbered)

    def __getitem__(self, key: str) -> float:
        number = self._trie.get(key)
        return 0 if number is None else SCALE[self._codes[number]]

    def outcomes(self, context: str) -> dict[str, float]:
        return {outcome: SCALE[self._codes[number]] for outcome, number in self.numbered(context).items()}

    def _numbered(self, context: str) -> dict[str, int]:
        """The outcomes of a context, each with the number of its key."""
        return {key[len(context) + 1 :]: number for key, number in sorted(self._trie.items(f"{context}\t"))}
