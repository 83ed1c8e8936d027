"""The dialog that says what to train models on, and where to put them."""

import os
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLabel,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from treeview.gui.widgets import path_row

SEPARATOR = f"{os.pathsep} "


class TrainingDialog(QDialog):
    def __init__(self, parent: QWidget, treebank: list[Path]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Train Models")
        self.treebank = QLineEdit(SEPARATOR.join(map(str, treebank)))
        self.treebank.setPlaceholderText("Treex files, or an English and a Czech CoNLL-U or text file")
        self.czech = QLineEdit(placeholderText="Optional: for the tree and valency models")
        self.output = QLineEdit(placeholderText="A folder; models that it has are replaced")
        self.in_domain = QSpinBox(maximum=2_000_000_000, prefix="The first ")
        self.in_domain.setSpecialValueText("All")
        self.in_domain.setToolTip("These pairs are like the texts that you will translate, and weigh more")
        self.problem = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        sources = {"Files…": self._files, "Folder…": self._folder}
        form = QFormLayout(self)
        form.addRow("Parallel treebank", path_row(self.treebank, sources))
        form.addRow("More Czech text", path_row(self.czech, sources))
        form.addRow("Pairs of your domain", self.in_domain)
        form.addRow("Save the models in", path_row(self.output, {"Folder…": self._folder}))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Train", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(self.problem)
        form.addRow(buttons)
        self.resize(720, 0)

    @staticmethod
    def paths(field: QLineEdit) -> list[Path]:
        return [Path(name.strip()).expanduser().absolute() for name in field.text().split(SEPARATOR) if name.strip()]

    def accept(self) -> None:
        missing = [path for field in (self.treebank, self.czech) for path in self.paths(field) if not path.exists()]
        if missing:
            self.problem.setText(f"{missing[0]}: there is no such file or folder")
        elif not self.paths(self.treebank) or len(self.paths(self.output)) != 1:
            self.problem.setText("Choose a treebank, and one folder for the models.")
        else:
            super().accept()

    def _files(self) -> str:
        return SEPARATOR.join(QFileDialog.getOpenFileNames(self, "Choose Files")[0])

    def _folder(self) -> str:
        return QFileDialog.getExistingDirectory(self, "Choose a Folder")
