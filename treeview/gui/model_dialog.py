"""The dialog in which users choose models of their own."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QWidget,
)

from treeview.errors import TreeviewError
from treeview.gui.widgets import text_button
from treeview.resources import language_name, mapping
from treeview.translate.choosing import checked, udpipe_language
from treeview.translate.models import ModelChoice

BUNDLED_TEXT = "The bundled one"


class ModelDialog(QDialog):
    def __init__(self, parent: QWidget, choice: ModelChoice) -> None:
        super().__init__(parent)
        self.setWindowTitle("Models")
        self.choice = choice
        self.trained = QLineEdit(choice.trained, placeholderText="The bundled ones")
        self.morphodita = QLineEdit(choice.morphodita, placeholderText=BUNDLED_TEXT)
        self.udpipe: list[tuple[QComboBox, QLineEdit]] = []
        self.problem = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        form = QFormLayout(self)
        form.addRow("Folder of trained models", self._row(self.trained, QFileDialog.getExistingDirectory))
        form.addRow("MorphoDiTa dictionary", self._row(self.morphodita, _choose_file))
        for language, path in (*choice.udpipe, ("", "")):  # one more than there are, for the next language
            box, field = QComboBox(editable=True), QLineEdit(path, placeholderText="None")
            box.addItems(["", *sorted(mapping("languages").values())])
            box.setCurrentText(language_name(language))
            box.setAccessibleName("Language")
            box.setToolTip("The model's language, by name or code. If empty, it is read off the file's name.")
            row = self._row(field, _choose_file)
            row.insertWidget(0, box)
            form.addRow("UDPipe model", row)
            self.udpipe.append((box, field))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(self.problem)
        form.addRow(buttons)
        self.resize(640, 0)

    def accept(self) -> None:
        codes = {name: code for code, name in mapping("languages").items()}
        named = [(box.currentText().strip(), field.text().strip()) for box, field in self.udpipe]
        try:
            udpipe = tuple((codes.get(name, name) or udpipe_language(path), path) for name, path in named if path)
            self.choice = checked(ModelChoice(self.trained.text().strip(), udpipe, self.morphodita.text().strip()))
        except TreeviewError as error:
            self.problem.setText(str(error))
        else:
            super().accept()

    def _row(self, field: QLineEdit, choose: Callable[[QWidget], str]) -> QHBoxLayout:
        row, button = QHBoxLayout(), text_button("Choose…", "Look for it on the disk")
        button.clicked.connect(lambda: field.setText(choose(self) or field.text()))
        row.addWidget(field, 1)
        row.addWidget(button)
        return row


def _choose_file(parent: QWidget) -> str:
    return QFileDialog.getOpenFileName(parent, "Choose a Model")[0]
