"""The Run menu's questions and tools: why, candidates, breakpoints, the scenario, own blocks, traces and tests."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QInputDialog, QMenu

from treeview.drawing.labels import name
from treeview.errors import TreeviewError
from treeview.gui.actions.registry import command
from treeview.gui.asking import choose_file, choose_folder, choose_output, pick
from treeview.gui.commands.run import _can_go_back, _can_go_on, _is_running, _run
from treeview.gui.debugger.scenarios import SCENARIO_FILES, recipe_of
from treeview.io import atomic_output
from treeview.resources import glossary
from treeview.translate.debugging import user_blocks
from treeview.translate.debugging.edits import without_edits
from treeview.translate.scenario import SUFFIX, open_scenario

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

ANY_ATTRIBUTE = "Anything about it"
CASE_FILES = "Test cases (*.case.json)"


def connect(window: MainWindow) -> None:
    """Let a word of the output, and a value in the inspector, be asked about."""

    def ask_about_word(id: str, is_of_ending: bool) -> None:
        window.inspector.commit()
        if is_of_ending:
            window.workspace.step_to(_run(window).length)
        window.workspace.select(id)
        _ask_why(window, "")

    def offer(point: QPoint) -> None:
        row = table.rowAt(point.y())
        if row >= 0 and (fact := window.inspector.rows[row]) and fact.key and window.workspace.node:
            menu = QMenu(window)
            menu.aboutToHide.connect(menu.deleteLater)
            menu.addAction("Why?", lambda: _ask_why(window, fact.key))
            if window.workspace.run:
                menu.addAction("Break When It Changes", lambda: _watch(window, fact.key))
            menu.popup(table.viewport().mapToGlobal(point))

    table = window.inspector.table
    table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    table.customContextMenuRequested.connect(offer)
    window.sentence_bar.banner.asked.connect(ask_about_word)


def _has_node(window: MainWindow) -> bool:
    return window.workspace.node is not None


def _is_at_rest(window: MainWindow) -> bool:
    return _is_running(window) and not _run(window).job


def _stops(window: MainWindow) -> list[int]:
    return _run(window).version.stops(window.stepper.breakpoints, _run(window).watches)


@command("Run/Why?", "W", when=_has_node, starts_group=True, on_node=True, in_panes=True)
def why(window: MainWindow) -> None:
    """Trace the selected word or value back to the source words, with the block behind each link."""
    _ask_why(window, window.grid.pointed_key)


@command("Run/Candidates", "Shift+W", when=_has_node, on_node=True, in_panes=True)
def show_candidates(window: MainWindow) -> None:
    """Rank the lemmas and formemes that transfer weighed for the selected word, and pin one."""
    from treeview.gui.debugger.candidates import CandidatesPanel

    window.show_panel(CandidatesPanel)


@command("Run/Compare Outcomes", when=_is_running)
def compare_outcomes(window: MainWindow) -> None:
    """Show, node by node, what the last edit or change of the scenario did to the outcome."""
    from treeview.gui.debugger.outcomes import OutcomesPanel

    window.show_panel(OutcomesPanel)


@command("Run/Breakpoints/Continue", "F5", when=lambda w: _can_go_on(w) and _is_at_rest(w))
def continue_run(window: MainWindow) -> None:
    """Run on to the next breakpoint, or to the end."""
    run = _run(window)
    window.workspace.step_to(min((at for at in _stops(window) if at > run.position), default=run.length))


@command("Run/Breakpoints/Continue Backwards", "Shift+F5", when=lambda w: _can_go_back(w) and _is_at_rest(w))
def continue_backwards(window: MainWindow) -> None:
    """Go back to the previous breakpoint, or to the start."""
    run = _run(window)
    window.workspace.step_to(max((at for at in _stops(window) if at < run.position), default=0))


@command("Run/Breakpoints/Break at This Block", "F9", when=lambda w: _is_running(w) and _run(w).position)
def break_at_block(window: MainWindow) -> None:
    """Set or remove a breakpoint on the block that ran last. It holds for later sentences too."""
    window.stepper.toggle_breakpoint(_run(window).position - 1)


@command(
    "Run/Breakpoints/Break on a Change…", "Shift+F9", when=lambda w: w.workspace.run and _has_node(w), on_node=True
)
def break_on_change(window: MainWindow) -> None:
    """Set or remove a breakpoint on every block that changes an attribute of the selected node."""
    node = window.workspace.node
    assert node
    written = (c.key for _, c in _run(window).version.timeline.changes() if c.item == node.id and c.key[0] != "#")
    keys = {ANY_ATTRIBUTE: ""} | {
        f"{glossary.attribute(key).name} ({key})": key for key in (*written, *node.attributes)
    }
    question = f"Stop when this changes on “{name(node)}”:"
    if (key := pick(window, "Break on a Change", question, keys, window.grid.pointed_key)) is not None:
        _watch(window, key)


@command(
    "Run/Breakpoints/Remove All Breakpoints",
    when=lambda w: w.stepper.breakpoints or (_is_running(w) and _run(w).watches),
)
def remove_breakpoints(window: MainWindow) -> None:
    """Those on blocks, and those on changes."""
    window.stepper.breakpoints.clear()
    if window.workspace.stepping:
        window.workspace.stepping.watches.clear()
    window.refresh()


@command("Run/Scenario and Blocks/Edit the Scenario", button="Edit")
def edit_scenario(window: MainWindow) -> None:
    """Switch blocks off, reorder them and set their parameters, and see the outcome at once."""
    from treeview.gui.debugger.editor import ScenarioEditor

    scenarios = window.stepper.scenarios
    if not _is_running(window):
        scenarios.start(scenarios.recipes()[scenarios.currentText()])
    editor = window.show_panel(ScenarioEditor)
    editor.refresh(window.workspace)
    editor.choose(_run(window).position - 1)


@command("Run/Scenario and Blocks/Save the Scenario…", when=_is_running, button="Save…")
def save_scenario(window: MainWindow) -> None:
    """Write the run's scenario, with your changes, as a text file that the commands take too."""
    plan = _run(window).latest.plan
    if path := _choose_name(window, "Save the Scenario", f"mine{SUFFIX}", SCENARIO_FILES):
        with atomic_output(path) as file:
            file.write(plan._replace(scenario=without_edits(plan.scenario)).text().encode())
        window.say(f"Saved {path.name}")


