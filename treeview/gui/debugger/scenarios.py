"""Which scenario the window runs: a bundled one, a file, or one that the user has just edited."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from treeview.gui.asking import choose_file, pick
from treeview.gui.debugger.stepping import Stepping
from treeview.gui.debugger.versions import is_fix
from treeview.gui.widgets import attempt
from treeview.translate import plans
from treeview.translate.debugging.edits import without_edits
from treeview.translate.scenario import (
    STARTS,
    Recipe,
    ScenarioError,
    bundled_scenarios,
    open_scenario,
    read_scenario,
)

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

USUAL = {"english": "translate", "pair": "depfix", "czech": "roundtrip"}
FROM_FILE, EDITED = "From a file…", " (edited)"
SCENARIO_FILES = "Scenarios (*.scen)"


def recipe_of(run: Stepping) -> Recipe | None:
    """The run's scenario as it now stands, for other sentences. A trace has none."""
    plan = run.plan._replace(scenario=without_edits(run.plan.scenario))
    if plan.recipe is None or plan.scenario == run.first_plan.scenario:
        return plan.recipe
    return read_scenario(plan.text())._replace(name=plan.recipe.name.removesuffix(EDITED) + EDITED)


class ScenarioChoice(QComboBox):
    """Shows the open run's scenario. The one last used for each kind of input serves the buttons that start a run."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.main = window
        self._own: dict[str, Recipe] = {}
        self._last: dict[str, Recipe] = {}
        self._once: set[str] = set()
        self.addItem(USUAL["english"])  # the others are listed when they are wanted, since launch time counts
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Scenario")
        self.setToolTip("The scenario. Choose one to step through it on the sentence in view.")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.textActivated.connect(self._run)

    def recipes(self) -> dict[str, Recipe]:
        return bundled_scenarios() | self._own

    def for_start(self, start: str) -> Recipe:
        return self._last.get(start) or open_scenario(USUAL[start])

    def follow(self, run: Stepping | None) -> None:
        with suppress(ScenarioError):  # one of its blocks is no longer loaded
            if recipe := run and recipe_of(run):
                self.use(recipe)

    def use(self, recipe: Recipe) -> None:
        if not recipe.is_bundled and recipe.name in bundled_scenarios():
            recipe = recipe._replace(name=f"{recipe.name} (yours)")
        self._own[recipe.name] = recipe
        if recipe.name not in self._once:
            self._last[recipe.start] = recipe
        self._list(recipe.name)

    def ask(self, title: str) -> Recipe | None:
        names = {name: name for name in (*self.recipes(), FROM_FILE)}
        return self._named(name) if (name := pick(self.main, title, "Scenario:", names, self.currentText())) else None

    def start(self, recipe: Recipe, once: bool = False) -> Stepping:
        """Step through a scenario on the sentence in view. With `once`, it does not serve later sentences."""
        self._once = self._once | {recipe.name} if once else self._once - {recipe.name}
        title = {"translate": "Translation"}.get(recipe.name, recipe.name[:1].upper() + recipe.name[1:])
        self.use(recipe)
        run = self.main.workspace.start_run(title, partial(plans.plan, recipe))
        # The fixes are the point, so begin with both sentences analysed.
        fixes = (number for number, entry in enumerate(run.plan.scenario) if is_fix(entry))
        self.main.workspace.step_to(next(fixes, 0))
        self.main.show_stepper()
        return run

    def showPopup(self) -> None:
        self._list(self.currentText())
        super().showPopup()

    def _list(self, current: str) -> None:
        self.clear()
        for name, recipe in self.recipes().items():
            self.addItem(name)
            tip = f"Starts from {STARTS[recipe.start]}" if recipe.start else "Works on the zones that it names"
            self.setItemData(self.count() - 1, tip, Qt.ItemDataRole.ToolTipRole)
        self.addItem(FROM_FILE)
        self.setCurrentText(current)

    def _named(self, name: str) -> Recipe | None:
        """A file is read afresh each time."""
        if name == FROM_FILE:
            self.setCurrentIndex(0)
            path: Path | str | None = choose_file(self.main, "Open a Scenario", SCENARIO_FILES)
        elif (recipe := self.recipes()[name]).is_bundled or not (path := recipe.path):
            return recipe
        if not path:
            return None
        recipe = open_scenario(path).starting_from("english")
        plans.sample(recipe)
        return recipe

    def _run(self, name: str) -> None:
        self.main.inspector.commit()
        attempt(self.main, lambda: (recipe := self._named(name)) and self.start(recipe))
        self.follow(self.main.workspace.stepping)
