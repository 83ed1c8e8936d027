"""The dialog that says what to train models on, and where to put them."""

from pathlib import Path

from PySide6.QtWidgets import (
    QSpinBox,
    QWidget,
)

from treeview.errors import TreeviewError
from treeview.gui.asking import FormDialog
from treeview.gui.paths import FILES, FOLDER, SEPARATOR, PathField


class TrainingDialog(FormDialog):
    def __init__(self, parent: QWidget, treebank: list[Path]) -> None:
        super().__init__(parent, "Train Models", "Train")
        hint, sources = "Treex files, or an English and a Czech CoNLL-U or text file", (FILES, FOLDER)
        self.treebank = PathField("Parallel treebank", hint, SEPARATOR.join(map(str, treebank)), sources)
        self.czech = PathField("More Czech text", "optional: for the tree and valency models", ways=sources)
        self.output = PathField("Save the models in", "a folder; models that it has are replaced", ways=[FOLDER])
        self.in_domain = QSpinBox(maximum=2_000_000_000, prefix="The first ")
        self.in_domain.setSpecialValueText("All")
        self.in_domain.setToolTip("These pairs are like the texts that you will translate, and weigh more")
        self.form.addRow("Parallel treebank", self.treebank)
        self.form.addRow("More Czech text", self.czech)
        self.form.addRow("Pairs of your domain", self.in_domain)
        self.form.addRow("Save the models in", self.output)

    def read(self) -> None:
        if missing := [path for path in self.treebank.paths + self.czech.paths if not path.exists()]:
            raise TreeviewError(f"{missing[0]}: there is no such file or folder")
        if not self.treebank.paths or len(self.output.paths) != 1:
            raise TreeviewError("Choose a treebank, and one folder for the models.")
