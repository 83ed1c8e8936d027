"""A lazy sequence of bundles."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from weakref import WeakValueDictionary

from treeview.model.bundle import Bundle, Snapshot
from treeview.model.journal import Change, Journal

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
        # A pass keeps nothing: bundles that die young cost the garbage collector far less.
        return (self._alive.get(index) or self._load(index) for index in range(self._length))

    @property
    def touched(self) -> Mapping[int, Bundle]:
        """The bundles that were added or ever written to, by index. All others are as they were read."""
        return self._pinned

    def add_bundle(self, id: str = "") -> Bundle:
        return self._pin(Bundle(self, self._length, id or f"s{self._length + 1}"))

    @staticmethod
    def restore(snapshot: Snapshot, history: bool = True) -> Bundle:
        """A copy of a bundle in a document of its own. Steps made on it can be applied to the original."""
        document = Document(history=history)
        bundle = document._pin(Bundle(document, snapshot.position, snapshot.id, dict(snapshot.attributes)))
        for name, (attributes, trees) in snapshot.zones.items():
            zone = bundle.load_zone(name, dict(attributes))
            for layer, rows in trees.items():
                zone.load_tree(layer, [(id, parent, dict(values)) for id, parent, values in rows])
        return bundle

    def _pin(self, bundle: Bundle) -> Bundle:
        self._pinned[bundle.index] = self._alive[bundle.index] = bundle
        self._length = max(self._length, bundle.index + 1)
        return bundle

    def _load(self, index: int) -> Bundle:
        bundle = self._alive[index] = self._read(index)
        return bundle

    def _read(self, index: int) -> Bundle:
        raise IndexError(f"Sentence {index + 1} is not in this document")

    def _perform(self, change: Change) -> None:
        bundle = self._pinned.get(change.bundle) or self._pin(self[change.bundle])
        bundle._perform(change)
