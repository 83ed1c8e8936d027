"""Choosing the files to review."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QGridLayout, QLabel, QLineEdit, QPushButton, QWidget

from treeview.errors import TreeviewError
from treeview.io.settings import recall, remember

TOPIC = "depfix"
FILES = {"source": "English source", "translation": "Czech machine translation", "reference": "Czech reference"}


class FileForm(QWidget):
    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        layout, last = QGridLayout(self), recall(TOPIC)
        self.fields = {name: QLineEdit(str(last.get(name, ""))) for name in FILES}
        for row, (name, field) in enumerate(self.fields.items()):
            is_optional = name == "reference"
            field.setPlaceholderText(
                "optional: gives BLEU and chrF" if is_optional else "a text file, a sentence a line"
            )
            field.returnPressed.connect(self.submitted)
            browse = QPushButton("Choose…")
            browse.clicked.connect(lambda _=False, name=name: self._choose(name))
            for column, widget in enumerate((QLabel(FILES[name]), field, browse)):
                layout.addWidget(widget, row, column)
        self.start = QPushButton("Run Depfix")
        self.start.clicked.connect(self.submitted)
        layout.addWidget(self.start, len(FILES), 2)
        layout.setRowStretch(len(FILES) + 1, 1)

    def paths(self) -> list[Path]:
        """The source, the translation and, if it is given, the reference. They are offered again next time."""
        texts = {name: field.text().strip() for name, field in self.fields.items()}
        for name in ("source", "translation"):
            if not texts[name]:
                self.fields[name].setFocus()
                raise TreeviewError(f"Choose the {FILES[name]} first.")
        remember(TOPIC, texts)
        return [Path(text).expanduser() for text in texts.values() if text]

    def _choose(self, name: str) -> None:
        near = next(filter(None, (field.text() for field in (self.fields[name], *self.fields.values()))), "")
        chosen, _ = QFileDialog.getOpenFileName(self, f"Choose the {FILES[name]}", str(Path(near).parent))
        if chosen:
            self.fields[name].setText(chosen)