@command("Run/Scenario and Blocks/Load Your Blocks…", button="Load blocks…")
def load_blocks(window: MainWindow) -> None:
    """Run a Python file of your own, whose blocks any scenario can then use."""
    if path := choose_file(window, "Load Your Blocks", "Python (*.py)"):
        _load(window, [str(path)])


@command(
    "Run/Scenario and Blocks/Reload and Rerun",
    "Ctrl+R",
    when=lambda w: user_blocks.loaded_files() or _is_running(w),
    button="Reload",
)
def reload_blocks(window: MainWindow) -> None:
    """Read your blocks and your scenario file again, and rerun. The models stay loaded."""
    _load(window, [file.path for file in user_blocks.loaded_files()])


@command("Run/Traces and Tests/Save as Test…", when=_is_at_rest, button="Save as test")
def save_as_test(window: MainWindow) -> None:
    """Write the run's input, its scenario and the output that you expect, for “treeview test” to replay."""
    from treeview.translate.debugging import cases

    run = _run(window)
    timeline = run.version.timeline
    ended = timeline if run.version.ending or not run.version.before else run.version.before.timeline
    expected = _ask_expected(window, cases.output_of(ended))
    if expected is not None and (path := _choose_name(window, "Save as Test", f"test{cases.SUFFIX}", CASE_FILES)):
        if not path.name.lower().endswith(cases.SUFFIX):
            raise TreeviewError(f"{path}: the name of a test must end in {cases.SUFFIX}, by which tests are found")
        failure = run.failure if run.failure and run.failure.block else None
        cases.save_case(path, timeline, expected.strip("\n"), failure)
        window.say(f"Saved {path.name}")


