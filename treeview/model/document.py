"""A lazy sequence of bundles."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from weakref import WeakValueDictionary

from treeview.model.bundle import Bundle, Snapshot
from treeview.model.journal import BUNDLE, Change, Journal
from treeview.model.values import Value

RECENT_BUNDLES = 32


class Document:
    """Lives in memory alone. A subclass that has a file passes its length and overrides `_read`."""

    def __init__(self, length: int = 0, history: bool = True) -> None:
        self.journal = Journal(self._perform, history)
        self._length = length
        self._pinned: dict[int, Bundle] = {}
        # A bundle that someone still holds must stay the document's own, or an edit to it would be lost.
        self._alive: WeakValueDictionary[int, Bundle] = WeakValueDictionary()
        self._recent: deque[Bundle] = deque(maxlen=RECENT_BUNDLES)
        self._origins: list[int | None] = []
        self._removed: dict[tuple[int, str], list[tuple[Bundle, int | None]]] = {}  # for undo, with their origins

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Bundle:
        if not -self._length <= index < self._length:
            raise IndexError(f"There is no sentence at index {index}: the document has {self._length}")
        bundle = self._alive.get(index % self._length)
        if bundle is None:
            self._recent.append(bundle := self._load(index % self._length))
        return bundle

    def __iter__(self) -> Iterator[Bundle]:
        return map(self.in_passing, range(self._length))

    def in_passing(self, index: int) -> Bundle:
        """For a pass over many. The bundle is not kept for next time: those that die young cost the collector less."""
        return self._alive.get(index) or self._load(index)

    @property
    def touched(self) -> Mapping[int, Bundle]:
        """The bundles that were added or ever written to, by index. All others are as they were read."""
        return self._pinned

    @property
    def origins(self) -> Sequence[int | None]:
        """The index that each bundle had at first; None for a later one. Empty until one is inserted or removed."""
        return self._origins

    def add_bundle(self, id: str = "") -> Bundle:
        """For building a document: this is no step, and cannot be undone."""
        return self._pin(Bundle(self, self._length, id or f"s{self._length + 1}"))

    def insert_bundle(self, index: int, id: str) -> Bundle:
        if not 0 < index <= self._length:
            raise IndexError("A bundle is inserted after one that exists")
        self.journal.write(Change(index, id, BUNDLE, "", "1"))
        return self[index]

    def remove_bundle(self, index: int) -> None:
        if not 0 < index < self._length:
            raise IndexError("Only a bundle that follows another can be removed")
        bundle = self[index]
        with self.journal.step("Remove sentence"):
            for name in reversed(list(bundle.zones)):
                bundle.remove_zone(name)
            bundle._clear()
            self.journal.write(Change(index, bundle.id, BUNDLE, "1", ""))

    def parted_from(self, bundle: Bundle) -> list[Bundle]:
        """The bundles that may have been split off one. Their ids extend its id, and they hold nodes named after it."""
        parts: list[Bundle] = []
        for index in range(bundle.index + 1, self._length):
            if not re.fullmatch(f"{re.escape(bundle.id)}[a-z]+", self[index].id):
                break
            parts.append(self[index])
        return parts

    def uses_id(self, id: str) -> bool:
        """Whether a bundle has this id, or had it."""
        return any(bundle.id == id for bundle in self._pinned.values()) or any(id == own for _, own in self._removed)

    def mentioning(self, ids: Collection[str]) -> list[Bundle]:
        """Every bundle that links to one of these ids, and perhaps some more."""
        return list(self._pinned.values())

    def share_a_file(self, first: int, second: int) -> bool:
        return True

    @staticmethod
    def restore(snapshot: Snapshot, history: bool = True) -> Bundle:
        """A copy of a bundle in a document of its own. Steps made on it can be applied to the original."""
        document = Document(history=history)
        return document._pin(Bundle.load(document, snapshot.position, snapshot.copy()))

    def _pin(self, bundle: Bundle) -> Bundle:
        self._pinned[bundle.index] = self._alive[bundle.index] = bundle
        self._length = max(self._length, bundle.index + 1)
        if self._origins:
            self._origins += [None] * (self._length - len(self._origins))
        return bundle

    def _load(self, index: int) -> Bundle:
        bundle = self._alive[index] = self._read(index)
        return bundle

    def _read(self, index: int) -> Bundle:
        raise IndexError(f"Sentence {index + 1} is not in this document")

    def _perform(self, index: int, id: str, key: str, value: Value) -> None:
        if key == BUNDLE:
            self._renumber(index, id, is_added=bool(value))
        else:
            (self._pinned.get(index) or self._pin(self[index]))._perform(id, key, value)

    def _renumber(self, index: int, id: str, is_added: bool) -> None:
        removed = self._removed.setdefault((index, id), [])
        self._origins = self._origins or list(range(self._length))
        if not is_added:
            removed.append((self[index], self._origins.pop(index)))
            del self._alive[index]
            self._pinned.pop(index, None)
        alive, offset = list(self._alive.values()), 1 if is_added else -1
        for bundle in alive:
            bundle.index += offset if bundle.index >= index else 0
        self._alive = WeakValueDictionary({bundle.index: bundle for bundle in alive})
        self._pinned = {bundle.index: bundle for bundle in self._pinned.values()}
        self._length += offset
        if is_added:
            bundle, origin = removed.pop() if removed else (Bundle(self, index, id), None)
            self._origins.insert(index, origin)
            self._pin(bundle)
