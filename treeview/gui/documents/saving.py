"""Saving and exporting, with the questions that they raise."""

from __future__ import annotations

import gc
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from treeview.cores import usable_cores
from treeview.errors import TreeviewError
from treeview.gui.asking import ALL_FILES, choose_folder, choose_name, choose_output, waiting
from treeview.gui.documents import memory
from treeview.gui.widgets import ask
from treeview.gui.workspace import Workspace
from treeview.io import Cancelled, ChangedOnDisk, SaveJob, WouldLose, store
from treeview.resources import DEMO

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

TREEX, CONLLU = "Treex (*.treex.gz *.treex)", "CoNLL-U (*.conllu *.conllu.gz *.conllup *.cupt)"
TEXT = "Text (*.txt *.en *.cs *.align)"
TREEBANKS = (
    "Treebanks and texts "
    "(*.treex.gz *.treex *.conllu *.conllup *.cupt *.t *.a *.m *.w *.pml *.xml *.fl *.gz *.txt *.en *.cs *.align)"
)
POLL_SECONDS = 0.02


def save(window: MainWindow, workspace: Workspace) -> bool:
    """Whether the document is now on disk."""
    return save_as(window, workspace) if workspace.untitled else _write(window, workspace, None)


def save_as(window: MainWindow, workspace: Workspace, as_treex: bool = False) -> bool:
    paths = [] if workspace.untitled else workspace.document.paths
    name = paths[0].name if paths else "untitled"
    if as_treex or len(paths) != 1:
        name = f"{name.partition('.')[0]}.treex.gz"
    chosen, _ = choose_name(window, "Save As", name, *([TREEX] if as_treex else [TREEBANKS, ALL_FILES]))
    return chosen is not None and _write(window, workspace, chosen)


def save_into_folder(window: MainWindow, workspace: Workspace) -> None:
    if folder := choose_folder(window, "Save into Folder"):
        _write(window, workspace, folder)


def export(window: MainWindow, workspace: Workspace) -> None:
    """The document keeps its own files, and its unsaved edits stay unsaved."""
    document = workspace.document
    name = "untitled" if workspace.untitled else document.paths[0].name.partition(".")[0]
    filters = [CONLLU, TREEX, TEXT] if document.format == store.TREEX else [TREEX, CONLLU, TEXT]
    path = choose_output(window, "Export a Copy", f"{name}-copy", *filters)
    if path is None:
        return
    if document.home.owns(path) or path.resolve() == DEMO.resolve():
        raise TreeviewError(f"{path} is a file of the document itself. Give the copy another name.")
    with suppress(Cancelled):
        _run_aside(window, job := document.prepare_export(path, jobs=usable_cores()))
        window.say(f"Exported {path.name}")
        _tell_losses(window, job)


def may_close(window: MainWindow, workspace: Workspace) -> bool:
    if not workspace.modified:
        return True
    window.switch_to(workspace)
    answer = ask(window, f"“{workspace.title}” has changes that are not saved.", "Save", "Discard")
    return answer == "Discard" or (answer == "Save" and save(window, workspace))


def _tell_losses(window: MainWindow, job: SaveJob) -> None:
    if job.losses and job.path:
        ask(window, "\n  ".join([f"{job.path.name} was written without:", *job.losses]))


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
        with ThreadPoolExecutor(1) as thread, waiting(window, "Saving…", 100) as show:
            saving = thread.submit(job.run, report)
            try:
                while not wait([saving], POLL_SECONDS).done:
                    show(int(done * 99))
            except Cancelled:
                cancelled = True  # the thread may yet finish, and then the file is saved
            saving.result()
    finally:
        gc.enable()
