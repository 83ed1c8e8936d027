"""Treelet transfer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command
from treeview.translate.scenario import open_scenario

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def _has_english(window: MainWindow) -> bool:
    return any(name.language == "en" for name in window.workspace.bundle.zones)


@command("Tools/Treelets/Translate by Treelets", when=_has_english, button="Translate by treelets")
def translate_by_treelets(window: MainWindow) -> None:
    """Step through the treelet transfer of the English sentence in view, into a new column."""
    treelet_pairs(window)
    window.stepper.scenarios.start(open_scenario("stsg"), once=True)


@command("Tools/Treelets/Treelet Pairs")
def treelet_pairs(window: MainWindow) -> None:
    """List the treelet pairs that made this translation, each with its rule and its scores."""
    from treeview.gui.treelets.panel import DerivationPanel

    window.show_panel(DerivationPanel)
