"""Beyond the sentence in view: a scenario on a whole document, traces to replay, and test cases."""

from __future__ import annotations

import gc
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from treeview.cores import usable_cores
from treeview.gui.asking import tell_problems, waiting
from treeview.gui.documents.staging import open_snapshots
from treeview.gui.widgets import ask
from treeview.io import Cancelled, Portable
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

MANY = 20_000  # changes, whose objects the garbage collector cannot visit within a few frames


def run_on_document(window: MainWindow, recipe: Recipe) -> None:
    """The document can be edited meanwhile. It gets the results at the end, as one step."""
    workspace, edited = window.workspace, list[Step]()
    workspace.refuse_in_exercise()
    workspace.end_run()
    setup, listeners = Setup(recipe, window.worker.choice, loaded_files()), workspace.document.journal.listeners
    portable = Portable.of(workspace.document)
    task = window.start_task(f"Running {recipe.name}", with_progress, setup, portable, usable_cores())
    listeners.append(edited.append)
    task.finished.connect(lambda: listeners.remove(edited.append))
    task.then(partial(_take_results, window, workspace, f"Run {recipe.name} on the document", edited))


def _take_results(
    window: MainWindow, workspace: Workspace, title: str, edited: list[Step], results: list[Done]
) -> None:
    if workspace not in window.workspaces:
        return
    if any(step.renumbers for step in edited):
        ask(window, "Sentences were split or joined meanwhile, so the results no longer fit. Please run it again.")
        return
    window.inspector.commit()
    workspace.end_run()
    touched = {change.bundle for step in edited for change in step.changes}
    problems = [problem for done in results for problem in done.problems()]
    problems += [f"sentence {index + 1}: it was edited meanwhile, and is left as it is" for index in sorted(touched)]
    count = 0
    gc.disable()  # millions of changes that all stay: collecting among them would take longer than making them
    with suppress(Cancelled), workspace.edit(title):
        try:
            with waiting(window, "Adding the results…", len(results)) as report:
                for done in results:
                    if done.position not in touched:
                        step = workspace.document.journal.apply(done.step())
                        workspace.log.pack(step)
                        count = len(step.changes)
                    report(done.position)
            if count > MANY:
                window.grid.collector.spare(lambda: workspace in window.workspaces)
        finally:
            gc.enable()
        window.say(f"Done on {len(results):,} sentences. One Undo takes it all back.")
        tell_problems(window, "The run is done, but not everything worked:", problems)


def replay_trace(window: MainWindow, path: Path) -> None:
    """A document of the trace's inputs, where the sentence in view replays its run."""

    def replay(sentences: list[tuple[tuple[int, int], Snapshot]]) -> None:
        open_snapshots(window, path.name, (start for _, start in sentences))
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

    window.start_task("Reading the trace", sentence_starts, path).then(replay)


def open_case(window: MainWindow, path: Path) -> None:
    start, recipe, expected, _ = read_case(path)
    plans.plan(recipe, Document.restore(start))  # a block that is not loaded is reported before a tab opens
    open_snapshots(window, path.name, [start])
    window.workspace.step_to(window.stepper.scenarios.start(recipe, once=True).length)
    window.statusBar().showMessage(f"Expected: {' '.join(expected.split())}")


def run_tests(window: MainWindow, folder: Path) -> None:
    def tell(verdicts: list[Verdict]) -> None:
        failed = [str(one._replace(path=one.path.relative_to(folder))) for one in verdicts if one.problems]
        ask(window, "\n".join([f"{len(verdicts) - len(failed)} of {len(verdicts)} passed.", *failed]))

    window.start_task("Running the tests", run_cases, find_cases(folder), loaded_files(), window.worker.choice).then(
        tell
    )
