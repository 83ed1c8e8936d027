"""The dialog in which users choose models of their own."""

from PySide6.QtWidgets import (
    QComboBox,
    QWidget,
)

from treeview.gui.asking import FormDialog
from treeview.gui.layouts import across
from treeview.gui.paths import FOLDER, PathField
from treeview.resources import language_name, mapping
from treeview.translate.choosing import checked, udpipe_language
from treeview.translate.models import ModelChoice


class ModelDialog(FormDialog):
    def __init__(self, parent: QWidget, choice: ModelChoice) -> None:
        super().__init__(parent, "Models", "Use Them")
        self.choice = choice
        self.trained = PathField("Folder of trained models", "the bundled ones", choice.trained, [FOLDER])
        self.morphodita = PathField("MorphoDiTa dictionary", "the bundled one", choice.morphodita)
        self.udpipe: list[tuple[QComboBox, PathField]] = []
        self.form.addRow("Folder of trained models", self.trained)
        self.form.addRow("MorphoDiTa dictionary", self.morphodita)
        for language, path in (*choice.udpipe, ("", "")):  # one more than there are, for the next language
            box, field = QComboBox(editable=True), PathField("UDPipe model", "none", path)
            box.setAccessibleName("Language")
            box.addItems(["", *sorted(mapping("languages").values())])
            box.setCurrentText(language_name(language))
            box.setToolTip("The model's language, by name or code. If empty, it is read off the file's name.")
            self.form.addRow("UDPipe model", across(box, field, wide=field))
            self.udpipe.append((box, field))

    def read(self) -> None:
        codes = {name: code for code, name in mapping("languages").items()}
        named = [(box.currentText().strip(), field.text) for box, field in self.udpipe]
        udpipe = tuple((codes.get(name, name) or udpipe_language(path), path) for name, path in named if path)
        self.choice = checked(ModelChoice(self.trained.text, udpipe, self.morphodita.text))
