"""Two annotations side by side, with their differences and their agreement."""

from __future__ import annotations

from collections.abc import Container, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
)

from treeview.corpus.comparing.differences import Agreement, compare_zones
from treeview.corpus.comparing.documents import Compared, Skipped, compare_portables, passages
from treeview.corpus.comparing.taking import take
from treeview.errors import TreeviewError
from treeview.gui.background.tasks import CANCELLED, Task
from treeview.gui.comparing.listing import SCORE_COLUMNS, DifferenceTable, score_cells
from treeview.gui.comparing.side import Side
from treeview.gui.documents.saving import save
from treeview.gui.layouts import across, down, split
from treeview.gui.navigation.places import jump
from treeview.gui.tables import Table
from treeview.gui.widgets import ElidedLabel, counted, text_button
from treeview.io import Portable
from treeview.model import Step, ZoneName

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace


class ComparisonWindow(QDialog):
    """It edits the documents of the main window's tabs, which keep the undo history and do the saving."""

    def __init__(
        self, main: MainWindow, workspaces: tuple[Workspace, Workspace], zones: tuple[ZoneName, ZoneName] | None
    ) -> None:
        super().__init__(main, Qt.WindowType.Window)
        self.main, self.table, self.scores = main, DifferenceTable(), Table(score_cells, *SCORE_COLUMNS)
        self.sides = [Side(workspace, number, main.grid.look) for number, workspace in enumerate(workspaces)]
        self.status, self.kind = ElidedLabel(), QComboBox()
        self._documents, self._zones = [workspace.document for workspace in workspaces], zones
        self._skipped: list[str] = []
        self._taken: list[tuple[Workspace, Step]] = []
        self._shown: tuple[Compared, str, tuple[int, int]] | None = None  # with a layer, and either side's sentence
        self._resumed = 0  # the row to go on from
        self._arrange()
        self._task = self._start()
        self._listeners = [(each, partial(self._follow, each)) for each in dict.fromkeys(workspaces)]
        for workspace, listener in self._listeners:
            workspace.document.journal.listeners.append(listener)
        self.table.moved.connect(self._show)
        self.table.opened.connect(lambda: self._edit(self.table.currentIndex().column() == len(self.table.columns) - 1))
        self.kind.activated.connect(self._narrow)
        for number, side in enumerate(self.sides):
            for view in side.views.values():
                view.clicked.connect(partial(self._choose, number))
                view.activated.connect(partial(self._edit, number))

    def done(self, result: int) -> None:
        self._stop()
        for workspace, listener in self._listeners:
            workspace.document.journal.listeners.remove(listener)
        super().done(result)

    def _start(self) -> Task:
        left, right = self._documents
        other = None if right is left else Portable.of(right)
        task = self.main.start_task("Comparing", compare_portables, Portable.of(left), other, self._zones)
        task.found.connect(self._add)
        task.finished.connect(self._finish)
        return task

    def _stop(self) -> None:
        self._task.finished.disconnect(self._finish)
        self._task.cancel()

    def _add(self, results: list[Compared | Skipped]) -> None:
        self._skipped += [result.why for result in results if isinstance(result, Skipped)]
        pairs = [result for result in results if isinstance(result, Compared)]
        # The other process knows nothing of edits made since it began.
        touched = [document.touched for document in self._documents]
        self.table.add([self._anew(pair) if _is_among(pair, touched) else pair for pair in pairs])
        if not self.table.current:
            self.table.selectRow(self._resumed)
        self._show_totals()

    def _finish(self) -> None:
        if self.table.pairs and not self.table.current:
            first = self.table.pairs[0]
            self._shown = first, "a", first.sentences
            self.table.selectRow(len(self.table.rows) - 1)
            self._show()
        elif not self.table.pairs and self._task.problem != CANCELLED:
            self.close()
        self._show_totals()

    def _anew(self, pair: Compared) -> Compared:
        agreement, both = Agreement(), passages(self._documents, pair.spans, pair.zones)
        return pair._replace(differences=compare_zones(*both, agreement) if both else [], agreement=agreement)

    def _follow(self, workspace: Workspace, step: Step) -> None:
        row = max(self.table.currentIndex().row(), 0)
        if step.renumbers:  # the sentences must be paired again
            self._stop()
            self._skipped, self._shown, self._resumed = [], None, row
            self.table.clear()
            self._task = self._start()
        else:
            changed = {change.bundle for change in step.changes}
            sentences = [changed if side.workspace is workspace else set() for side in self.sides]
            pairs = enumerate(self.table.pairs)
            self.table.replace({at: self._anew(pair) for at, pair in pairs if _is_among(pair, sentences)})
            self.table.selectRow(min(row, len(self.table.rows) - 1))
            self._show()
        self._show_totals()

    def _show(self) -> None:
        current = None
        if self.table.current:
            pair, current = self.table.current
            self._shown = pair, current.layer, current.sentences
        if self._shown:
            pair, layer, sentences = self._shown
            differences = pair.differences if current else self._anew(pair).differences
            for side, at, name in zip(self.sides, sentences, pair.zones, strict=True):
                if zone := side.workspace.document[at].zones.get(name):
                    side.show_zone(zone, layer, differences, current)

    def _show_totals(self) -> None:
        self.scores.show_rows(self.table.agreement.scores())
        for kind, title in list(self.table.kinds.items())[self.kind.count() - 1 :]:
            self.kind.addItem(title, kind)
        skipped = f"; {len(self._skipped):,} not compared: {'; '.join(self._skipped[:20])}" * bool(self._skipped)
        self.status.show_text(self._task.caveat + counted(len(self.table.rows), "difference") + skipped)

    def _narrow(self) -> None:
        self.table.narrow(self.kind.currentData())
        self.table.selectRow(0)
        self.table.setFocus()
        self._show_totals()

    def _choose(self, side: int, id: str) -> None:
        shown, rows = self._shown and self._shown[2][side], enumerate(self.table.rows)
        own = (row for row, (_, one) in rows if one.sentences[side] == shown and id in one.ids[side])
        self.table.selectRow(next(own, self.table.currentIndex().row()))
        self.table.setFocus()

    def _open(self, side: int) -> Workspace | None:
        workspace = self.sides[side].workspace
        if workspace not in self.main.workspaces:
            self.status.show_text(f"{workspace.title} has been closed")
        return workspace if workspace in self.main.workspaces else None

    def _take(self, side: int) -> None:
        if self.table.current and (changing := self._open(1 - side)):
            pair, difference = self.table.current
            both = passages(self._documents, pair.spans, pair.zones)
            assert both
            try:
                take(difference, both, side)
            except TreeviewError as error:
                self.status.show_text(str(error))
            else:
                self._taken.append((changing, changing.document.journal.done[-1]))

    def _undo(self) -> None:
        """Only what was done here, and only while nothing else was done to that document since."""
        if self._taken and self._taken[-1][0].document.journal.done[-1:] == [self._taken[-1][1]]:
            self._taken.pop()[0].undo()

    def _save(self) -> None:
        for workspace, _ in self._listeners:
            if workspace.modified and workspace in self.main.workspaces:
                save(self.main, workspace)
        self._show()

    def _edit(self, side: int, id: str = "") -> None:
        if self._shown and (workspace := self._open(side)):
            ids = self.table.current[1].ids[side] if self.table.current else ()
            self.main.switch_to(workspace)
            jump(self.main, self._shown[2][side], id or next(iter(ids), ""))
            self.main.activateWindow()

    def _arrange(self) -> None:
        self.setWindowTitle("Compare")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        buttons = []
        for title, key, tip, action in (
            ("Previous", "Shift+N", "Show the previous difference", partial(self.table.step, -1)),
            ("Next", "N", "Show the next difference", partial(self.table.step, 1)),
            ("Take Left", "Left", "Change the right side to match the left", partial(self._take, 0)),
            ("Take Right", "Right", "Change the left side to match the right", partial(self._take, 1)),
            ("Undo", "Ctrl+Z", "Take back the last of those", self._undo),
            ("Save", "Ctrl+S", "Save both documents", self._save),
        ):
            buttons.append(text_button(title, f"{tip} ({key})", action))
            QShortcut(key, self, action)
        self.kind.addItem("All kinds", "")
        self.kind.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        trees, lists = split(dict.fromkeys(self.sides, 50)), split({self.table: 75, self.scores: 25})
        whole = split({trees: 72, lists: 28}, vertical=True)
        self.setLayout(layout := down(whole, across(*buttons, self.kind, self.status, wide=self.status), tall=whole))
        layout.setContentsMargins(4, 4, 4, 4)
        self.resize(self.main.size())
        self.table.setFocus()


def _is_among(pair: Compared, sentences: Sequence[Container[int]]) -> bool:
    """Whether it has one of the sentences that are given for either side."""
    return any(at in given for own, given in zip(pair.spans, sentences, strict=True) for at in own)
