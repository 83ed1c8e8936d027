"""The Problems panel."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QPushButton

from treeview.corpus.checking.problem import Problem, tally
from treeview.drawing.labels import name
from treeview.gui.checking.findings import OF_THE_FILE, Findings
from treeview.gui.layouts import across
from treeview.gui.navigation.places import jump
from treeview.gui.panel import Panel
from treeview.gui.tables import REST, Cell, Column, Table
from treeview.gui.widgets import ElidedLabel
from treeview.gui.workspace import Workspace

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

COLUMNS = (
    Column("Kind", 13),
    Column("Sentence", 11),
    Column("Node", 18),
    Column("Problem", REST),
    Column("In the opened file", 30),
)
DELAY = 30  # milliseconds; an edit is painted before it is checked, and held keys are not slowed


class ProblemsPanel(Panel):
    title = "Problems"
    lines = 9

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.summary = ElidedLabel()
        self.warnings = QCheckBox("Warnings")
        self.warnings.setChecked(True)
        self.again = QPushButton("Check Again", flat=True)
        self.table = Table(self._cells, *COLUMNS)
        self._findings: dict[Workspace, Findings] = {}
        self._visited: Problem | None = None
        self._awaited = 0  # the direction of a walk that waits for the check to get further
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._update)
        self.stack(across(self.summary, self.warnings, self.again, wide=self.summary), self.table)
        for control in (self.table, self.warnings, self.again):
            control.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # F4 walks the list, and the keyboard stays with the trees
        self.warnings.toggled.connect(self._update)
        self.again.clicked.connect(lambda: self.findings.restart())
        self.table.clicked.connect(lambda index: self._visit(index.row()))
        window.tabs.currentChanged.connect(self._change_tab)

    @property
    def findings(self) -> Findings:
        workspace = self.main.workspace
        if workspace not in self._findings:
            self._findings[workspace] = Findings(self.main, workspace)
            self._findings[workspace].changed.connect(self._update_soon)
            workspace.reading.grew.connect(self._update_soon)
        return self._findings[workspace]

    def refresh(self, workspace: Workspace) -> None:
        self._update_soon()

    def walk(self, direction: int) -> None:
        """To the next problem, or with -1 to the previous one. Past the end it starts again."""
        self._awaited = direction
        self._update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        for workspace in self.main.workspaces:
            workspace.highlights.show("problem", ())

    def _cells(self, problem: Problem) -> list[Cell | str]:
        document, sentence = self.main.workspace.document, problem.sentence
        node = document[sentence].find(problem.node) if sentence is not None and sentence < len(document) else None
        line = f":{problem.line}" if problem.line else ""
        return [
            "⚠ Warning" if problem.is_warning else "✖ Error",
            "" if sentence is None else f"{sentence + 1:,}",
            f"{name(node)} ({node.tree.layer})" if node else "",
            Cell(problem.message, str(problem)),
            f"{problem.file.name}{line}" if problem.file else "",
        ]

    def _list(self, problems: list[Problem]) -> None:
        """A list that only grows keeps its place on the screen."""
        if problems[: len(self.table.rows)] == self.table.rows:
            self.table.add_rows(problems[len(self.table.rows) :])
        else:
            self.table.show_rows(problems)

    def _change_tab(self) -> None:
        self._awaited = 0
        self._list([])
        for closed in self._findings.keys() - self.main.workspaces:
            self._findings.pop(closed).stop()

    def _update_soon(self) -> None:
        if self.is_shown and not self._timer.isActive():
            self._timer.start()

    def _update(self) -> None:
        findings, workspace = self.findings, self.main.workspace
        findings.update()
        every, with_warnings = findings.problems(), self.warnings.isChecked()
        self._list(every if with_warnings else [problem for problem in every if not problem.is_warning])
        here = findings.of_sentence(workspace.index)
        workspace.highlights.show("problem", (each.node for each in here if with_warnings or not each.is_warning))
        is_cut_short = findings.task and findings.task.problem
        state = "Checking… So far" if findings.is_running else "Stopped early, with" if is_cut_short else "Found"
        self.summary.show_text(f"{state} {tally(every)}.")
        self.again.setEnabled(workspace.document.indexed)
        if self._awaited:
            self._walk_on(findings)
        elif (row := self._visited_row()) is not None and not self.table.currentIndex().isValid():
            self.table.selectRow(row)

    def _walk_on(self, findings: Findings) -> None:
        direction, index, row = self._awaited, self.main.workspace.index, self._visited_row()
        if row is None:  # start with the sentence in view
            row = self._first_row(index) - 1 if direction > 0 else self._first_row(index + 1)
        rows = range(self._first_row(0), len(self.table.rows))
        if row + direction not in rows and findings.is_running:
            return
        self._awaited = 0
        if rows:
            self._visit(rows[(row + direction - rows.start) % len(rows)])
        else:
            self.main.say("No sentence has a problem.")

    def _first_row(self, sentence: int) -> int:
        return bisect_left(self.table.rows, sentence, key=lambda p: OF_THE_FILE if p.sentence is None else p.sentence)

    def _visited_row(self) -> int | None:
        """None once that problem is mended, or its sentence is left."""
        index = self.main.workspace.index
        rows = range(self._first_row(index), self._first_row(index + 1))
        return next((row for row in rows if self.table.rows[row] == self._visited), None)

    def _visit(self, row: int) -> None:
        self._visited = problem = self.table.rows[row]
        self.table.selectRow(row)
        if problem.sentence is not None:
            jump(self.main, problem.sentence, problem.node)
