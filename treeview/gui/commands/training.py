"""Training models of one's own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.cores import usable_cores
from treeview.gui.actions.registry import command
from treeview.gui.commands.analysis import use_models
from treeview.gui.widgets import ask

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


@command("Tools/Train Models…")
def train_models(window: MainWindow) -> None:
    """Build transfer, tree and valency models from a parallel treebank of your own."""
    from treeview.gui.models.training_dialog import TrainingDialog
    from treeview.translate.training.run import Skipped, Trained, train

    dialog = TrainingDialog(window, list(window.workspace.document.paths))
    if not dialog.is_agreed():
        return
    [folder] = dialog.output.paths

    def offer(events: list[Skipped | Trained]) -> None:
        *skipped, trained = (event.message for event in events)
        note = f" {len(skipped)} sentences or files were left out; see the details." * bool(skipped)
        if ask(window, f"{trained}.{note}", "Use Them", details="\n".join(skipped)):
            if window.worker.choice.trained == str(folder):
                window.worker.cancel()  # its process holds the models that were there before
            use_models(window, window.worker.choice._replace(trained=str(folder)))

    arguments = dialog.treebank.paths, folder, dialog.czech.paths, dialog.in_domain.value(), usable_cores()
    window.start_task("Training", train, *arguments).then(offer)
