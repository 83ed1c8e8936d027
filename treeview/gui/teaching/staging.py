"""Choosing the panes for an exercise or a lesson, without changing the user's own choice."""

from treeview.drawing.columns import LAYERS
from treeview.gui.panes.arrangement import Arrangement
from treeview.gui.workspace import Workspace


class _Passing(Arrangement):
    def remember(self) -> None:
        """Other documents open as they did before."""


def show_only(workspace: Workspace, layers: str) -> None:
    workspace.arrangement = _Passing({layer: layer in [*layers] for layer in LAYERS})
    workspace.changed.emit()
