"""The hits of a search, each with a tick."""

from collections.abc import Iterable
from typing import TypeAlias

from PySide6.QtCore import Qt, Signal

from treeview.corpus.search.scanning import Hit
from treeview.gui.tables import REST, Cell, Column, Table

Group: TypeAlias = tuple[str, ...] | None  # the values that its hits share; None for all hits


class HitTable(Table[Hit]):
    """Its rows are the hits of the chosen group."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(self._hit_cells)
        self.hits: list[Hit] = []
        self.unticked: set[tuple[str, ...]] = set()  # by their nodes, so that it outlasts a new grouping
        self.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self.keys[Qt.Key.Key_Space] = self._toggle
        self.ticked.connect(lambda row, is_on: self.tick([self.rows[row]], is_on))

    @property
    def ticked_hits(self) -> list[Hit]:
        return list(filter(self._is_ticked, self.rows))

    def start(self, variables: list[str], keep_ticks: bool) -> None:
        self.hits, self.unticked = [], self.unticked if keep_ticks else set()
        self.show_rows([], [Column("Sentence", 12), *(Column(name, 16) for name in variables), Column("Text", REST)])
        self.changed.emit()

    def add(self, hits: list[Hit]) -> None:
        self.hits += hits
        self.add_rows(hits)
        self.changed.emit()

    def show_group(self, group: Group) -> None:
        self.show_rows(hit for hit in self.hits if group in (None, hit.values))
        self.changed.emit()

    def tick(self, hits: Iterable[Hit], is_on: bool) -> None:
        (self.unticked.difference_update if is_on else self.unticked.update)(map(_identity, hits))
        self.redraw()
        self.changed.emit()

    def _toggle(self) -> None:
        if hits := self.chosen():
            self.tick(hits, not self._is_ticked(hits[0]))

    def _is_ticked(self, hit: Hit) -> bool:
        return _identity(hit) not in self.unticked

    def _hit_cells(self, hit: Hit) -> list[Cell | str]:
        words = hit.words[: len(self.columns) - 2]
        return [Cell(f"{hit.sentence + 1:,}", tick=self._is_ticked(hit)), *words, hit.text]


def _identity(hit: Hit) -> tuple[str, ...]:
    return (hit.sentence_id, *hit.nodes)
