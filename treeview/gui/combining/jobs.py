"""Combining and tuning in the background, and what becomes of their results."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from treeview.cores import usable_cores
from treeview.errors import TreeviewError
from treeview.gui.combining.dialog import WEIGHTS_FILES, OutputsDialog
from treeview.gui.combining.panel import NetworkPanel
from treeview.gui.widgets import ask
from treeview.io import atomic_output, new_document
from treeview.translate.batch import Setup
from treeview.translate.combine.corpus import SCENARIO, Shown, shown
from treeview.translate.combine.lattice import COMBINATION
from treeview.translate.combine.tuning import Report, tune_weights
from treeview.translate.debugging.user_blocks import loaded_files
from treeview.translate.scenario import open_scenario

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

LAST_WEIGHTS = "combination weights"  # a property of the window: the file last used or tuned


def combine_files(window: MainWindow) -> None:
    dialog = OutputsDialog(window, False, window.property(LAST_WEIGHTS))
    if dialog.exec():
        weights, results = dialog.weights.path, list[Shown]()
        window.setProperty(LAST_WEIGHTS, weights)
        task = window.start_task(
            "Combining", shown, dialog.lines, _setup(window), weights, dialog.depfix.isChecked(), usable_cores()
        )
        task.found.connect(results.extend)
        task.finished.connect(lambda: None if task.problem else _open(window, results))
    dialog.deleteLater()


def tune_on_files(window: MainWindow) -> None:
    dialog = OutputsDialog(window, True, None)
    if dialog.exec() and (
        name := QFileDialog.getSaveFileName(window, "Save the Weights", "tuned.weights", WEIGHTS_FILES)[0]
    ):
        reports: list[Report] = []
        arguments = (
            dialog.lines,
            Path(name),
            _setup(window),
            dialog.weights.path,
            dialog.objective.currentData(),
            usable_cores(),
        )
        task = window.start_task("Tuning the combination", tune_weights, *arguments)
        task.found.connect(reports.extend)

        def finish() -> None:
            if reports:
                window.setProperty(LAST_WEIGHTS, Path(name))
                ask(window, f"{reports[0]}\n\nCombine Translations will now offer these weights.")

        task.finished.connect(finish)
    dialog.deleteLater()


def export_text(window: MainWindow) -> None:
    """Of each sentence, the last combination. A sentence that has none gives an empty line."""
    document = window.workspace.document
    if not (name := QFileDialog.getSaveFileName(window, "Export the Combination", "combined.cs")[0]):
        return
    if document.home.owns(Path(name)):
        raise TreeviewError(f"{name}: the output would replace the document's own file")
    with atomic_output(name) as file:
        for bundle in document:
            texts = [zone["sentence"] for zone in bundle.zones.values() if COMBINATION in zone]
            file.write((" ".join("".join(texts[-1:]).split("\n")) + "\n").encode())
    window.statusBar().showMessage(f"{len(document):,} lines written to {Path(name).name}.", 8000)


def _setup(window: MainWindow) -> Setup:
    return Setup(open_scenario(SCENARIO), window.worker.choice, loaded_files())


def _open(window: MainWindow, results: list[Shown]) -> None:
    document = new_document()
    for result in results:
        document.add_bundle(result.snapshot.id)
        document.install(result.snapshot)
    document.journal.done.clear()
    window.inspector.commit()
    window.add_document(document, "Combination")
    # The panel has the systems' words, so their trees can wait until they are asked for.
    arrangement = window.workspace.arrangement
    arrangement.own_zones = {name for name, zone in document[0].zones.items() if "system" in zone}
    arrangement.hidden_zones |= arrangement.own_zones
    window.show_panel(NetworkPanel)
    window.refresh()
    if problems := [f"line {at}: {problem}" for at, result in enumerate(results, 1) for problem in result.problems]:
        ask(window, "\n  ".join(["The combination is done, but not everything worked:", *problems]))
