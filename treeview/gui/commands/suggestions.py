"""The commands that use attribute prediction."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def _has_suggestions(window: MainWindow) -> bool:
    return bool(window.inspector.suggestions.offered) and window.inspector.suggestions.isVisible()


@command("Edit/Labels/Accept the First Suggestion", "Y", when=_has_suggestions, in_panes=True, starts_group=True)
def accept_suggestion(window: MainWindow) -> None:
    """Take the first value that the inspector suggests for the t-node."""
    window.inspector.suggestions.accept(window.inspector.suggestions.offered[:1])


@command("Edit/Labels/Accept All Suggestions", "Shift+Y", when=_has_suggestions, in_panes=True)
def accept_suggestions(window: MainWindow) -> None:
    """Take all the values that the inspector suggests for the t-node."""
    window.inspector.suggestions.accept(window.inspector.suggestions.offered)


@command("Tools/Unlikely Values")
def list_unlikely_values(window: MainWindow) -> None:
    """List the functors, formemes and grammatemes that are improbable beside those of the aligned nodes."""
    from treeview.gui.suggestions.panel import UnlikelyPanel

    window.workspace.refuse_in_exercise()
    window.show_panel(UnlikelyPanel).look()
