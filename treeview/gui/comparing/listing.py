"""The differences of a comparison as a table, kept up to date as sentences change."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from treeview.corpus.comparing.differences import Agreement, Difference
from treeview.corpus.comparing.documents import Compared
from treeview.gui.facts import as_html
from treeview.gui.search.hits import TOP, Role
from treeview.gui.widgets import Index
from treeview.resources import glossary

COLUMNS = ("Sentence", "Layer", "Word", "Differs in", "Left", "Right")


class DifferenceTable(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.pairs: list[Compared] = []
        self.rows: list[tuple[int, Difference]] = []  # each with the number of its pair
        self.agreement = Agreement()
        self.kinds: dict[str, str] = {}  # those met, with their titles
        self._kind = ""

    def add(self, pairs: list[Compared]) -> None:
        rows = self._listed(pairs, len(self.pairs))
        self.pairs += pairs
        for pair in pairs:
            self.agreement.add(pair.agreement)
        if rows:
            self.beginInsertRows(TOP, len(self.rows), len(self.rows) + len(rows) - 1)
            self.rows += rows
            self.endInsertRows()

    def replace(self, pairs: dict[int, Compared]) -> None:
        self.beginResetModel()
        for at, pair in pairs.items():
            self.agreement.subtract(self.pairs[at].agreement)
            self.agreement.add(pair.agreement)
            self.pairs[at] = pair
        self.rows = self._listed(self.pairs, 0)
        self.endResetModel()

    def narrow(self, kind: str) -> None:
        self._kind = kind
        self.replace({})

    def _listed(self, pairs: list[Compared], start: int) -> list[tuple[int, Difference]]:
        rows = [(at, one) for at, pair in enumerate(pairs, start) for one in pair.differences]
        self.kinds.update({one.kind: one.title for _, one in rows if one.kind not in self.kinds})
        return [(at, one) for at, one in rows if self._kind in ("", one.kind)]

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return COLUMNS[section] if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        at, one = self.rows[index.row()]
        pair, side = self.pairs[at], index.column() - COLUMNS.index("Left")
        if role == Role.DisplayRole:
            values = (value or "(none)" for value in one.values)
            return (f"{pair.sentences[0] + 1:,}", one.layer, one.word, one.title, *values)[index.column()]
        if role == Role.ToolTipRole and side >= 0:
            meaning = glossary.meaning(one.kind, one.values[side], pair.zones[side].language)
            return f"<p>{as_html(meaning or one.values[side])}</p>"
        return None
