"""Long work on whole documents. Each task has a process of its own, streams its results, and can be cancelled."""

import pickle
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from treeview.gui.background.task_process import Ended, perform
from treeview.io import settings
from treeview.parallel import Progress
from treeview.processes import Child

POLL_MILLISECONDS = 10
POLL_SECONDS = 0.008  # of reading at a time, so that a flood of results cannot freeze the window
SHOW_SECONDS = 0.1  # between two showings of what has come; redrawing at every poll took a core from the work
CANCELLED = "Cancelled"


def chosen_cluster() -> str:
    """The address of the scheduler that tasks send their work to; empty for this machine."""
    return str(settings.recall("cluster").get("scheduler", ""))


class Task(QObject):
    """Runs a generator function, whose module must not import Qt. It may yield `Progress` among its results."""

    found = Signal(list)  # the results since the last time
    progressed = Signal()
    finished = Signal()  # however it ended; `problem` says why, if it was early

    def __init__(self, title: str, work: Callable[..., Iterable[object]], *arguments: object) -> None:
        super().__init__()
        self.title, self.problem, self.details = title, "", ""
        self.progress = Progress(0, 0)
        self.is_running = True
        self._unshown: list[object] = []
        self._due, self._has_found = 0.0, False
        # Through a file, since writing to the new process would block until it has started.
        self._folder = tempfile.TemporaryDirectory(prefix="treeview-")
        order = Path(self._folder.name, "task")
        order.write_bytes(pickle.dumps((work, arguments, chosen_cluster())))
        self._child = Child(perform, order, has_children=True)
        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    @property
    def caveat(self) -> str:
        """What to say before results that are not all there."""
        return "So far: " if self.is_running else "Stopped early: " if self.problem else ""

    def then(self, take: Callable[[list[Any]], object]) -> None:
        """Hand over all the results at the end, unless the task stops early."""
        results: list[object] = []

        def finish() -> None:
            if not self.problem:
                take(results.copy())
            results.clear()  # the task may be kept

        self.found.connect(results.extend)
        self.finished.connect(finish)

    def cancel(self) -> None:
        if self.is_running:
            self._end(Ended(CANCELLED))

    def _poll(self) -> None:
        ended, deadline = None, time.perf_counter() + POLL_SECONDS
        try:
            while not ended and time.perf_counter() < deadline and self._child.poll():
                message = self._child.receive()
                if isinstance(message, Ended):
                    ended = message
                elif isinstance(message, Progress):
                    self.progress = message
                else:
                    self._unshown.append(message)
        except (EOFError, OSError):
            ended = Ended("The process that did the work ended unexpectedly")
        is_first = self._unshown and not self._has_found
        if ended or is_first or time.perf_counter() >= min(self._due, deadline):  # a flood is shown slice by slice
            self._show()
        if ended and self.is_running:
            self._end(ended)

    def _show(self) -> None:
        results, self._unshown, self._due = self._unshown, [], time.perf_counter() + SHOW_SECONDS
        if results:
            self._has_found = True
            self.found.emit(results)
        self.progressed.emit()

    def _end(self, ended: Ended) -> None:
        self._timer.stop()
        self._child.kill()
        self._child.close()
        self._folder.cleanup()
        self.is_running, (self.problem, self.details) = False, ended
        self.finished.emit()
