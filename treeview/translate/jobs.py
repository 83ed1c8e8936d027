"""The work on one input, in a form that can run by itself or in a queue with the other files of a folder."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from treeview.parallel import Progress, bursts, ordered_map, workers


class Note(NamedTuple):
    text: str
    is_failure: bool = False


Events: TypeAlias = Iterator[Progress | Note]


class Job(NamedTuple):
    work: Callable[[Any], Any]  # done by the workers, on each item
    items: Iterable[Any]
    write: Callable[[Iterator[Any]], Events]  # takes the results; the output appears when it is exhausted
    is_live: bool = False  # the items come through a pipe

    def run(self, jobs: int) -> Events:
        with workers(jobs) as team:
            parts = bursts(self.items) if self.is_live else [self.items]
            yield from self.write(chain.from_iterable(ordered_map(self.work, part, team) for part in parts))
