"""The commands of the Problems panel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command

if TYPE_CHECKING:
    from treeview.gui.checking.panel import ProblemsPanel
    from treeview.gui.window import MainWindow


def _is_shown(window: MainWindow) -> bool:
    return any(kind.title == "Problems" and not dock.visibleRegion().isEmpty() for kind, dock in window.panels.items())


def _panel(window: MainWindow) -> ProblemsPanel:
    from treeview.gui.checking.panel import ProblemsPanel

    return window.show_panel(ProblemsPanel)


@command("Tools/Problems", "F8", checked=_is_shown, starts_group=True)
def show_problems(window: MainWindow) -> None:
    """Check the document and list its problems, which then follow your edits; or hide the list."""
    was_shown = _is_shown(window)
    window.panels[type(_panel(window))].setHidden(was_shown)


@command("Tools/Next Problem", "F4")
def next_problem(window: MainWindow) -> None:
    """Go to the node that has the next problem."""
    _panel(window).walk(1)


@command("Tools/Previous Problem", "Shift+F4")
def previous_problem(window: MainWindow) -> None:
    """Go to the node that has the previous problem."""
    _panel(window).walk(-1)
