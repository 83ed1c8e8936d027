"""A field that opens on a node, with a short list under it. It is no dialog, so the trees stay in view."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QVBoxLayout,
)

from treeview.corpus.editing.completion import Choice
from treeview.errors import TreeviewError
from treeview.gui.painting import theme_of
from treeview.gui.widgets import ElidedLabel, Index
from treeview.model import Node

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

WIDTH, ROWS = 310, 6
Key = Qt.Key
_MOVES = (Key.Key_Up, Key.Key_Down, Key.Key_PageUp, Key.Key_PageDown)
_FIELD_KEYS = (Key.Key_A, Key.Key_C, Key.Key_V, Key.Key_X, Key.Key_Left, Key.Key_Right, Key.Key_Backspace)


class Prompt(QFrame):
    """A subclass says what to `offer` and what to `take`, and then calls `open`."""

    def __init__(self, window: MainWindow, node: Node, title: str, text: str = "", key: str = "") -> None:
        super().__init__(window, frameShape=QFrame.Shape.Box)
        self.setAutoFillBackground(True)
        self.main, self.workspace, self.key = window, window.workspace, key
        self.choices: list[Choice] = []
        self._place, self.title = (self.workspace.index, node.id), title
        self._view = window.grid.view_of(node.id)
        self._is_open = True
        self.field = QLineEdit(text)
        self.field.setAccessibleName(title)
        self.note = ElidedLabel(size=0.85, lines=2)
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(_WithMeaning(self))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._row = QHBoxLayout()
        self._row.addWidget(self.field)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(3, 3, 3, 2)
        layout.setSpacing(2)
        layout.addLayout(self._row)
        layout.addWidget(self.list)
        layout.addWidget(self.note)
        self.setFixedWidth(WIDTH)
        self.field.installEventFilter(self)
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

    def pressed(self, event: QKeyEvent) -> bool:
        """Whether the key was dealt with."""
        return False

    def add_button(self, text: str, tip: str) -> QToolButton:
        button = QToolButton()
        button.setText(text)
        button.setToolTip(tip)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._row.addWidget(button)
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
        self.list.setVisible(bool(texts))
        self.list.setFixedHeight(min(len(texts), ROWS) * self.list.sizeHintForRow(0) + 2 * self.list.frameWidth())
        self.list.setCurrentRow(texts.index(self.field.text()) if is_untouched else 0)
        self.say(self.title)

    def say(self, note: str) -> None:
        self.note.resize(WIDTH - 8, self.note.height())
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
        self.field.removeEventFilter(self)
        if self.field.hasFocus():
            (self._view if self._view and self._view.isVisible() else self.main.grid).setFocus()
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus() and self._is_open:
            if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
                self._leave()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if self._is_for_the_window(event):
                self._leave()
            else:
                event.accept()
            return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self.pressed(event) or self._pressed(event)
        return False

    def _pressed(self, event: QKeyEvent) -> bool:
        if event.key() in _MOVES:
            QApplication.sendEvent(self.list, event)
        elif event.key() in (Key.Key_Return, Key.Key_Enter):
            self.confirm()
        elif event.key() == Key.Key_Escape:
            self.dismiss()
        else:
            return event.key() in (Key.Key_Tab, Key.Key_Backtab)
        return True

    def _is_for_the_window(self, event: QKeyEvent) -> bool:
        """Such as Save; and Undo, while there is no typing to undo."""
        if event.key() == Key.Key_Z and self.field.isUndoAvailable():
            return False
        has_control = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        is_letter = Key.Key_A <= event.key() <= Key.Key_Z and event.key() not in _FIELD_KEYS
        return (has_control and is_letter) or Key.Key_F1 <= event.key() <= Key.Key_F12

    def _leave(self) -> None:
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


class _WithMeaning(QStyledItemDelegate):
    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt)
        self._prompt = prompt

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, option.fontMetrics.lineSpacing() + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        choice, theme, metrics = self._prompt.choices[index.row()], theme_of(option.palette), option.fontMetrics
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme["related fill"]))
            painter.fillRect(option.rect.adjusted(0, 0, 2 - option.rect.width(), 0), QColor(theme["related"]))
        area = option.rect.adjusted(5, 1, -3, 0)
        for text, colour in ((choice.text, option.palette.text().color()), (choice.meaning, QColor(theme["faint"]))):
            painter.setPen(colour)
            painter.drawText(area, metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width()))
            area.setLeft(area.left() + (metrics.horizontalAdvance(f"{text}  ") if text else 0))
        painter.restore()
