"""A field with a list of matches under it, laid over the panes: the way to go somewhere, or to run a command."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
)

from treeview.gui.navigation.scanning import Scan
from treeview.gui.painting import theme_of
from treeview.gui.widgets import ElidedLabel, Index

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

WIDTH = 680
ROWS = 10
MOST_CHOICES = 300
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Choice(NamedTuple):
    title: str
    note: str
    tag: str  # at the right edge: a key, or a sentence's number
    choose: Callable[[], None] | None  # None while it cannot be done


Search: TypeAlias = Callable[[str], Iterator[Choice | None]]


class Chooser(QFrame):
    def __init__(
        self,
        window: MainWindow,
        hint: str,
        search: Search,
        if_none: str = "Nothing matches.",
        takes_first: bool = False,
    ) -> None:
        super().__init__(window, frameShape=QFrame.Shape.Box)
        self.setAutoFillBackground(True)
        self.choices: list[Choice] = []
        self.field = QLineEdit(placeholderText=hint)
        self.field.setAccessibleName(hint)
        self.list = QListWidget()
        self.list.setItemDelegate(_TwoLines(self))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.status = ElidedLabel()
        self.scan = Scan(self)
        self._window, self._search, self._if_none = window, search, if_none
        self._before = QApplication.focusWidget()
        self._takes_first = takes_first  # also when Enter comes before the first match does
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 6, 6, 4)
        for widget in (self.field, self.list, self.status):
            layout.addWidget(widget)
        self.setFocusProxy(self.field)
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._restart)
        self.list.itemClicked.connect(self._choose)
        self.scan.found.connect(self._add)
        self.scan.finished.connect(self._count)
        window.tabs.currentChanged.connect(self.dismiss)
        self.setFixedWidth(min(WIDTH, window.width() - 20))
        self.move((window.width() - self.width()) // 2, window.menuBar().height() + 4)
        self.show()
        self.field.setFocus()
        self._look()

    def dismiss(self) -> None:
        self.scan.stop()
        self.field.removeEventFilter(self)
        if self.field.hasFocus():
            (self._before or self._window.grid).setFocus()
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus():
            if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
                self.dismiss()
        elif event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # no key goes to the commands behind
            return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _MOVES:
                self.list.keyPressEvent(event)
            elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._choose()
            elif event.key() == Qt.Key.Key_Escape:
                self.dismiss()
            else:
                return False
            return True
        return False

    def _restart(self) -> None:
        self.choices, self._takes_first = [], False
        self.list.clear()
        self._look()

    def _look(self) -> None:
        self.status.show_text("Searching…")
        self.scan.start(self._search(self.field.text()))
        self._fit()

    def _fit(self) -> None:
        height = min(len(self.choices), ROWS) * self.list.sizeHintForRow(0) + 2 * self.list.frameWidth()
        self.list.setFixedHeight(min(height, self._window.height() * 2 // 3))
        self.list.setVisible(bool(self.choices))
        self.adjustSize()

    def _add(self, choices: list[Choice]) -> None:
        for choice in choices[: MOST_CHOICES - len(self.choices)]:
            self.choices.append(choice)
            self.list.addItem(QListWidgetItem(choice.title))
        self.list.setCurrentRow(max(self.list.currentRow(), 0))
        self._fit()
        if self._takes_first:
            self._choose()
        elif len(self.choices) == MOST_CHOICES:
            self.scan.stop()
            self.status.show_text(f"The first {MOST_CHOICES} matches. Type more to narrow them down.")

    def _count(self) -> None:
        is_vain = (self.field.text().strip() or self._takes_first) and not self.choices
        self.status.show_text(self._if_none if is_vain else "↑ ↓ to choose, Enter to confirm, Esc to leave")

    def _choose(self) -> None:
        self._takes_first = not self.choices
        if self.choices and (choose := self.choices[self.list.currentRow()].choose):
            self.dismiss()
            choose()
        elif self.choices:
            self.status.show_text("That cannot be done here and now.")


class _TwoLines(QStyledItemDelegate):
    def __init__(self, chooser: Chooser) -> None:
        super().__init__(chooser)
        self._chooser = chooser

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.lineSpacing() + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        choice, theme, metrics = self._chooser.choices[index.row()], theme_of(option.palette), option.fontMetrics
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme["related fill"]))
        area = option.rect.adjusted(5, 3, -5, -3)
        room = area.width() - metrics.horizontalAdvance(f"  {choice.tag}")
        painter.setPen(option.palette.text().color() if choice.choose else QColor(theme["faint"]))
        painter.drawText(area, Qt.AlignmentFlag.AlignRight, choice.tag)
        painter.drawText(area, metrics.elidedText(choice.title, Qt.TextElideMode.ElideRight, room))
        painter.setPen(QColor(theme["faint"]))
        note = metrics.elidedText(choice.note, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignBottom, note)
        painter.restore()
