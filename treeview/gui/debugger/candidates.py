"""A node's candidate lemmas and formemes, ranked, with a bar for each model's score. A double click pins one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from treeview.drawing.labels import name
from treeview.gui.layouts import across, down
from treeview.gui.panel import Panel
from treeview.gui.tables import FIT, BarDelegate, Cell, Column, Table
from treeview.gui.widgets import ElidedLabel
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


class CandidateTable(Table[Candidate]):
    def __init__(self, key: str) -> None:
        super().__init__(self._candidate_cells)
        self.key, self._origin = key, ""
        self._best: dict[str, float] = {}  # each model's best score
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)  # so that both tables fit a laptop's screen
        self.setFont(font)
        self.setItemDelegate(BarDelegate(self))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the trees

    def show_node(self, node: Node | None) -> None:
        listed, self._origin = (candidates(node, self.key), node[f"{self.key}_origin"]) if node else ([], "")
        found = dict.fromkeys(model for candidate in listed for model in candidate.scores)
        models = [model for model in MODELS if model in found] + [model for model in found if model not in MODELS]
        self._best = {model: max(one.scores[model] for one in listed if model in one.scores) for model in models}
        named = (MODELS.get(model) or (model.replace("_", " ").capitalize(), model) for model in models)
        scores = (Column(title, FIT, f"{tip}. In bits: the nearer to 0, the likelier.", True) for title, tip in named)
        self.show_rows(listed, [Column(TITLES[self.key]), Column("Fate"), Column("Overall", is_figure=True), *scores])

    def _candidate_cells(self, candidate: Candidate) -> Iterator[Cell]:
        is_cut = bool(candidate.cut_by) and not candidate.is_chosen
        meaning = glossary.meaning(self.key, candidate.value) or glossary.meaning("mlayer_pos", candidate.pos)
        yield Cell(_title(candidate, self.rows), meaning, ink := "faint" * is_cut, candidate.is_chosen, is_cut)
        yield Cell(_fate(candidate, self.rows, self._origin), ink=ink)
        share = None if candidate.logprob is None else 2 ** min(candidate.logprob, 0)
        yield Cell() if share is None else Cell(f"{share:.1%}", ink=ink, bar=share)
        for model, best in self._best.items():
            if (score := candidate.scores.get(model)) is None:
                yield Cell()
            else:
                yield Cell(f"{score:z.1f}".replace("-", "−"), ink=ink, bar=max(1 + (score - best) / SPAN, 0))


class CandidatesPanel(Panel):
    title = "Candidates"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.headings = {key: ElidedLabel() for key in KINDS}
        self.tables = {key: CandidateTable(key) for key in KINDS}
        self._shown: object = None
        self._halves = across(*(down(self.headings[key], table) for key, table in self.tables.items()))
        self.stack(self._halves)
        for table in self.tables.values():
            table.opened.connect(partial(self._pin, table))

    def show_selection(self, workspace: Workspace) -> None:
        self.refresh(workspace)

    def refresh(self, workspace: Workspace) -> None:
        node = translated_node(workspace.node) if workspace.node else None
        shown = node and (node, dict(node.attributes))
        if shown and shown == self._shown:
            return
        self._shown = shown
        for column, (key, table) in enumerate(self.tables.items()):
            table.show_node(node)
            self._halves.setStretch(column, max(table.horizontalHeader().length(), LEAST_TABLE))
            if node:
                source = node.link("src_tnode.rf") or node
                subject = source["formeme"] if key == "formeme" else f"“{name(source)}”"
                hint = ". Double-click to pin one." if table.rows else "."
                self.headings[key].show_text(f"{TITLES[key]} for {subject}: {verdict(node, key)}{hint}")
            else:
                self.headings[key].show_text("Select a word that transfer has reached." if key == "t_lemma" else "")

    def _pin(self, table: CandidateTable) -> None:
        workspace, candidate = self.main.workspace, table.current
        if candidate and workspace.node and (node := translated_node(workspace.node)):
            workspace.select(node.id)  # its word is about to be made anew
            with workspace.edit(f"Pin {candidate.value}", node) as [own]:
                pin(own, table.key, candidate.value, candidate.pos)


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
