"""The Divergences panel: a heat map of what aligned t-nodes have on either side."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QTableView

from treeview.cores import usable_cores
from treeview.corpus.search.divergences import ATTRIBUTES, Divergences, divergence_keys, divergence_query
from treeview.corpus.search.grammar import parse_query
from treeview.corpus.search.scanning import tally
from treeview.gui.asking import CSV_FILES, choose_output
from treeview.gui.layouts import across
from treeview.gui.panel import Panel
from treeview.gui.search.panel import SearchPanel
from treeview.gui.tables import TOP, Role
from treeview.gui.widgets import ElidedLabel, Index, as_tip, text_button
from treeview.io import Portable
from treeview.io.tables import write_csv
from treeview.resources import glossary, language_name

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

HEAT = (224, 123, 24)  # text is legible on it in both themes
ROW_TITLE_LETTERS = 18  # a rare formeme can be very long


class HeatMap(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.table, self.key = Divergences(Counter()), ""

    def show(self, table: Divergences, key: str) -> None:
        self.beginResetModel()
        self.table, self.key = table, key
        self.endResetModel()

    def cell(self, index: Index) -> tuple[str, str]:
        return self.table.rows[index.row()], self.table.columns[index.column()]

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        value = (self.table.columns if orientation == Qt.Orientation.Horizontal else self.table.rows)[section]
        if role == Role.DisplayRole:
            return self._name(value)
        return as_tip(self._explained(value)) if role == Role.ToolTipRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        source, target = self.cell(index)
        count = self.table.counts[source, target]
        share = count / self.table.totals[source]
        if role == Role.DisplayRole:
            return f"{count:,}" if count else ""
        if role == Role.BackgroundRole and count:
            return QColor(*HEAT, int(20 + 190 * share**0.7))
        if role == Role.ToolTipRole and count:
            return as_tip(f"{share:.0%} of {self._explained(source)} become {self._explained(target)}")
        return Qt.AlignmentFlag.AlignCenter if role == Role.TextAlignmentRole else None

    def _name(self, value: str) -> str:
        """Formemes and functors are known by their codes, and grammatemes by their words."""
        return (glossary.meaning(self.key, value) if self.key.startswith("gram/") else "").partition(",")[0] or value

    def _explained(self, value: str) -> str:
        meaning = glossary.meaning(self.key, value)
        return f"{value} ({meaning})" if meaning else value


class DivergencesPanel(Panel):
    title = "Divergences"
    lines = 17

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.by, self.status, self.map, self.view = QComboBox(), ElidedLabel(), HeatMap(), QTableView()
        self._counted: Workspace | None = None
        self._counts = Counter[tuple[str, ...]]()
        self._languages = ("en", "cs")
        self.by.addItems(list(ATTRIBUTES))
        self.view.setModel(self.map)
        self.view.setTabKeyNavigation(False)
        self.view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self.view.horizontalHeader().setResizeContentsPrecision(0)
        self.view.verticalHeader().setMaximumWidth(ROW_TITLE_LETTERS * self.fontMetrics().averageCharWidth())
        export = text_button("Export…", "Save the counts as CSV", self._export)
        self.stack(across("Aligned t-nodes by", self.by, self.status, export, wide=self.status), self.view)
        self.by.currentIndexChanged.connect(self.count)
        self.view.clicked.connect(self._open)
        self.view.activated.connect(self._open)

    def refresh(self, workspace: Workspace) -> None:
        if workspace is not self._counted:
            self.count()

    def count(self) -> None:
        self.drop_task()
        self._counted, self._counts, by = self.main.workspace, Counter(), self.by.currentText()
        languages = sorted(
            {name.language for name in self._counted.bundle.zones}, key=lambda code: (code != "en", code)
        )
        self._languages = (languages[0], languages[1]) if len(languages) > 1 else ("en", "cs")
        query = parse_query(divergence_query(by, languages=self._languages))
        portable = Portable.of(self._counted.document)
        task = self.start_task("Counting", tally, portable, query, divergence_keys(by), usable_cores())
        task.found.connect(self._add)
        task.finished.connect(self._show)
        self._show()

    def _add(self, results: list[object]) -> None:
        for counts in results:
            if isinstance(counts, Counter):
                self._counts.update(counts)
        self._show()

    def _show(self) -> None:
        self.map.show(Divergences(self._counts.copy()), ATTRIBUTES[self.by.currentText()])
        self.view.resizeColumnsToContents()
        source, target = map(language_name, self._languages)
        text = (
            f"{self.caveat}{self._counts.total():,} pairs. {source} down, {target} across; a cell opens its examples."
        )
        if not (self._counts or self.caveat):
            text = "The document has no aligned t-trees with this attribute. Tools › Analyse Document adds them."
        self.status.show_text(text)

    def _open(self, index: QModelIndex) -> None:
        if self.map.table.counts[cell := self.map.cell(index)]:
            self.main.show_panel(SearchPanel).look_for(divergence_query(self.by.currentText(), cell, self._languages))

    def _export(self) -> None:
        if path := choose_output(self.main, "Export the Divergences", "divergences.csv", CSV_FILES):
            write_csv(self.map.table.as_rows(), path)
            self.main.say(f"Saved {path.name}")
