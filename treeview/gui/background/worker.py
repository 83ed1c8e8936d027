"""Keeps one worker process alive and feeds it jobs, so that the window never waits for a model."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QTimer, Signal

from treeview.gui.background.jobs import Ran, Request, Result, serve
from treeview.processes import Child
from treeview.translate.debugging.user_blocks import loaded_files
from treeview.translate.models import BUNDLED
from treeview.translate.runner import Failure

POLL_MILLISECONDS = 2
BLOCKS_A_REDRAW = 8
DIED = "The process that runs the blocks ended unexpectedly"


@dataclass(eq=False)
class Job:
    request: Request
    done: Callable[[Result], None]
    result: Result = field(default_factory=lambda: Result([], [], None))  # as far as it has come

    @property
    def blocks_done(self) -> int:
        return len(self.result.steps)


class Worker(QObject):
    progressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.jobs: list[Job] = []
        self.choice = BUNDLED
        self.ready = False  # the models are loaded
        self._running: Job | None = None  # may have been dropped from `jobs` since
        self._child: Child | None = None
        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    def start(self) -> None:
        self._child = self._child or Child(serve)

    def submit(self, request: Request, done: Callable[[Result], None]) -> Job:
        self.jobs.append(Job(request, done))
        self._timer.start()
        self.progressed.emit()
        return self.jobs[-1]

    def drop(self, job: Job | None) -> None:
        """Forget a job. One that has begun runs on, which is quicker than loading the models again."""
        if job in self.jobs:
            self.jobs.remove(job)
            self.progressed.emit()

    def cancel(self, why: str = "Cancelled") -> None:
        """Kill the process and fail every job. The next job starts a new process."""
        if self._child:
            self._child.kill()
            self._child.close()
        self._timer.stop()
        jobs, self.jobs, self._child, self._running, self.ready = self.jobs, [], None, None, False
        for job in jobs:
            job.done(job.result._replace(failure=Failure("", why, "")))
        self.progressed.emit()

    def _poll(self) -> None:
        self.start()
        before = self._progress()
        try:
            finished = self._exchange()
        except (EOFError, OSError):
            self._report_death()
            return
        if not self.jobs:
            self._timer.stop()
        if finished and finished[0] in self.jobs:
            self.jobs.remove(finished[0])
            finished[0].done(finished[1])
        if finished or self._progress() != before:
            self.progressed.emit()

    def _report_death(self) -> None:
        """The block that was running is to blame, as if it had raised."""
        job = self._running if self._running in self.jobs else None
        if job and job.blocks_done < len(job.request.scenario):
            self.jobs.remove(job)
            self.cancel(DIED)
            job.done(job.result._replace(failure=Failure(job.request.scenario[job.blocks_done].name, DIED, "")))
        else:
            self.cancel(DIED)

    def _progress(self) -> object:
        """The status bar need not be redrawn for each of a hundred quick blocks."""
        return self.ready, self._running and self._running.blocks_done // BLOCKS_A_REDRAW

    def _exchange(self) -> tuple[Job, Result] | None:
        assert self._child
        while self._child.poll():
            message, job, self.ready = self._child.receive(), self._running, True
            if job and isinstance(message, Ran):
                job.result.steps.append(message.step)
                job.result.reports.extend([message.report] if message.report else [])
            elif job and isinstance(message, Result):
                self._running = None
                return job, job.result._replace(failure=message.failure)
        # Only a process that is waiting gets a request: writing to a full pipe would freeze the window.
        if self.ready and self.jobs and not self._running:
            self._running = self.jobs[0]
            self._child.send(self._running.request._replace(choice=self.choice, files=loaded_files()))
        return None
