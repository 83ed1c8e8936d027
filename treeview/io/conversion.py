"""Writing a document in a format other than the one it was opened in."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from treeview.io.conllu.store import ConlluStore, write_conllu
from treeview.io.conllu.writer import write_zone
from treeview.io.errors import FileError
from treeview.io.languages import language_code
from treeview.io.pml.treex_bundle import ERROR, SPELLING
from treeview.io.pml.treex_writing import FOOTER, HEADER, new_bundle, valid_ids
from treeview.io.pml.wild import Data
from treeview.io.source import suffix
from treeview.io.store import CONLLU, TEXT, TREEX, Draft, Progress, Sentence, Store
from treeview.io.text import write_text
from treeview.model import Snapshot, ZoneName

MANY = 1000  # sentences that are worth other processes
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


class _Order(NamedTuple):
    """All that it takes to write one sentence as Treex, in any process."""

    sentence: Sentence
    spelling: Mapping[str, str]
    columns: Mapping[ZoneName, tuple[str, ...]]
    renamed: Mapping[str, str] | None


class _Written(NamedTuple):
    content: bytes
    losses: Sequence[str] = ()
    is_unreadable: bool = False
    is_spelled: bool = False  # the CoNLL-U that it came from is kept in it


def _as_treex(order: _Order | _Written) -> _Written:
    if isinstance(order, _Written):
        return order
    (snapshot, error), spelling, losses = order.sentence, dict(order.spelling), list[str]()
    for name, columns in order.columns.items():  # Treex need only keep what writing the trees would not give back
        zone = snapshot.zones.get(name)
        if zone and "a" in zone[1] and write_zone(zone, "", columns, lambda what: None) == spelling[name.label]:
            del spelling[name.label]
    extras: dict[str, Data] = {ERROR: error} if error else {}
    if spelling:
        extras[SPELLING] = spelling
    return _Written(new_bundle(snapshot, losses.append, extras, order.renamed), losses, bool(error), bool(spelling))


class Converter:
    """A document's own remembers its Treex, so that saving again costs only the edits."""

    def __init__(self, store: Store, remembers: bool = True, jobs: int = 1) -> None:
        self._store, self._remembers, self._jobs = store, remembers, jobs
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
            yield from self._treex(positions(), edited, draft)
            yield FOOTER

    def _sentence(self, position: int, edited: Mapping[int, Snapshot]) -> Sentence:
        if (origin := self._origins[position]) is None:
            return Sentence(edited[position])
        snapshot, error = self._store.read(origin)
        return Sentence(edited.get(position, snapshot._replace(position=position)), error)

    def _treex(self, positions: Iterator[int], edited: Mapping[int, Snapshot], draft: Draft) -> Iterator[bytes]:
        from treeview.parallel import Pool, ordered_map

        orders = (self._order(position, edited) for position in range(len(self._origins)))
        with closing(Pool(self._jobs if len(self._origins) >= MANY else 1)) as pool:
            for position, written in zip(positions, ordered_map(_as_treex, orders, pool), strict=True):
                if written.is_unreadable and not written.is_spelled:
                    draft.leave("a sentence that cannot be read")
                for loss in written.losses:
                    draft.lose(loss)
                is_settled = position not in edited and not written.is_unreadable and not draft.loses_edits
                if self._remembers and is_settled and position not in self._packed:
                    self._packed[position] = zlib.compress(written.content, 1)
                yield written.content

    def _order(self, position: int, edited: Mapping[int, Snapshot]) -> _Order | _Written:
        if position in self._packed and position not in edited:
            return _Written(zlib.decompress(self._packed[position]))
        store, sentence, origin = self._store, self._sentence(position, edited), self._origins[position]
        # The ids of one CoNLL-U document go by position, so they cannot repeat.
        may_repeat = self._remembers or not isinstance(store, ConlluStore)
        renamed = valid_ids(sentence.snapshot, self._owners) if may_repeat else None
        if origin is None:
            return _Order(sentence, {}, {}, renamed)
        return _Order(sentence, store.spelling(origin), store.columns(origin), renamed)
