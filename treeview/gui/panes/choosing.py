"""Decides which panes the current sentence gets."""

from typing import NamedTuple

from treeview.drawing.columns import LAYERS, MAIN_LAYERS, Column, columns
from treeview.gui.workspace import Workspace
from treeview.translate.phrases.middle import is_middle

PHRASES = "Phrases: English, and its middle language"


class Choice(NamedTuple):
    columns: list[Column]
    layers: list[str]
    is_maximized: bool

    def headed(self) -> list[Column]:
        """A middle language has no syntax, and so no column among the others."""
        return [column for column in self.columns if not is_middle(column.name)] or self.columns

    def rows(self) -> list[tuple[str, list[Column]]]:
        """Its words stand among theirs, and its phrases in a row of their own."""
        words, headed = self.columns, self.headed()
        middle = [column for column in words if column not in headed]
        if middle:  # any reference goes above the source, which is then next to the middle language
            at = words.index(middle[0])
            words = [*reversed(words[:at]), *words[at:]]
        rows = [(layer, words if layer == "m" else headed) for layer in self.layers]
        return [(layer, row) for layer, row in (*rows, ("a", [] if self.is_maximized else middle)) if row]


def choose_panes(workspace: Workspace) -> Choice:
    """What is remembered may suit only another document. It never hides every column, or maximizes a missing pane."""
    arrangement, run = workspace.arrangement, workspace.run
    every = columns(workspace.shown, [run.plan.target] if run else [])
    coming = MAIN_LAYERS if run or workspace.automatic.job else ()

    def present(among: list[Column]) -> list[str]:
        return [layer for layer in LAYERS if layer in coming or any(column.tree(layer) for column in among)]

    shown = [column for column in every if column.name not in arrangement.hidden_zones] or every
    zone, layer = arrangement.maximized or (None, "")
    only = [column for column in every if column.name == zone] if zone else shown
    is_maximized = bool(arrangement.maximized and only and layer in ("", *present(only)))
    shown = only if is_maximized else shown
    layers = [layer] if is_maximized and layer else list(filter(workspace.shows, present(shown)))
    return Choice(shown, layers, is_maximized)


def why_empty(workspace: Workspace) -> str:
    if error := workspace.bundle.error:
        return f"This sentence cannot be read, and is kept as it is.\n\n{error}"
    return "Everything is hidden. Choose layers above." if workspace.shown.trees() else "This sentence has no trees."


def placeholder(workspace: Workspace, column: Column) -> str:
    """What a pane with no tree says."""
    if run := workspace.run:
        may_come = run.position < run.length and column.name in (run.plan.source.origin, run.plan.target)
        return "Not built yet" if may_come else "None"
    return "Analysing…" if workspace.automatic.job else "None"


def unfold_selection(workspace: Workspace) -> bool:
    """Returns whether it was folded away."""
    node, folded = workspace.node, workspace.arrangement.folded
    above = folded & {ancestor.id for ancestor in node.ancestors()} if node and folded else set()
    folded -= above
    return bool(above)
