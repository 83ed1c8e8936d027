"""The treelet pairs of the sentence in view, and the terms that make up the score of each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt

from treeview.gui.layouts import across, split
from treeview.gui.panel import Panel
from treeview.gui.tables import REST, Cell, Column, Table
from treeview.gui.treelets.outlines import shown_pairs
from treeview.gui.widgets import ElidedLabel, action_button
from treeview.translate.treelets.features import FEATURES
from treeview.translate.treelets.pairs import Term, TreeletPair, signed

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

NO_DERIVATION = "This sentence has no derivation yet. Step through the scenario stsg, as far as its beam search."
NOTATION = "A node that hangs below another stands in (brackets). A ⟨slot⟩ is filled by the top of another pair."
PAIR_COLUMNS = (
    Column("Pair"),
    Column("English → Czech", REST, NOTATION),
    Column("Formeme", tip="The formeme of the top of the Czech treelet"),
    Column("Made by", tip="A rule’s count in training, where some sentences weigh less"),
    Column("Score", is_figure=True),
)
TERM_COLUMNS = (
    Column("Term of the score", REST),
    Column("Value", tip="A count, or a probability in bits: the nearer to 0, the likelier", is_figure=True),
    Column("Weight", is_figure=True),
    Column("Score", is_figure=True),
)


class DerivationPanel(Panel):
    title = "Treelet Pairs"
    lines = 11

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.summary = ElidedLabel()
        self.pairs, self.terms = Table(_pair_cells, *PAIR_COLUMNS), Table(_term_cells, *TERM_COLUMNS)
        for table in (self.pairs, self.terms):
            table.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the trees
        tables = split({self.pairs: 66, self.terms: 34})
        self.stack(across(self.summary, action_button(window.commands["translate_by_treelets"])), tables, tall=tables)
        self.pairs.moved.connect(self._select_nodes)

    def refresh(self, workspace: Workspace) -> None:
        if (pairs := shown_pairs(workspace)) != self.pairs.rows:
            self.pairs.show_rows(pairs)
        rules, score = sum(pair.is_rule for pair in pairs), signed(sum(pair.score for pair in pairs))
        summary = f"By a rule (filled numbers): {rules}. By back-off: {len(pairs) - rules}. Score: {score}."
        self.summary.show_text(summary if pairs else NO_DERIVATION)
        self._show_terms(workspace)

    def show_selection(self, workspace: Workspace) -> None:
        self.refresh(workspace)

    def _show_terms(self, workspace: Workspace) -> None:
        """Of the pair that has the selected node, or its word."""
        node = workspace.node
        deep = {node, *node.referrers("a/lex.rf"), *node.referrers("a/aux.rf")} if node else set()
        row = next((at for at, pair in enumerate(self.pairs.rows) if deep & {*pair.english, *pair.czech}), -1)
        with QSignalBlocker(self.pairs):
            self.pairs.setCurrentIndex(self.pairs.model().index(row, 0))
        self.terms.show_rows(pair.terms if (pair := self.pairs.current) else ())

    def _select_nodes(self) -> None:
        if (pair := self.pairs.current) and (nodes := pair.czech or pair.english):
            self.main.workspace.select(nodes[0].id)


def _pair_cells(pair: TreeletPair) -> list[Cell | str]:
    text = pair.record.text
    origin = f"rule, count {text('seen')}" if pair.is_rule else "back-off"
    return [Cell(pair.number, is_bold=pair.is_rule), text("title"), text("formeme"), origin, signed(pair.score)]


def _term_cells(term: Term) -> list[Cell]:
    title, meaning = FEATURES[term.feature]
    numbers = (number.replace("-", "−") for number in (f"{term.value:g}", f"{term.weight:.2f}", signed(term.score)))
    return [Cell(text, meaning) for text in (title, *numbers)]
