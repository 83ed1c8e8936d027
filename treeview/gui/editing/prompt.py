"""A field that opens on a node, with a short list under it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QStyleOptionViewItem,
    QToolButton,
    QWidget,
)

from treeview.corpus.editing.completion import Choice
from treeview.errors import TreeviewError
from treeview.gui.painting import theme_of
from treeview.gui.popover import Key, Popover
from treeview.gui.widgets import ElidedLabel
from treeview.model import Node

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

WIDTH, ROWS = 310, 6
_FIELD_KEYS = (Key.Key_A, Key.Key_C, Key.Key_V, Key.Key_X, Key.Key_Left, Key.Key_Right, Key.Key_Backspace)


class Prompt(Popover):
    """A subclass says what to `offer` and what to `take`, and then calls `open`."""

    def __init__(self, window: MainWindow, node: Node, title: str, text: str = "", key: str = "") -> None:
        super().__init__(window, title, ElidedLabel(size=0.85, lines=2), window.fontMetrics().lineSpacing() + 2)
        self.main, self.workspace, self.key = window, window.workspace, key
        self.choices: list[Choice] = []
        self._place, self.title = (self.workspace.index, node.id), title
        self._view = window.grid.view_of(node.id)
        self._is_open = True
        self.field.setText(text)
        self.setFixedWidth(WIDTH)
        self.field.textEdited.connect(self.show_choices)
        self.list.itemClicked.connect(self.clicked)
        for signal in (self.workspace.changed, self.workspace.selected, window.tabs.currentChanged):
            signal.connect(self._follow)

    @property
    def node(self) -> Node:
        """Found anew each time, since the automatic layers may have arrived meanwhile."""
        return self.workspace.shown.node(self._place[1])

    @property
    def typed(self) -> str:
        """A pasted text may have tabs and line breaks, which no label can."""
        return re.sub(r"[\t\r\n]+", " ", self.field.text()).strip()

    @property
    def chosen(self) -> Choice | None:
        return self.choices[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def offer(self, typed: str) -> Sequence[Choice]:
        return ()

    def take(self) -> None:
        """Make the edit. A TreeviewError is shown in place, and the prompt stays open."""

    def keep_typing(self) -> None:
        """The user has turned to something else."""

    def add_button(self, text: str, tip: str) -> QToolButton:
        button = QToolButton()
        button.setText(text)
        button.setToolTip(tip)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.field_row.addWidget(button)
        return button

    def open(self) -> None:
        self.field.selectAll()
        if self._view:
            self._view.reveal({self._place[1]})
        self.show_choices()
        self.show()
        self.field.setFocus()

    def show_choices(self) -> None:
        self.choices = list(self.offer(self.typed))
        self.list.clear()
        self.list.addItems([choice.text for choice in self.choices])
        texts = [choice.text for choice in self.choices]
        is_untouched = not self.field.isModified() and self.field.text() in texts
        self.fit_list(ROWS)
        self.list.setCurrentRow(texts.index(self.field.text()) if is_untouched else 0)
        self.say(self.title)

    def say(self, note: str) -> None:
        self.note.resize(WIDTH - 10, self.note.height())
        self.note.show_text(note)
        self.note.updateGeometry()
        self.adjustSize()
        self._position()

    def clicked(self) -> None:
        self.confirm()

    def confirm(self) -> bool:
        self._is_open = False  # so that the edit's own redrawing is not taken for a change from outside
        try:
            self.take()
        except TreeviewError as error:
            self._is_open = True
            self.say(str(error))
            return False
        self.dismiss()
        return True

    def dismiss(self) -> None:
        self._is_open = False
        super().dismiss()

    def heir(self) -> QWidget:
        return self._view if self._view and self._view.isVisible() else self.main.grid

    def paint_row(self, painter: QPainter, option: QStyleOptionViewItem, row: int) -> None:
        choice, metrics, area = self.choices[row], option.fontMetrics, option.rect.adjusted(5, 1, -3, 0)
        faint = QColor(theme_of(option.palette)["faint"])
        for text, colour in ((choice.text, option.palette.text().color()), (choice.meaning, faint)):
            painter.setPen(colour)
            painter.drawText(area, metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width()))
            area.setLeft(area.left() + (metrics.horizontalAdvance(f"{text}  ") if text else 0))

    def is_for_the_window(self, event: QKeyEvent) -> bool:
        """Such as Save; and Undo, while there is no typing to undo."""
        if event.key() == Key.Key_Z and self.field.isUndoAvailable():
            return False
        has_control = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        is_letter = Key.Key_A <= event.key() <= Key.Key_Z and event.key() not in _FIELD_KEYS
        return (has_control and is_letter) or Key.Key_F1 <= event.key() <= Key.Key_F12

    def leave(self) -> None:
        if self._is_open:
            self.dismiss()
            if self._is_current():
                self.keep_typing()

    def _is_current(self) -> bool:
        index, id = self._place
        return (
            self.main.workspace is self.workspace
            and self.workspace.index == index
            and bool(self.workspace.shown.find(id))
        )

    def _follow(self) -> None:
        if self._is_open and self._is_current():
            self._position()
        elif self._is_open:
            self.dismiss()

    def _position(self) -> None:
        """Just under the node or, where there is no room, above it."""
        box = self._view and self._view.isVisible() and self._view.rect_of(self._place[1])
        if self._view and box:
            node = QRect(self._view.viewport().mapTo(self.main, box.topLeft()), box.size())
        else:
            node = QRect(self.main.grid.mapTo(self.main, self.main.grid.rect().center()), QSize(1, 1))
        fits = node.bottom() + self.height() < self.main.height()
        top = node.bottom() + 2 if fits else node.top() - self.height() - 2
        self.move(QPoint(min(max(node.left(), 0), self.main.width() - WIDTH), max(top, 0)))
