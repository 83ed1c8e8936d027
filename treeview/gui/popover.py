"""A field with a list and a note under it, laid over the window. It is no dialog, so the trees stay in view."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from treeview.gui.layouts import across, down
from treeview.gui.painting import theme_of
from treeview.gui.widgets import ElidedLabel, Index

Key = Qt.Key
_MOVES = (Key.Key_Up, Key.Key_Down, Key.Key_PageUp, Key.Key_PageDown)


class Popover(QFrame):
    """The field keeps the keyboard: arrows walk the list, Enter confirms and Esc dismisses."""

    def __init__(self, window: QWidget, name: str, note: ElidedLabel, row_height: int) -> None:
        super().__init__(window, frameShape=QFrame.Shape.Box)
        self.setAutoFillBackground(True)
        self.field = QLineEdit()
        self.field.setAccessibleName(name)
        self.field.installEventFilter(self)
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(_Rows(self, row_height))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.note = note
        self.field_row = across(self.field)
        self.setLayout(layout := down(self.field_row, self.list, self.note))
        layout.setContentsMargins(4, 4, 4, 3)

    def paint_row(self, painter: QPainter, option: QStyleOptionViewItem, row: int) -> None:
        raise NotImplementedError

    def confirm(self) -> object:
        raise NotImplementedError

    def heir(self) -> QWidget:
        """Who gets the keyboard afterwards."""
        raise NotImplementedError

    def pressed(self, event: QKeyEvent) -> bool:
        """Whether a subclass has dealt with the key."""
        return False

    def is_for_the_window(self, event: QKeyEvent) -> bool:
        return False

    def leave(self) -> None:
        """The user has turned to something else."""
        self.dismiss()

    def dismiss(self) -> None:
        self.field.removeEventFilter(self)
        if self.field.hasFocus():
            self.heir().setFocus()
        self.hide()
        self.deleteLater()

    def fit_list(self, most_rows: int) -> None:
        rows = min(self.list.count(), most_rows)
        self.list.setVisible(bool(rows))
        self.list.setFixedHeight(rows * self.list.sizeHintForRow(0) + 2 * self.list.frameWidth())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus():
            if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
                self.leave()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if self.is_for_the_window(event):
                self.leave()
            else:
                event.accept()  # so that it goes to none of the commands behind
            return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self.pressed(event) or self._pressed(event)
        return False

    def _pressed(self, event: QKeyEvent) -> bool:
        if event.key() in _MOVES:
            self.list.keyPressEvent(event)  # if it were sent, Page Down would turn to the next sentence
        elif event.key() in (Key.Key_Return, Key.Key_Enter):
            self.confirm()
        elif event.key() == Key.Key_Escape:
            self.dismiss()
        else:
            return event.key() in (Key.Key_Tab, Key.Key_Backtab)
        return True


class _Rows(QStyledItemDelegate):
    def __init__(self, popover: Popover, height: int) -> None:
        super().__init__(popover)
        self._popover, self._height = popover, height

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme = theme_of(option.palette)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme["related fill"]))
            painter.fillRect(option.rect.adjusted(0, 0, 2 - option.rect.width(), 0), QColor(theme["related"]))
        self._popover.paint_row(painter, option, index.row())
        painter.restore()
