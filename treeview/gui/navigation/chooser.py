"""A field with a list of matches under it: the way to go somewhere, or to run a command."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QListWidgetItem,
    QStyleOptionViewItem,
    QWidget,
)

from treeview.gui.navigation.scanning import Scan
from treeview.gui.painting import theme_of
from treeview.gui.popover import Popover
from treeview.gui.widgets import ElidedLabel

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

WIDTH = 680
ROWS = 10
MOST_CHOICES = 300


class Choice(NamedTuple):
    title: str
    note: str
    tag: str  # at the right edge: a key, or a sentence's number
    choose: Callable[[], None] | None  # None while it cannot be done


Search: TypeAlias = Callable[[str], Iterator[Choice | None]]


class Chooser(Popover):
    def __init__(
        self,
        window: MainWindow,
        hint: str,
        search: Search,
        if_none: str = "Nothing matches.",
        takes_first: bool = False,
    ) -> None:
        super().__init__(window, hint, ElidedLabel(), 2 * window.fontMetrics().lineSpacing() + 6)
        self.choices: list[Choice] = []
        self.field.setPlaceholderText(hint)
        self.scan = Scan(self)
        self._window, self._search, self._if_none = window, search, if_none
        self._before = QApplication.focusWidget()
        self._takes_first = takes_first  # also when Enter comes before the first match does
        self.field.textChanged.connect(self._restart)
        self.list.itemClicked.connect(self.confirm)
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
        super().dismiss()

    def heir(self) -> QWidget:
        return self._before or self._window.grid

    def confirm(self) -> None:
        self._takes_first = not self.choices
        if self.choices and (choose := self.choices[self.list.currentRow()].choose):
            self.dismiss()
            choose()
        elif self.choices:
            self.note.show_text("That cannot be done here and now.")

    def paint_row(self, painter: QPainter, option: QStyleOptionViewItem, row: int) -> None:
        choice, theme, metrics = self.choices[row], theme_of(option.palette), option.fontMetrics
        area = option.rect.adjusted(5, 3, -5, -3)
        room = area.width() - metrics.horizontalAdvance(f"  {choice.tag}")
        painter.setPen(option.palette.text().color() if choice.choose else QColor(theme["faint"]))
        painter.drawText(area, Qt.AlignmentFlag.AlignRight, choice.tag)
        painter.drawText(area, metrics.elidedText(choice.title, Qt.TextElideMode.ElideRight, room))
        painter.setPen(QColor(theme["faint"]))
        note = metrics.elidedText(choice.note, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignBottom, note)

    def _restart(self) -> None:
        self.choices, self._takes_first = [], False
        self.list.clear()
        self._look()

    def _look(self) -> None:
        self.note.show_text("Searching…")
        self.scan.start(self._search(self.field.text()))
        self._fit()

    def _fit(self) -> None:
        self.fit_list(min(ROWS, self._window.height() // (4 * self.fontMetrics().lineSpacing())))
        self.adjustSize()

    def _add(self, choices: list[Choice]) -> None:
        for choice in choices[: MOST_CHOICES - len(self.choices)]:
            self.choices.append(choice)
            self.list.addItem(QListWidgetItem(choice.title))
        self.list.setCurrentRow(max(self.list.currentRow(), 0))
        self._fit()
        if self._takes_first:
            self.confirm()
        elif len(self.choices) == MOST_CHOICES:
            self.scan.stop()
            self.note.show_text(f"The first {MOST_CHOICES} matches. Type more to narrow them down.")

    def _count(self) -> None:
        is_vain = (self.field.text().strip() or self._takes_first) and not self.choices
        self.note.show_text(self._if_none if is_vain else "↑ ↓ to choose, Enter to confirm, Esc to leave")
