"""The dialog in which users choose models of their own."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLabel,
    QLineEdit,
    QWidget,
)

from treeview.errors import TreeviewError
from treeview.gui.widgets import path_row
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
        form.addRow("Folder of trained models", path_row(self.trained, {"Choose…": self._folder}))
        form.addRow("MorphoDiTa dictionary", path_row(self.morphodita, {"Choose…": self._file}))
        for language, path in (*choice.udpipe, ("", "")):  # one more than there are, for the next language
            box, field = QComboBox(editable=True), QLineEdit(path, placeholderText="None")
            box.addItems(["", *sorted(mapping("languages").values())])
            box.setCurrentText(language_name(language))
            box.setAccessibleName("Language")
            box.setToolTip("The model's language, by name or code. If empty, it is read off the file's name.")
            row = path_row(field, {"Choose…": self._file})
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

    def _file(self) -> str:
        return QFileDialog.getOpenFileName(self, "Choose a Model")[0]

    def _folder(self) -> str:
        return QFileDialog.getExistingDirectory(self, "Choose a Folder")
