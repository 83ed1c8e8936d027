"""Two annotations side by side, with their differences and their agreement."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QSplitter,
    QTableView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from treeview.corpus.comparing.differences import Agreement, compare_zones
from treeview.corpus.comparing.documents import Compared, Skipped, compare_portables
from treeview.corpus.comparing.taking import take
from treeview.errors import TreeviewError
from treeview.gui.comparing.listing import DifferenceTable
from treeview.gui.comparing.side import Side
from treeview.gui.documents import files
from treeview.gui.navigation.places import jump
from treeview.gui.widgets import ElidedLabel, text_button
from treeview.io import Portable
from treeview.model import Step, Zone, ZoneName

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace


class ComparisonWindow(QDialog):
    """It edits the documents of the main window's tabs, which keep the undo history and do the saving."""

    def __init__(
        self, main: MainWindow, workspaces: tuple[Workspace, Workspace], zones: tuple[ZoneName, ZoneName] | None
    ) -> None:
        super().__init__(main, Qt.WindowType.Window)
        self.main, self.differences, self.table, self.scores = main, DifferenceTable(), QTableView(), QTreeWidget()
        self.sides = [Side(workspace, number, main.grid.look) for number, workspace in enumerate(workspaces)]
        self.status, self.kind = ElidedLabel(), QComboBox()
        self._skipped: list[str] = []
        self._taken: list[tuple[Workspace, Step]] = []
        self._shown: tuple[int, str] | None = None  # a pair and a layer
        self._arrange()
        left, right = workspaces
        other = None if right is left else Portable.of(right.document)
        self._task = main.start_task("Comparing", compare_portables, Portable.of(left.document), other, zones)
        self._task.found.connect(self._add)
        self._task.finished.connect(self._finish)
        self._listeners = [(each, partial(self._follow, each)) for each in dict.fromkeys(workspaces)]
        for workspace, listener in self._listeners:
            workspace.document.journal.listeners.append(listener)
        self.table.selectionModel().currentRowChanged.connect(self._show)
        self.kind.activated.connect(self._narrow)
        self.table.doubleClicked.connect(lambda index: self._edit(int(index.column() == 5)))
        for number, side in enumerate(self.sides):
            for view in side.views.values():
                view.clicked.connect(partial(self._choose, number))
                view.activated.connect(partial(self._edit, number))

    def done(self, result: int) -> None:
        self._task.finished.disconnect(self._finish)
        self._task.cancel()
        for workspace, listener in self._listeners:
            workspace.document.journal.listeners.remove(listener)
        super().done(result)

    def _add(self, results: list[Compared | Skipped]) -> None:
        self._skipped += [result.why for result in results if isinstance(result, Skipped)]
        pairs = [result for result in results if isinstance(result, Compared)]
        # The other process knows nothing of edits made since it began.
        self.differences.add([self._anew(pair) if self._is_edited(pair) else pair for pair in pairs])
        if self.differences.rows and not self.table.currentIndex().isValid():
            self.table.selectRow(0)
        self._show_totals()

    def _finish(self) -> None:
        if not self.differences.pairs:
            self.close()
        elif not self._shown:
            self._shown = 0, "a"
            self._show(QModelIndex())
        self._show_totals()

    def _is_edited(self, pair: Compared) -> bool:
        return any(at in side.workspace.document.touched for side, at in zip(self.sides, pair.sentences, strict=True))

    def _zones(self, pair: Compared) -> tuple[Zone, Zone] | None:
        bundles = [side.workspace.document[at] for side, at in zip(self.sides, pair.sentences, strict=True)]
        left, right = (bundle.zones.get(name) for bundle, name in zip(bundles, pair.zones, strict=True))
        return (left, right) if left and right else None

    def _anew(self, pair: Compared) -> Compared:
        agreement, zones = Agreement(), self._zones(pair)
        return pair._replace(differences=compare_zones(*zones, agreement) if zones else [], agreement=agreement)

    def _follow(self, workspace: Workspace, step: Step) -> None:
        if step.renumbers:  # the sentences would have to be paired again
            self.hide()
            QTimer.singleShot(0, self, self.reject)
            return
        changed, row = {change.bundle for change in step.changes}, self.table.currentIndex().row()
        numbers = [number for number, side in enumerate(self.sides) if side.workspace is workspace]
        pairs = enumerate(self.differences.pairs)
        self.differences.replace(
            {at: self._anew(p) for at, p in pairs if any(p.sentences[n] in changed for n in numbers)}
        )
        self.table.selectRow(min(max(row, 0), len(self.differences.rows) - 1))
        self._show(self.table.currentIndex())
        self._show_totals()

    def _show(self, index: QModelIndex) -> None:
        at, current = self.differences.rows[index.row()] if index.isValid() else (0, None)
        self._shown = (at, current.layer) if current else self._shown
        if self._shown and (zones := self._zones(pair := self.differences.pairs[self._shown[0]])):
            for side, zone in zip(self.sides, zones, strict=True):
                side.show_zone(zone, self._shown[1], pair.differences, current)

    def _show_totals(self) -> None:
        self.scores.clear()
        for score in self.differences.agreement.scores():
            kappa = "" if score.kappa is None else f"{score.kappa:.3f}"
            item = QTreeWidgetItem(self.scores, [score.name, f"{score.share:.1%}", kappa])
            item.setToolTip(
                1, f"{score.agreed:,} agree, of {score.left:,} on the left and {score.right:,} on the right"
            )
        for kind, title in list(self.differences.kinds.items())[self.kind.count() - 1 :]:
            self.kind.addItem(title, kind)
        count = len(self.differences.rows)
        parts = [f"{count:,} {'difference' if count == 1 else 'differences'}"]
        if self._task.is_running or self._task.problem:
            parts.append("comparing…" if self._task.is_running else "stopped early")
        if self._skipped:
            parts.append(f"{len(self._skipped):,} not compared: {'; '.join(self._skipped[:20])}")
        self.status.show_text("; ".join(parts))

    def _narrow(self) -> None:
        self.differences.narrow(self.kind.currentData())
        self.table.selectRow(0)
        self.table.setFocus()
        self._show_totals()

    def _step(self, by: int) -> None:
        if count := len(self.differences.rows):
            self.table.selectRow((self.table.currentIndex().row() + by) % count)

    def _choose(self, side: int, id: str) -> None:
        rows = enumerate(self.differences.rows)
        own = (row for row, (at, one) in rows if self._shown and at == self._shown[0] and id in one.ids[side])
        self.table.selectRow(next(own, self.table.currentIndex().row()))
        self.table.setFocus()

    def _open(self, side: int) -> Workspace | None:
        workspace = self.sides[side].workspace
        if workspace not in self.main.workspaces:
            self.status.show_text(f"{workspace.title} has been closed")
        return workspace if workspace in self.main.workspaces else None

    def _take(self, side: int) -> None:
        index, changing = self.table.currentIndex(), self._open(1 - side)
        if index.isValid() and changing:
            at, difference = self.differences.rows[index.row()]
            zones = self._zones(self.differences.pairs[at])
            assert zones
            try:
                take(difference, zones, side)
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
                files.save(self.main, workspace)
        self._show(self.table.currentIndex())

    def _edit(self, side: int, id: str = "") -> None:
        if self._shown and (workspace := self._open(side)):
            index = self.table.currentIndex()
            ids = self.differences.rows[index.row()][1].ids[side] if index.isValid() else ()
            self.main.tabs.setCurrentIndex(self.main.workspaces.index(workspace))
            jump(self.main, self.differences.pairs[self._shown[0]].sentences[side], id or next(iter(ids), ""))
            self.main.activateWindow()

    def _arrange(self) -> None:
        self.setWindowTitle("Compare")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.table.setModel(self.differences)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setWordWrap(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        for column in range(2, self.differences.columnCount()):
            self.table.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.scores.setHeaderLabels(["Agreement", "F-score", "Kappa"])
        self.scores.setRootIsDecorated(False)
        self.scores.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        trees, lists, whole = QSplitter(), QSplitter(), QSplitter(Qt.Orientation.Vertical)
        for splitter, widgets, sizes in (
            (trees, self.sides, [5000, 5000]),
            (lists, (self.table, self.scores), [7500, 2500]),
            (whole, (trees, lists), [7200, 2800]),
        ):
            for widget in widgets:
                splitter.addWidget(widget)
            splitter.setSizes(sizes)
        buttons = QHBoxLayout()
        for title, key, tip, action in (
            ("Previous", "Shift+N", "Show the previous difference", partial(self._step, -1)),
            ("Next", "N", "Show the next difference", partial(self._step, 1)),
            ("Take Left", "Left", "Change the right side to match the left", partial(self._take, 0)),
            ("Take Right", "Right", "Change the left side to match the right", partial(self._take, 1)),
            ("Undo", "Ctrl+Z", "Take back the last of those", self._undo),
            ("Save", "Ctrl+S", "Save both documents", self._save),
        ):
            buttons.addWidget(button := text_button(title, f"{tip} ({key})"))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(lambda _=False, action=action: action())
            QShortcut(key, self, action)
        self.kind.addItem("All kinds", "")
        self.kind.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        buttons.addWidget(self.kind)
        buttons.addWidget(self.status, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.addWidget(whole, 1)
        layout.addLayout(buttons)
        self.resize(self.main.size())
        self.table.setFocus()
