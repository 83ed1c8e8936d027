"""Opening and saving, with the questions that they raise."""

from __future__ import annotations

import gc
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QProgressDialog

from treeview.errors import TreeviewError
from treeview.gui.widgets import ask
from treeview.gui.workspace import Workspace
from treeview.io import Cancelled, ChangedOnDisk, SaveJob, WouldLose, load, start_loading
from treeview.io.recovery import abandoned
from treeview.resources import DEMO

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

TREEX, CONLLU = "Treex (*.treex.gz *.treex)", "CoNLL-U (*.conllu *.conllu.gz *.conllup)"
TREEBANKS = "Treebanks (*.treex *.conllu *.conllup *.t *.a *.m *.pml *.xml *.gz)"
ALL = "All files (*)"
PATIENCE = 0.2  # seconds before saving shows its progress


def choose_to_open(window: MainWindow) -> list[Path]:
    filters = ";;".join((TREEBANKS, TREEX, CONLLU, ALL))
    names, _ = QFileDialog.getOpenFileNames(window, "Open", str(_folder(window.workspace)), filters)
    return [Path(name) for name in names]


def open_paths(window: MainWindow, paths: Sequence[Path]) -> None:
    """One tab a document. A file that cannot be opened does not stop the others."""
    for group in as_documents(paths):
        wanted = {path.resolve() for path in group}
        for number, workspace in enumerate(window.workspaces):
            if not workspace.untitled and wanted <= {path.resolve() for path in workspace.document.paths}:
                window.tabs.setCurrentIndex(number)
                break
        else:
            try:
                _open(window, group)
            except TreeviewError as error:
                ask(window, str(error))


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


def as_documents(paths: Sequence[Path]) -> list[list[Path]]:
    paths = list(dict.fromkeys(paths))
    conllu = [path for path in paths if path.name.lower().removesuffix(".gz").endswith((".conllu", ".conllup"))]
    if len(conllu) != 2:
        return [[path] for path in paths]
    return [conllu, *([path] for path in paths if path not in conllu)]


def save(window: MainWindow, workspace: Workspace) -> bool:
    """Whether the document is now on disk."""
    return save_as(window, workspace) if workspace.untitled else _write(window, workspace, None)


def save_as(window: MainWindow, workspace: Workspace, as_treex: bool = False) -> bool:
    paths = [] if workspace.untitled else workspace.document.paths
    name = paths[0].name if paths else "untitled"
    if as_treex or len(paths) != 1:
        name = f"{name.partition('.')[0]}.treex.gz"
    dialog = QFileDialog(window, "Save As", str(_folder(workspace) / name))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters([TREEX] if as_treex else [TREEBANKS, ALL])
    dialog.setDefaultSuffix("treex.gz")
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen is not None and _write(window, workspace, chosen)


def may_close(window: MainWindow, workspace: Workspace) -> bool:
    if not workspace.modified:
        return True
    window.tabs.setCurrentIndex(window.workspaces.index(workspace))
    answer = ask(window, f"“{workspace.title}” has changes that are not saved.", "Save", "Discard")
    return answer == "Discard" or (answer == "Save" and save(window, workspace))


def _open(window: MainWindow, paths: list[Path]) -> None:
    document = start_loading(*paths)
    if not document:
        raise TreeviewError(f"{paths[0]}: there are no sentences in this file")
    window.add_document(document)


def _write(window: MainWindow, workspace: Workspace, path: Path | None, overwrite: bool = False) -> bool:
    try:
        if any(target.resolve() == DEMO.resolve() for target in ([path] if path else workspace.document.paths)):
            raise TreeviewError("The demo is part of Treeview and stays as it is. Save it under another name.")
        with workspace.saving():
            _run_aside(window, workspace.document.prepare_save(path, overwrite))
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
    window.statusBar().showMessage(f"Saved {workspace.title}", 5000)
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
