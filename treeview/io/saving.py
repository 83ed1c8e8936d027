"""Writing a document out. A job holds only plain data, so it can run on any thread while editing goes on."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from treeview.io.atomic import Replacement
from treeview.io.conversion import Converter, format_by_suffix, format_of
from treeview.io.errors import ChangedOnDisk, FileError, WouldLose, blaming
from treeview.io.source import MIB, Source, is_gzip_name, suffix
from treeview.io.spool import Spool, Spooled
from treeview.io.store import CONLLU, PML, TREEX, Chunk, Draft, Progress, Store
from treeview.model import Snapshot


@dataclass(frozen=True)
class Home:
    """Where a document lives now."""

    paths: tuple[Path, ...]  # opening these gives it
    format: str
    places: Mapping[Source, Path]  # of the files that it was opened from; none while it lives in another format
    seen: dict[Path, Source | str]  # what each real path held when we last read or wrote it, or its hash

    def owns(self, path: Path) -> bool:
        """Under whatever name: some systems ignore letter case."""
        own = [*self.paths, *self.places.values()]
        if os.path.exists(path):
            return any(os.path.exists(each) and os.path.samefile(path, each) for each in own)
        return real(path) in map(real, own)

    def digests(self) -> dict[Path, str]:
        return {path: _expected(self.seen[real(path)]) for path in self.places.values() or self.paths}


class _Output(NamedTuple):
    path: Path
    chunks: Iterable[bytes | memoryview]
    pack: bool
    original: Source | None  # the file that it equals


@dataclass(eq=False)
class SaveJob:
    store: Store
    converter: Converter
    home: Home
    origins: Sequence[int | None]  # each sentence's position in the store
    is_renumbered: bool  # sentences were split or joined
    snapshots: Mapping[int, Snapshot]
    path: Path | None
    overwrite: bool
    is_copy: bool = False  # write what can be carried, and list the rest in `losses`
    losses: list[str] = field(default_factory=list)
    before_commit: list[Callable[[Home, list[Replacement]], None]] = field(default_factory=list)
    after_commit: list[Callable[[Home], None]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._schemas = set(self.store.schemas)

    def run(self, progress: Progress = lambda fraction: None) -> None:
        """No file is replaced before all are written. `progress` may raise Cancelled until then."""
        draft = Draft()
        home, outputs = self._plan(draft, progress)
        if self.is_copy:
            self._check_apart(outputs)
        seen = dict(home.seen)
        replacements = []
        try:
            for output in outputs:
                replacements.append(replacement := Replacement(output.path))
                with replacement.writing(output.pack) as file:
                    file.writelines(output.chunks)
                seen[replacement.target] = output.original or digest(replacement.temporary)
            self._check_losses(home, draft)
            progress(1.0)
            for output in outputs:  # as late as can be: writing may have taken a while
                self._check_disk(output.path)
            home = Home(home.paths, home.format, home.places, seen)
            for announce in self.before_commit:
                announce(home, replacements)
            self._commit(home, replacements)
        finally:
            for replacement in replacements:
                replacement.discard()

    def _commit(self, home: Home, replacements: list[Replacement]) -> None:
        for replacement in replacements:
            replacement.commit()
            # Should the next one fail, this file must not look as if another program had changed it.
            self.home.seen[replacement.target] = home.seen[replacement.target]
        for announce in self.after_commit:
            announce(home)

    def converts(self) -> bool:
        """Whether the file is written afresh, in place of splicing the edits into the opened bytes."""
        if self.path is None or (self.path,) == self.home.paths:
            return not self.home.places
        return not (self.store.sources and (os.path.isdir(self.path) or _is_own_format(self.path, self.store)))

    def _plan(self, draft: Draft, progress: Progress) -> tuple[Home, list[_Output]]:
        if self.path is None and not self.home.paths:
            raise FileError(Path("Untitled"), 0, "the document has no file yet, so saving needs a name")
        store, home = self.store, self.home
        if self.converts():
            path = self.path or home.paths[0]
            format = format_of(path)
            chunks = self.converter.convert(self.snapshots, self.origins, path, draft, progress)
            return Home((path,), format, {}, home.seen), [_Output(path, chunks, is_gzip_name(path), None)]
        places = dict(home.places)
        if self.path and (self.path,) != home.paths:
            places = self._places(self.path)
            paths = (self.path,) if store.is_folder else tuple(places[source] for source in store.sources)
            home = Home(paths, store.format, {s: at for s, at in places.items() if s not in self._schemas}, home.seen)
        self._write_edits(draft, progress)
        self._check_losses(home, draft)
        outputs = [self._output(source, place, draft, progress) for source, place in places.items()]
        return home, [output for output in reversed(outputs) if output]  # lower layers first: the others refer to them

    def _write_edits(self, draft: Draft, progress: Progress) -> None:
        store, regrouped = self.store, set[int]()
        spool = self.snapshots if isinstance(self.snapshots, Spool) else None
        stored = [(at, origin) for at, origin in enumerate(self.origins) if origin is not None and self.is_renumbered]
        for (start, first), (end, last) in pairwise([*stored, (len(self.origins), len(store))]):
            if (end - start, last - first) != (1, 1):
                draft.position = start
                regrouped.update(range(start, end))
                head = self.snapshots.get(start) or store.read(first).snapshot
                snapshots = [head, *(self.snapshots[at] for at in range(start + 1, end))]
                store.regroup(range(first, last), [each._replace(position=first) for each in snapshots], draft)
        for done, position in enumerate(sorted(self.snapshots.keys() - regrouped)):
            progress(done / len(self.snapshots) / 2)
            origin = self.origins[position]
            snapshot = self.snapshots[position]._replace(position=position if origin is None else origin)
            format = store.member_at(snapshot.position)[0].format
            if origin is None or format == CONLLU or snapshot != store.read(origin).snapshot:  # CoNLL-U tells by itself
                draft.position = position
                # The sentences of other PML may share an element, which must then stay at hand.
                with draft.setting_aside(spool) if spool and format != PML else nullcontext():
                    store.write(snapshot, draft)

    def _places(self, path: Path) -> dict[Source, Path]:
        """Where each opened file goes."""
        store = self.store
        sources = list(dict.fromkeys([*store.sources, *store.companions, *store.schemas]))
        if os.path.isdir(path):
            moving = [source for source in sources if not source.is_fixed]
            base = Path(os.path.commonpath([source.path.parent for source in moving]))
            places = {source: path / source.path.relative_to(base) for source in moving}
            return {source: places.get(source, source.path) for source in sources}
        main = store.sources[0]
        places = {main: path}
        for source in sources[1:]:  # each keeps its place as seen from the main file, so references stay true
            relative = os.path.relpath(source.path, main.path.parent)
            places[source] = source.path if source.is_fixed else Path(os.path.normpath(path.parent / relative))
        if real(path) in (real(place) for source, place in places.items() if source is not main):
            raise FileError(path, 0, "this name belongs to a file that the document refers to")
        return places

    def _output(self, source: Source, path: Path, draft: Draft, progress: Progress) -> _Output | None:
        chunks = draft.chunks(source)
        pack = source.packed if path.name == source.path.name else is_gzip_name(path)
        if not chunks and os.path.isfile(path):
            is_only = self.store.sources == [source]
            if source in self._schemas or (self.home.seen.get(real(path)) is source and not is_only):
                return None
            if pack == source.packed and _holds(path, source):
                self.home.seen[real(path)] = source
                return None
        if self.path and path != self.path:
            with blaming(path):
                path.parent.mkdir(parents=True, exist_ok=True)
        if not chunks and pack == source.packed:
            return _Output(path, _reporting([source.raw], progress), False, source)
        return _Output(path, _reporting(chunks or [memoryview(source.data)], progress), pack, None)

    def _check_losses(self, home: Home, draft: Draft) -> None:
        self.losses = draft.losses() + ([] if home.places else self.store.leftovers())
        # Treex is the way out that is offered, so it must not be barred by what stays safe in the opened files.
        is_safe = home.format == TREEX and not draft.loses_edits and not self._replaces_source(home)
        if self.losses and not self.is_copy and not is_safe:
            raise WouldLose(home.format, self.losses)

    def _replaces_source(self, home: Home) -> bool:
        return real(home.paths[0]) in (real(source.path) for source in (*self.store.sources, *self.store.companions))

    def _check_apart(self, outputs: list[_Output]) -> None:
        own = set(map(real, (*self.home.places.values(), *(source.path for source in self.store.companions))))
        if shared := [output.path for output in outputs if real(output.path) in own]:
            raise FileError(shared[0], 0, "the copy would change this file of the original; choose another folder")

    def _check_disk(self, path: Path) -> None:
        if self.overwrite or not os.path.exists(path):
            return
        seen = self.home.seen.get(real(path))
        if seen is None and path != self.path:
            raise ChangedOnDisk(path, 0, "a different file of this name is there already")
        if seen is not None and (path != self.path or self.home.owns(path)) and not _holds(path, seen):
            raise ChangedOnDisk(path, 0, "another program has changed the file since it was opened")


def _is_own_format(path: Path, store: Store) -> bool:
    if len(store.sources) != 1 or store.is_folder:
        return False
    own = suffix(store.sources[0].path)
    return suffix(path) == own or (own != ".fl" and (format_by_suffix(path) or PML) == store.format)


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def digest(path: Path) -> str:
    with blaming(path), open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _expected(seen: Source | str) -> str:
    return seen if isinstance(seen, str) else seen.digest


def _holds(path: Path, seen: Source | str) -> bool:
    """By content: a file's time may change without it, or stay although it changed."""
    if isinstance(seen, str):
        return digest(path) == seen
    with blaming(path), open(path, "rb") as file:
        blocks = range(0, len(seen.raw) + MIB, MIB)
        return all(file.read(MIB) == seen.raw[start : start + MIB] for start in blocks)


def _reporting(chunks: list[Chunk], progress: Progress) -> Iterator[memoryview]:
    total, done = sum(map(len, chunks)), 0
    for chunk in (bytes(chunk) if isinstance(chunk, Spooled) else chunk for chunk in chunks):
        for start in range(0, len(chunk), 4 * MIB):
            progress(0.5 + (done + start) / total / 2)
            yield memoryview(chunk)[start : start + 4 * MIB]
        done += len(chunk)
