"""Beyond the sentence in view: a scenario on a whole document, traces to replay, and test cases."""

from __future__ import annotations

import gc
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

from treeview.cores import usable_cores
from treeview.gui.widgets import ask
from treeview.io import Cancelled, Portable, new_document
from treeview.model import Document, Snapshot, Step
from treeview.translate import plans
from treeview.translate.batch import Setup
from treeview.translate.debugging.cases import Verdict, find_cases, read_case, run_cases
from treeview.translate.debugging.documents import Done, with_progress
from treeview.translate.debugging.traces import read_recording, sentence_starts
from treeview.translate.debugging.user_blocks import loaded_files
from treeview.translate.scenario import Recipe

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

PATIENCE = 0.2  # seconds before the results' way into the document shows its progress
SLICE = 0.03
MANY = 20_000  # changes, whose objects the garbage collector cannot visit within a few frames


def run_on_document(window: MainWindow, recipe: Recipe) -> None:
    """The document can be edited meanwhile. It gets the results at the end, as one step."""
    workspace, results, edited = window.workspace, list[Done](), list[Step]()
    workspace.refuse_in_exercise()
    workspace.end_run()
    setup, listeners = Setup(recipe, window.worker.choice, loaded_files()), workspace.document.journal.listeners
    portable = Portable.of(workspace.document)
    task = window.start_task(f"Running {recipe.name}", with_progress, setup, portable, usable_cores())
    task.found.connect(results.extend)
    listeners.append(edited.append)

    def finish() -> None:
        listeners.remove(edited.append)
        if not task.problem and workspace in window.workspaces:
            _take_results(window, workspace, f"Run {recipe.name} on the document", results, edited)
        results.clear()

    task.finished.connect(finish)


def _take_results(
    window: MainWindow, workspace: Workspace, title: str, results: list[Done], edited: list[Step]
) -> None:
    if any(step.renumbers for step in edited):
        ask(window, "Sentences were split or joined meanwhile, so the results no longer fit. Please run it again.")
        return
    window.inspector.commit()
    workspace.end_run()
    touched = {change.bundle for step in edited for change in step.changes}
    problems = [problem for done in results for problem in done.problems()]
    problems += [f"sentence {index + 1}: it was edited meanwhile, and is left as it is" for index in sorted(touched)]
    dialog = QProgressDialog("Adding the results…", "Cancel", 0, len(results), window)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    due, count = time.monotonic() + PATIENCE, 0
    gc.disable()  # millions of changes that all stay: collecting among them would take longer than making them
    with suppress(Cancelled), workspace.edit(title):
        try:
            for done in results:
                if done.position not in touched:
                    step = workspace.document.journal.apply(done.step())
                    workspace.log.pack(step)
                    count = len(step.changes)
                if time.monotonic() > due:
                    dialog.show()
                    dialog.setValue(done.position)
                    QApplication.processEvents()
                    due = time.monotonic() + SLICE
                    if dialog.wasCanceled():
                        problems.clear()
                        raise Cancelled
            if count > MANY:
                window.grid.collector.spare(lambda: workspace in window.workspaces)
        finally:
            gc.enable()
            dialog.hide()
            dialog.deleteLater()
        window.statusBar().showMessage(f"Done on {len(results):,} sentences. One Undo takes it all back.", 8000)
    if problems:
        ask(window, "\n  ".join(["The run is done, but not everything worked:", *problems]))


def replay_trace(window: MainWindow, path: Path) -> None:
    """A document of the trace's inputs, where the sentence in view replays its run."""
    sentences: list[tuple[tuple[int, int], Snapshot]] = []
    task = window.start_task("Reading the trace", sentence_starts, path)
    task.found.connect(sentences.extend)

    def finish() -> None:
        if task.problem:
            return
        _add_document(window, [start for _, start in sentences], path)
        workspace, shown = window.workspace, [-1]

        def follow() -> None:
            index, run = workspace.index, workspace.stepping
            if index == shown[0] or workspace not in window.workspaces:
                return
            shown[0] = index
            if run and not run.has_edits and not run.job:
                workspace.finish_run(keep=False)
            if not workspace.run and index < len(sentences) and workspace.bundle.snapshot() == sentences[index][1]:
                workspace.start_run("Trace", lambda _: read_recording(path, sentences[index][0], index))

        workspace.changed.connect(partial(QTimer.singleShot, 0, workspace, follow))
        follow()
        window.show_stepper()

    task.finished.connect(finish)


def open_case(window: MainWindow, path: Path) -> None:
    start, recipe, expected, _ = read_case(path)
    plans.plan(recipe, Document.restore(start))  # a block that is not loaded is reported before a tab opens
    _add_document(window, [start], path)
    window.workspace.step_to(window.stepper.scenarios.start(recipe, once=True).length)
    window.statusBar().showMessage(f"Expected: {' '.join(expected.split())}")


def _add_document(window: MainWindow, sentences: list[Snapshot], path: Path) -> None:
    document = new_document()
    for sentence in sentences:
        document.add_bundle(sentence.id)
        document.install(sentence)
    window.add_document(document, path.name)


def run_tests(window: MainWindow, folder: Path) -> None:
    verdicts: list[Verdict] = []
    task = window.start_task("Running the tests", run_cases, find_cases(folder), loaded_files(), window.worker.choice)
    task.found.connect(verdicts.extend)

    def finish() -> None:
        failed = [str(one._replace(path=one.path.relative_to(folder))) for one in verdicts if one.problems]
        if not task.problem:
            ask(window, "\n".join([f"{len(verdicts) - len(failed)} of {len(verdicts)} passed.", *failed]))

    task.finished.connect(finish)
