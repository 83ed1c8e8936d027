"""Drives the real window: gives a command, answers its dialogs, and waits until the result is painted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLineEdit, QMessageBox

from benchmarks.interfaces.clock import Clock
from treeview.gui.background.worker import Worker
from treeview.gui.panel import Panel
from treeview.gui.startup import application
from treeview.gui.window import open_window

P = TypeVar("P", bound=Panel)
Answer = str | Callable[[Any], object]  # the file names or the item to choose, or what fills a dialog in
Action = str | Callable[[], object]  # the name of a command, or what presses a button
BEAT = 2  # milliseconds


class User:
    def __init__(self, clock: Clock) -> None:
        self.application, self.clock = application(), clock
        self.application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        self.window = open_window(Worker(), [])
        self.window.resize(1600, 1000)
        self.messages: list[str] = []
        self._answers: list[Answer] = []
        self._heart = QTimer(interval=BEAT, timerType=Qt.TimerType.PreciseTimer)
        self._heart.timeout.connect(self._beat)
        self._heart.start()

    def open(self, *files: str) -> None:
        self.do("open_files", " ".join(files))
        self.settle()

    def settle(self) -> None:
        """As if the user had looked at the first sentence for a while."""
        list(self.window.workspace.document.index_links())
        self.do(lambda: None, until=lambda: not self.window.worker.jobs)

    def panel(self, kind: type[P]) -> P:
        return cast(P, self.window.panels[kind].widget())

    def do(self, action: Action, *answers: Answer, until: Callable[[], object] = lambda: True) -> None:
        self._answers += answers
        if isinstance(action, str):
            assert self.window.commands[action].isEnabled(), f"{action} is disabled"
            action = self.window.commands[action].trigger
        action()
        while self.window.tasks or not (self.window.workspace.document.indexed and until()):
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        for _ in range(2):  # a paint may ask for another
            self.application.processEvents()
        assert not self._answers, f"no dialog asked for {self._answers}; the window said {self.messages}"

    def timed(self, action: Action, *answers: Answer, until: Callable[[], object] = lambda: True) -> None:
        """From the last answer, if there are dialogs. The times of several actions add up."""
        self.clock.start()
        self.do(action, *answers, until=until)
        self.clock.stop()

    def pause(self) -> None:
        """The window puts full garbage collections off until the user pauses. They are stalls, but not waiting."""
        waited, collector = self.clock.seconds, self.window.grid.collector
        self.timed(partial(collector.start, 0), until=lambda: not collector.isActive())
        self.clock.seconds = waited

    def leave(self) -> None:
        for workspace in self.window.workspaces:
            workspace.close()
        self.window.worker.cancel()

    def _beat(self) -> None:
        self.clock.beat()
        dialog: Any = self.application.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            self.messages.append(dialog.text())
            dialog.reject()
        elif dialog and self._answers and not dialog.inherits("QProgressDialog"):
            answer = self._answers.pop(0)
            if callable(answer):
                answer(dialog)
            elif isinstance(dialog, QInputDialog):
                dialog.setTextValue(answer)
            elif isinstance(dialog, QFileDialog) and (field := dialog.findChild(QLineEdit)):
                dialog.setDirectory(str(Path.cwd()))
                field.setText(" ".join(f'"{name}"' for name in answer.split()) if " " in answer else answer)
            self.clock.restart()
            dialog.accept()
