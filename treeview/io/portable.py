"""A document as it stands, unsaved edits included, in a form that is cheap to send to another process."""

from __future__ import annotations

from collections.abc import Iterator
from contextvars import copy_context
from pathlib import Path
from typing import NamedTuple

from treeview.io.document import StoredDocument
from treeview.io.opening import new_document, start_loading
from treeview.io.source import OPENED_ELSEWHERE
from treeview.model import Bundle, Document, Snapshot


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

    def open(self) -> StoredDocument:
        """To read and to work on. Saving is for the original."""
        *_, document = self._indexing()
        if self.origins:
            document.install_origins(self.origins)
        for snapshot in self.edited.values():
            document.install(snapshot)
        return document

    def bundles(self) -> Iterator[Bundle]:
        """The first comes before the files are indexed to their end."""
        if self.origins:
            yield from self.open()
            return
        done = 0
        for document in self._indexing():
            known = self.length if document.indexed else len(document)
            for index in range(done, known):
                yield Document.restore(self.edited[index]) if index in self.edited else document[index]
            done = known

    def _indexing(self) -> Iterator[StoredDocument]:
        context = copy_context()
        context.run(OPENED_ELSEWHERE.set, self.files)
        document = context.run(start_loading, *self.paths, language=self.language) if self.paths else new_document()
        yield document
        while not document.indexed:
            context.run(document.index_more)
            yield document
