"""The file format of every two-step table: rows of texts and logarithms, found by a key in a trie."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from marisa_trie import Trie

from treeview.io import FileError
from treeview.translate.model_files import load_array, load_trie, save_trie

STEP = 0.25  # of the stored logarithms


class Row(NamedTuple):
    texts: Sequence[str]
    logs: Sequence[float]


def write_table(table: Mapping[str, Sequence[Row]], folder: Path) -> None:
    """All rows have the same shape. Each column is stored whole and common texts get low numbers, which packs well."""
    folder.mkdir(exist_ok=True)
    trie = Trie(table)
    groups = [table[trie.restore_key(number)] for number in range(len(trie))]
    rows = [row for group in groups for row in group]
    counts = Counter(text for row in rows for text in row.texts)
    texts = sorted(counts, key=lambda text: (-counts[text].bit_length(), text))
    numbers = {text: number for number, text in enumerate(texts)}
    columns = np.array([[numbers[text] for text in row.texts] for row in rows], np.min_scalar_type(len(texts)))
    logs = (np.array([row.logs for row in rows]) / STEP).round().clip(-128, 127).astype(np.int8)
    save_trie(trie, folder / "keys.marisa")
    (folder / "texts.json").write_bytes(json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode())
    np.save(folder / "sizes.npy", np.array([len(group) for group in groups], np.uint16))
    np.save(folder / "texts.npy", np.asfortranarray(columns))
    np.save(folder / "logs.npy", np.asfortranarray(logs))


class Table:
    def __init__(self, folder: Path) -> None:
        self._keys = load_trie(Trie(), folder / "keys.marisa")
        try:
            self._texts: list[str] = json.loads((folder / "texts.json").read_bytes())
        except (OSError, ValueError):
            raise FileError(folder, 0, "this table is missing or damaged; train again") from None
        sizes, self._columns, self._logs = (load_array(folder / f"{name}.npy") for name in ("sizes", "texts", "logs"))
        self._starts = np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])

    def __getitem__(self, key: str) -> list[Row]:
        """Empty for a key that is not there."""
        number = self._keys.get(key)
        if number is None:
            return []
        rows = slice(self._starts[number], self._starts[number + 1])
        texts = ([self._texts[text] for text in row] for row in self._columns[rows].tolist())
        return list(map(Row, texts, (self._logs[rows] * STEP).tolist()))
