"""Sets of nodes that panels and gestures have the panes mark. They last until the sentence is left."""

from collections.abc import Iterable, Set

from PySide6.QtCore import QObject, Signal

from treeview.drawing.marks import Highlight


class Highlights(QObject):
    """Each `owner` has sets of its own, so that two panels do not wipe out each other's."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._sets: dict[tuple[Highlight, str], frozenset[str]] = {}
        self._groups: dict[str, list[Set[str]]] = {}

    def show(self, highlight: Highlight, ids: Iterable[str], owner: str = "") -> None:
        """Replace a set; no ids clear it."""
        if (new := frozenset(ids)) != self._sets.get((highlight, owner), frozenset()):
            self._sets[highlight, owner] = new
            self.changed.emit()

    def outline(self, groups: Iterable[Iterable[str]], owner: str = "") -> None:
        """Draw one outline around each group of nodes."""
        self._groups[owner] = [frozenset(group) for group in groups]
        self.changed.emit()

    def has(self, highlight: Highlight, id: str) -> bool:
        return any(kind == highlight and id in ids for (kind, _), ids in self._sets.items())

    def shown(self) -> tuple[dict[Highlight, Set[str]], list[Set[str]]]:
        merged: dict[Highlight, Set[str]] = {}
        for (highlight, _), ids in self._sets.items():
            merged[highlight] = ids | merged.get(highlight, frozenset())
        return merged, [group for groups in self._groups.values() for group in groups]

    def clear(self) -> None:
        self._sets.clear()
        self._groups.clear()
