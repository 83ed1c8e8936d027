"""Counts of outcomes in contexts, as a trie with an array beside it."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from treeview.translate.model_files import load_array, load_trie, save_trie

# A count takes one byte, on a logarithmic scale with steps of 9%.
SCALE = [2 ** (code / 8 - 3) for code in range(256)]


def write_counts(counts: Mapping[str, float], path: Path) -> None:
    """A key is a context and an outcome, parted by a tab. `path` has no suffix."""
    trie = Trie(counts)
    values = np.ones(len(trie))
    for key, number in trie.iteritems():
        values[number] = counts[key]
    save_trie(trie, path.with_suffix(".marisa"))
    np.save(path.with_suffix(".npy"), np.clip(np.round((np.log2(values) + 3) * 8), 0, 255).astype(np.uint8))


class Counts:
    def __init__(self, path: Path) -> None:
        self._codes = load_array(path.with_suffix(".npy")).data
        self._trie = load_trie(Trie(), path.with_suffix(".marisa"))
        self.numbered = lru_cache(maxsize=20_000)(self._numbered)

    def __getitem__(self, key: str) -> float:
        number = self._trie.get(key)
        return 0 if number is None else SCALE[self._codes[number]]

    def outcomes(self, context: str) -> dict[str, float]:
        return {outcome: SCALE[self._codes[number]] for outcome, number in self.numbered(context).items()}

    def _numbered(self, context: str) -> dict[str, int]:
        """The outcomes of a context, each with the number of its key."""
        return {key[len(context) + 1 :]: number for key, number in sorted(self._trie.items(f"{context}\t"))}
