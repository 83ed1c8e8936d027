"""The guard on what an output may replace, for the commands and the Python calls alike."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from treeview.errors import TreeviewError
from treeview.io import FileError, StoredDocument
from treeview.io.conversion import format_by_suffix
from treeview.io.lines import STANDARD, opening_bytes
from treeview.io.opening import format_by_content
from treeview.io.source import PathLike
from treeview.io.store import CONLLU, TEXT, TREEX
from treeview.model import Document


def check_apart(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike | None]) -> None:
    """No output may be an input or another output, under whatever name. Those that are not given are passed over."""
    taken = dict.fromkeys(map(_identity, filter(None, inputs)), "an input")
    for output in filter(None, outputs):
        if (identity := _identity(output)) and identity in taken:
            cause = f"the output would replace {taken[identity]}; it needs a file of its own"
            raise FileError(Path(output), 0, cause)
        taken[identity] = "another output"


def check_product(output: PathLike | None, inputs: Iterable[PathLike | None] = ()) -> None:
    """A text, table or picture replaces no treebank either, which a folder or an upper layer may have led to."""
    check_apart([output], inputs)
    if output and is_treebank(Path(output)):
        raise FileError(Path(output), 0, "the output would replace a treebank")


def files_of(document: Document | None) -> list[Path]:
    """With its lower layers."""
    return [*document.paths, *document.home.places.values()] if isinstance(document, StoredDocument) else []


def _identity(path: PathLike) -> object:
    """None for a device or a pipe, which nothing replaces."""
    try:
        status = os.fstat(0) if path == STANDARD else os.stat(path)
    except OSError:
        return os.path.realpath(path)
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def is_treebank(path: Path) -> bool:
    """By content where the name may mislead: `system.a` can be a text."""
    if not os.path.isfile(path) or path.suffix.lower() == ".svg":
        return False
    try:
        return format_by_suffix(path) in (TREEX, CONLLU) or format_by_content(Path(), opening_bytes(path)) != TEXT
    except TreeviewError:  # such as an earlier picture
        return False
