"""Asks for the outputs to combine, or to tune the weights on."""

from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QWidget,
)

from treeview.errors import TreeviewError
from treeview.gui.asking import FormDialog
from treeview.gui.layouts import across, down
from treeview.gui.paths import FileList, PathField
from treeview.translate.combine.outputs import Line, read_outputs
from treeview.translate.combine.weights import load_weights
from treeview.translate.tuning.objectives import OBJECTIVES

WEIGHTS_FILES = "Weights (*.weights)"


class OutputsDialog(FormDialog):
    """It closes only on files that go together, whose lines are then in `lines`."""

    def __init__(self, parent: QWidget, is_tuning: bool, weights: Path | None) -> None:
        title, verb = ("Tune the Combination", "Tune…") if is_tuning else ("Combine Translations", "Combine")
        super().__init__(parent, title, verb)
        self.lines: list[Line] = []
        self._is_tuning = is_tuning
        self.files = FileList("Add Outputs")
        self.source = PathField("The English source", "needed only for Depfix")
        self.reference = PathField("The reference", "a person's translation of the same lines")
        self.weights = PathField("Weights", "the default ones, for any systems", weights, kind=WEIGHTS_FILES)
        self.depfix, self.objective = QCheckBox("Fix the grammar of the result with Depfix"), QComboBox()
        for name, objective in OBJECTIVES.items():
            self.objective.addItem(objective.title, name)
        heading = "Czech outputs of two or more systems, a sentence a line:"
        self.form.addRow(down(across(heading, None, self.files.add, self.files.remove), self.files))
        tuning = [("Reference", self.reference), ("Metric", self.objective), ("Starting weights", self.weights)]
        combining = [("Weights", self.weights), ("English source", self.source), ("", self.depfix)]
        for label, widget in tuning if is_tuning else combining:
            self.form.addRow(label, widget)

    @property
    def texts(self) -> list[Path | None]:
        return [*self.files.paths, self.source.path, self.reference.path]

    def read(self) -> None:
        if self._is_tuning and not self.reference.path:
            raise TreeviewError("Tuning needs a reference.")
        if self.depfix.isChecked() and not self.source.path:
            raise TreeviewError("Depfix needs the English source.")
        self.lines = read_outputs(self.files.paths, self.source.path, self.reference.path)
        if not self.lines:
            raise TreeviewError("The files are empty.")
        load_weights(self.weights.path).matched(list(self.lines[0].outputs))
