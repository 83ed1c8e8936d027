"""The dialog in which a sentence's text and its CoNLL-U comments are typed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QPlainTextEdit, QVBoxLayout

from treeview.corpus import editing
from treeview.corpus.editing.header import comments, has_comments, is_spelled
from treeview.drawing.columns import sentence_of, zone_title
from treeview.errors import TreeviewError
from treeview.gui.widgets import ElidedLabel, ask
from treeview.io.conllu.reader import read_comments
from treeview.model import Zone

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

WIDTH = 720
TEXT_LINES, COMMENT_LINES = 3, 8
PARAGRAPH = "\N{PARAGRAPH SEPARATOR}"
UNSPELLED = "⚠ The words do not spell this text, and stay as they are. Edit a word in the tree, and the text follows."


class HeaderField(QPlainTextEdit):
    """One zone's text or, where it has comments, all their lines."""

    entered = Signal()

    def __init__(self, zone: Zone) -> None:
        super().__init__("\n".join(comments(zone)) if has_comments(zone) else sentence_of(zone), tabChangesFocus=True)
        self.zone, self._has_comments = zone, has_comments(zone)
        self._start = self.lines
        self.warning = QLabel(wordWrap=True)
        self.setAccessibleName(zone_title(zone.name))
        self.setMinimumHeight((COMMENT_LINES if self._has_comments else TEXT_LINES) * self.fontMetrics().lineSpacing())
        self.textChanged.connect(self._warn)
        self._warn()

    @property
    def lines(self) -> list[str]:
        return self.document().toRawText().split(PARAGRAPH)  # the plain text would lose no-break spaces

    def store(self) -> None:
        if self.lines != self._start and self._has_comments:
            editing.set_comments(self.zone, self.lines)
        elif self.lines != self._start:
            editing.set_text(self.zone, " ".join(self.lines).strip())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter starts a new comment. In a text, or with Ctrl or Shift, it accepts the dialog."""
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not (is_plain and self._has_comments):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def _warn(self) -> None:
        lines = [line for line in self.lines if line.startswith("#")]
        text = read_comments(lines)[1] if self._has_comments else " ".join(self.lines)
        self.warning.setText("" if text is None or is_spelled(self.zone, text) else UNSPELLED)


class HeaderDialog(QDialog):
    def __init__(self, window: MainWindow, zones: list[Zone]) -> None:
        super().__init__(window)
        self.setWindowTitle(f"Text and Comments of Sentence {window.workspace.index + 1:,}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(WIDTH)
        self.fields = [HeaderField(zone) for zone in zones]
        self._workspace = window.workspace
        layout = QVBoxLayout(self)
        for field in self.fields:
            layout.addWidget(title := ElidedLabel(bold=True))
            title.show_text(zone_title(field.zone.name))
            layout.addWidget(field, 1)
            layout.addWidget(field.warning)
            field.entered.connect(self.accept)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout.addWidget(buttons)

    def accept(self) -> None:
        try:
            with self._workspace.edit("Set text and comments"):
                for field in self.fields:
                    field.store()
        except TreeviewError as error:
            ask(self, str(error))
        else:
            super().accept()
