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
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO
from weakref import WeakKeyDictionary

from treeview.io.atomic import Replacement, atomic_output
from treeview.io.document import StoredDocument
from treeview.io.errors import FileError, blaming
from treeview.io.pml.wild import as_value
from treeview.io.saving import Home, SaveJob
from treeview.model import Bundle, Change, Snapshot, Step, ZoneName
from treeview.model.journal import BUNDLE

if TYPE_CHECKING:
    from filelock import BaseFileLock

VERSION = 1
FOLDER_VARIABLE = "TREEVIEW_RECOVERY"


def recovery_folder() -> Path:
    import platformdirs

    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_state_path("treeview", False) / "recovery")


def lock_of(log: Path) -> BaseFileLock:
    """The system lets go of it when its process dies, which tells an abandoned log from one in use."""
    from filelock import FileLock

    return FileLock(log.with_suffix(".lock"), timeout=0, thread_local=False)


def _line(entry: Mapping[str, object]) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode() + b"\n"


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
        lock_of(recovery_folder() / "unused")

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
        shifts = [1 if each.new else -1 for each in step.changes if each.key == BUNDLE] if step.renumbers else []
        was_added_to = known != len(document) - (-sum(shifts) if is_undo else sum(shifts))  # outside any step
        if not (was_added_to or self._renamed or self._is_converted):
            return []
        # Each sentence that came or went has moved the indices in the later changes by one.
        near = {at + offset for at in step.sentences for offset in range(-len(shifts), len(shifts) + 1)}
        if not (was_added_to or shifts or any(self._needs_logging(document[at]) for at in near)):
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
            remove_log(*former)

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
            lock = lock_of(self._path)
            lock.acquire()
            self._held = lock
        with atomic_output(self._path) as file:
            file.writelines([_line({"version": VERSION, **header}), *self._lines, *commit])
        self._file = open(self._path, "ab")  # noqa: SIM115

    def _delete(self) -> None:
        remove_log(self._file, self._held, self._path)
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


def remove_log(file: BinaryIO | None, lock: BaseFileLock | None, log: Path) -> None:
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
