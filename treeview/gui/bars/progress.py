"""The status bar's account of long work."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QLabel,
    QProgressBar,
    QWidget,
)

from treeview.gui.background.tasks import Task
from treeview.gui.background.worker import Worker
from treeview.gui.layouts import across
from treeview.gui.widgets import action_button


class ProgressBar(QWidget):
    """Shown in the status bar while the worker has a job or a task is running."""

    def __init__(self, worker: Worker, tasks: list[Task], cancel: QAction) -> None:
        super().__init__()
        self.label = QLabel()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedSize(120, 10)
        self.cancel = action_button(cancel)
        self.cancel.setFixedHeight(self.label.sizeHint().height() + 4)
        self._worker, self._tasks = worker, tasks
        self.label.setTextFormat(Qt.TextFormat.PlainText)
        self.setLayout(across(self.label, self.bar, self.cancel))
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the panes would jump
        self.setSizePolicy(policy)
        worker.progressed.connect(self.refresh)

    def refresh(self) -> None:
        job = next(iter(self._worker.jobs), None)
        self.setVisible(bool(job or self._tasks))
        self.cancel.defaultAction().setEnabled(bool(job or self._tasks))
        if self._tasks:
            done, total, stage = self._tasks[-1].progress
            self.label.setText(f"{stage or self._tasks[-1].title}…")
            self.bar.setRange(0, total)
            self.bar.setValue(done)
        elif job:
            scenario = job.request.scenario
            stage = scenario[min(job.blocks_done, len(scenario) - 1)].stage
            self.label.setText(f"{stage}…" if self._worker.ready else "Loading the models…")
            self.bar.setRange(0, len(scenario) if self._worker.ready else 0)
            self.bar.setValue(job.blocks_done)
