"""Shows a firing in the trees: the reviewed text is a document, and Depfix is stepped to that fix."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.documents.staging import TextTab, show_only
from treeview.model import Bundle
from treeview.translate import batch
from treeview.translate.depfix.edits import DELETE
from treeview.translate.depfix.review import Row

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace


class ReviewedText(TextTab):
    def __init__(self, window: MainWindow, title: str, lines: list[batch.Line], setup: batch.Setup) -> None:
        def fill(bundle: Bundle, line: batch.Line) -> None:
            batch.add_texts(bundle, setup.recipe, line.source, line.draft)

        super().__init__(window, title, lines, fill)
        self._setup = setup
        self._arranged: Workspace | None = None

    def show(self, row: Row) -> None:
        workspace, firing = self.go_to(row.line.number - 1), row.firing
        if workspace is not self._arranged:  # once, so that the user can bring the layers back
            self._arranged = workspace
            show_only(workspace, "a")  # the panel takes half the height
        run = workspace.stepping or workspace.start_run("Depfix", self._setup.plan)
        place = next((at for at, entry in enumerate(run.plan.scenario) if entry.name == firing.rule), 0)
        # A word that the fix deletes can only be seen before it.
        is_deleted = any(edit[:2] == (DELETE, firing.word) for edit in firing.edits)
        workspace.step_to(place if is_deleted else place + 1)
        workspace.select(firing.word)
        workspace.highlights.show("found", filter(None, (firing.governor, firing.english)), "depfix")
