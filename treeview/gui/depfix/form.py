"""Choosing the files to review."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QWidget

from treeview.errors import TreeviewError
from treeview.gui.documents.memory import remember
from treeview.gui.layouts import across
from treeview.gui.paths import PathField
from treeview.gui.widgets import text_button
from treeview.io.settings import recall

TOPIC = "depfix"
FILES = {
    "source": ("English source", "a text file, a sentence a line"),
    "translation": ("Czech machine translation", "a text file, a sentence a line"),
    "reference": ("Czech reference", "optional: gives BLEU and chrF"),
}


class FileForm(QWidget):
    def __init__(self, start: Callable[[], None]) -> None:
        super().__init__()
        form, last = QFormLayout(self, verticalSpacing=3), recall(TOPIC)
        self.fields = {name: PathField(*FILES[name], last.get(name)) for name in FILES}
        self.start = text_button("Run Depfix", "Fix the translation, and list what fires", start)
        form.setContentsMargins(0, 2, 0, 0)
        for name, path in self.fields.items():
            form.addRow(FILES[name][0], path)
            path.field.returnPressed.connect(self.start.click)
        form.addRow(across(None, self.start))

    def paths(self) -> list[Path]:
        """The source, the translation and, if it is given, the reference. They are offered again next time."""
        for name in ("source", "translation"):
            if not self.fields[name].path:
                self.fields[name].setFocus()
                raise TreeviewError(f"Choose the {FILES[name][0]} first.")
        remember(TOPIC, {name: field.text for name, field in self.fields.items()})
        return [field.path for field in self.fields.values() if field.path]
