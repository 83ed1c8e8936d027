"""A folder into a folder, file by file. What an earlier run has finished, and is still up to date, is not redone."""

import hashlib
import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from filelock import FileLock, Timeout

from treeview.errors import TreeviewError
from treeview.io import FileError
from treeview.io.errors import blaming
from treeview.io.opening import visible_files
from treeview.io.saving import digest
from treeview.outputs import check_apart
from treeview.parallel import ClusterError, Progress, WorkerDied, Workers, ordered_map, workers
from treeview.translate.jobs import Events, Job, Note

LEDGER, LOCK = ".treeview-done.jsonl", ".treeview-lock"
_UNFINISHED = re.compile(r"\.(.+)\.[0-9a-f]{8}\.part")  # what a killed run leaves of an output


class Task(NamedTuple):
    inputs: Sequence[Path]
    output: Path
    companions: Sequence[Path] = ()  # other files that the inputs refer to


JobFor: TypeAlias = Callable[[Sequence[Path], Path], Job]
_Parcel: TypeAlias = tuple[int, Callable[[Any], Any] | None, Any]  # a task's number, and work with its item or a signal


def fingerprint(options: object, paths: Iterable[Path]) -> str:
    """Of all that decides a result besides the input: the options, the files they name, and Treeview itself."""
    files = []
    for path in (Path(__file__).parents[1], *paths):
        files += [file for file in visible_files(path) if file.suffix != ".pyc"] if path.is_dir() else [path]
    return _hash(options, *map(digest, files))


def run_folder(tasks: Sequence[Task], folder: Path, settings: str, job_for: JobFor, jobs: int) -> Events:
    """`settings` is a `fingerprint`. A file in which anything failed is done again by the next run."""
    check_apart((task.output for task in tasks), (path for task in tasks for path in (*task.inputs, *task.companions)))
    with _locked(folder), workers(jobs) as team:
        _clear_unfinished(tasks, folder)
        ledger, waiting = _Ledger(folder, settings), deque[Task]()
        for done, task in enumerate(tasks):
            yield Progress(done, len(tasks), "Looking for finished files")
            if not ledger.is_current(task):
                waiting.append(task)
        if skipped := len(tasks) - len(waiting):
            yield Note(f"{skipped:,} of {len(tasks):,} files are up to date already")
        is_suspect = False
        while waiting:
            try:
                for task, events in _in_turn(list(islice(waiting, 1 if is_suspect else None)), job_for, team):
                    yield from _finish(task, events, ledger, Progress(len(tasks) - len(waiting), len(tasks)))
                    waiting.popleft()
                is_suspect = False
            except WorkerDied as death:  # of any file in the queue: the first is blamed only if it does so alone
                if is_suspect:
                    yield Note(f"{waiting.popleft().inputs[0]}: {death}", is_failure=True)
                is_suspect = not is_suspect


def _finish(task: Task, events: Events, ledger: "_Ledger", progress: Progress) -> Events:
    has_failed = False
    try:
        for event in events:
            if isinstance(event, Note):
                has_failed |= event.is_failure
                yield event
            else:
                yield progress._replace(stage=f"{task.inputs[0].name}, sentence {event.done:,}")
    except (WorkerDied, ClusterError):
        raise
    except TreeviewError as error:
        has_failed = True
        yield Note(str(error) if isinstance(error, FileError) else f"{task.inputs[0]}: {error}", is_failure=True)
    if not has_failed:
        ledger.enter(task)


def _in_turn(tasks: Sequence[Task], job_for: JobFor, team: Workers) -> Iterator[tuple[Task, Events]]:
    """The sentences of all the files form one queue, so that short files keep the workers as busy as long ones."""
    opened: dict[int, Job] = {}

    def parcels() -> Iterator[_Parcel]:
        for number, task in enumerate(tasks):
            try:
                with blaming(task.output):
                    task.output.parent.mkdir(parents=True, exist_ok=True)
                job = opened[number] = job_for(task.inputs, task.output)
                yield number, None, None
                for item in job.items:
                    if number not in opened:  # it has failed meanwhile
                        break
                    yield number, job.work, item
            except TreeviewError as error:
                yield number, None, error

    def events(number: int, outcomes: Iterator[tuple[int, Any]]) -> Events:
        results = (_unless_error(outcome) for _, outcome in outcomes)
        try:
            next(results)  # the signal that the file is open
            yield from opened[number].write(results)
        finally:
            opened.pop(number, None)

    for number, outcomes in groupby(ordered_map(_attempt, parcels(), team), itemgetter(0)):
        yield tasks[number], events(number, outcomes)


def _attempt(parcel: _Parcel) -> tuple[int, Any]:
    number, work, item = parcel
    try:
        return number, work(item) if work else item
    except TreeviewError as error:
        return number, error


def _unless_error(outcome: Any) -> Any:
    if isinstance(outcome, TreeviewError):
        raise outcome
    return outcome


class _Ledger:
    """A line for each finished file: what it was made from, and what it held. Contents count, and times do not."""

    def __init__(self, folder: Path, settings: str) -> None:
        self._folder, self._path, self._settings = folder, folder / LEDGER, settings
        self._origins: dict[Path, str] = {}  # taken before the work, so that an input changed during it is stale
        self._entries: dict[str, tuple[str, str]] = {}
        with blaming(self._path):
            for line in self._path.read_bytes().splitlines() if self._path.exists() else ():
                with suppress(ValueError, TypeError):  # a kill may cut a line short
                    name, origin, content = json.loads(line)
                    self._entries[name] = origin, content

    def is_current(self, task: Task) -> bool:
        with suppress(FileError):
            origin = self._origins[task.output] = _hash(self._settings, *map(digest, (*task.inputs, *task.companions)))
            recorded, content = self._entries.get(self._name(task), ("", ""))
            return recorded == origin and content == digest(task.output)
        return False

    def enter(self, task: Task) -> None:
        entry = self._name(task), self._origins.get(task.output, ""), digest(task.output)
        with blaming(self._path), open(self._path, "a", encoding="ascii") as file:
            file.write(f"\n{json.dumps(entry)}")

    def _name(self, task: Task) -> str:
        return task.output.relative_to(self._folder).as_posix()


def _hash(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / LOCK)
    with blaming(folder):
        folder.mkdir(exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise FileError(folder, 0, "another run is writing to this folder") from None
    try:
        yield
    finally:
        lock.release()


def _clear_unfinished(tasks: Sequence[Task], folder: Path) -> None:
    ours = {task.output.with_name(task.output.name[:40]) for task in tasks}
    with blaming(folder):
        for path in list(folder.rglob(".*.part")):
            if (found := _UNFINISHED.fullmatch(path.name)) and path.with_name(found[1]) in ours:
                path.unlink()
