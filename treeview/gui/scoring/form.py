"""Choosing what to score: the outputs of systems, or a scenario with one of its blocks switched."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QWidget,
)

from treeview.errors import TreeviewError
from treeview.gui.documents.memory import remember
from treeview.gui.layouts import across, down
from treeview.gui.paths import FileList, PathField
from treeview.gui.widgets import ElidedLabel, text_button
from treeview.io.settings import recall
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
HINTS = {
    "reference": "a human translation, a sentence a line",
    "source": "",
    "vocabulary": "optional: a text with the known words",
}
OUTPUTS = "Outputs; the first is the baseline"
INPUTS = {  # by what the scenario starts from
    "english": "",
    "czech": "",
    "pair": "The translation to fix: the selected one",
    "systems": "The translations to combine",
}


class ScoreForm(QWidget):
    def __init__(self, window: MainWindow, start: Callable[[], None]) -> None:
        super().__init__()
        self.main, self._recipe, last = window, window.stepper.scenarios.for_start("english"), recall(TOPIC)
        self.mode, self.blocks = QComboBox(), QComboBox(maxVisibleItems=24)
        self.blocks.setAccessibleName("Block")
        self.mode.addItems(MODES)
        self.scenario = text_button("", "Choose another scenario", self._choose_scenario)
        self.paths = {name: PathField(f"The {name}", hint, last.get(name)) for name, hint in HINTS.items()}
        self.outputs, self._heading = FileList("Add Outputs", map(str, last.get("outputs", ()))), ElidedLabel()
        self.sempos = QCheckBox("SemPOS too")
        self.sempos.setChecked(bool(last.get("sempos", True)))
        self.sempos.setToolTip("It analyses every output, which takes far longer. The other scores are shown first.")
        self.start = text_button("", "", start)
        self._arrange()
        self._list_blocks()
        self.mode.currentIndexChanged.connect(self._update)
        self.blocks.currentIndexChanged.connect(self._update)
        for path in self.paths.values():
            path.field.returnPressed.connect(self.start.click)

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
        outputs, typed = self.outputs.paths, {name: path.text for name, path in self.paths.items()}
        remember(TOPIC, typed | {"outputs": list(map(str, outputs)), "sempos": self.sempos.isChecked()})
        if not (reference := self.paths["reference"].path):
            raise TreeviewError("Choose the reference first.")
        if self.is_switch and self._recipe.start != "systems":
            row = max(self.outputs.currentRow(), 0)
            outputs = outputs[row : row + 1] if self.outputs.isEnabled() else []
        elif not outputs:
            raise TreeviewError("Add the outputs first.")
        return read_texts(reference, outputs, self.paths["source"].path)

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

    def _update(self) -> None:
        heading = (
            INPUTS.get(self._recipe.start, "Its translation, if any: the selected one") if self.is_switch else OUTPUTS
        )
        self._heading.show_text(heading or "This scenario needs no translations")
        for widget in (self.outputs, self.outputs.add, self.outputs.remove):
            widget.setEnabled(bool(heading))
        self._fields.setRowVisible(self._switching, self.is_switch)
        self.start.setText(f"Switch {'On' if self._is_off else 'Off'} and Score" if self.is_switch else "Score")
        needs_source = self.is_switch and self._recipe.start != "systems"
        hint = "the text to run it on" if needs_source else "optional: finds untranslated words"
        self.paths["source"].field.setPlaceholderText(hint)

    def _arrange(self) -> None:
        self.blocks.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._fields = QFormLayout(verticalSpacing=3)
        self._switching = across(self.scenario, "Block", self.blocks, wide=self.blocks)
        self._fields.addRow("Compare", self.mode)
        self._fields.addRow("Scenario", self._switching)
        for name, path in self.paths.items():
            self._fields.addRow(name.capitalize(), path)
        above = across(self._heading, self.outputs.add, self.outputs.remove, wide=self._heading)
        layout = QHBoxLayout(self)
        layout.setSpacing(12)
        layout.setContentsMargins(0, 2, 0, 0)
        layout.addLayout(self._fields, 5)
        layout.addLayout(down(above, self.outputs, across(self.sempos, None, self.start)), 4)
