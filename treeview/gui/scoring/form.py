"""Choosing what to score: the outputs of systems, or a scenario with one of its blocks switched."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QVBoxLayout,
    QWidget,
)

from treeview.errors import TreeviewError
from treeview.gui.combining.dialog import PathField
from treeview.gui.widgets import ElidedLabel, text_button
from treeview.io.settings import recall, remember
from treeview.translate import plans
from treeview.translate.batch import Setup
from treeview.translate.debugging.user_blocks import loaded_files
from treeview.translate.metrics.evaluation import Texts, read_texts
from treeview.translate.metrics.switching import Switch, checked_switch
from treeview.translate.scenario import open_scenario

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

TOPIC = "scoring"
MODES = ("the outputs of systems", "a scenario, with a block and without it")
OUTPUTS = "Outputs; the first is the baseline"
INPUTS = {  # by what the scenario starts from
    "english": "",
    "czech": "",
    "pair": "The translation to fix: the selected one",
    "systems": "The translations to combine",
}


class ScoreForm(QWidget):
    submitted = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.main, self._recipe = window, window.stepper.scenarios.for_start("english")
        self.mode, self.blocks = QComboBox(maxVisibleItems=24), QComboBox(maxVisibleItems=24)
        self.mode.addItems(MODES)
        self.scenario = text_button("", "Choose another scenario")
        self.paths = {
            "reference": PathField("The reference", "a human translation, a sentence a line"),
            "source": PathField("The source", ""),
            "vocabulary": PathField("The vocabulary", "optional: a text with the known words"),
        }
        self.outputs, self._heading = QListWidget(), ElidedLabel()
        self.add, self.remove = text_button("Add…", "Add text files"), text_button("Remove", "Remove the selected file")
        self.sempos = QCheckBox("SemPOS too")
        self.sempos.setToolTip("It analyses every output, which takes far longer. The other scores are shown first.")
        self.start = text_button("", "")
        self._arrange()
        self._recall()
        self._list_blocks()

        self.mode.currentIndexChanged.connect(self._update)
        self.blocks.currentIndexChanged.connect(self._update)
        self.scenario.clicked.connect(self._choose_scenario)
        self.add.clicked.connect(self._add)
        self.remove.clicked.connect(lambda: self.outputs.takeItem(self.outputs.currentRow()))
        self.start.clicked.connect(self.submitted)
        for path in self.paths.values():
            path.field.returnPressed.connect(self.submitted)

    @property
    def is_switch(self) -> bool:
        return bool(self.mode.currentIndex())

    def offer(self, is_switch: bool) -> None:
        """The block on offer is the one just toggled in the open run's scenario, or else the one that it stands at."""
        self.mode.setCurrentIndex(is_switch)
        run, name = self.main.workspace.stepping, self.blocks.currentData()
        if run and run.first_plan.recipe:
            toggled = {(e.name, e.off) for e in run.first_plan.scenario} - {(e.name, e.off) for e in run.plan.scenario}
            name = min(toggled)[0] if toggled else run.plan.scenario[run.position - 1].name if run.position else name
            self._recipe = run.first_plan.recipe
        self._list_blocks(name)
        self.paths["reference"].field.setFocus()

    def texts(self) -> Texts:
        """The files are offered again next time."""
        names = [self.outputs.item(row).text() for row in range(self.outputs.count())]
        typed = {name: path.field.text() for name, path in self.paths.items()}
        remember(TOPIC, typed | {"outputs": names, "sempos": self.sempos.isChecked()})
        if not (reference := self.paths["reference"].path):
            raise TreeviewError("Choose the reference first.")
        if self.is_switch and self._recipe.start != "systems":
            row = max(self.outputs.currentRow(), 0)
            names = names[row : row + 1] if self.outputs.isEnabled() else []
        elif not names:
            raise TreeviewError("Add the outputs first.")
        return read_texts(reference, list(map(Path, names)), self.paths["source"].path)

    def switch(self, texts: Texts) -> Switch:
        recipe, names = self._recipe, [self.blocks.currentData()] * bool(self.blocks.count())
        if recipe.path and not recipe.is_bundled:  # it may have been edited since it was chosen
            recipe = open_scenario(recipe.path).starting_from(recipe.start)
        setup = Setup(recipe, self.main.worker.choice, loaded_files())
        return checked_switch(setup, texts, *((names, []) if self._is_off else ([], names)))

    @property
    def _is_off(self) -> bool:
        return self.blocks.currentData() not in self._running

    def _choose_scenario(self) -> None:
        if recipe := self.main.stepper.scenarios.ask("Choose the Scenario"):
            self._recipe = recipe
            self._list_blocks(self.blocks.currentData())

    def _list_blocks(self, current: str = "") -> None:
        """The analysis comes last, since it is seldom what is being tested."""
        plan = plans.sample(self._recipe)
        entries = {entry.name: entry for entry in plan.scenario[len(plan.analysis) :] + plan.analysis}
        self._running = {entry.name for entry in plan.scenario if not entry.off}
        self.blocks.clear()
        for name, entry in entries.items():
            self.blocks.addItem(f"{entry.title} ({name})" + ", off" * (name not in self._running), name)
        self.blocks.setCurrentIndex(max(self.blocks.findData(current), 0))
        self.scenario.setText(f"{self._recipe.name}…".replace("&", "&&"))
        self._update()

    def _add(self) -> None:
        near = self.paths["reference"].path
        names = QFileDialog.getOpenFileNames(self, "Add Outputs", str(near.parent) if near else "")[0]
        self.outputs.addItems([name for name in names if not self.outputs.findItems(name, Qt.MatchFlag.MatchExactly)])
        self.outputs.setCurrentRow(self.outputs.count() - 1)

    def _update(self) -> None:
        heading = (
            INPUTS.get(self._recipe.start, "Its translation, if any: the selected one") if self.is_switch else OUTPUTS
        )
        self._heading.show_text(heading or "This scenario needs no translations")
        for widget in (self.outputs, self.add, self.remove):
            widget.setEnabled(bool(heading))
        self._fields.setRowVisible(self._switching, self.is_switch)
        self.start.setText(f"Switch {'On' if self._is_off else 'Off'} and Score" if self.is_switch else "Score")
        needs_source = self.is_switch and self._recipe.start != "systems"
        hint = "the text to run it on" if needs_source else "optional: finds untranslated words"
        self.paths["source"].field.setPlaceholderText(hint)

    def _recall(self) -> None:
        last = recall(TOPIC)
        for name, path in self.paths.items():
            path.field.setText(str(last.get(name, "")))
        self.outputs.addItems(list(map(str, last.get("outputs", ()))))
        self.outputs.setCurrentRow(0)
        self.sempos.setChecked(bool(last.get("sempos", True)))

    def _arrange(self) -> None:
        self._fields, self._switching = QFormLayout(verticalSpacing=3), QHBoxLayout()
        self.blocks.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.blocks.setAccessibleName("Block")
        self._switching.setSpacing(8)
        self._switching.addWidget(self.scenario)
        self._switching.addWidget(QLabel("Block"))
        self._switching.addWidget(self.blocks, 1)
        self._fields.addRow("Compare", self.mode)
        self._fields.addRow("Scenario", self._switching)
        for name, path in self.paths.items():
            self._fields.addRow(name.capitalize(), path)
        self.outputs.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.outputs.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.outputs.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        layout, files, above, below = QHBoxLayout(self), QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        for widget in (self._heading, self.add, self.remove):
            above.addWidget(widget, widget is self._heading)
        below.addWidget(self.sempos, 1)
        below.addWidget(self.start)
        files.setSpacing(3)
        files.addLayout(above)
        files.addWidget(self.outputs)
        files.addLayout(below)
        layout.setContentsMargins(4, 2, 4, 2)
        layout.setSpacing(12)
        layout.addLayout(self._fields, 5)
        layout.addLayout(files, 4)
