"""What the window shows, as a figure; and the names under which figures are saved."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QWidget

from treeview.corpus.nearby import node_nearby
from treeview.drawing.figures.composing import compose
from treeview.drawing.figures.figure import Figure, Place, automatic_roots
from treeview.drawing.marks import Highlight, Marks
from treeview.drawing.page import Page
from treeview.gui.painting import measure
from treeview.gui.panes.arrangement import remember
from treeview.gui.panes.choosing import choose_panes
from treeview.io import settings

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

KEPT: tuple[Highlight, ...] = ("problem", "different")
TOPIC = "figure"
LASTING = ("titles", "sentences", "beside", "greyscale")  # the choices that the window itself does not have


def shown_figure(window: MainWindow) -> Figure:
    """The selection and what a search has found become the highlights."""
    workspace, stored = window.workspace, settings.recall(TOPIC)
    shown, layers, _ = choose_panes(workspace)
    marks = window.grid.mark(workspace)
    highlights = {kind: ids for kind, ids in marks.highlights.items() if kind in KEPT and ids}
    figure = Figure(
        {Place(column.name, layer) for column in shown for layer in layers if column.tree(layer)},
        window.grid.look,
        {*(node.id for node in workspace.nodes), *marks.highlights.get("found", ())},
        frozenset(workspace.arrangement.folded),
        automatic_roots(workspace.shown, workspace.bundle),
        Marks(changed=marks.changed, highlights=highlights, groups=tuple(marks.groups), notes=marks.notes),
        frozenset(workspace.arrangement.prague),
        counterparts=workspace.node is not None,
    )
    return replace(figure, **{key: stored[key] for key in LASTING if isinstance(stored.get(key), bool)})


def remember_figure(figure: Figure) -> None:
    remember(TOPIC, {key: getattr(figure, key) for key in LASTING})


def page_of(workspace: Workspace, figure: Figure) -> Page | None:
    if not figure.trees(workspace.shown):
        return None
    return compose(workspace.shown, figure, measure, partial(node_nearby, workspace.bundle))


def choose_file(parent: QWidget, workspace: Workspace, name: str, filters: Sequence[str]) -> tuple[Path | None, str]:
    """And the chosen filter, whose suffix a name gets if it has none."""
    start = Path.cwd() / name if workspace.untitled else workspace.document.paths[0].with_name(name)
    dialog = QFileDialog(parent, "Save", f"{start}-{workspace.index + 1}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(filters)

    def follow(chosen: str) -> None:
        dialog.setDefaultSuffix(re.findall(r"\*\.(\w+)", chosen)[0])

    follow(filters[0])
    dialog.filterSelected.connect(follow)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path, dialog.selectedNameFilter()
