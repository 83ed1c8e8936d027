"""Work on several cores or on a cluster: in order, in constant memory, and with no process left behind."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from itertools import chain, islice
from queue import Empty, Queue
from typing import Any, NamedTuple, Protocol, TypeVar

from treeview.cores import use_one_core
from treeview.errors import TreeviewError

Item = TypeVar("Item")
Result = TypeVar("Result")
AHEAD = 3  # chunks that wait for each process
PAUSE = 0.02  # seconds of silence that end a burst
BACKLOG = 10_000  # items of a live input that are read ahead
MOST_ON_WINDOWS = 61  # processes that it can wait for


class Progress(NamedTuple):
    """Long work yields this among its results, for whoever shows a progress bar."""

    done: int
    total: int  # 0 while it is unknown
    stage: str = ""


class WorkerDied(TreeviewError):
    def __str__(self) -> str:
        return "a worker process ended without a result: a block crashed it, or it ran out of memory"


class ClusterError(TreeviewError):
    """No work can be done there, whatever the input."""


class Workers(Protocol):
    is_wanted: bool  # even for work that is too small to be worth starting processes

    def count(self) -> int: ...
    def submit(self, call: Callable[[], object]) -> Any: ...
    def result(self, future: Any) -> Any: ...


class Pool:
    """Processes on this machine. They start with the first work, and start anew after one has died."""

    def __init__(self, jobs: int) -> None:
        self.is_wanted = False
        self._jobs = min(jobs, MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._executor: ProcessPoolExecutor | None = None

    def count(self) -> int:
        return self._jobs

    def submit(self, call: Callable[[], Result]) -> Future[Result]:
        if self._executor is None:
            self._executor = ProcessPoolExecutor(self._jobs, multiprocessing.get_context("spawn"), follow_parent)
            self.is_wanted = True
        with self._watching():
            return self._executor.submit(call)

    def result(self, future: Future[Result]) -> Result:
        with self._watching():
            return future.result()

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)
        self._executor = None

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except BrokenProcessPool as error:
            self.close()
            raise WorkerDied from error


_cluster: ContextVar[Workers | None] = ContextVar("cluster", default=None)


@contextmanager
def cluster(address: str) -> Iterator[None]:
    """Within this, batch work goes to the Dask scheduler at an address; with an empty one, nothing changes."""
    if not address:
        yield
        return
    from treeview.remote import Cluster

    with closing(Cluster(address)) as remote:
        token = _cluster.set(remote)
        try:
            yield
        finally:
            _cluster.reset(token)


@contextmanager
def workers(jobs: int | Workers) -> Iterator[Workers]:
    """For several maps to share: the cluster if one is chosen, or else up to `jobs` processes."""
    if not isinstance(jobs, int):
        yield jobs
    elif remote := _cluster.get():
        yield remote
    else:
        with closing(Pool(jobs)) as pool:
            yield pool


def ordered_map(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int | Workers, chunk: int = 25
) -> Iterator[Result]:
    """`map` by workers that each take `chunk` items at once. Under two chunks, no process is started."""
    remaining = iter(items)
    with workers(jobs) as team:
        if not team.is_wanted:
            opening = list(islice(remaining, 2 * chunk)) if team.count() > 1 else []
            remaining = chain(opening, remaining)
            if len(opening) < 2 * chunk:
                yield from map(work, remaining)
                return
        pending: deque[object] = deque()
        while batch := list(islice(remaining, chunk)):
            pending.append(team.submit(partial(_map_chunk, work, batch)))
            while len(pending) > team.count() * AHEAD:
                yield from team.result(pending.popleft())
        while pending:
            yield from team.result(pending.popleft())


def bursts(items: Iterable[Item]) -> Iterator[Iterator[Item]]:
    """A live input, cut wherever it pauses, so that no result waits for a line that is yet to be typed."""
    queue: Queue[Item] = Queue(BACKLOG)
    end: Any = object()
    failures: list[Exception] = []

    def read() -> None:
        try:
            for item in items:
                queue.put(item)
        except Exception as error:
            failures.append(error)
        queue.put(end)

    def burst(item: Item) -> Iterator[Item]:
        with suppress(Empty):
            while item is not end:
                yield item
                item = queue.get(timeout=PAUSE)
            queue.put(end)

    threading.Thread(target=read, daemon=True).start()
    while (first := queue.get()) is not end:
        yield burst(first)
    if failures:
        raise failures[0]


def follow_parent() -> None:
    """In a child process: leave Ctrl+C to the parent, and end when the parent does, even if it is killed."""
    use_one_core()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _map_chunk(work: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    return list(map(work, items))
