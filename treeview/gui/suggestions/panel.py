"""The Unlikely Values panel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHBoxLayout, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from treeview.corpus.unlikely import Finding, Total, unlikely_values
from treeview.gui.background.tasks import Task
from treeview.gui.navigation.places import jump
from treeview.gui.panel import Panel
from treeview.gui.widgets import ElidedLabel, text_button
from treeview.io import Portable

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

COLUMNS = {"Sentence": 11, "Node": 24, "Aligned with": 20, "Suggestion": 54, "Why": 0}  # with their widths in letters


class UnlikelyPanel(Panel):
    title = "Unlikely Values"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.status = ElidedLabel()
        self.again = text_button("Look Again", "Go through the document as it is now")
        self.list = QTreeWidget()
        self._listed: Workspace | None = None
        self._task: Task | None = None
        self._findings: list[Finding] = []
        self.list.setHeaderLabels(list(COLUMNS))
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        for column, letters in enumerate(COLUMNS.values()):
            self.list.setColumnWidth(column, letters * self.fontMetrics().averageCharWidth())
        top, layout = QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(self.status, 1)
        top.addWidget(self.again)
        layout.setContentsMargins(3, 0, 3, 0)
        layout.setSpacing(2)
        layout.addLayout(top)
        layout.addWidget(self.list)
        self.again.clicked.connect(self.look)
        self.list.itemClicked.connect(self._visit)
        self.list.itemActivated.connect(self._visit)

    def sizeHint(self) -> QSize:
        return QSize(600, 9 * self.fontMetrics().lineSpacing())

    def refresh(self, workspace: Workspace) -> None:
        if workspace is not self._listed:
            self._clear("Press Look Again to go through this document.")

    def look(self) -> None:
        workspace = self.main.workspace
        workspace.refuse_in_exercise()
        self._clear("Looking…")
        self._listed = workspace
        workspace.renumbered.connect(self._outdate)
        work = unlikely_values, Portable.of(workspace.document), self.main.worker.choice
        self._task = task = self.main.start_task("Looking for unlikely values", *work)
        task.found.connect(self._add)
        task.finished.connect(self._finish)

    def _finish(self) -> None:
        if self._task and self._task.problem:
            self.status.show_text("Stopped early.")

    def _outdate(self) -> None:
        self._clear("The sentences have new numbers. Press Look Again.")

    def _clear(self, status: str) -> None:
        if self._task:
            self._task.cancel()
        if self._listed:
            self._listed.renumbered.disconnect(self._outdate)
        self._listed, self._findings = None, []
        self.list.clear()
        self.status.show_text(status)

    def _add(self, results: list[object]) -> None:
        for one in results:
            if isinstance(one, Finding):
                self._findings.append(one)
                cells = [f"{one.sentence + 1:,}", f"{one.lemma} ({one.zone})", one.aligned_lemma]
                QTreeWidgetItem(self.list, [*cells, one.advice.change, one.advice.reason])
            elif isinstance(one, Total):
                self.status.show_text(
                    one.message if one.nodes else f"{one.message} Tools › Analyse Document adds them."
                )

    def _visit(self, item: QTreeWidgetItem) -> None:
        finding = self._findings[self.list.indexOfTopLevelItem(item)]
        self.main.inspector_dock.show()
        jump(self.main, finding.sentence, finding.advice.node)
