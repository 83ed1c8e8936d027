"""The Edit menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.registry import command

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


@command("Edit/Undo", "Ctrl+Z", when=lambda window: window.workspace.document.journal.done)
def undo(window: MainWindow) -> None:
    """Take back the last edit, block or finished run."""
    window.workspace.undo()


@command("Edit/Redo", "Ctrl+Shift+Z", "Ctrl+Y", when=lambda window: window.workspace.document.journal.undone)
def redo(window: MainWindow) -> None:
    """Repeat what was last undone."""
    window.workspace.redo()


@command("Edit/Edit Attributes", "Return", when=lambda window: window.workspace.node, in_panes=True, starts_group=True)
def edit_attributes(window: MainWindow) -> None:
    """Go to the inspector. There Enter edits a value, and Esc leads back to the trees."""
    window.inspector_dock.show()
    window.inspector.focus_first()


@command("Edit/Keep Automatic Layers", when=lambda w: w.workspace.automatic.copy and not w.workspace.automatic.job)
def keep_automatic_layers(window: MainWindow) -> None:
    """Add the layers marked “automatic” to this sentence of the document."""
    window.workspace.keep_automatic_layers()
