"""The table that every panel uses: a row for each of its objects, and cells that are made only once in view."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from treeview.gui.painting import theme_of
from treeview.gui.widgets import Index, as_tip

R = TypeVar("R")
Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
TOP = QModelIndex()
FIT, REST = 0, -1
FITTED_ROWS, PADDING = 200, 9
MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Column(NamedTuple):
    title: str
    letters: int = FIT  # its width, unless it fits its cells or takes the REST of the table
    tip: str = ""
    is_figure: bool = False


class Cell(NamedTuple):
    text: str = ""
    tip: str = ""  # by default the text, which may be cut
    ink: str = ""  # a colour of the theme
    is_bold: bool = False
    is_struck: bool = False
    tick: bool | None = None
    bar: float | None = None  # the share of the cell that `BarDelegate` fills
    rank: float = 0  # sorting goes by it, and then by the text


class Table(QTableView, Generic[R]):
    """Its keys come before the window's, which uses the same ones in the trees."""

    moved = Signal()  # another row is the current one
    opened = Signal()  # by a double click or Enter
    ticked = Signal(int, bool)

    def __init__(self, cells: Callable[[R], Iterable[Cell | str]], *columns: Column) -> None:
        super().__init__(wordWrap=False, showGrid=False)
        self.rows: list[R] = []
        self.columns: Sequence[Column] = ()
        self.keys: dict[int, Callable[[], object]] = dict.fromkeys((Qt.Key.Key_Return, Qt.Key.Key_Enter), self._open)
        self._cells, self._made, self._model = cells, dict[int, list[Cell]](), _Model(self)
        self.setModel(self._model)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 3)
        self.horizontalHeader().setHighlightSections(False)
        self.selectionModel().currentRowChanged.connect(self.moved)
        self.doubleClicked.connect(self.opened)
        self.show_rows([], columns)

    @property
    def current(self) -> R | None:
        return self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def chosen(self) -> list[R]:
        return [self.rows[index.row()] for index in self.selectionModel().selectedRows()]

    def cells(self, row: int) -> list[Cell]:
        if row not in self._made:
            self._made[row] = [Cell(one) if isinstance(one, str) else one for one in self._cells(self.rows[row])]
        return self._made[row]

    def show_rows(self, rows: Iterable[R], columns: Sequence[Column] | None = None) -> None:
        former, header = self.columns, self.horizontalHeader()
        self._model.beginResetModel()
        self.rows, self.columns, self._made = list(rows), former if columns is None else columns, {}
        if self.isSortingEnabled() and (at := header.sortIndicatorSection()) < len(self.columns):
            is_descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            self.rows.sort(key=lambda row: _order(next(islice(self._cells(row), at, None))), reverse=is_descending)
        self._model.endResetModel()
        for number, column in enumerate(self.columns):
            if self.columns != former:  # or else the user's widths stay
                modes = QHeaderView.ResizeMode
                header.setSectionResizeMode(number, modes.Stretch if column.letters == REST else modes.Interactive)
                header.resizeSection(number, max(column.letters, 1) * self.fontMetrics().averageCharWidth())
            if column.letters == FIT:
                header.resizeSection(number, self._width(number))

    def add_rows(self, rows: Sequence[R]) -> None:
        if rows:
            self._model.beginInsertRows(TOP, len(self.rows), len(self.rows) + len(rows) - 1)
            self.rows += rows
            self._model.endInsertRows()

    def redraw(self) -> None:
        """The same rows have other cells now."""
        self._made = {}
        self.viewport().update()

    def let_user_sort(self, column: int) -> None:
        self.horizontalHeader().setSortIndicator(column, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)

    def step(self, by: int) -> None:
        """Go to the next row or the previous one, round the ends."""
        if self.rows:
            self.selectRow((max(self.currentIndex().row(), -1 if by > 0 else 0) + by) % len(self.rows))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._is_own(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in self.keys and self._is_own(event):
            self.keys[event.key()]()
        else:
            super().keyPressEvent(event)

    def _width(self, column: int) -> int:
        """Qt's own fitting asks the model eight questions a cell, which takes too long for a step of the debugger."""
        font = self.font()
        font.setBold(True)
        plain, bold = self.fontMetrics(), QFontMetrics(font)
        cells = (self.cells(row)[column] for row in range(min(len(self.rows), FITTED_ROWS)))
        widths = ((bold if cell.is_bold else plain).horizontalAdvance(cell.text) + PADDING for cell in cells)
        return max([self.horizontalHeader().sectionSizeHint(column), *widths])

    def _is_own(self, event: QKeyEvent) -> bool:
        return event.key() in (*self.keys, *MOVES) and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier

    def _open(self) -> None:
        if self.currentIndex().isValid():
            self.opened.emit()


def _alignment(column: Column, following: Column | None = None) -> Qt.AlignmentFlag:
    """A figure keeps clear of the text on its right."""
    if not column.is_figure:
        return Align.AlignLeft
    return Align.AlignHCenter if following and not following.is_figure else Align.AlignRight


def _order(cell: Cell | str) -> tuple[float, str]:
    return (0, cell) if isinstance(cell, str) else (cell.rank, cell.text)


class BarDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if (share := index.data(Role.UserRole)) is not None:
            colour, cell = QColor(theme_of(option.palette)["related"]), option.rect.adjusted(2, 2, -2, -2)
            colour.setAlpha(75)
            painter.fillRect(QRect(cell.left(), cell.top(), max(round(cell.width() * share), 1), cell.height()), colour)


class _Model(QAbstractTableModel):
    def __init__(self, table: Table[Any]) -> None:
        super().__init__(table)
        self._table = table

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self._table.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self._table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical or section >= len(self._table.columns):
            return None
        column = self._table.columns[section]
        return self._shown(Cell(column.title, column.tip), section, role)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        return self._shown(self._table.cells(index.row())[index.column()], index.column(), role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable  # Qt ticks only where there is a box

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        self._table.ticked.emit(index.row(), Qt.CheckState(value) == Qt.CheckState.Checked)
        return True

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._table.show_rows(self._table.rows)
        self._table.selectRow(0)

    def _shown(self, cell: Cell, column: int, role: int) -> object:
        table = self._table
        match role:
            case Role.DisplayRole:
                return cell.text
            case Role.TextAlignmentRole:
                return _alignment(*table.columns[column : column + 2]) | Align.AlignVCenter
            case Role.ForegroundRole if cell.ink:
                return QColor(theme_of(table.palette())[cell.ink])
            case Role.FontRole if cell.is_bold or cell.is_struck:
                font = table.font()
                font.setBold(cell.is_bold)
                font.setStrikeOut(cell.is_struck)
                return font
            case Role.CheckStateRole if cell.tick is not None:
                return Qt.CheckState.Checked if cell.tick else Qt.CheckState.Unchecked
            case Role.ToolTipRole:
                return as_tip(cell.tip or cell.text)
            case Role.UserRole:
                return cell.bar
        return None
