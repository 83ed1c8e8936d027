"""Reading a large document, or many files, on several cores. Never on a cluster: the files are here."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from treeview.io import FileError, Portable, StoredDocument
from treeview.parallel import Pool, ordered_map

Result = TypeVar("Result")
# Given a document, it makes the function that works on some of its sentences. It must pickle.
Reader: TypeAlias = Callable[[StoredDocument], Callable[[range], Result]]

ALONE = 0.15  # seconds of work before it is worth starting other processes
FIRST_SHARE, LARGEST_SHARE = 20, 1000  # sentences
SHORT = 0.03  # seconds; shares grow until one takes longer
AHEAD = 3  # shares that wait for each helper
LITTLE = 1 << 20  # bytes in all the files, under which they are not worth other processes


def in_shares(
    reader: Reader[Result], growing: Iterable[StoredDocument], portable: Callable[[], Portable], jobs: int
) -> Iterator[tuple[range, Result]]:
    """The results for runs of sentences, in order. `growing` gives the document each time that more is indexed.

    This process works too. A helper gets shares only once it has opened the document, so no result waits for that.
    """
    started, size, done, work = time.perf_counter(), FIRST_SHARE, 0, None
    pending: deque[tuple[range, Result | Future[bytes]]] = deque()
    failures: list[FileError] = []
    with closing(_Helpers(jobs - 1)) as helpers:
        for document, is_all in _as_far_as_readable(growing, failures):
            work = work or reader(document)
            while done < len(document) and (is_all or not helpers.openings or done + size <= len(document)):
                share, now = range(done, done := min(done + size, len(document))), time.perf_counter()
                if now - started >= ALONE:
                    helpers.start(reader, portable)
                if helpers.have_room():
                    pending.append((share, helpers.give(share)))
                else:
                    pending.append((share, work(share)))
                    if len(share) == size < LARGEST_SHARE and time.perf_counter() - now < SHORT:
                        size *= 2
                while pending and (not isinstance(first := pending[0][1], Future) or first.done()):
                    yield helpers.collect(*pending.popleft())
        while pending:
            yield helpers.collect(*pending.popleft())
    if failures:
        raise failures[0]


def _as_far_as_readable(
    growing: Iterable[StoredDocument], failures: list[FileError]
) -> Iterator[tuple[StoredDocument, bool]]:
    """Each time with whether no more will come. What precedes the damage in a file is worked on all the same."""
    document = None
    try:
        for document in growing:
            yield document, document.indexed
    except FileError as error:
        failures.append(error)
        if document is not None:
            yield document, True


class _Helpers:
    def __init__(self, count: int) -> None:
        self._count, self._pool = count, Pool(count)
        self._order = b""
        self.openings: list[Future[bytes]] = []
        self._given: list[Future[bytes]] = []

    def start(self, reader: Reader[Any], portable: Callable[[], Portable]) -> None:
        if len(self.openings) < self._count:
            self._order = pickle.dumps((reader, portable()))
            self.openings = [self._pool.submit(partial(_opens, self._order)) for _ in range(self._count)]

    def have_room(self) -> bool:
        self._given = [future for future in self._given if not future.done()]
        return len(self._given) < AHEAD * sum(self._pool.result(each) for each in self.openings if each.done())

    def give(self, share: range) -> Future[bytes]:
        self._given.append(self._pool.submit(partial(_help, self._order, share)))
        return self._given[-1]

    def collect(self, share: range, result: Result | Future[bytes]) -> tuple[range, Result]:
        return share, self._pool.result(result) if isinstance(result, Future) else result

    def close(self) -> None:
        self._pool.close()


def _opens(order: bytes) -> bool:
    """If not, the work is left to the caller, who will meet the damage in its place."""
    try:
        _work(order)
    except FileError:
        return False
    return True


def _help(order: bytes, share: range) -> object:
    return _work(order)(share)


@lru_cache(maxsize=1)
def _work(order: bytes) -> Callable[[range], object]:
    """A helper opens the document once."""
    reader, portable = pickle.loads(order)
    work: Callable[[range], object] = reader(portable.open())
    return work


def file_by_file(work: Callable[[Path], Result], paths: Sequence[Path], jobs: int) -> Iterator[tuple[Path, Result]]:
    """In order, and each by itself, so that a corpus need not fit in memory."""
    is_little = sum(path.stat().st_size for path in paths if path.is_file()) < LITTLE
    with closing(Pool(1 if is_little else jobs)) as pool:
        yield from zip(paths, ordered_map(work, paths, pool, chunk=1), strict=True)