def _ask_expected(window: MainWindow, output: str) -> str | None:
    """A sentence gets a field of one line, where Enter accepts it instead of typing over it."""
    dialog = QInputDialog(window)
    dialog.setWindowTitle("Save as Test")
    dialog.setLabelText(
        "The output should be:"
        if output
        else "The output should be (or leave it empty, to ask only that no block fails):"
    )
    dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput, "\n" in output)
    dialog.setTextValue(output)
    dialog.resize(window.width() * 2 // 3, dialog.sizeHint().height())
    expected = dialog.textValue() if dialog.exec() else None
    dialog.deleteLater()
    return expected


@command("Run/Traces and Tests/Open a Test…")
def open_test(window: MainWindow) -> None:
    """Step through a saved test case."""
    from treeview.gui.debugger import documents

    if path := choose_file(window, "Open a Test", CASE_FILES):
        documents.open_case(window, path)


@command("Run/Traces and Tests/Run a Folder of Tests…")
def run_tests(window: MainWindow) -> None:
    """Replay every test case in a folder, and list those that fail."""
    from treeview.gui.debugger import documents

    if folder := choose_folder(window, "Run a Folder of Tests"):
        documents.run_tests(window, folder)


@command("Run/Traces and Tests/Replay a Trace…")
def replay_trace(window: MainWindow) -> None:
    """Step through what a command recorded with --trace. No block runs."""
    from treeview.gui.debugger import documents

    if path := choose_file(window, "Replay a Trace", "Traces (*.jsonl *.jsonl.gz)"):
        documents.replay_trace(window, path)


def _ask_why(window: MainWindow, key: str) -> None:
    from treeview.gui.debugger.why import WhyPanel

    workspace = window.workspace
    node = workspace.node
    if node and not workspace.run and not workspace.reopen_run() and workspace.is_automatic(node):
        workspace.step_to(window.stepper.scenarios.start(open_scenario("analysis")).length)
    window.show_panel(WhyPanel).ask(workspace.selection, key)
    if workspace.run:
        window.show_stepper()


def _watch(window: MainWindow, key: str) -> None:
    run = _run(window)
    watch = window.workspace.selection, key
    run.watches ^= {watch}
    window.refresh()
    window.say("F5 and Shift+F5 stop at the blocks marked ●." if watch in run.watches else "Breakpoint removed.")


def _load(window: MainWindow, paths: list[str]) -> None:
    former = user_blocks.user_blocks()
    names = user_blocks.load_blocks(*paths)
    if names:
        hint = " Add a block in the scenario editor." if set(names) - former.keys() else ""
        window.say(f"Loaded {', '.join(names)}.{hint}")
    if not (run := window.workspace.stepping):
        return
    scenario, recipe = run.latest.plan.scenario, run.plan.recipe
    is_file = recipe and recipe.path and not recipe.is_bundled and recipe_of(run) == recipe
    if recipe and is_file and (fresh := open_scenario(recipe.path).starting_from("english")).lines != recipe.lines:
        window.workspace.finish_run(keep=False)
        window.workspace.step_to(window.stepper.scenarios.start(fresh).length)
        return
    places = [place for place, entry in enumerate(scenario) if entry.name in names or entry.name in former]
    if places or run.failure:
        window.workspace.revise_run(scenario, "Reload your blocks", min(places, default=None))
    window.refresh()


def _choose_name(window: MainWindow, title: str, name: str, kind: str) -> Path | None:
    return choose_output(window, title, name, kind, inputs=(Path(file.path) for file in user_blocks.loaded_files()))
