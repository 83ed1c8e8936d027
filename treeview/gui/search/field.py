"""Where the query is typed."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

MOST_LINES = 5


class QueryField(QPlainTextEdit):
    """Grows with its text. Enter searches, and Shift+Enter starts a new line."""

    entered = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF())
        self.setFont(font)
        self.setAccessibleName("Query")
        self.setPlaceholderText("Some words, or: pattern { V [upos=VERB]; V -[obj]-> O; O << V }")
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def point_at(self, line: int, column: int) -> None:
        cursor = QTextCursor(block := self.document().findBlockByNumber(line - 1))
        before = len(block.text()[: column - 1].encode("utf-16-le", "replace")) // 2  # Qt counts in these units
        cursor.setPosition(min(block.position() + before, self.document().characterCount() - 1))
        cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.entered.emit()

    def _fit(self) -> None:
        lines = min(max(int(self.document().size().height()), 1), MOST_LINES)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 12)
