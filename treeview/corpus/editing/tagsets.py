"""Which Czech positional tags are valid, asked position by position."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from treeview.resources import table
from treeview.resources.glossary import CZECH_TAG_LENGTH

Pattern: TypeAlias = tuple[str, ...]  # the codes that each position may have


@cache
def _standard() -> list[Pattern]:
    return [(*kind, *codes[:-1], "-", "-", codes[-1]) for kind, *codes in table("czech_tags")]


class CzechTagset:
    """The tags of PDT, and any `others` that a document has, such as the newer ones with aspect."""

    def __init__(self, others: Iterable[str] = ()) -> None:
        self._patterns = _standard()
        self._patterns = _standard() + [
            tuple(tag) for tag in others if len(tag) == CZECH_TAG_LENGTH and tag not in self
        ]

    def __contains__(self, tag: str) -> bool:
        return len(tag) == CZECH_TAG_LENGTH and bool(self._starting(tag))

    def codes(self, start: str) -> list[str]:
        """What may come after the first positions of a tag."""
        return list(dict.fromkeys(code for pattern in self._starting(start) for code in pattern[len(start)]))

    def nearest(self, start: str, tag: str) -> str:
        """The valid tag that starts so, and after that keeps the most of another tag."""
        old = tag.ljust(CZECH_TAG_LENGTH, "-")

        def filled(pattern: Pattern) -> str:
            rest = zip(old[len(start) :], pattern[len(start) :], strict=False)
            return start + "".join(code if code in codes else codes[0] for code, codes in rest)

        def kept(new: str) -> int:
            return sum(code == former != "-" for code, former in zip(new, old, strict=False))

        return max(map(filled, self._starting(start)), key=kept)

    def _starting(self, start: str) -> list[Pattern]:
        return [pattern for pattern in self._patterns if all(map(str.__contains__, pattern, start))]
