"""The Unlikely Values panel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.cores import usable_cores
from treeview.corpus.unlikely import Finding, Total, unlikely_values
from treeview.gui.layouts import across
from treeview.gui.navigation.places import jump
from treeview.gui.panel import Panel
from treeview.gui.tables import REST, Column, Table
from treeview.gui.widgets import ElidedLabel, counted, text_button
from treeview.io import Portable

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

COLUMNS = (
    Column("Sentence", 11),
    Column("Node", 24),
    Column("Aligned with", 20),
    Column("Suggestion", 54),
    Column("Why", REST),
)


class UnlikelyPanel(Panel):
    title = "Unlikely Values"
    lines = 10

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.status, self.table = ElidedLabel(), Table(_cells, *COLUMNS)
        self._listed: Workspace | None = None
        again = text_button("Look Again", "Go through the document as it is now", self.look)
        self.stack(across(self.status, again, wide=self.status), self.table)
        self.table.clicked.connect(self._visit)
        self.table.opened.connect(self._visit)

    def refresh(self, workspace: Workspace) -> None:
        if workspace is not self._listed:
            self._clear("Press Look Again to go through this document.")

    def look(self) -> None:
        workspace = self.main.workspace
        workspace.refuse_in_exercise()
        self._clear("Looking…")
        self._listed = workspace
        workspace.renumbered.connect(self._outdate)
        work = unlikely_values, Portable.of(workspace.document), self.main.worker.choice, usable_cores()
        task = self.start_task("Looking for unlikely values", *work)
        task.found.connect(self._add)
        task.finished.connect(self._finish)

    def _finish(self) -> None:
        if self.caveat:
            self.status.show_text(self.caveat + counted(len(self.table.rows), "unlikely value"))

    def _outdate(self) -> None:
        self._clear("The sentences have new numbers. Press Look Again.")

    def _clear(self, status: str) -> None:
        self.drop_task()
        if self._listed:
            self._listed.renumbered.disconnect(self._outdate)
        self._listed = None
        self.table.show_rows([])
        self.status.show_text(status)

    def _add(self, results: list[Finding | Total]) -> None:
        self.table.add_rows([one for one in results if isinstance(one, Finding)])
        if isinstance(total := results[-1], Total):
            self.status.show_text(total.message + " Tools › Analyse Document adds them." * (not total.nodes))

    def _visit(self) -> None:
        if finding := self.table.current:
            self.main.inspector_dock.show()
            jump(self.main, finding.sentence, finding.advice.node)


def _cells(one: Finding) -> list[str]:
    return [
        f"{one.sentence + 1:,}",
        f"{one.lemma} ({one.zone})",
        one.aligned_lemma,
        one.advice.change,
        one.advice.reason,
    ]
