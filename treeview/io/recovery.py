"""Unsaved edits, logged as they are made, so that the next start can offer back what a killed process left.

A log is JSON lines, named after the hash of the files that it applies to. The first line is its header. Each of the
others is a step's changes, a whole sentence that cannot be had from the files, or the commit of a save.
Most changes of a very long step are in compressed parts.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
import threading
import uuid
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO
from weakref import WeakKeyDictionary

from treeview.io.atomic import Replacement, atomic_output
from treeview.io.document import StoredDocument
from treeview.io.errors import FileError, blaming
from treeview.io.opening import load, new_document
from treeview.io.pml.wild import as_value
from treeview.io.saving import Home, SaveJob, digest
from treeview.model import Bundle, Change, Snapshot, Step, ZoneName
from treeview.model.journal import BUNDLE

if TYPE_CHECKING:
    from filelock import BaseFileLock

VERSION = 1
FOLDER_VARIABLE = "TREEVIEW_RECOVERY"


def recovery_folder() -> Path:
    import platformdirs

    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_state_path("treeview", False) / "recovery")


def _lock(log: Path) -> BaseFileLock:
    """The system lets go of it when its process dies, which tells an abandoned log from one in use."""
    from filelock import FileLock

    return FileLock(log.with_suffix(".lock"), timeout=0, thread_local=False)


def _line(entry: Mapping[str, object]) -> bytes:
    return json.dumps(entry, default=dict, separators=(",", ":")).encode() + b"\n"


class RecoveryLog:
    """Follows a document from before its first edit. There is a file only while there are unsaved edits."""

    def __init__(self, document: StoredDocument) -> None:
        self.document = document
        self.error: FileError | None = None  # why edits are not being logged; editing goes on regardless
        self._lines: list[bytes] = []  # since the last save
        self._mark = 0  # how many of them the running save covers
        # A saved file may give its nodes other ids than they have here, so such sentences are logged whole.
        self._renamed: set[Bundle] = set()
        self._logged: set[Bundle] = set()
        self._is_converted = False
        self._added = 0  # how many more sentences than in the files there were after the last step
        self._parts = WeakKeyDictionary[Step, tuple[int, list[str]]]()  # how many changes are packed, and they
        self._file: BinaryIO | None = None
        self._held: BaseFileLock | None = None
        self._path = Path()
        self._guard = threading.RLock()  # a save commits on its own thread
        document.journal.listeners.append(self._record)
        document.save_listeners.append(self._follow)

    def prepare(self) -> None:
        """Do now, in an idle moment, what would otherwise hold up the first edit."""
        self.document.index_all()
        self.document.home.digests()
        _lock(recovery_folder() / "unused")

    def pack(self, step: Step) -> None:
        """Encode what a long step has so far, lest logging it stall at its end. Only the whole may be reverted."""
        count, parts = self._parts.get(step, (0, []))
        parts.append(base64.b64encode(zlib.compress(_line({"changes": step.changes[count:]}), 1)).decode())
        self._parts[step] = len(step.changes), parts

    def close(self) -> None:
        """The document is being closed, saved or not, so there is nothing to offer back."""
        with self._guard:
            if self._record in self.document.journal.listeners:
                self.document.journal.listeners.remove(self._record)
                self.document.save_listeners.remove(self._follow)
            self._lines = []
            self._delete()

    def _record(self, step: Step) -> None:
        if not step.changes:
            return
        undone = self.document.journal.undone
        is_undo = bool(undone) and undone[-1] is step
        count, parts = self._parts.get(step, (0, []))
        rest = _inverse(step.changes[count:]) if is_undo else step.changes[count:]
        with self._guard:
            lines = [_line({"sentence": _plain(snapshot)}) for snapshot in self._whole_before(step, is_undo)]
            self._append([*lines, _line({"step": step.author, "undo": is_undo, "parts": parts, "changes": rest})])

    def _whole_before(self, step: Step, is_undo: bool) -> list[Snapshot]:
        """The sentences that the changes need and that the files cannot give, as they were before."""
        document = self.document
        known, self._added = document.stored_length + self._added, len(document) - document.stored_length
        # Each sentence that came or went has moved the indices in the later changes by one.
        shifts = sum(change.key == BUNDLE for change in step.changes) if step.renumbers else 0
        near = {at + offset for at in step.sentences for offset in range(-shifts, shifts + 1)}
        if known == len(document) and not shifts and not any(self._needs_logging(document[at]) for at in near):
            return []
        with document.journal.before(_inverse(step.changes) if is_undo else step.changes):
            added = range(known, len(document))
            self._renamed.update(document[index] for index in added)
            bundles = (document[index] for index in sorted({*added, *near}) if 0 <= index < len(document))
            whole = list(filter(self._needs_logging, bundles))
            self._logged.update(whole)
            return [bundle.snapshot() for bundle in whole]

    def _needs_logging(self, bundle: Bundle) -> bool:
        return bundle not in self._logged and (self._is_converted or bundle in self._renamed)

    def _follow(self, job: SaveJob) -> None:
        with self._guard:
            self._renamed.update(self.document.touched.values())
            self._is_converted |= job.converts() or job.is_renumbered
            self._logged.clear()
            self._mark = len(self._lines)
        job.before_commit.append(self._committing)
        job.after_commit.append(self._saved)

    def _committing(self, home: Home, replacements: list[Replacement]) -> None:
        moves = [[str(each.temporary), str(each.target)] for each in replacements]
        with self._guard:
            if self._lines:
                self._write([_line({"commit": moves, "from": self._mark, **self._header(home)})])

    def _saved(self, home: Home) -> None:
        with self._guard:
            self._lines = self._lines[self._mark :]
            former = self._file, self._held, self._path
            self._file = self._held = None
            if self._lines:
                self._write([])
            _remove(*former)

    def _header(self, home: Home) -> dict[str, object]:
        files = {str(path): hash for path, hash in home.digests().items()}
        return {"paths": list(map(str, home.paths)), "files": files, "language": self.document.language}

    def _append(self, lines: list[bytes]) -> None:
        self._lines += lines
        self._write(lines)

    def _write(self, lines: list[bytes]) -> None:
        """Handing the lines to the system is enough to outlive a kill, and does not wait for the disk."""
        try:
            with blaming(recovery_folder() if self._file is None else self._path):
                if self._file is None:
                    self._start([line for line in lines if line.startswith(b'{"commit"')])
                else:
                    self._file.write(b"".join(lines))
                    self._file.flush()
            self.error = None
        except FileError as error:
            self.error = error
            if self._file:  # its last line may be cut short, so the next step writes the log anew
                with suppress(OSError):
                    self._file.close()
            self._file = None

    def _start(self, commit: list[bytes]) -> None:
        self.prepare()
        header = self._header(self.document.home)
        if self._held is None:
            name = hashlib.sha256("".join(self.document.home.digests().values()).encode()).hexdigest()
            self._path = recovery_folder() / f"{name[:32]}-{uuid.uuid4().hex[:8]}.jsonl"
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            lock = _lock(self._path)
            lock.acquire()
            self._held = lock
        with atomic_output(self._path) as file:
            file.writelines([_line({"version": VERSION, **header}), *self._lines, *commit])
        self._file = open(self._path, "ab")  # noqa: SIM115

    def _delete(self) -> None:
        _remove(self._file, self._held, self._path)
        self._file = self._held = None

    def replay(self, entries: Iterable[Mapping[str, Any]]) -> None:
        document, journal = self.document, self.document.journal
        for entry in entries:
            if "sentence" in entry:
                snapshot = _snapshot(*entry["sentence"])
                if snapshot.position >= len(document) or document[snapshot.position].snapshot() != snapshot:
                    document.install(snapshot)
                self._renamed.add(document[snapshot.position])
            elif "step" in entry:
                parts = (json.loads(zlib.decompress(base64.b64decode(part))) for part in entry.get("parts", ()))
                packed, rest = [change for part in parts for change in _changes(part)], _changes(entry)
                changes = rest + _inverse(packed) if entry["undo"] else packed + rest
                if entry["undo"] and journal.done and journal.done[-1].changes == _inverse(changes):
                    journal.undo()
                elif journal.undone and journal.undone[-1].changes == changes:
                    journal.redo()
                else:  # also the undoing of a step from before the last save
                    journal.apply(Step(f"Undo {entry['step']}" if entry["undo"] else entry["step"], changes))


def _changes(entry: Mapping[str, Any]) -> list[Change]:
    return [Change(at, id, key, as_value(old), as_value(new)) for at, id, key, old, new in entry["changes"]]


def _inverse(changes: list[Change]) -> list[Change]:
    return [change.inverse() for change in reversed(changes)]


def _remove(file: BinaryIO | None, lock: BaseFileLock | None, log: Path) -> None:
    with suppress(OSError):
        if file:
            file.close()
    if lock:
        with suppress(OSError):
            log.unlink(missing_ok=True)
            lock.release()
            log.with_suffix(".lock").unlink()


def _plain(snapshot: Snapshot) -> list[object]:
    return [*snapshot[:3], [[*name, *zone] for name, zone in snapshot.zones.items()]]


def _snapshot(position: int, id: str, attributes: dict[str, Any], zones: list[Any]) -> Snapshot:
    def values(data: dict[str, Any]) -> dict[str, Any]:
        return {key: as_value(value) for key, value in data.items()}

    restored = {
        ZoneName(language, selector): (
            values(own),
            {layer: [(id, parent, values(data)) for id, parent, data in rows] for layer, rows in trees.items()},
        )
        for language, selector, own, trees in zones
    }
    return Snapshot(position, id, values(attributes), restored)


@dataclass(frozen=True)
class Abandoned:
    """The unsaved edits of a process that is gone."""

    log: Path
    paths: tuple[Path, ...]  # none if the document was never saved
    steps: int
    time: datetime

    def restore(self) -> RecoveryLog:
        """Its `document` has the edits back, unsaved and undoable, and is being logged again."""
        with self._claimed():
            header, *entries = _entries(self.log)
            if header.get("version") != VERSION:
                raise FileError(self.log, 1, "another version of Treeview logged these edits")
            commit = next((entry for entry in reversed(entries) if "commit" in entry), None)
            entries = [entry for entry in entries if "commit" not in entry]
            if commit and _finish_commit(commit):
                header, entries = commit, entries[commit["from"] :]
            document = load(*header["paths"], language=header["language"]) if header["paths"] else new_document()
            files = [(str(path), hash) for path, hash in document.home.digests().items()]
            for now, then in zip_longest(files, header["files"].items()):
                if now != then:
                    cause = f"it has changed since the edits were made; they stay in {self.log}"
                    raise FileError(Path((then or now)[0]), 0, cause)
            log = RecoveryLog(document)
            try:
                log.replay(entries)
            except (KeyError, IndexError, TypeError, ValueError, zlib.error) as error:
                log.close()
                raise FileError(self.log, 0, "the log is damaged") from error
        if log.error is None:
            self.discard()
        return log

    def discard(self) -> None:
        with self._claimed() as lock:
            _remove(None, lock, self.log)

    @contextmanager
    def _claimed(self) -> Iterator[BaseFileLock]:
        with blaming(self.log), _lock(self.log) as lock:
            yield lock


def _finish_commit(commit: Mapping[str, Any]) -> bool:
    """If the process died between the files of a save, put the remaining ones in place: all had been written."""
    waiting = {target: Path(temporary) for temporary, target in commit["commit"] if os.path.exists(temporary)}
    files = {os.path.realpath(path): hash for path, hash in commit["files"].items()}
    begun = len(waiting) < len(commit["commit"]) or not waiting
    if begun and all(
        os.path.exists(at := waiting.get(path, Path(path))) and digest(at) == hash for path, hash in files.items()
    ):
        for target, temporary in waiting.items():
            os.replace(temporary, target)
        return True
    for temporary in waiting.values():
        temporary.unlink()
    return False


def _entries(log: Path) -> list[dict[str, Any]]:
    entries = []
    with suppress(ValueError):  # a kill may have cut the last line short
        for line in log.read_bytes().splitlines():
            entries.append(dict(json.loads(line)))
    return entries or [{}]


def abandoned() -> list[Abandoned]:
    """Newest first. The logs of running processes are left out."""
    found = []
    for log in recovery_folder().glob("*.jsonl"):
        with suppress(OSError, TypeError), _lock(log):
            header, *entries = _entries(log)
            paths, time = tuple(map(Path, header.get("paths", ()))), datetime.fromtimestamp(log.stat().st_mtime)
            found.append(Abandoned(log, paths, sum("step" in entry for entry in entries), time))
    return sorted(found, key=lambda each: each.time, reverse=True)
