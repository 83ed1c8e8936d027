"""Counting in bounded memory."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
MOST_KEYS = 4_000_000


class Tally(dict[Key, float]):
    """Weighted counts. They are exact until there are too many keys; then the rarer half is forgotten."""

    def add(self, keys: Iterable[Key], weight: float) -> None:
        for key in keys:
            self[key] = self.get(key, 0) + weight
        if len(self) > MOST_KEYS:
            for key in sorted(self, key=self.__getitem__)[: len(self) // 2]:
                del self[key]
