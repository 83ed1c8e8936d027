"""Shows a firing in the trees: the reviewed text is a document, and Depfix is stepped to that fix."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.io import new_document
from treeview.translate import batch
from treeview.translate.depfix.edits import DELETE
from treeview.translate.depfix.review import Row

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


class ReviewedText:
    def __init__(self, window: MainWindow, title: str, lines: list[batch.Line], setup: batch.Setup) -> None:
        self._window, self._title, self._lines, self._setup = window, title, lines, setup
        self._open()

    def show(self, row: Row) -> None:
        window, firing = self._window, row.firing
        if self._workspace not in window.workspaces:
            self._open()
        workspace, index = self._workspace, row.line.number - 1
        window.tabs.setCurrentIndex(window.workspaces.index(workspace))
        if workspace.stepping and workspace.stepping.bundle.index != index:
            workspace.finish_run(keep=workspace.stepping.has_edits)
        workspace.go_to(index)
        run = workspace.stepping or workspace.start_run("Depfix", self._setup.plan)
        place = next((at for at, entry in enumerate(run.plan.scenario) if entry.name == firing.rule), 0)
        # A word that the fix deletes can only be seen before it.
        is_deleted = any(edit[:2] == (DELETE, firing.word) for edit in firing.edits)
        workspace.step_to(place if is_deleted else place + 1)
        workspace.select(firing.word)
        workspace.highlights.show("found", filter(None, (firing.governor, firing.english)), "depfix")

    def close(self) -> None:
        """Its tab goes, unless the user has worked in it."""
        workspaces = self._window.workspaces
        if self._workspace in workspaces and not self._workspace.modified and len(workspaces) > 1:
            self._window.remove_tab(workspaces.index(self._workspace))

    def _open(self) -> None:
        document = new_document()
        for line in self._lines:
            batch.add_texts(document.add_bundle(f"s{line.number}"), self._setup.recipe, line.source, line.draft)
        document.journal.done.clear()
        self._window.add_document(document, self._title)
        self._workspace = self._window.workspace
        self._workspace.arrangement.layers.update(m=False, t=False)  # the panel takes half the height
