"""A folder or a file list as one document, in which each sentence is saved back to the file it came from."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence

from treeview.io.errors import FileError
from treeview.io.source import Source
from treeview.io.store import REGROUPED, TREEX, Draft, Sentence, Store
from treeview.model import Snapshot, ZoneName


class Collection(Store):
    """With no files at all, it stands behind a new document."""

    format = TREEX

    def __init__(self, stores: Iterable[Store | FileError] = (), count: int = 1, listing: Source | None = None) -> None:
        super().__init__([listing] if listing else [])
        self.is_folder = listing is None
        self._pending, self._count = stores, count
        self._stores: list[Store] = []
        self._left_out: list[FileError] = []
        self._starts = [0]

    def __len__(self) -> int:
        return self._starts[-1]

    def index(self) -> Iterator[float]:
        noted: set[str] = set()
        for done, store in enumerate(self._pending):
            try:
                if isinstance(store, FileError):
                    raise store
                for fraction in store.index():
                    yield (done + fraction) / self._count
            except FileError as error:
                self.notes.append(f"Left out: {error}")
                self._left_out.append(error)
                continue
            self.format = store.format
            (self.sources if self.is_folder else self.companions).extend(store.sources)
            self.companions += store.companions
            self.schemas += store.schemas
            self.notes += [note for note in store.notes if note not in noted]
            noted.update(store.notes)
            self._stores.append(store)
            self._starts.append(self._starts[-1] + len(store))
            yield (done + 1) / self._count

    def members(self) -> Sequence[Store | FileError]:
        return [*self._stores, *self._left_out]

    def member_at(self, position: int) -> tuple[Store, int]:
        number = min(bisect_right(self._starts, position), len(self._stores)) - 1
        return self._stores[number], position - self._starts[number]

    def parse(self, position: int) -> Sentence:
        store, own = self.member_at(position)
        snapshot, error = store.read(own)
        return Sentence(snapshot._replace(position=position), error)

    def write(self, snapshot: Snapshot, draft: Draft) -> None:
        store, own = self.member_at(snapshot.position)
        store.write(snapshot._replace(position=own), draft)

    def regroup(self, positions: range, snapshots: Sequence[Snapshot], draft: Draft) -> None:
        store, own = self.member_at(positions[0])
        if store is self.member_at(positions[-1])[0]:
            store.regroup(range(own, own + len(positions)), [each._replace(position=own) for each in snapshots], draft)
        else:
            draft.lose(REGROUPED)

    def index_links(self) -> Iterable[None]:
        return (step for store in self._stores for step in store.index_links())

    def mentioning(self, text: str) -> Iterable[int]:
        stores = zip(self._starts, self._stores, strict=False)
        return (start + own for start, store in stores for own in store.mentioning(text))

    def uses_id(self, id: str) -> bool:
        return any(store.uses_id(id) for store in self._stores)

    def spelling(self, position: int) -> Mapping[str, str]:
        store, own = self.member_at(position)
        return store.spelling(own)

    def columns(self, position: int) -> Mapping[ZoneName, tuple[str, ...]]:
        store, own = self.member_at(position)
        return store.columns(own)

    def leftovers(self) -> list[str]:
        return list(dict.fromkeys(leftover for store in self._stores for leftover in store.leftovers()))
