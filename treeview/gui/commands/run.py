"""The Run menu: starting a scenario, and stepping through it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit

from treeview.gui.actions.registry import command
from treeview.gui.debugger.stepping import Stepping
from treeview.gui.documents.staging import open_typed
from treeview.model import ZoneName
from treeview.translate import plans
from treeview.translate.scenario import read_scenario

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

TAB_LETTERS = 28


def _run(window: MainWindow) -> Stepping:
    assert window.workspace.stepping
    return window.workspace.stepping


def _is_running(window: MainWindow) -> bool:
    return window.workspace.stepping is not None


def _can_go_back(window: MainWindow) -> bool:
    return _is_running(window) and _run(window).position > 0


def _can_go_on(window: MainWindow) -> bool:
    if not _is_running(window):
        return False
    run = _run(window)
    return run.position < (len(run.outcomes) if run.failure and run.failure.block else run.length)


def _start(window: MainWindow, start: str) -> None:
    window.stepper.scenarios.start(window.stepper.scenarios.for_start(start))


def _has(window: MainWindow, *languages: str) -> bool:
    return set(languages) <= {name.language for name in window.workspace.bundle.zones}


@command("Run/Translate a Typed Sentence", "Ctrl+T", button="Translate")
def translate_typed(window: MainWindow) -> None:
    """Step through the translation of the English sentence in the toolbar."""
    if _open_typed(window, {plans.SOURCE: window.entry_bar.english}):
        translate_this_sentence(window)


@command("Run/Depfix a Typed Pair", "Ctrl+D", button="Depfix")
def depfix_typed(window: MainWindow) -> None:
    """Step through the correction of the Czech translation in the toolbar."""
    if _open_typed(window, {plans.SOURCE: window.entry_bar.english, plans.TARGET: window.entry_bar.czech}):
        depfix_this_sentence(window)


@command("Run/Regenerate Typed Czech")
def regenerate_typed(window: MainWindow) -> None:
    """Analyse the Czech sentence in the toolbar, and step through its generation from the t-tree."""
    if _open_typed(window, {ZoneName("cs"): window.entry_bar.czech}):
        _start(window, "czech")


@command("Run/Translate This Sentence", "Ctrl+Shift+T", when=lambda w: _has(w, "en"), button="Translate this")
def translate_this_sentence(window: MainWindow) -> None:
    """Step through the translation of the sentence in view, into a new column."""
    _start(window, "english")


@command("Run/Depfix This Sentence", "Ctrl+Shift+D", when=lambda w: _has(w, "en", "cs"), button="Depfix this")
def depfix_this_sentence(window: MainWindow) -> None:
    """Step through the correction of the Czech translation in view."""
    _start(window, "pair")


@command("Run/Regenerate This Czech Sentence", when=lambda window: _has(window, "cs"))
def regenerate_this_sentence(window: MainWindow) -> None:
    """Step through the generation of a Czech sentence, the selected one or the first, from its t-tree alone."""
    node, bundle = window.workspace.node, window.workspace.bundle
    czech = [zone for zone in bundle.zones.values() if zone.name.language == "cs" and zone.name == zone.name.origin]
    if node and node.tree.zone in czech[1:] and "t" in node.tree.zone.trees:
        label = node.tree.zone.name.label
        recipe = read_scenario(f"from czech text\ninclude roundtrip source={label}", f"roundtrip of {label}")
        window.stepper.scenarios.start(recipe, once=True)
    else:
        _start(window, "czech")


@command("Run/Step Through a Scenario…")
def step_through_scenario(window: MainWindow) -> None:
    """Choose any scenario, bundled or your own, for the sentence in view."""
    if recipe := window.stepper.scenarios.ask("Step Through a Scenario"):
        window.stepper.scenarios.start(recipe)


@command("Run/Run on the Whole Document…", when=lambda window: window.workspace.document.indexed)
def run_on_the_whole_document(window: MainWindow) -> None:
    """Run a scenario on every sentence, in the background. One Undo takes it all back."""
    from treeview.gui.debugger.documents import run_on_document

    if recipe := window.stepper.scenarios.ask("Run on the Whole Document"):
        run_on_document(window, recipe)


@command("Run/Step Forward", "]", when=_can_go_on, button="›", starts_group=True)
def step_forward(window: MainWindow) -> None:
    """Run the next block."""
    window.workspace.step_to(_run(window).goal + 1)


@command("Run/Step Back", "[", when=_can_go_back, button="‹")
def step_back(window: MainWindow) -> None:
    """Take back the last block."""
    window.workspace.step_to(_run(window).goal - 1)


@command("Run/Next Change", "Shift+]", "}", when=_can_go_on, button="»")
def next_change(window: MainWindow) -> None:
    """Run on to the next block that changes something."""
    run = _run(window)
    later = (at for at in run.version.changing() if at > run.goal)
    window.workspace.step_to(min(later, default=run.goal + 1 if run.job else run.length))


@command("Run/Previous Change", "Shift+[", "{", when=_can_go_back, button="«")
def previous_change(window: MainWindow) -> None:
    """Go back to the previous block that changed something."""
    run = _run(window)
    window.workspace.step_to(max((at for at in run.version.changing() if at < run.position), default=0))


@command("Run/To the End", "End", when=_can_go_on, button="End")
def to_the_end(window: MainWindow) -> None:
    """Run all the remaining blocks."""
    window.workspace.step_to(len(_run(window).latest.plan.scenario))


@command("Run/To the Start", "Home", when=_can_go_back, button="Start")
def to_the_start(window: MainWindow) -> None:
    """Take back all the blocks."""
    window.workspace.step_to(0)


@command(
    "Run/Keep the Result", when=lambda w: _is_running(w) and not _run(w).job, starts_group=True, button="Keep result"
)
def keep_the_result(window: MainWindow) -> None:
    """Run to the end and close the run. Its trees stay in the document."""
    window.workspace.finish_run(keep=True)
    window.sentence_dock.raise_()


@command("Run/Discard the Run", when=lambda w: _is_running(w) and _run(w).is_settled, button="Discard")
def discard_the_run(window: MainWindow) -> None:
    """Take back all the blocks and close the run. Edits of the trees that it made go with them."""
    window.workspace.finish_run(keep=False)
    window.sentence_dock.raise_()


@command("Run/Cancel", when=lambda window: window.worker.jobs or window.tasks)
def cancel(window: MainWindow) -> None:
    """Stop the work that is going on in the background."""
    window.cancel_tasks()
    if window.worker.jobs:
        window.worker.cancel()


def _open_typed(window: MainWindow, zones: dict[ZoneName, QLineEdit]) -> bool:
    """Make a document of the typed sentences, or else lead the user to the one that is missing."""
    fields = list(zones.values())
    texts = [" ".join(field.text().split()) for field in fields]
    if not all(texts):
        missing = texts.index("")
        fields[missing].setFocus()
        wanted = "an English sentence" if fields[missing] is window.entry_bar.english else "the Czech sentence"
        window.say(f"Type {wanted} first.")
        return False
    window.statusBar().clearMessage()
    title = texts[0] if len(texts[0]) <= TAB_LETTERS else f"{texts[0][: TAB_LETTERS - 1]}…"
    open_typed(window, title, dict(zip(zones, texts, strict=True)))
    return True
