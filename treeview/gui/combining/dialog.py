"""Asks for the outputs to combine, or to tune the weights on."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QVBoxLayout,
    QWidget,
)

from treeview.errors import TreeviewError
from treeview.gui.widgets import path_row, text_button
from treeview.translate.combine.outputs import Line, read_outputs
from treeview.translate.combine.weights import load_weights
from treeview.translate.tuning.objectives import OBJECTIVES

WEIGHTS_FILES = "Weights (*.weights);;All files (*)"


class PathField(QWidget):
    def __init__(self, title: str, placeholder: str, kinds: str = "") -> None:
        super().__init__()
        self.field = QLineEdit(placeholderText=placeholder)
        self.field.setAccessibleName(title)
        row = path_row(self.field, {"Choose…": lambda: QFileDialog.getOpenFileName(self, title, "", kinds)[0]})
        row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(row)

    @property
    def path(self) -> Path | None:
        return Path(text) if (text := self.field.text().strip()) else None


class OutputsDialog(QDialog):
    """It closes only on files that go together, whose lines are then in `lines`."""

    def __init__(self, parent: QWidget, is_tuning: bool, weights: Path | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Tune the Combination" if is_tuning else "Combine Translations")
        self.lines: list[Line] = []
        self._is_tuning = is_tuning
        self.files = QListWidget()
        self.files.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.files.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.files.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.files.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.add, self.remove = (
            text_button("Add…", "Add text files"),
            text_button("Remove", "Remove the selected files"),
        )
        self.add.clicked.connect(self._add)
        self.remove.clicked.connect(self._remove)
        self.source = PathField("The English source", "Needed only for Depfix")
        self.reference = PathField("The reference", "A person's translation of the same lines")
        self.weights = PathField("Weights", "The default ones, for any systems", WEIGHTS_FILES)
        self.weights.field.setText(str(weights or ""))
        self.depfix, self.objective = QCheckBox("Fix the grammar of the result with Depfix"), QComboBox()
        for name, objective in OBJECTIVES.items():
            self.objective.addItem(objective.title, name)
        self.problem = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._arrange()

    def accept(self) -> None:
        try:
            if self._is_tuning and not self.reference.path:
                raise TreeviewError("tuning needs a reference")
            if self.depfix.isChecked() and not self.source.path:
                raise TreeviewError("Depfix needs the English source")
            paths = [Path(self.files.item(row).text()) for row in range(self.files.count())]
            self.lines = read_outputs(paths, self.source.path, self.reference.path)
            if not self.lines:
                raise TreeviewError("the files are empty")
            load_weights(self.weights.path).matched(list(self.lines[0].outputs))
        except TreeviewError as error:
            self.problem.setText(f"Cannot start: {error}")
        else:
            super().accept()

    def _arrange(self) -> None:
        form, listing, side = QFormLayout(self), QHBoxLayout(), QVBoxLayout()
        side.addWidget(self.add)
        side.addWidget(self.remove)
        side.addStretch()
        listing.addWidget(self.files, 1)
        listing.addLayout(side)
        form.addRow(QLabel("Czech outputs of two or more systems, a sentence a line:"))
        form.addRow(listing)
        tuning = [("Reference", self.reference), ("Metric", self.objective), ("Starting weights", self.weights)]
        combining = [("Weights", self.weights), ("English source", self.source), ("", self.depfix)]
        for label, widget in tuning if self._is_tuning else combining:
            form.addRow(label, widget)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.start = buttons.addButton(
            "Tune…" if self._is_tuning else "Combine", QDialogButtonBox.ButtonRole.AcceptRole
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(self.problem)
        form.addRow(buttons)
        self.resize(620, 340)

    def _add(self) -> None:
        names = QFileDialog.getOpenFileNames(self, "Add Outputs")[0]
        self.files.addItems([name for name in names if not self.files.findItems(name, Qt.MatchFlag.MatchExactly)])

    def _remove(self) -> None:
        for item in self.files.selectedItems():
            self.files.takeItem(self.files.row(item))
