"""The arrays and tries that models are kept in.

They are mapped into memory, so that large ones load at once and processes share them. Windows reads them whole: there,
marisa cannot open a path with diacritics, and a mapped file cannot be replaced by a retrained one.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treeview.io import FileError

if TYPE_CHECKING:
    import numpy as np

IS_MAPPED = sys.platform != "win32"


def load_array(path: Path) -> np.ndarray:
    import numpy as np  # not for those who only need a trie: listing the blocks would take twice as long

    with _reading(path):
        return np.asarray(np.load(path, mmap_mode="r" if IS_MAPPED else None, allow_pickle=False))


def load_trie(empty: Any, path: Path) -> Any:
    """`empty` is a marisa trie of the kind that was saved."""
    with _reading(path):
        return empty.mmap(str(path)) if IS_MAPPED else empty.frombytes(path.read_bytes())


def save_trie(trie: Any, path: Path) -> None:
    path.unlink(missing_ok=True)  # rewriting it in place would crash whoever has it mapped
    path.write_bytes(trie.tobytes())


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, EOFError, RuntimeError) as error:
        raise FileError(path, 0, "this model file is missing or damaged; train again") from error
