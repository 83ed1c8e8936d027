"""Work on several cores or on a cluster: in order, in constant memory, and with no process left behind."""

import pickle
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from itertools import chain, islice
from queue import Empty, Queue
from typing import Any, NamedTuple, Protocol, TypeVar

from treeview.errors import TreeviewError
from treeview.processes import Channel, Child

Item = TypeVar("Item")
Result = TypeVar("Result")
AHEAD = 3  # chunks that wait for each process
PAUSE = 0.02  # seconds of silence that end a burst
BACKLOG = 10_000  # items of a live input that are read ahead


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
    def close(self) -> None: ...


class Pool:
    """Processes on this machine. They start with the first work, and start anew after one has died.

    Each has a pipe of its own, so one that dies holds up no other. Python 3.11's ProcessPoolExecutor can hang for
    ever when a process dies while work is being submitted.
    """

    def __init__(self, jobs: int, is_wanted: bool = False) -> None:
        self.is_wanted = is_wanted
        self._jobs = max(jobs, 1)
        self._children: list[Child] = []
        self._idle: Queue[Child] = Queue()
        self._waiters = ThreadPoolExecutor(self._jobs)

    def count(self) -> int:
        return self._jobs

    def submit(self, call: Callable[[], Result]) -> Future[bytes]:
        self.is_wanted = True
        if len(self._children) < self._jobs:
            self._children.append(Child(_serve))
            self._idle.put(self._children[-1])
        return self._waiters.submit(self._exchange, pickle.dumps(call))

    def result(self, future: Future[bytes]) -> Any:
        try:
            reply = future.result()
        except (EOFError, OSError) as error:
            self.close()
            raise WorkerDied from error
        return unpacked(reply)

    def close(self) -> None:
        self._waiters.shutdown(wait=False, cancel_futures=True)
        if self._idle.qsize() < len(self._children):  # nobody wants what they are busy with
            for child in self._children:
                child.kill()
        self._waiters.shutdown()
        for child in self._children:
            child.hang_up()  # all before any is waited for, so that they end side by side
        for child in self._children:
            child.close()
        self._children, self._idle, self._waiters = [], Queue(), ThreadPoolExecutor(self._jobs)

    def _exchange(self, call: bytes) -> bytes:
        child = self._idle.get()
        try:
            child.receive()  # that it is ready
            child.send(call)
            return bytes(child.receive())
        finally:
            self._idle.put(child)


def _serve(channel: Channel) -> None:
    with suppress(OSError):  # multiprocessing has taken it away, but breakpoint() in a user's block needs it
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
    with suppress(EOFError, OSError):  # the pool has hung up
        while True:
            channel.send(None)
            channel.send(performed(channel.recv()))


def performed(call: bytes) -> bytes:
    """In a worker. The work's own error travels as a value, to be told apart from the death of the worker."""
    try:
        return pickle.dumps((pickle.loads(call)(), None))
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def unpacked(reply: bytes) -> Any:
    value, error = pickle.loads(reply)
    if error:
        raise error
    return value


_chosen: ContextVar[Workers | None] = ContextVar("workers", default=None)


@contextmanager
def cluster(address: str) -> Iterator[None]:
    """Within this, batch work goes to the Dask scheduler at an address; with an empty one, nothing changes."""
    if not address:
        yield
        return
    from treeview.remote import Cluster

    with _using(Cluster(address)):
        yield


@contextmanager
def isolated(jobs: int) -> Iterator[None]:
    """Within this, batch work goes to other processes however small it is, so that a crash in it can be reported."""
    with nullcontext() if _chosen.get() else _using(Pool(jobs, is_wanted=True)):
        yield


@contextmanager
def _using(team: Workers) -> Iterator[None]:
    with closing(team):
        token = _chosen.set(team)
        try:
            yield
        finally:
            _chosen.reset(token)


@contextmanager
def workers(jobs: int | Workers) -> Iterator[Workers]:
    """For several maps to share: the cluster if one is chosen, or else up to `jobs` processes."""
    if not isinstance(jobs, int):
        yield jobs
    elif team := _chosen.get():
        yield team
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
        is_alone = isinstance(team, Pool) and team.count() == 1  # then all that comes before a crash gets done
        chunk, ahead = (1, 0) if is_alone else (chunk, AHEAD)
        pending: deque[object] = deque()
        while batch := list(islice(remaining, chunk)):
            pending.append(team.submit(partial(_map_chunk, work, batch)))
            while len(pending) > team.count() * ahead:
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


def _map_chunk(work: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    return list(map(work, items))
