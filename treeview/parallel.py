"""Work on several cores: in order, in constant memory, and with no process left behind."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
AHEAD = 3  # chunks that wait for each process


class Progress(NamedTuple):
    """Long work yields this among its results, for whoever shows a progress bar."""

    done: int
    total: int  # 0 while it is unknown
    stage: str = ""


def ordered_map(work: Callable[[Item], Result], items: Iterable[Item], jobs: int, chunk: int = 25) -> Iterator[Result]:
    """`map` in up to `jobs` processes, each taking `chunk` items at once. Under two chunks, none is started."""
    remaining = iter(items)
    opening = list(islice(remaining, jobs * chunk)) if jobs > 1 else []
    remaining, jobs = chain(opening, remaining), len(opening) // chunk
    if jobs < 2:
        yield from map(work, remaining)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=follow_parent)
    pending: deque[Future[list[Result]]] = deque()
    try:
        while batch := list(islice(remaining, chunk)):
            pending.append(pool.submit(_map_chunk, work, batch))
            if len(pending) > jobs * AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def follow_parent() -> None:
    """In a child process: leave Ctrl+C to the parent, and end when the parent does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _map_chunk(work: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    return list(map(work, items))
