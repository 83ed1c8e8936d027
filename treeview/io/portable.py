"""A document as it stands, unsaved edits included, in a form that is cheap to send to another process."""

from __future__ import annotations

from collections.abc import Iterator
from contextvars import copy_context
from pathlib import Path
from typing import NamedTuple

from treeview.io.document import StoredDocument
from treeview.io.opening import new_document, start_loading
from treeview.io.source import OPENED_ELSEWHERE, PathLike
from treeview.model import Bundle, Snapshot


class Portable(NamedTuple):
    """Its sentences have the original's positions and ids, so steps made on them apply to the original."""

    paths: tuple[Path, ...]
    language: str
    files: dict[Path, bytes]  # the bytes are left out where the disk still has them
    edited: dict[int, Snapshot]
    length: int
    origins: tuple[int | None, ...] = ()  # see Document.origins

    @classmethod
    def of(cls, document: StoredDocument) -> Portable:
        document.index_all()
        files = {source.path: b"" if source.is_current else source.raw for source in document.opened_sources}
        edited = {index: bundle.snapshot() for index, bundle in document.touched.items()}
        return cls(document.opened_paths, document.language, files, edited, len(document), tuple(document.origins))

    @classmethod
    def at(cls, *paths: PathLike, language: str = "") -> Portable:
        """Files that are not open yet, so the length is given as 0."""
        return cls(tuple(map(Path, paths)), language, {}, {}, 0)

    def open(self) -> StoredDocument:
        """To read and to work on. Saving is for the original."""
        *_, document = self.growing()
        return document

    def bundles(self) -> Iterator[Bundle]:
        done = 0
        for document in self.growing():
            known = len(document)
            yield from map(document.in_passing, range(done, known))
            done = known

    def growing(self) -> Iterator[StoredDocument]:
        """The document, each time that more of it is indexed, so that work need not wait for the end."""
        waiting = sorted(self.edited, reverse=True)
        for document in self._indexing():
            if self.origins and not document.indexed:
                continue
            if self.origins:
                document.install_origins(self.origins)
            while waiting and (document.indexed or waiting[-1] < len(document)):
                document.install(self.edited[waiting.pop()])
            yield document

    def _indexing(self) -> Iterator[StoredDocument]:
        context = copy_context()
        context.run(OPENED_ELSEWHERE.set, self.files)
        document = context.run(start_loading, *self.paths, language=self.language) if self.paths else new_document()
        while not document.indexed:
            yield document
            context.run(document.index_more)
        yield document
