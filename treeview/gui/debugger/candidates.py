"""A node's candidate lemmas and formemes, ranked, with a bar for each model's score. A double click pins one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QGridLayout,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from treeview.drawing.labels import name
from treeview.gui.debugger.timeline import flat_table
from treeview.gui.facts import as_html
from treeview.gui.painting import theme_of
from treeview.gui.panel import Panel
from treeview.gui.widgets import NOTE, ElidedLabel, Index
from treeview.model import Node, ZoneName
from treeview.resources import glossary
from treeview.translate.debugging.candidates import (
    KINDS,
    NO_WORD,
    PINNED,
    Candidate,
    candidates,
    pin,
    translated_node,
    verdict,
)
from treeview.translate.scenario import Entry

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

SHARE = NOTE + 1  # of a cell that its bar fills
NARROWEST = 40
LEAST_TABLE = 300  # pixels, for the heading of one with no rows
SPAN = 10  # bits below the best score, where a bar ends up empty
TITLES = {"t_lemma": "Lemma", "formeme": "Formeme"}
MODELS = {
    "maxent": ("Context", "The maximum-entropy model, which reads the English context"),
    "static": ("Counts", "How often this was the translation in the training data"),
    "dictionary": ("Dict.", "The dictionary"),
    "derivation": ("Derived", "Derived from the translation of a related word"),
    "conversion": ("Converted", "A translation turned into another part of speech"),
    "name": ("Name", "The word taken as a name"),
    "phrase": ("Phrase", "The translation of a phrase that the word belongs to"),
    "valency": ("Valency", "How well it suits the Czech parent's valency"),
    "emission": ("Emission", "In the tree model: how well it translates the English node"),
    "transition": ("Transition", "In the tree model: how well it suits its Czech parent"),
}


class BarDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if (share := index.data(SHARE)) is not None:
            colour, cell = QColor(theme_of(option.palette)["related"]), option.rect.adjusted(2, 2, -2, -2)
            colour.setAlpha(75)
            painter.fillRect(QRect(cell.left(), cell.top(), max(round(cell.width() * share), 1), cell.height()), colour)


class CandidatesPanel(Panel):
    title = "Candidates"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.headings = {key: ElidedLabel() for key in KINDS}
        self.tables = {key: flat_table() for key in KINDS}
        self._shown: object = None
        layout = self._layout = QGridLayout(self)
        layout.setContentsMargins(4, 0, 4, 2)
        layout.setVerticalSpacing(2)
        for column, (key, table) in enumerate(self.tables.items()):
            font = table.font()
            font.setPointSizeF(font.pointSizeF() * 0.9)  # so that both tables fit a laptop's screen
            table.setFont(font)
            table.setItemDelegate(BarDelegate(table))
            table.header().setStretchLastSection(False)
            table.header().setMinimumSectionSize(30)
            table.itemDoubleClicked.connect(partial(self._pin, key))
            table.itemActivated.connect(partial(self._pin, key))
            layout.addWidget(self.headings[key], 0, column)
            layout.addWidget(table, 1, column)

    def show_selection(self, workspace: Workspace) -> None:
        self.refresh(workspace)

    def refresh(self, workspace: Workspace) -> None:
        node = translated_node(workspace.node) if workspace.node else None
        shown = node and (node, dict(node.attributes), self.palette().text().color())
        if shown and shown == self._shown:
            return
        self._shown = shown
        for column, (key, table) in enumerate(self.tables.items()):
            listed = candidates(node, key) if node else []
            self._fill(table, key, listed, node)
            self._layout.setColumnStretch(column, max(table.header().length(), LEAST_TABLE))
            if node:
                source = node.link("src_tnode.rf") or node
                subject = source["formeme"] if key == "formeme" else f"“{name(source)}”"
                hint = ". Double-click to pin one." if listed else "."
                self.headings[key].show_text(f"{TITLES[key]} for {subject}: {verdict(node, key)}{hint}")
            else:
                self.headings[key].show_text("Select a word that transfer has reached." if key == "t_lemma" else "")

    def _fill(self, table: QTreeWidget, key: str, listed: list[Candidate], node: Node | None) -> None:
        found = dict.fromkeys(model for candidate in listed for model in candidate.scores)
        models = [model for model in MODELS if model in found] + [model for model in found if model not in MODELS]
        named = [MODELS.get(model) or (model.replace("_", " ").capitalize(), model) for model in models]
        table.clear()
        table.setColumnCount(len(models) + 3)
        table.setHeaderLabels([TITLES[key], "Fate", "Overall", *(title for title, _ in named)])
        for column, (_, tip) in enumerate(named, 3):
            table.headerItem().setToolTip(column, f"<p>{as_html(tip)}. In bits: the nearer to 0, the likelier.</p>")
        best = {model: max(one.scores[model] for one in listed if model in one.scores) for model in models}
        for candidate in listed:
            assert node
            item = QTreeWidgetItem(table, [_title(candidate, listed), _fate(candidate, listed, node[f"{key}_origin"])])
            item.setData(0, NOTE, [candidate.value, candidate.pos])
            meaning = glossary.meaning(key, candidate.value) or glossary.meaning("mlayer_pos", candidate.pos)
            for column, text in enumerate((meaning, item.text(1))):
                item.setToolTip(column, f"<p>{as_html(text)}</p>" if text else "")
            if candidate.logprob is not None:
                _score(item, 2, f"{2 ** min(candidate.logprob, 0):.1%}", 2 ** min(candidate.logprob, 0))
            for column, model in enumerate(models, 3):
                if (score := candidate.scores.get(model)) is not None:
                    _score(item, column, f"{score:.1f}".replace("-", "−"), max(1 + (score - best[model]) / SPAN, 0))
            font = table.font()
            font.setBold(candidate.is_chosen)
            font.setStrikeOut(bool(candidate.cut_by) and not candidate.is_chosen)
            item.setFont(0, font)
            for column in range(table.columnCount()) if font.strikeOut() else ():
                item.setForeground(column, QColor(theme_of(self.palette())["faint"]))
        for column in range(table.columnCount()):
            table.resizeColumnToContents(column)
            table.setColumnWidth(column, max(table.columnWidth(column), NARROWEST))

    def _pin(self, key: str, item: QTreeWidgetItem, column: int) -> None:
        QTimer.singleShot(0, self, partial(self._pin_value, key, *item.data(0, NOTE)))  # the rows are about to go

    def _pin_value(self, key: str, value: str, pos: str) -> None:
        workspace = self.main.workspace
        if node := translated_node(workspace.node) if workspace.node else None:
            workspace.select(node.id)  # its word is about to be made anew
            with workspace.edit(f"Pin {value}", node) as [own]:
                pin(own, key, value, pos)


def _title(candidate: Candidate, listed: list[Candidate]) -> str:
    if candidate.value == NO_WORD:
        return "(no word)"
    is_ambiguous = sum(one.value == candidate.value for one in listed) > 1
    return candidate.value + f" ({glossary.meaning('mlayer_pos', candidate.pos) or candidate.pos})" * is_ambiguous


def _fate(candidate: Candidate, listed: list[Candidate], origin: str) -> str:
    if candidate.is_chosen:
        return "pinned" if origin == PINNED else "chosen"
    if candidate.cut_by:
        return f"cut by {Entry('', ZoneName(''), candidate.cut_by).title}"
    return "overturned" if origin == "viterbi" and candidate is next(one for one in listed if not one.cut_by) else ""


def _score(item: QTreeWidgetItem, column: int, text: str, share: float) -> None:
    item.setText(column, text)
    item.setData(column, SHARE, share)
    item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
