"""Runs the rules of each sentence's format, on one sentence or on a whole document."""

from collections.abc import Iterator
from pathlib import Path

from treeview.corpus.checking.conllu import ConlluCheck
from treeview.corpus.checking.coordination import check_coordination
from treeview.corpus.checking.pml import PmlCheck
from treeview.corpus.checking.problem import Problem
from treeview.io import FileError, Portable, StoredDocument, load
from treeview.io.conllu.store import ConlluStore
from treeview.io.pml.instance import InstanceStore
from treeview.io.pml.treex import TreexStore
from treeview.io.source import PathLike
from treeview.io.store import Store
from treeview.parallel import Progress

PROGRESS_EVERY = 25  # sentences


class Checker:
    """Sees the document as it stands, unsaved edits included. It must be indexed to its end."""

    def __init__(self, document: StoredDocument, is_whole: bool = False) -> None:
        """With `is_whole`, ask for each sentence once and in order, and it is also held against the earlier ones."""
        self._document, self._is_whole = document, is_whole
        self._checks: dict[Store, ConlluCheck | PmlCheck | None] = {}

    def files(self) -> Iterator[Problem]:
        """The problems that belong to no sentence."""
        for store in self._document.stores:
            if isinstance(store, FileError):
                yield Problem.of("unreadable", store)
            elif check := self._check(store):
                yield from check.files()
            else:
                yield Problem("plain-text", "this is plain text, with nothing to check", store.sources[0].path, 0, True)

    def sentence(self, index: int) -> list[Problem]:
        document = self._document
        # A sentence that was split off, or added, goes into the files of the nearest one before it.
        stored = next(filter(None, map(document.stored_at, range(index, -1, -1))), None)
        check = self._check(stored[0]) if stored else None
        found = []
        if stored and check:
            is_new = document.stored_at(index) is None
            found = [each._replace(sentence=index) for each in check.sentence(index, stored[1], is_new, self._is_whole)]
        if index in document.touched and not isinstance(check, PmlCheck):  # it may have been given Prague trees
            found += check_coordination(document[index])
        return found

    def _check(self, store: Store) -> ConlluCheck | PmlCheck | None:
        if store not in self._checks:
            self._checks[store] = None
            if isinstance(store, ConlluStore):
                self._checks[store] = ConlluCheck(self._document, store)
            elif isinstance(store, TreexStore | InstanceStore):
                self._checks[store] = PmlCheck(self._document, store, self._is_whole)
        return self._checks[store]


def checking(subject: StoredDocument | Portable | PathLike) -> Iterator[Problem | Progress]:
    """Every problem once, with the progress in between."""
    try:
        document = _opened(subject)
    except FileError as error:
        yield Problem.of("unreadable", error)
        return
    checker, seen = Checker(document, is_whole=True), set()

    def unseen(problems: list[Problem]) -> Iterator[Problem]:
        """A word of a lower layer is met both in its sentence and with its file."""
        for problem in problems:
            if (key := (problem.file, problem.line, problem.message, problem.line or problem.node)) not in seen:
                seen.add(key)
                yield problem

    for index in range(len(document)):
        if not index % PROGRESS_EVERY:
            yield Progress(index, len(document))
        yield from unseen(checker.sentence(index))
    yield from unseen(list(checker.files()))


def check(subject: StoredDocument | PathLike) -> list[Problem]:
    found = [each for each in checking(subject) if isinstance(each, Problem)]
    return in_file_order(found)


def in_file_order(problems: list[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: (problem.file or Path(), problem.line))


def _opened(subject: StoredDocument | Portable | PathLike) -> StoredDocument:
    if isinstance(subject, StoredDocument):
        subject.index_all()
        return subject
    return subject.open() if isinstance(subject, Portable) else load(subject)
