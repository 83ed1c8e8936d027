"""The problems of one open document, kept up to date while it is edited."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from treeview.cores import usable_cores
from treeview.corpus.checking.checker import Checker, checking
from treeview.corpus.checking.conllu import LAYOUT_RULES
from treeview.corpus.checking.problem import Problem
from treeview.gui.background.tasks import Task
from treeview.gui.workspace import Workspace
from treeview.io import FileError, Portable
from treeview.model import Step

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

MOST_RECHECKED = 5  # sentences at once in the window's own process; a larger edit starts the whole check again
SHARED_KEYS = ("sent_id", "comments")  # editing these can cause, or mend, a problem of another sentence
OF_THE_FILE = -1


class Findings(QObject):
    """Another process checks the whole document. The window rechecks each edited sentence, by the same rules."""

    changed = Signal()

    def __init__(self, window: MainWindow, workspace: Workspace) -> None:
        super().__init__()
        self.task: Task | None = None
        self._window, self._workspace = window, workspace
        self._checker = Checker(workspace.document)
        self._problems: dict[int, list[Problem]] = {}  # by sentence
        self._rechecked: set[int] = set()  # here the task's results are out of date
        self._edited: set[int] = set()
        self._is_outdated = True
        workspace.document.journal.listeners.append(self._note)

    @property
    def is_running(self) -> bool:
        return self._is_outdated or bool(self.task and self.task.is_running)

    def problems(self) -> list[Problem]:
        return [problem for sentence in sorted(self._problems) for problem in self._problems[sentence]]

    def of_sentence(self, index: int) -> list[Problem]:
        return self._problems.get(index, [])

    def update(self) -> None:
        """Catch up with the edits, and with a sentence in view that the task has not reached."""
        document, index = self._workspace.document, self._workspace.index
        try:
            document.index_more()
        except FileError as error:
            self._problems, self._is_outdated = {OF_THE_FILE: [Problem.of("unreadable", error)]}, False
        if not document.indexed:
            return
        if self._is_outdated:
            self.restart()
        assert self.task
        if index not in self._rechecked and (self.task.is_running or self.task.problem):
            self._edited.add(index)
        while self._edited:
            self._recheck(self._edited.pop())

    def restart(self) -> None:
        self.stop()
        self._problems, self._rechecked, self._edited, self._is_outdated = {}, set(), set(), False
        jobs = max(usable_cores() - 1, 1)  # it runs while the user edits
        self.task = self._window.start_task("Checking", checking, Portable.of(self._workspace.document), jobs)
        self.task.found.connect(self._add)
        self.task.finished.connect(self.changed)
        self.changed.emit()

    def stop(self) -> None:
        if self.task:
            self.task.cancel()

    def _note(self, step: Step) -> None:
        self._edited.update(step.sentences)
        is_shared = any(change.key in SHARED_KEYS for change in step.changes)
        self._is_outdated |= step.renumbers or is_shared or len(self._edited) > MOST_RECHECKED

    def _recheck(self, index: int) -> None:
        self._rechecked.add(index)
        before = self.of_sentence(index)
        now = _mendable(self._checker.sentence(index)) + [problem for problem in before if not problem.is_local]
        if now != before:
            self._problems[index] = now
            self.changed.emit()

    def _add(self, problems: list[Problem]) -> None:
        for problem in _mendable(problems):
            if problem.sentence not in self._rechecked or not problem.is_local:
                sentence = OF_THE_FILE if problem.sentence is None else problem.sentence
                self._problems.setdefault(sentence, []).append(problem)
        self.changed.emit()


def _mendable(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.rule not in LAYOUT_RULES]
