"""Writing a document in a format other than the one it was opened in."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from treeview.io.conllu.store import ConlluStore, write_conllu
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


def new_sentence(snapshot: Snapshot, format: str, draft: Draft) -> bytes:
    """As Treex or CoNLL-U, for a sentence that comes from no treebank."""
    draft.position = snapshot.position
    if format == CONLLU:
        return b"".join(write_conllu([(Sentence(snapshot), {})], draft))
    return new_bundle(snapshot, draft.lose)


class Converter:
    """One for each document. It remembers its Treex, so that saving again costs only the edits."""

    def __init__(self, store: Store, remembers: bool = True) -> None:
        self._store, self._remembers = store, remembers
        self._packed: dict[int, bytes] = {}
        self._owners: dict[str, int] = {}
        self._origins: Sequence[int | None] = ()

    def convert(
        self,
        edited: Mapping[int, Snapshot],
        origins: Sequence[int | None],
        path: Path,
        draft: Draft,
        progress: Progress,
    ) -> Iterator[bytes]:
        """What the format cannot carry is in the draft once this is exhausted."""
        format, store, length = format_of(path), self._store, len(origins)
        if origins != self._origins:  # what is remembered goes by position
            self._packed, self._owners, self._origins = {}, {}, origins

        def positions() -> Iterator[int]:
            for position in range(length):
                progress(position / length)
                draft.position = position
                yield position

        if format == TEXT:
            yield from write_text((self._sentence(at, edited) for at in positions()), path, draft)
        elif format == CONLLU:
            spelled = (
                (self._sentence(at, edited), {} if (origin := origins[at]) is None else store.spelling(origin))
                for at in positions()
            )
            yield from write_conllu(spelled, draft)
        else:
            yield HEADER
            yield from (self._treex(at, edited, draft) for at in positions())
            yield FOOTER

    def _sentence(self, position: int, edited: Mapping[int, Snapshot]) -> Sentence:
        if (origin := self._origins[position]) is None:
            return Sentence(edited[position])
        snapshot, error = self._store.read(origin)
        return Sentence(edited.get(position, snapshot._replace(position=position)), error)

    def _treex(self, position: int, edited: Mapping[int, Snapshot], draft: Draft) -> bytes:
        if position in self._packed and position not in edited:
            return zlib.decompress(self._packed[position])
        snapshot, error = self._sentence(position, edited)
        extras: dict[str, Data] = {ERROR: error} if error else {}
        origin = self._origins[position]
        if origin is not None and (spelling := self._store.odd_spelling(snapshot._replace(position=origin))):
            extras[SPELLING] = spelling
        elif error:
            draft.leave("a sentence that cannot be read")
        # The ids of one CoNLL-U document go by position, so they cannot repeat.
        owners = self._owners if self._remembers or not isinstance(self._store, ConlluStore) else None
        content = new_bundle(snapshot, draft.lose, extras, owners)
        if self._remembers and position not in edited and not error and not draft.loses_edits:
            self._packed[position] = zlib.compress(content, 1)
        return content
