"""Finding the recovery logs that killed processes have left, and getting their edits back."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treeview.io.errors import FileError, blaming
from treeview.io.opening import load, new_document
from treeview.io.recovery import VERSION, RecoveryLog, lock_of, recovery_folder, remove_log
from treeview.io.saving import digest

if TYPE_CHECKING:
    from filelock import BaseFileLock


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
            remove_log(None, lock, self.log)

    @contextmanager
    def _claimed(self) -> Iterator[BaseFileLock]:
        with blaming(self.log), lock_of(self.log) as lock:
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
        with suppress(OSError, TypeError), lock_of(log):
            header, *entries = _entries(log)
            paths, time = tuple(map(Path, header.get("paths", ()))), datetime.fromtimestamp(log.stat().st_mtime)
            found.append(Abandoned(log, paths, sum("step" in entry for entry in entries), time))
    return sorted(found, key=lambda each: each.time, reverse=True)
