"""Where long work is done."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QInputDialog

from treeview.gui.actions.registry import command
from treeview.gui.background.tasks import chosen_cluster
from treeview.io import settings

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

QUESTION = """\
The address of a Dask scheduler, such as tcp://head:8786, or nothing for this machine.
Your sentences and blocks go there, and it can run code here, so you must trust it."""


@command("Tools/Cluster…")
def choose_cluster(window: MainWindow) -> None:
    """Send the work on whole documents and texts to a Dask cluster, or do it on this machine again."""
    address, agreed = QInputDialog.getText(window, "Cluster", QUESTION, text=chosen_cluster())
    if agreed:
        settings.remember("cluster", {"scheduler": address.strip()})
        window.say(f"Long work is now done on {address.strip() or 'this machine'}.")
