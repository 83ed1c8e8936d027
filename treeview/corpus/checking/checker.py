"""Runs the rules of each sentence's format, on one sentence or on a whole document."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from treeview.corpus.checking.conllu import ConlluCheck
from treeview.corpus.checking.coordination import check_coordination
from treeview.corpus.checking.pml import PmlCheck
from treeview.corpus.checking.problem import Place, Problem
from treeview.corpus.sharing import file_by_file, in_shares
from treeview.io import FileError, Portable, StoredDocument, load
from treeview.io.conllu.store import ConlluStore
from treeview.io.pml.instance import InstanceStore
from treeview.io.pml.treex import TreexStore
from treeview.io.source import PathLike
from treeview.io.store import Store
from treeview.parallel import Progress


class Examined(NamedTuple):
    """What a sentence shows by itself, as plain data."""

    own: Any  # for the check of its format
    others: list[Problem]


class Checker:
    """Sees the document as it stands, unsaved edits included. It must be indexed to its end."""

    def __init__(self, document: StoredDocument, is_whole: bool = False) -> None:
        """With `is_whole`, `conclude` each sentence once and in order, and it is also held against the earlier ones."""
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
        return self.conclude(index, self.examine(index))

    def examine(self, index: int) -> Examined:
        """Nearly all of the work, which needs no other sentence, and so can be done in any process."""
        check, place = self._place(index)
        # An edited sentence may have been given Prague trees.
        is_edited = index in self._document.touched and not isinstance(check, PmlCheck)
        others = list(check_coordination(self._document[index])) if is_edited else []
        return Examined(check and check.examine(place), others)

    def conclude(self, index: int, examined: Examined) -> list[Problem]:
        check, place = self._place(index)
        found = check.conclude(place, examined.own) if check else ()
        return [*(problem._replace(sentence=index) for problem in found), *examined.others]

    def _place(self, index: int) -> tuple[ConlluCheck | PmlCheck | None, Place]:
        """A sentence that was split off, or added, goes into the files of the nearest one before it."""
        for earlier in range(index, -1, -1):
            if stored := self._document.stored_at(earlier):
                return self._check(stored[0]), Place(index, stored[1], earlier != index)
        return None, Place(index, 0, True)

    def _check(self, store: Store) -> ConlluCheck | PmlCheck | None:
        if store not in self._checks:
            self._checks[store] = None
            if isinstance(store, ConlluStore):
                self._checks[store] = ConlluCheck(self._document, store, self._is_whole)
            elif isinstance(store, TreexStore | InstanceStore):
                self._checks[store] = PmlCheck(self._document, store, self._is_whole)
        return self._checks[store]


def checking(subject: StoredDocument | Portable | PathLike, jobs: int = 1) -> Iterator[Problem | Progress]:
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

    yield Progress(0, len(document))
    for share, examined in in_shares(_examining, [document], partial(Portable.of, document), jobs):
        for index, each in zip(share, examined, strict=True):
            if problems := checker.conclude(index, each):
                yield from unseen(problems)
        yield Progress(share.stop, len(document))
    yield from unseen(list(checker.files()))


def _examining(document: StoredDocument) -> Callable[[range], list[Examined]]:
    checker = Checker(document, is_whole=True)
    return lambda share: list(map(checker.examine, share))


def check(subject: StoredDocument | PathLike, jobs: int = 1) -> list[Problem]:
    found = [each for each in checking(subject, jobs) if isinstance(each, Problem)]
    return in_file_order(found)


def checking_files(paths: Sequence[Path], jobs: int) -> Iterator[tuple[Path, list[Problem]] | Progress]:
    """Each by itself. The processes share out the files if there are enough, and else the sentences of each."""
    if len(paths) >= 2 * jobs:
        for done, found in enumerate(file_by_file(check, paths, jobs), 1):
            yield found
            yield Progress(done, len(paths), "Checking files")
        return
    for path in paths:
        problems = []
        for event in checking(path, jobs):
            if isinstance(event, Progress):
                yield event
            else:
                problems.append(event)
        yield path, problems


def in_file_order(problems: list[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: (problem.file or Path(), problem.line))


def _opened(subject: StoredDocument | Portable | PathLike) -> StoredDocument:
    if isinstance(subject, StoredDocument):
        subject.index_all()
        return subject
    return subject.open() if isinstance(subject, Portable) else load(subject)
