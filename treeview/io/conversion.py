"""Writing a document in a format other than the one it was opened in."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from treeview.io.conllu.store import write_conllu
from treeview.io.errors import FileError
from treeview.io.languages import language_code
from treeview.io.pml.treex import FOOTER, HEADER, new_bundle
from treeview.io.pml.treex_bundle import ERROR, SPELLING
from treeview.io.pml.wild import Data
from treeview.io.source import suffix
from treeview.io.store import CONLLU, TEXT, TREEX, Draft, Progress, Sentence, Store
from treeview.io.text import write_text
from treeview.model import Snapshot

_SUFFIXES = {".treex": TREEX, ".txt": TEXT} | dict.fromkeys((".conllu", ".conllup", ".cupt"), CONLLU)


def format_by_suffix(path: Path) -> str:
    return _SUFFIXES.get(suffix(path)) or (TEXT if language_code(suffix(path)[1:]) else "")


def format_of(path: Path) -> str:
    format = format_by_suffix(path)
    if not format:
        raise FileError(path, 0, "the name must end in .treex, .conllu or .txt, with or without .gz")
    return format


def convert(
    store: Store,
    snapshots: Mapping[int, Snapshot],
    length: int,
    format: str,
    path: Path,
    draft: Draft,
    progress: Progress,
) -> Iterator[bytes]:
    """What the format cannot carry is in the draft once this is exhausted."""

    def sentences() -> Iterator[Sentence]:
        for position in range(length):
            progress(position / length)
            draft.position = position
            stored = store.read(position) if position < len(store) else None
            if position in snapshots:
                stored = Sentence(snapshots[position], stored.error if stored else "")
            assert stored
            yield stored

    if format == TEXT:
        return write_text(sentences(), path, draft)
    if format == CONLLU:
        spelled = (
            (each, store.spelling(draft.position) if draft.position < len(store) else {}) for each in sentences()
        )
        return write_conllu(spelled, draft)
    return _write_treex(sentences(), store, draft)


def _write_treex(sentences: Iterable[Sentence], store: Store, draft: Draft) -> Iterator[bytes]:
    yield HEADER
    ids: set[str] = set()
    for snapshot, error in sentences:
        extras: dict[str, Data] = {}
        if snapshot.position < len(store) and (spelling := store.odd_spelling(snapshot)):
            extras = {SPELLING: spelling, ERROR: error} if error else {SPELLING: spelling}
        elif error:
            extras = {ERROR: error}
            draft.leave("a sentence that cannot be read")
        yield new_bundle(snapshot, draft.lose, extras, ids)
    yield FOOTER
