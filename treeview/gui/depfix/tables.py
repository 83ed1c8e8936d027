"""The table of firings and the scoreboard."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from treeview.gui.facts import as_html
from treeview.gui.tables import KeyedTable, make_compact
from treeview.gui.widgets import Index
from treeview.translate.block import blocks
from treeview.translate.depfix.reports import SCORE_COLUMNS, score_cells, spelled_out
from treeview.translate.depfix.review import ALL, Review, Row

Role = Qt.ItemDataRole
NOWHERE = QModelIndex()
COLUMNS = {"Line": 58, "Fix": 190, "Change": 170, "Rule": 128, "Sure": 44, "Ref.": 48, "Mark": 48}  # with their widths
LINE, FIX, CHANGE, RULE, CONFIDENCE, REFERENCE, MARK = range(len(COLUMNS))
HEADER_TIPS = {
    LINE: "A tick says that the fix is accepted",
    CONFIDENCE: "The confidence that the fix is an improvement",
    REFERENCE: "Whether the reference confirms more of the sentence with the fix, or without it",
    MARK: "Your own judgement",
}
SCORE_TIPS = {
    "Marked + − =": "Firings that you marked better, worse and same",
    "Precision by marks": "Better ones among the better and the worse, with the 95% interval",
    "Reference + − =": "Firings after which the reference confirms more n-grams, fewer, and as many",
    "Precision by reference": "Better ones among the better and the worse, with the 95% interval",
    "BLEU": "What rejecting all the rule's firings would lose",
    "chrF": "What rejecting all the rule's firings would lose",
}


def rule_title(rule: str) -> str:
    return blocks()[rule].title if rule in blocks() else rule.capitalize()


class FiringModel(QAbstractTableModel):
    ticked = Signal(int, bool)

    def __init__(self, faint: QColor) -> None:
        super().__init__()
        self.review = Review(decisions={})
        self.rows: list[Row] = []
        self._faint, self._rule, self._order = faint, ALL, (LINE, Qt.SortOrder.AscendingOrder)

    def show(self, review: Review, rule: str) -> None:
        self.review, self._rule = review, rule
        self.sort(*self._order)

    def extend(self, rows: list[Row]) -> None:
        if rows := [row for row in rows if self._rule in (ALL, row.firing.rule)]:
            self.beginInsertRows(NOWHERE, len(self.rows), len(self.rows) + len(rows) - 1)
            self.rows += rows
            self.endInsertRows()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._order, self.rows = (column, order), [r for r in self.review.rows if self._rule in (ALL, r.firing.rule)]
        is_descending = order == Qt.SortOrder.DescendingOrder
        if column in (LINE, CONFIDENCE):
            self.rows.sort(key=lambda r: r.firing.confidence if column else r.line.number, reverse=is_descending)
        else:
            self.rows.sort(key=lambda row: self._text(row, column), reverse=is_descending)
        self.endResetModel()

    def rowCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NOWHERE) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        return (
            list(COLUMNS)[section]
            if role == Role.DisplayRole
            else HEADER_TIPS.get(section)
            if role == Role.ToolTipRole
            else None
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (Qt.ItemFlag.ItemIsUserCheckable if index.column() == LINE else Qt.ItemFlag(0))

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        row, column = self.rows[index.row()], index.column()
        is_rejected = self.review.decision(row).rejected
        if role == Role.DisplayRole:
            return self._text(row, column)
        if role == Role.ToolTipRole:
            return f"<p>{as_html(self._text(row, column) if column in (FIX, CHANGE) else row.firing.reason)}</p>"
        if role == Role.CheckStateRole and column == LINE:
            return Qt.CheckState.Unchecked if is_rejected else Qt.CheckState.Checked
        if role == Role.FontRole and is_rejected and column == FIX:
            font = QFont()
            font.setStrikeOut(True)
            return font
        return self._faint if role == Role.ForegroundRole and is_rejected else None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        self.ticked.emit(index.row(), Qt.CheckState(value) == Qt.CheckState.Checked)
        return True

    def _text(self, row: Row, column: int) -> str:
        firing = row.firing
        cells = str(row.line.number), spelled_out(firing), firing.change, rule_title(firing.rule)
        return (*cells, f"{firing.confidence:.0%}", row.verdict, self.review.decision(row).mark)[column]


class FiringTable(KeyedTable):
    def __init__(self, keys: dict[int, Callable[[], None]]) -> None:
        super().__init__(keys)
        self.firings = FiringModel(self.palette().placeholderText().color())
        self.setModel(self.firings)
        self.horizontalHeader().setSortIndicator(LINE, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        for column, width in enumerate(COLUMNS.values()):
            self.setColumnWidth(column, width)
        self.horizontalHeader().setSectionResizeMode(FIX, QHeaderView.ResizeMode.Stretch)

    def chosen(self) -> list[Row]:
        return [self.firings.rows[index.row()] for index in self.selectionModel().selectedRows()]


class Scoreboard(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, len(SCORE_COLUMNS))
        make_compact(self)
        for column, title in enumerate(SCORE_COLUMNS):
            self.setHorizontalHeaderItem(column, header := QTableWidgetItem(title))
            header.setToolTip(SCORE_TIPS.get(title, ""))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_scores(self, review: Review) -> None:
        found = review.scoreboard()
        self.setRowCount(len(found))
        for row, score in enumerate(found):
            for column, text in enumerate((rule_title(score.rule), *score_cells(score)[1:])):
                self.setItem(row, column, item := QTableWidgetItem(text))
                item.setData(Role.UserRole, score.rule)
                if column:
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                elif score.rule in blocks():
                    item.setToolTip(f"<p>{as_html(blocks()[score.rule].description.replace('*', ''))}</p>")
