"""Opening and saving, with the questions that they raise."""

from __future__ import annotations

import gc
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMenu, QProgressDialog

from treeview.errors import TreeviewError
from treeview.gui.documents import memory
from treeview.gui.widgets import ask
from treeview.gui.workspace import Workspace
from treeview.io import Cancelled, ChangedOnDisk, SaveJob, Unpaired, WouldLose, as_documents, load, start_loading, store
from treeview.io.languages import UNKNOWN
from treeview.io.restoring import abandoned
from treeview.model import ZoneName
from treeview.resources import DEMO, mapping

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

TREEX, CONLLU = "Treex (*.treex.gz *.treex)", "CoNLL-U (*.conllu *.conllu.gz *.conllup *.cupt)"
TEXT = "Text (*.txt *.en *.cs *.align)"
TREEBANKS = (
    "Treebanks and texts "
    "(*.treex *.conllu *.conllup *.cupt *.t *.a *.m *.w *.pml *.xml *.fl *.gz *.txt *.en *.cs *.align)"
)
RECORDED_RUNS = (".jsonl", ".jsonl.gz", ".case.json")  # traces and test cases
ALL = "All files (*)"
PATIENCE = 0.2  # seconds before saving shows its progress


def choose_to_open(window: MainWindow) -> list[Path]:
    filters = ";;".join((TREEBANKS, TREEX, CONLLU, TEXT, ALL))
    names, _ = QFileDialog.getOpenFileNames(window, "Open", str(_folder(window.workspace)), filters)
    return [Path(name) for name in names]


def choose_folder(window: MainWindow, title: str) -> list[Path]:
    name = QFileDialog.getExistingDirectory(window, title, str(_folder(window.workspace)))
    return [Path(name)] if name else []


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


def save(window: MainWindow, workspace: Workspace) -> bool:
    """Whether the document is now on disk."""
    return save_as(window, workspace) if workspace.untitled else _write(window, workspace, None)


def save_as(window: MainWindow, workspace: Workspace, as_treex: bool = False) -> bool:
    paths = [] if workspace.untitled else workspace.document.paths
    name = paths[0].name if paths else "untitled"
    if as_treex or len(paths) != 1:
        name = f"{name.partition('.')[0]}.treex.gz"
    chosen = _choose_name(window, "Save As", name, [TREEX] if as_treex else [TREEBANKS, ALL])
    return chosen is not None and _write(window, workspace, chosen)


def save_into_folder(window: MainWindow, workspace: Workspace) -> None:
    for folder in choose_folder(window, "Save into Folder"):
        _write(window, workspace, folder)


def export(window: MainWindow, workspace: Workspace) -> None:
    """The document keeps its own files, and its unsaved edits stay unsaved."""
    document = workspace.document
    name = "untitled" if workspace.untitled else document.paths[0].name.partition(".")[0]
    filters = [CONLLU, TREEX, TEXT] if document.format == store.TREEX else [TREEX, CONLLU, TEXT]
    path = _choose_name(window, "Export a Copy", f"{name}-copy", filters)
    if path is None:
        return
    if document.home.owns(path) or path.resolve() == DEMO.resolve():
        raise TreeviewError(f"{path} is a file of the document itself. Give the copy another name.")
    with suppress(Cancelled):
        _run_aside(window, job := document.prepare_export(path))
        window.say(f"Exported {path.name}")
        _tell_losses(window, job)


def may_close(window: MainWindow, workspace: Workspace) -> bool:
    if not workspace.modified:
        return True
    window.switch_to(workspace)
    answer = ask(window, f"“{workspace.title}” has changes that are not saved.", "Save", "Discard")
    return answer == "Discard" or (answer == "Save" and save(window, workspace))


def _choose_name(window: MainWindow, title: str, name: str, filters: list[str]) -> Path | None:
    """A name without a suffix gets the first one of the chosen filter."""
    dialog = QFileDialog(window, title, str(_folder(window.workspace) / name))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(filters)

    def follow(chosen: str) -> None:
        dialog.setDefaultSuffix(re.findall(r"\*\.([\w.]+)", chosen if chosen in (CONLLU, TEXT) else TREEX)[0])

    follow(filters[0])
    dialog.filterSelected.connect(follow)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def _tell_losses(window: MainWindow, job: SaveJob) -> None:
    if job.losses and job.path:
        ask(window, "\n  ".join([f"{job.path.name} was written without:", *job.losses]))


def _open(window: MainWindow, paths: list[Path], language: str) -> None:
    document = start_loading(*paths, language=language)
    if not document:
        raise TreeviewError(f"{paths[0]}: there are no sentences in this file")
    window.add_document(document)
    memory.note_opened(document)


def _write(window: MainWindow, workspace: Workspace, path: Path | None, overwrite: bool = False) -> bool:
    try:
        if any(target.resolve() == DEMO.resolve() for target in ([path] if path else workspace.document.paths)):
            raise TreeviewError("The demo is part of Treeview and stays as it is. Save it under another name.")
        with workspace.saving():
            _run_aside(window, job := workspace.document.prepare_save(path, overwrite))
    except Cancelled:
        return False
    except ChangedOnDisk as error:
        answer = ask(window, str(error), "Save As…", "Overwrite")
        if answer == "Overwrite":
            return _write(window, workspace, path, overwrite=True)
        return bool(answer) and save_as(window, workspace)
    except WouldLose as error:
        return bool(ask(window, str(error), "Save as Treex…")) and save_as(window, workspace, as_treex=True)
    except TreeviewError as error:
        ask(window, str(error))
        return False
    memory.note_opened(workspace.document)
    window.say(f"Saved {workspace.title}")
    _tell_losses(window, job)
    return True


def _run_aside(window: MainWindow, job: SaveJob) -> None:
    """Write on another thread. If that takes a while, show its progress and offer to cancel."""
    done, cancelled = 0.0, False

    def report(fraction: float) -> None:
        nonlocal done
        done = fraction
        if cancelled:
            raise Cancelled

    gc.disable()  # a collection on that thread could destroy a Qt object, which crashes
    try:
        with ThreadPoolExecutor(1) as thread:
            saving = thread.submit(job.run, report)
            if not wait([saving], PATIENCE).done:
                dialog = QProgressDialog("Saving…", "Cancel", 0, 100, window)
                dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
                dialog.show()
                while not wait([saving], 0.02).done:
                    dialog.setValue(int(done * 99))
                    QApplication.processEvents()
                    if cancelled := dialog.wasCanceled():
                        break  # the dialog has gone, so take no more input until the thread has stopped
                dialog.hide()
                dialog.deleteLater()
            saving.result()
    finally:
        gc.enable()


def _folder(workspace: Workspace) -> Path:
    return Path.cwd() if workspace.untitled else workspace.document.paths[0].parent
