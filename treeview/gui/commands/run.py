"""The Run menu: starting transfer and Depfix, and stepping through them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit

from treeview.gui.registry import command
from treeview.gui.stepper import is_fix
from treeview.gui.stepping import Stepping
from treeview.io import new_document
from treeview.translate import plans

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

TAB_LETTERS = 28


def _run(window: MainWindow) -> Stepping:
    assert window.workspace.stepping
    return window.workspace.stepping


def _is_running(window: MainWindow) -> bool:
    return window.workspace.stepping is not None


def _can_go_back(window: MainWindow) -> bool:
    return _is_running(window) and _run(window).position > 0 and not _run(window).is_behind_edit


def _can_go_on(window: MainWindow) -> bool:
    if not _is_running(window):
        return False
    run = _run(window)
    return run.position < (len(run.outcomes) if run.failure and run.failure.block else run.length)


def _has(window: MainWindow, *languages: str) -> bool:
    return set(languages) <= {name.language for name in window.workspace.bundle.zones}


@command("Run/Translate a Typed Sentence", "Ctrl+T", button="Translate")
def translate_typed(window: MainWindow) -> None:
    """Step through the translation of the English sentence in the toolbar."""
    if _open_typed(window, window.entry_bar.english):
        translate_this_sentence(window)


@command("Run/Depfix a Typed Pair", "Ctrl+D", button="Depfix")
def depfix_typed(window: MainWindow) -> None:
    """Step through the correction of the Czech translation in the toolbar."""
    if _open_typed(window, window.entry_bar.english, window.entry_bar.czech):
        depfix_this_sentence(window)


@command("Run/Translate This Sentence", "Ctrl+Shift+T", when=lambda w: _has(w, "en"), button="Translate this")
def translate_this_sentence(window: MainWindow) -> None:
    """Step through the translation of the sentence in view, into a new column."""
    window.workspace.start_run("Translation", plans.translation)
    window.show_stepper()


@command("Run/Depfix This Sentence", "Ctrl+Shift+D", when=lambda w: _has(w, "en", "cs"), button="Depfix this")
def depfix_this_sentence(window: MainWindow) -> None:
    """Step through the correction of the Czech translation in view."""
    scenario = window.workspace.start_run("Depfix", plans.post_editing).plan.scenario
    # The fixes are the point, so begin with both sentences analysed.
    window.workspace.step_to(next((number for number, entry in enumerate(scenario) if is_fix(entry)), 0))
    window.show_stepper()


@command("Run/Step Forward", "]", when=_can_go_on, button="›", starts_group=True)
def step_forward(window: MainWindow) -> None:
    """Run the next block."""
    window.workspace.step_to(_run(window).goal + 1)


@command("Run/Step Back", "[", when=_can_go_back, button="‹")
def step_back(window: MainWindow) -> None:
    """Take back the last block."""
    window.workspace.step_to(_run(window).position - 1)


@command("Run/Next Change", "Shift+]", "}", when=_can_go_on, button="»")
def next_change(window: MainWindow) -> None:
    """Run on to the next block that changes something."""
    window.workspace.step_to(_run(window).next_change())


@command("Run/Previous Change", "Shift+[", "{", when=_can_go_back, button="«")
def previous_change(window: MainWindow) -> None:
    """Go back to the previous block that changed something."""
    window.workspace.step_to(_run(window).previous_change())


@command("Run/To the End", "End", when=_can_go_on, button="End")
def to_the_end(window: MainWindow) -> None:
    """Run all the remaining blocks."""
    window.workspace.step_to(_run(window).length)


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


@command("Run/Discard the Run", when=lambda w: _is_running(w) and _run(w).is_unedited, button="Discard")
def discard_the_run(window: MainWindow) -> None:
    """Take back all the blocks and close the run. Edits made since it began must be undone first."""
    window.workspace.finish_run(keep=False)
    window.sentence_dock.raise_()


@command("Run/Cancel", when=lambda window: window.worker.jobs or window.tasks)
def cancel(window: MainWindow) -> None:
    """Stop the work that is going on in the background."""
    window.cancel_tasks()
    if window.worker.jobs:
        window.worker.cancel()


def _open_typed(window: MainWindow, *fields: QLineEdit) -> bool:
    """Make a document of the typed sentences, or else lead the user to the one that is missing."""
    texts = [" ".join(field.text().split()) for field in fields]
    if not all(texts):
        missing = texts.index("")
        fields[missing].setFocus()
        wanted = "its Czech translation" if missing else "an English sentence"
        window.statusBar().showMessage(f"Type {wanted} first, then press Enter.", 8000)
        return False
    window.statusBar().clearMessage()
    document = new_document()
    bundle = document.add_bundle()
    for name, text in zip((plans.SOURCE, plans.TARGET), texts, strict=False):
        bundle.add_zone(*name, sentence=text)
    document.journal.done.clear()  # the sentences are where the document starts, and no edit to undo
    window.add_document(document, texts[0] if len(texts[0]) <= TAB_LETTERS else f"{texts[0][: TAB_LETTERS - 1]}…")
    return True
