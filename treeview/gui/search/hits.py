"""The hits of a search as a table, each with a tick, and their counts by value."""

from collections import Counter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from treeview.corpus.search.scanning import Hit
from treeview.gui.facts import as_html
from treeview.gui.widgets import Index

Role = Qt.ItemDataRole
TOP = QModelIndex()


class HitTable(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.hits: list[Hit] = []
        self.rows: list[Hit] = []  # those of the chosen group
        self.counts = Counter[tuple[str, ...]]()
        self.unticked: set[tuple[str, ...]] = set()  # by their nodes, so that it outlasts a new grouping
        self._group: tuple[str, ...] | None = None
        self._variables: list[str] = []

    @property
    def ticked(self) -> list[Hit]:
        return [hit for hit in self.rows if _identity(hit) not in self.unticked]

    def start(self, variables: list[str]) -> None:
        self.beginResetModel()
        self.hits, self.rows, self.counts, self._group, self._variables = [], [], Counter(), None, variables
        self.endResetModel()

    def add(self, hits: list[Hit]) -> None:
        self.hits += hits
        self.counts.update(hit.values for hit in hits)
        if shown := [hit for hit in hits if self._group in (None, hit.values)]:
            self.beginInsertRows(TOP, len(self.rows), len(self.rows) + len(shown) - 1)
            self.rows += shown
            self.endInsertRows()

    def show_group(self, group: tuple[str, ...] | None) -> None:
        self.beginResetModel()
        self._group, self.rows = group, [hit for hit in self.hits if group in (None, hit.values)]
        self.endResetModel()

    def tick(self, rows: list[int], on: bool) -> None:
        change = self.unticked.difference_update if on else self.unticked.update
        change(_identity(self.rows[row]) for row in rows)
        if rows:
            self.dataChanged.emit(self.index(min(rows), 0), self.index(max(rows), 0))

    def is_ticked(self, row: int) -> bool:
        return _identity(self.rows[row]) not in self.unticked

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self._variables) + 2

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return ["Sentence", *self._variables, "Text"][section]
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (Qt.ItemFlag.ItemIsUserCheckable if not index.column() else Qt.ItemFlag(0))

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        hit = self.rows[index.row()]
        if role == Role.DisplayRole:
            return [f"{hit.sentence + 1:,}", *hit.words[: len(self._variables)], hit.text][index.column()]
        if role == Role.ToolTipRole:
            return f"<p>{as_html(hit.text)}</p>"
        if role == Role.CheckStateRole and not index.column():
            return Qt.CheckState.Checked if self.is_ticked(index.row()) else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.tick([index.row()], Qt.CheckState(value) == Qt.CheckState.Checked)
        return True


def _identity(hit: Hit) -> tuple[str, ...]:
    return (hit.sentence_id, *hit.nodes)
