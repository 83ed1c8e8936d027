"""Combining and tuning in the background, and what becomes of their results."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from treeview.cores import usable_cores
from treeview.gui.asking import choose_output, tell_problems
from treeview.gui.combining.dialog import WEIGHTS_FILES, OutputsDialog
from treeview.gui.combining.panel import NetworkPanel
from treeview.gui.documents.staging import open_snapshots
from treeview.gui.widgets import ask
from treeview.io import atomic_output
from treeview.translate.batch import Setup
from treeview.translate.combine.corpus import SCENARIO, Shown, shown
from treeview.translate.combine.lattice import COMBINATION
from treeview.translate.combine.tuning import Report, tune_weights
from treeview.translate.debugging.user_blocks import loaded_files
from treeview.translate.scenario import open_scenario

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

LAST_WEIGHTS = "combination weights"  # a property of the window: the file last used or tuned
INPUTS: WeakKeyDictionary[Workspace, list[Path | None]] = WeakKeyDictionary()  # of each open combination


def combine_files(window: MainWindow) -> None:
    dialog = OutputsDialog(window, False, window.property(LAST_WEIGHTS))
    if dialog.is_agreed():
        window.setProperty(LAST_WEIGHTS, weights := dialog.weights.path)
        arguments = dialog.lines, _setup(window), weights, dialog.depfix.isChecked(), usable_cores()
        window.start_task("Combining", shown, *arguments).then(partial(_open, window, [*dialog.texts, weights]))


def tune_on_files(window: MainWindow) -> None:
    dialog = OutputsDialog(window, True, None)
    if not dialog.is_agreed():
        return
    lines, settings = (
        dialog.lines,
        (_setup(window), dialog.weights.path, dialog.objective.currentData(), usable_cores()),
    )

    def offer(reports: list[Report]) -> None:
        window.setProperty(LAST_WEIGHTS, path)
        ask(window, f"{reports[0]}\n\nCombine Translations will now offer these weights.")

    if path := choose_output(window, "Save the Weights", "tuned.weights", WEIGHTS_FILES, inputs=dialog.texts):
        window.start_task("Tuning the combination", tune_weights, lines, path, *settings).then(offer)


def export_text(window: MainWindow) -> None:
    """Of each sentence, the last combination. A sentence that has none gives an empty line."""
    workspace = window.workspace
    if path := choose_output(window, "Export the Combination", "combined.cs", inputs=INPUTS.get(workspace, ())):
        with atomic_output(path) as file:
            for bundle in workspace.document:
                texts = [zone["sentence"] for zone in bundle.zones.values() if COMBINATION in zone]
                file.write((" ".join("".join(texts[-1:]).split("\n")) + "\n").encode())
        window.say(f"Saved {path.name}")


def _setup(window: MainWindow) -> Setup:
    return Setup(open_scenario(SCENARIO), window.worker.choice, loaded_files())


def _open(window: MainWindow, inputs: list[Path | None], results: list[Shown]) -> None:
    open_snapshots(window, "Combination", (result.snapshot for result in results))
    workspace = window.workspace
    INPUTS[workspace] = inputs
    # The panel has the systems' words, so their trees can wait until they are asked for.
    workspace.arrangement.is_passing = True
    workspace.arrangement.hidden_zones |= {name for name, zone in workspace.bundle.zones.items() if "system" in zone}
    window.show_panel(NetworkPanel)
    window.refresh()
    problems = (f"line {at}: {problem}" for at, result in enumerate(results, 1) for problem in result.problems)
    tell_problems(window, "The combination is done, but not everything worked:", problems)
