"""Scoring translations against a reference."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


@command("Tools/Evaluation/Score Translations…")
def score_translations(window: MainWindow) -> None:
    """Score the outputs of systems against a reference, and read the sentences in which two of them differ."""
    from treeview.gui.scoring.panel import ScorePanel

    window.show_panel(ScorePanel).choose(is_switch=False)


@command("Tools/Evaluation/Switch a Block and Score…")
def switch_a_block_and_score(window: MainWindow) -> None:
    """Run a scenario on a test set with a block and without it, and debug the sentences that change."""
    from treeview.gui.scoring.panel import ScorePanel

    window.show_panel(ScorePanel).choose(is_switch=True)
