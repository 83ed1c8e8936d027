"""A document that has, or will have, files."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from treeview.io.conversion import Converter
from treeview.io.errors import FileError
from treeview.io.saving import Home, SaveJob, real
from treeview.io.source import PathLike, Source
from treeview.io.spool import Spool
from treeview.io.store import Progress, Store
from treeview.model import Bundle, Document, Snapshot
from treeview.model.garbage import without_full_collections

ID_ENDING = 5  # letters; ids that differ only there are looked for in one pass


class StoredDocument(Document):
    """Sentences are always read from the bytes that were opened, so undo reaches back past any save."""

    def __init__(self, store: Store, paths: tuple[Path, ...] = (), language: str = "") -> None:
        super().__init__()
        self.language = language
        self.opened_paths = paths
        self.save_listeners: list[Callable[[SaveJob], None]] = []  # told once a job has its copy of the edits
        self.home = Home(paths, store.format, {}, {})
        self._store = store
        self._converter = Converter(store)
        self._indexing: Iterator[float] | None = store.index()
        self._failure: FileError | None = None

    @property
    def paths(self) -> tuple[Path, ...]:
        """What to open to get this document; nothing if it was never saved."""
        return self.home.paths

    @property
    def format(self) -> str:
        return self.home.format

    @property
    def notes(self) -> list[str]:
        """Messages about the opening, such as a missing lower layer."""
        return self._store.notes

    @property
    def opened_sources(self) -> list[Source]:
        return [*self._store.sources, *self._store.companions, *self._store.schemas]

    @property
    def stores(self) -> Sequence[Store | FileError]:
        return self._store.members()

    @property
    def stored_length(self) -> int:
        """How many of the sentences come from the files that were opened."""
        return len(self._store)

    @property
    def indexed(self) -> bool:
        """False while the length is still growing."""
        return self._indexing is None

    def index_more(self) -> float:
        """Find some more sentences, in a few milliseconds, and return the fraction done. To cancel, stop calling."""
        if self._failure:
            raise self._failure
        if self._indexing is None:
            return 1.0
        try:
            fraction = next(self._indexing, None)
        except FileError as error:
            self._failure = error  # saving the part that was read would lose the rest
            raise
        store = self._store
        self._length = len(store)
        if fraction is None:
            places = {source: source.path for source in (*store.sources, *store.companions)}
            self.home = Home(self.paths, store.format, places, {real(source.path): source for source in places})
            self._indexing = None
        return 1.0 if fraction is None else fraction

    def index_all(self, progress: Progress = lambda fraction: None) -> None:
        while not self.indexed:
            progress(self.index_more())

    def index_links(self) -> Iterator[None]:
        """For idle time: each step makes finding the links between sentences, as deleting a node must, quicker."""
        self.index_all()
        yield from self._store.index_links()

    def add_bundle(self, id: str = "") -> Bundle:
        self.index_all()
        if not id:
            id = self._store.bundle_id(len(self))
            while self._store.uses_id(id):
                id += "a"
        return super().add_bundle(id)

    def origin(self, index: int) -> int | None:
        """A sentence's position in the files that were opened; None if it is not from there."""
        position = self._origins[index] if self._origins else index
        return position if position is not None and position < len(self._store) else None

    def uses_id(self, id: str) -> bool:
        return super().uses_id(id) or self._store.uses_id(id)

    def mentioning(self, ids: Collection[str]) -> list[Bundle]:
        self.index_all()
        shared = os.path.commonprefix(list(ids))  # noqa: RUF071 - of ids, not paths
        texts = [shared] if shared and all(len(id) - len(shared) <= ID_ENDING for id in ids) else ids
        positions = {position for text in texts for position in self._store.mentioning(text)}
        if self._origins:
            positions = {index for index, origin in enumerate(self._origins) if origin in positions}
        return [self[index] for index in sorted({*positions, *self.touched})]

    def share_a_file(self, first: int, second: int) -> bool:
        return self.store_of(first) is self.store_of(second)

    def store_of(self, index: int) -> Store:
        """The files that a sentence will be saved to. A new one goes with the one before it."""
        return next((stored[0] for stored in map(self.stored_at, range(index, -1, -1)) if stored), self._store)

    def problems(self, index: int) -> list[FileError]:
        """Where a PML sentence, as it was opened, breaks its schema or cannot be read."""
        stored = self.stored_at(index)
        try:
            return stored[0].problems(stored[1]) if stored else []
        except FileError as error:
            return [error]

    def stored_at(self, index: int) -> tuple[Store, int] | None:
        """The opened files that a sentence comes from, and its position there; None for a new sentence."""
        return None if (position := self.origin(index)) is None else self._store.member_at(position)

    @without_full_collections()
    def save(self, path: PathLike | None = None, overwrite: bool = False) -> None:
        """Back to the document's own files, or to a path whose suffix names the format and which it then belongs to.

        Raises WouldLose or ChangedOnDisk before anything is written.
        """
        self.prepare_save(path, overwrite).run()

    def prepare_save(self, path: PathLike | None = None, overwrite: bool = False) -> SaveJob:
        """Copy the edits. The job's `run` may then be called on another thread; run one job at a time."""
        job = self._job(path, overwrite)
        job.after_commit.append(self._move)
        for listener in self.save_listeners:
            listener(job)
        return job

    @without_full_collections()
    def export(self, path: PathLike, overwrite: bool = False, jobs: int = 1) -> list[str]:
        """Write a copy with all that its format can carry, and list the rest. The document stays where it was."""
        job = self.prepare_export(path, overwrite, jobs)
        job.run()
        return job.losses

    def prepare_export(self, path: PathLike, overwrite: bool = False, jobs: int = 1) -> SaveJob:
        job = self._job(path, overwrite)
        job.is_copy = job.path is not None and not self.home.owns(job.path)
        if len(self.paths) > 1 and not job.is_copy:  # none of several parallel files can stand for them all
            raise FileError(Path(path), 0, "the output would replace an input; it needs a file of its own")
        job.converter = Converter(self._store, remembers=False, jobs=jobs)
        return job

    def export_spooled(self, path: PathLike, edited: Spool, overwrite: bool = False) -> list[str]:
        """Like `export`, for a batch, which has put its sentences in a spool and left the document as it was."""
        job = self.prepare_export(path, overwrite)
        job.snapshots = edited
        job.run()
        return job.losses

    def install(self, snapshot: Snapshot) -> None:
        """For recovery: put a sentence in place without recording it."""
        self._pin(Bundle.load(self, snapshot.position, snapshot))

    def install_origins(self, origins: Sequence[int | None]) -> None:
        """For a copy in another process, before any sentence is read: number the sentences as the original does."""
        self._origins, self._length = list(origins), len(origins)

    def _renumber(self, index: int, id: str, is_added: bool) -> None:
        self.index_all()
        super()._renumber(index, id, is_added)

    def _job(self, path: PathLike | None, overwrite: bool) -> SaveJob:
        self.index_all()
        snapshots = {index: bundle.snapshot() for index, bundle in self.touched.items()}
        target = None if path is None else Path(os.path.abspath(path))
        origins = [self.origin(index) for index in range(len(self))]
        is_renumbered = bool(self._origins and self.stored_length)
        return SaveJob(self._store, self._converter, self.home, origins, is_renumbered, snapshots, target, overwrite)

    def _move(self, home: Home) -> None:
        self.home = home

    def _read(self, index: int) -> Bundle:
        position = self.origin(index)
        assert position is not None, "a sentence that is not in the files stays pinned"
        snapshot, error = self._store.read(position)
        bundle = Bundle.load(self, index, snapshot)
        bundle.error = error
        return bundle
