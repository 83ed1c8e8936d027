"""The list of sentences and its filter. Only the rows in view are ever read."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt
from PySide6.QtWidgets import (
    QHeaderView,
    QLabel,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from treeview.corpus.locating import Place
from treeview.drawing.columns import columns
from treeview.gui.layouts import across, down
from treeview.gui.navigation.scanning import Scan
from treeview.gui.painting import direction_of
from treeview.gui.widgets import Index, as_tip
from treeview.gui.workspace import Workspace
from treeview.model import Step

LINES = 2


class SentenceModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.rows: Sequence[int] = range(0)  # the sentences that are listed, in order
        self._texts: dict[int, list[str]] = {}

    def restart(self, workspace: Workspace) -> None:
        self.beginResetModel()
        self.workspace, self.rows, self._texts = workspace, range(0), {}
        self.endResetModel()

    def grow(self, rows: Sequence[int]) -> None:
        """`rows` start with those that are listed already."""
        if len(rows) > len(self.rows):
            self.beginInsertRows(QModelIndex(), len(self.rows), len(rows) - 1)
            self.rows = rows
            self.endInsertRows()

    def reread(self, sentence: int) -> None:
        before = self._texts.pop(sentence, None)
        if before and before != self._sentences(sentence) and (row := self.row_of(sentence)).isValid():
            self.dataChanged.emit(row, row)

    def row_of(self, sentence: int) -> QModelIndex:
        row = bisect_left(self.rows, sentence)
        return self.index(row) if row < len(self.rows) and self.rows[row] == sentence else QModelIndex()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.rows)

    def headerData(self, section: int, _: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> int | None:
        return self.rows[section] + 1 if role == Qt.ItemDataRole.DisplayRole and section < len(self.rows) else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.DisplayRole:
            return "\n".join(self._sentences(self.rows[index.row()])[:LINES]).strip() or "(no text)"
        if role == Qt.ItemDataRole.ToolTipRole:
            return "".join(map(as_tip, self._sentences(self.rows[index.row()])))
        return None

    def _sentences(self, sentence: int) -> list[str]:
        if sentence not in self._texts:
            assert self.workspace
            bundle = self.workspace.document[sentence]
            texts = [" ".join(column.sentence.split()) for column in columns(bundle)]
            self._texts[sentence] = ["(cannot be read)", bundle.error] if bundle.error else texts
        return self._texts[sentence]


class SentenceDelegate(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.direction = direction_of(option.text)
        if "\N{LINE SEPARATOR}" not in option.text:  # one language has both lines to itself
            option.features |= QStyleOptionViewItem.ViewItemFeature.WrapText


class SentenceList(QTableView):
    """A table, since a list view would visit every row to lay itself out."""

    def __init__(self) -> None:
        super().__init__()
        self.sentences = SentenceModel()
        self.setModel(self.sentences)
        self.setItemDelegate(SentenceDelegate(self))
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(LINES * self.fontMetrics().lineSpacing() + 8)
        self.selectionModel().currentRowChanged.connect(self._go)
        self.filter = QLineEdit(placeholderText="Filter by words", clearButtonEnabled=True)
        self.filter.setAccessibleName("Filter the sentences")
        self.filter.textChanged.connect(self._relist)
        self.filter.returnPressed.connect(self._enter)
        self.count = QLabel()
        self.scan = Scan(self)
        self.scan.found.connect(self._add)
        self.scan.finished.connect(self._show_count)
        self._enters_first = False  # Enter came before the first match did

    def under_its_filter(self) -> QWidget:
        panel = QWidget()
        panel.setLayout(layout := down(across(self.filter, self.count, wide=self.filter), self))
        layout.setContentsMargins(0, 2, 0, 0)
        return panel

    def refresh(self, workspace: Workspace) -> None:
        if workspace is not (former := self.sentences.workspace):
            if former:
                former.renumbered.disconnect(self._relist)
                former.document.journal.listeners.remove(self._follow)
            workspace.renumbered.connect(self._relist)
            workspace.document.journal.listeners.append(self._follow)
            self.sentences.restart(workspace)
            self._relist()
        self.show_length()
        self._mark_current(workspace)

    def show_length(self) -> None:
        if self.sentences.workspace and not self.filter.text().strip():
            self.sentences.grow(range(len(self.sentences.workspace.document)))

    def keyboardSearch(self, search: str) -> None:
        """Typing goes to the filter. Qt's own search would read every sentence."""
        self.filter.setFocus()
        self.filter.insert(search)

    def _follow(self, step: Step) -> None:
        for sentence in () if step.renumbers else step.sentences:
            self.sentences.reread(sentence)

    def _mark_current(self, workspace: Workspace) -> None:
        if self.currentIndex() != (row := self.sentences.row_of(workspace.index)):
            is_far = abs(row.row() - self.currentIndex().row()) > 1
            if is_far and not self.viewport().rect().intersects(self.visualRect(row)):
                self.scrollTo(row, QTableView.ScrollHint.PositionAtCenter)
            self.setCurrentIndex(row)

    def _relist(self) -> None:
        workspace, words = self.sentences.workspace, self.filter.text().strip()
        assert workspace
        self.scan.stop()
        self._enters_first = False
        self.sentences.restart(workspace)
        if words:
            self.scan.start(workspace.locator.with_words(words))
        self.show_length()
        self._mark_current(workspace)
        self._show_count()

    def _add(self, places: list[Place]) -> None:
        assert self.sentences.workspace
        self.sentences.grow([*self.sentences.rows, *(place.sentence for place in places)])
        self._mark_current(self.sentences.workspace)
        self._show_count()
        if self._enters_first:
            self._enter()

    def _show_count(self) -> None:
        self.count.setText(f"{len(self.sentences.rows):,}{'…' if self.scan.is_running else ' found'} ")
        self.count.setVisible(bool(self.filter.text().strip()))

    def _enter(self) -> None:
        self._enters_first = not self.sentences.rows
        if self.sentences.rows:
            self.setCurrentIndex(self.sentences.index(0))
            self.setFocus()

    def _go(self, index: QModelIndex) -> None:
        if self.sentences.workspace and index.isValid():
            self.sentences.workspace.go_to(self.sentences.rows[index.row()])
