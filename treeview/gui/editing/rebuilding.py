"""The preview of a rebuilt t-tree: the changes to tick, beside the tree that they would give."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QSplitter,
    QVBoxLayout,
)

from treeview.corpus.editing.reanalysis import analyses
from treeview.corpus.editing.rebuilding import TITLE, Proposal, Rebuild
from treeview.drawing.look import Setup
from treeview.drawing.marks import Marks
from treeview.gui.background.automatic import with_steps
from treeview.gui.background.jobs import Request, Result
from treeview.gui.facts import tooltip
from treeview.gui.painting import measure
from treeview.gui.panes.pane import PictureView
from treeview.model import Document, Snapshot, Zone, ZoneName

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


class RebuildDialog(QDialog):
    def __init__(self, window: MainWindow, zone: ZoneName) -> None:
        window.workspace.refuse_in_exercise()
        scenario, snapshots = analyses(window.workspace.bundle.zones[zone])
        super().__init__(window)
        self.setWindowTitle("Rebuild the t-Tree")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.summary = QLabel("Analysing the a-tree…", wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.view = PictureView("t", tooltip)
        self._window, self._zone = window, zone
        self._analysed: list[Zone] = []
        self._proposals: list[Proposal] = []
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._apply = buttons.addButton("Rebuild", QDialogButtonBox.ButtonRole.AcceptRole)
        self._apply.setEnabled(False)
        halves = QSplitter()
        halves.addWidget(self.list)
        halves.addWidget(self.view)
        halves.setSizes([380, 620])
        layout = QVBoxLayout(self)
        layout.addWidget(self.summary)
        layout.addWidget(halves, 1)
        layout.addWidget(buttons)
        self.resize(min(1050, window.width() - 40), min(520, window.height() - 40))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.list.itemChanged.connect(self._preview)
        self._jobs = [window.worker.submit(Request(scenario, base), partial(self._receive, base)) for base in snapshots]

    def accept(self) -> None:
        workspace = self._window.workspace
        with workspace.edit(TITLE):
            Rebuild(workspace.bundle.zones[self._zone], *self._analysed).apply(self._ticked())
        super().accept()

    def done(self, result: int) -> None:
        for job in self._jobs:
            self._window.worker.drop(job)
        super().done(result)

    def _receive(self, base: Snapshot, result: Result) -> None:
        if result.failure:
            self.summary.setText(f"The a-tree cannot be analysed: {result.failure.message}")
            return
        self._analysed.append(with_steps(Document.restore(base), result.steps).zones[self._zone])
        if len(self._analysed) < len(self._jobs):
            return
        self._proposals = Rebuild(self._window.workspace.bundle.zones[self._zone], *self._analysed).proposals
        for proposal in self._proposals:
            item = QListWidgetItem(proposal.description)
            item.setCheckState(Qt.CheckState.Checked if proposal.is_wanted else Qt.CheckState.Unchecked)
            self.list.addItem(item)
        self.list.setCurrentRow(0)
        ticked = "follow from your corrections of" if len(self._analysed) > 1 else "repair where the t-tree contradicts"
        self.summary.setText(
            f"The ticked changes {ticked} the a-tree. Any others are where automatic analysis differs from the t-tree."
            if self._proposals
            else "The t-tree agrees with the a-tree. There is nothing to change."
        )
        self._preview()

    def _ticked(self) -> list[Proposal]:
        states = (self.list.item(row).checkState() for row in range(self.list.count()))
        return [one for one, state in zip(self._proposals, states, strict=False) if state == Qt.CheckState.Checked]

    def _preview(self) -> None:
        copy = Document.restore(self._window.workspace.bundle.snapshot())
        tree = copy.zones[self._zone].trees["t"]
        Rebuild(tree.zone, *self._analysed).apply(self._ticked())
        changed: dict[str, set[str]] = {}
        for change in copy.journal.done[-1].changes:
            changed.setdefault(change.item, set()).add(change.key)
        self.view.show_tree(tree, Setup(measure, self._window.grid.look), "")
        self.view.fit()
        self.view.mark(Marks(changed=changed))
        self.view.reveal(changed.keys())
        self._apply.setEnabled(bool(self._ticked()))
        self._apply.setDefault(True)
