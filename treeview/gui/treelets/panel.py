"""The treelet pairs of the sentence in view, and the terms that make up the score of each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QGridLayout, QHeaderView, QTreeWidget, QTreeWidgetItem

from treeview.gui.debugger.timeline import flat_table
from treeview.gui.facts import as_html
from treeview.gui.panel import Panel
from treeview.gui.treelets.outlines import shown_pairs
from treeview.gui.widgets import ElidedLabel, action_button
from treeview.translate.treelets.features import FEATURES
from treeview.translate.treelets.pairs import TreeletPair, signed

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

NO_DERIVATION = "This sentence has no derivation yet. Step through the scenario stsg, as far as its beam search."
NOTATION = "A node that hangs below another stands in (brackets). A ⟨slot⟩ is filled by the top of another pair."
PAIR_COLUMNS = ("Pair", "English → Czech", "Formeme", "Made by", "Score")
TERM_COLUMNS = ("Term of the score", "Value", "Weight", "Score")


class DerivationPanel(Panel):
    title = "Treelet Pairs"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.summary, self.pairs, self.terms = ElidedLabel(), _table(PAIR_COLUMNS, 1), _table(TERM_COLUMNS, 0)
        self.pairs.headerItem().setToolTip(1, f"<p>{NOTATION}</p>")
        self.pairs.headerItem().setToolTip(2, "<p>The formeme of the top of the Czech treelet</p>")
        self.pairs.headerItem().setToolTip(3, "<p>A rule’s count in training, where some sentences weigh less</p>")
        self.terms.headerItem().setToolTip(1, "<p>A count, or a probability in bits: the nearer to 0, the likelier</p>")
        self.pairs.currentItemChanged.connect(self._select_nodes)
        self._pairs: list[TreeletPair] = []
        layout = QGridLayout(self)
        layout.setContentsMargins(4, 0, 4, 2)
        layout.setVerticalSpacing(2)
        layout.addWidget(self.summary, 0, 0)
        button = action_button(window.commands["translate_by_treelets"])
        layout.addWidget(button, 0, 1, Qt.AlignmentFlag.AlignRight)
        for column, (table, stretch) in enumerate(((self.pairs, 2), (self.terms, 1))):
            layout.addWidget(table, 1, column)
            layout.setColumnStretch(column, stretch)

    def sizeHint(self) -> QSize:
        return QSize(400, 150)

    def refresh(self, workspace: Workspace) -> None:
        pairs = shown_pairs(workspace)
        if pairs != self._pairs:
            self._pairs = pairs
            with QSignalBlocker(self.pairs):
                self.pairs.clear()
            for pair in pairs:
                origin = f"rule, count {pair.record.text('seen')}" if pair.is_rule else "back-off"
                texts = [pair.number, pair.record.text("title"), pair.record.text("formeme"), origin]
                _add_row(self.pairs, texts, [signed(pair.score)], pair.record.text("title"), pair.is_rule)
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
        row = next((at for at, pair in enumerate(self._pairs) if deep & {*pair.english, *pair.czech}), None)
        with QSignalBlocker(self.pairs):
            self.pairs.setCurrentIndex(self.pairs.model().index(-1 if row is None else row, 0))
        self.terms.clear()
        for term in () if row is None else self._pairs[row].terms:
            numbers = [f"{term.value:g}", f"{term.weight:.2f}", signed(term.score)]
            title, meaning = FEATURES[term.feature]
            _add_row(self.terms, [title], [number.replace("-", "−") for number in numbers], meaning)

    def _select_nodes(self, item: QTreeWidgetItem | None) -> None:
        pair = self._pairs[self.pairs.indexOfTopLevelItem(item)] if item else None
        if pair and (nodes := pair.czech or pair.english):
            self.main.workspace.select(nodes[0].id)


def _table(titles: tuple[str, ...], widest: int) -> QTreeWidget:
    table = flat_table()
    table.setHeaderLabels(titles)
    table.header().setStretchLastSection(False)
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    table.header().setSectionResizeMode(widest, QHeaderView.ResizeMode.Stretch)
    return table


def _add_row(table: QTreeWidget, texts: list[str], numbers: list[str], tip: str, is_bold: bool = False) -> None:
    item = QTreeWidgetItem(table, texts + numbers)
    font = item.font(0)
    font.setBold(is_bold)
    item.setFont(0, font)
    for column in range(table.columnCount()):
        item.setToolTip(column, f"<p>{as_html(tip)}</p>")
        if column >= len(texts):
            item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
