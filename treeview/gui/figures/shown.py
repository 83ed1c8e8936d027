"""What the window shows, as a figure."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from treeview.corpus.nearby import node_nearby
from treeview.drawing.figures.composing import compose
from treeview.drawing.figures.figure import Figure, Place, automatic_roots
from treeview.drawing.marks import Highlight, Marks
from treeview.drawing.page import Page
from treeview.gui.documents.memory import remember
from treeview.gui.painting import measure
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
