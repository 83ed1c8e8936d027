"""Analysis and alignment of whole texts, and the choice of models."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from treeview.cores import usable_cores
from treeview.gui.actions.registry import command
from treeview.gui.asking import choose_files, choose_output, pick, tell_problems
from treeview.gui.documents import files
from treeview.gui.widgets import ask
from treeview.io import Portable
from treeview.io.languages import language_in_name
from treeview.resources import language_name
from treeview.translate.models import LANGUAGES, ModelChoice

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.translate.jobs import Note

OUTPUTS = "Treex, with the m-, a- and t-layers (*.treex.gz *.treex)", "CoNLL-U, with UD trees (*.conllu)"


@command("Tools/Analyse Document", starts_group=True)
def analyse_document(window: MainWindow) -> None:
    """Add the missing layers and their alignment to every sentence, as one undo step."""
    from treeview.gui.debugger.documents import run_on_document
    from treeview.translate.scenario import open_scenario

    run_on_document(window, open_scenario("analysis"))


@command("Tools/Analyse Files…")
def analyse_files(window: MainWindow) -> None:
    """Analyse running text, parallel texts or a treebank into a new Treex or CoNLL-U file, and open that."""
    from treeview.io.opening import is_text
    from treeview.translate.analysis import documents

    paths = choose_files(window, "Analyse Files")
    language = _language(window, paths) if paths else None
    if language is None:
        return
    layout = "A Sentence a Line"
    if len(paths) == 1 and is_text(paths[0]):
        layout = ask(window, "How is the text laid out?", "Running Text", layout)
    name = paths[0].with_name(f"{paths[0].name.partition('.')[0]}.treex.gz")
    if not (layout and (output := choose_output(window, "Save the Analysis", name, *OUTPUTS, inputs=paths))):
        return

    def show(notes: list[Note]) -> None:
        files.open_paths(window, [output], language)
        window.workspace.document.notes.extend(note.text for note in notes if not note.is_failure)
        window.refresh()
        tell_problems(window, "Some sentences were not analysed:", (note.text for note in notes if note.is_failure))

    arguments = paths, output, language, layout != "Running Text", usable_cores(), window.worker.choice
    window.start_task("Analysing", documents.analyse_files, *arguments).then(show)


def _language(window: MainWindow, paths: list[Path]) -> str | None:
    """Empty where the files tell it themselves; None if the user cancels."""
    from treeview.io import start_loading
    from treeview.io.languages import UNKNOWN

    document = start_loading(*paths)
    if not len(document) or all(name.language != UNKNOWN for name in document[0].zones):
        return ""
    codes = {language_name(code): code for code in (*LANGUAGES, *dict(window.worker.choice.udpipe))}
    chosen = []
    for path in paths:
        if not (code := language_in_name(path) or pick(window, "Language", f"{path.name} is in:", codes)):
            return None
        chosen.append(code)
    return ",".join(chosen)


@command("Tools/Export Word Alignment…", when=lambda window: len(window.workspace.bundle.zones) > 1)
def export_word_alignment(window: MainWindow) -> None:
    """Write the links between the first two languages in Pharaoh format. Sentences that have none are aligned."""
    from treeview.translate.analysis.texts import export_links

    if path := choose_output(window, "Export Word Alignment", "links.txt"):
        arguments = Portable.of(window.workspace.document), path, usable_cores(), window.worker.choice
        window.start_task("Aligning", export_links, *arguments).then(lambda _: window.say(f"Saved {path.name}"))


@command("Tools/Models…")
def choose_models(window: MainWindow) -> None:
    """Use models of your own: a trained folder, UDPipe models for any language, or a MorphoDiTa dictionary."""
    from treeview.gui.models.model_dialog import ModelDialog

    dialog = ModelDialog(window, window.worker.choice)
    if dialog.is_agreed():
        use_models(window, dialog.choice)


def use_models(window: MainWindow, choice: ModelChoice) -> None:
    from treeview.translate.choosing import remember_choice

    window.worker.choice = choice
    for workspace in window.workspaces:
        workspace.automatic.compute(workspace.bundle)
    window.refresh()
    remember_choice(choice)
