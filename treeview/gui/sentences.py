"""The list of sentences. Only the rows in view are ever read."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from treeview.drawing.columns import columns
from treeview.gui.facts import as_html
from treeview.gui.painting import direction_of
from treeview.gui.widgets import Index
from treeview.gui.workspace import Workspace

LINES = 2


class SentenceModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self._length = 0
        self._texts: dict[int, list[str]] = {}

    def follow(self, workspace: Workspace) -> None:
        if workspace is not self.workspace:
            self.beginResetModel()
            self.workspace, self._length, self._texts = workspace, len(workspace.document), {}
            self.endResetModel()
        if (length := len(workspace.document)) > self._length:
            self.beginInsertRows(QModelIndex(), self._length, length - 1)
            self._length = length
            self.endInsertRows()
        if self._texts.pop(workspace.index, None) not in (None, self._sentences(workspace.index)):
            self.dataChanged.emit(self.index(workspace.index), self.index(workspace.index))

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return self._length

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.DisplayRole:
            return "\n".join(self._sentences(index.row())[:LINES]).strip() or "(no text)"
        if role == Qt.ItemDataRole.ToolTipRole:
            return "".join(f"<p>{as_html(text)}</p>" for text in self._sentences(index.row()))
        return None

    def _sentences(self, row: int) -> list[str]:
        if row not in self._texts:
            assert self.workspace
            bundle = self.workspace.document[row]
            texts = [" ".join(column.sentence.split()) for column in columns(bundle)]
            self._texts[row] = ["(cannot be read)", bundle.error] if bundle.error else texts
        return self._texts[row]


class DirectionDelegate(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.direction = direction_of(option.text)


class SentenceList(QTableView):
    """A table, since a list view would visit every row to lay itself out."""

    def __init__(self) -> None:
        super().__init__()
        self.sentences = SentenceModel()
        self.setModel(self.sentences)
        self.setItemDelegate(DirectionDelegate(self))
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(LINES * self.fontMetrics().lineSpacing() + 8)
        self.selectionModel().currentRowChanged.connect(self._go)

    def refresh(self, workspace: Workspace) -> None:
        self.sentences.follow(workspace)
        if self.currentIndex().row() != workspace.index:
            self.setCurrentIndex(self.sentences.index(workspace.index))

    def _go(self, index: QModelIndex) -> None:
        if self.sentences.workspace and index.isValid():
            self.sentences.workspace.go_to(index.row())
