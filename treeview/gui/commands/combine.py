"""Combining the translations of several systems."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command
from treeview.translate.scenario import open_scenario

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def _has_systems(window: MainWindow) -> bool:
    return sum(name.language == "cs" and name.origin == name for name in window.workspace.bundle.zones) > 1


def _has_combination(window: MainWindow) -> bool:
    return any("combination" in zone for zone in window.workspace.bundle.zones.values())


@command("Tools/Combination/Combine Translations…")
def combine_translations(window: MainWindow) -> None:
    """Make one translation from the output files of several systems, and open it with its networks."""
    from treeview.gui.combining.jobs import combine_files

    combine_files(window)


@command("Tools/Combination/Tune the Combination…")
def tune_the_combination(window: MainWindow) -> None:
    """Fit the weights to your systems, on a development set with a reference."""
    from treeview.gui.combining.jobs import tune_on_files

    tune_on_files(window)


@command("Tools/Combination/Combine This Sentence", when=_has_systems, button="Step through")
def combine_this_sentence(window: MainWindow) -> None:
    """Step through the combination of the Czech translations in view, into a new column."""
    systems = [name for name, zone in window.workspace.bundle.zones.items() if "system" in zone]
    window.workspace.arrangement.hidden_zones -= set(systems[:2])  # enough to watch the words being aligned
    confusion_network(window)
    window.stepper.scenarios.start(open_scenario("combine"))


@command("Tools/Combination/Confusion Network")
def confusion_network(window: MainWindow) -> None:
    """Show the networks of a combined sentence, with their votes and the chosen path."""
    from treeview.gui.combining.panel import NetworkPanel

    window.show_panel(NetworkPanel)


@command("Tools/Combination/Export the Combination…", when=_has_combination, button="Export…")
def export_the_combination(window: MainWindow) -> None:
    """Write the combined sentences to a text file, a sentence a line."""
    from treeview.gui.combining.jobs import export_text

    export_text(window)
