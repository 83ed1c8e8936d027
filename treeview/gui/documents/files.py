"""Opening files, with the questions that it raises."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QInputDialog, QMenu

from treeview.errors import TreeviewError
from treeview.gui import asking
from treeview.gui.documents import memory
from treeview.gui.documents.saving import CONLLU, TEXT, TREEBANKS, TREEX, may_close
from treeview.gui.widgets import ask
from treeview.gui.workspace import Workspace
from treeview.io import Unpaired, as_documents, load, start_loading, store
from treeview.io.languages import UNKNOWN
from treeview.io.restoring import abandoned
from treeview.model import ZoneName
from treeview.resources import DEMO, mapping

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

RECORDED_RUNS = (".jsonl", ".jsonl.gz", ".case.json")  # traces and test cases


def choose_to_open(window: MainWindow) -> list[Path]:
    return asking.choose_files(window, "Open", TREEBANKS, TREEX, CONLLU, TEXT, asking.ALL_FILES)


def open_paths(window: MainWindow, paths: Sequence[Path], language: str = "") -> None:
    """One tab a document. A file that cannot be opened does not stop the others."""
    for path in (recorded := [path for path in paths if path.name.lower().endswith(RECORDED_RUNS)]):
        from treeview.gui.debugger.documents import open_case, replay_trace

        try:
            (open_case if path.suffix.lower() == ".json" else replay_trace)(window, path)
        except TreeviewError as error:
            ask(window, str(error))
    for group in as_documents([path for path in dict.fromkeys(paths) if path not in recorded]):
        wanted = {path.resolve() for path in group}
        for workspace in window.workspaces:
            if not workspace.untitled and wanted <= {path.resolve() for path in workspace.document.paths}:
                window.switch_to(workspace)
                break
        else:
            try:
                _open(window, group, language)
            except Unpaired as error:
                for path in group if ask(window, str(error), "Open Separately") else ():
                    open_paths(window, [path])
            except TreeviewError as error:
                ask(window, str(error))


def local_paths(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]


def recent_menu(window: MainWindow) -> QMenu:
    menu = QMenu("Open Recent", window)

    def fill() -> None:
        menu.clear()
        for recent in (opened := memory.recent_documents()):
            title = f"{recent.title}  —  {recent.paths[0].parent}".replace("&", "&&")
            menu.addAction(title, partial(open_paths, window, *recent))
        menu.addSeparator()
        menu.addAction("Clear the List", memory.forget_documents).setEnabled(bool(opened))

    menu.aboutToShow.connect(fill)
    return menu


def open_demo(window: MainWindow) -> None:
    window.add_document(load(DEMO), "Demo")


def recover(window: MainWindow) -> None:
    """Offer back the edits of a Treeview that was killed. Cancel leaves them for the next start."""
    for edits in abandoned():
        untitled = "Demo" if edits.paths == (DEMO,) else "" if edits.paths else "Typed sentence"
        title = untitled or " + ".join(path.name for path in edits.paths)
        question = f"Treeview ended on {edits.time:%Y-%m-%d at %H:%M} with changes to “{title}” that were not saved."
        answer = ask(window, question, "Recover", "Discard")
        try:
            if answer == "Recover":
                log = edits.restore()
                window.add_document(log.document, untitled, log)
            elif answer == "Discard":
                edits.discard()
        except TreeviewError as error:
            ask(window, str(error))


def zones_to_name(workspace: Workspace) -> list[ZoneName]:
    """Those whose language is unknown, or was named by the user. A Treex file names its own."""
    document = workspace.document
    zones = [] if document.format == store.TREEX else [name for name in workspace.bundle.zones if name == name.origin]
    return [name for name in zones if name.language == UNKNOWN or document.language]


def set_language(window: MainWindow, workspace: Workspace) -> None:
    paths, unnamed = workspace.document.paths, zones_to_name(workspace)
    codes = {f"{name} ({code})": code for code, name in mapping("languages").items()}
    chosen = []
    zones = list(workspace.bundle.zones)[: len(paths)] if len(paths) > 1 else unnamed[:1]
    for zone, path in zip(zones, paths, strict=False):
        answer, given = zone.label, True
        if zone in unnamed:
            question = f"The language of {path.name}, or its code:".replace("<", "‹")  # Qt would read it as markup
            answer, given = QInputDialog.getItem(window, "Set Language", question, list(codes))
        if not given:
            return
        chosen.append(codes.get(answer, answer.strip()))
    if not may_close(window, workspace):
        return
    _open(window, list(workspace.document.paths), ",".join(chosen))
    window.workspace.document.index_all()
    window.workspace.go_to(workspace.index)
    window.remove_tab(window.workspaces.index(workspace))


def _open(window: MainWindow, paths: list[Path], language: str) -> None:
    document = start_loading(*paths, language=language)
    if not document:
        raise TreeviewError(f"{paths[0]}: there are no sentences in this file")
    window.add_document(document)
    memory.note_opened(document)
