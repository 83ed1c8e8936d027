"""What is marked on a picture, besides the annotation itself."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

Highlight: TypeAlias = Literal["dimmed", "also selected", "found", "problem", "different", "highlighted"]


class Tag(NamedTuple):
    """A number on the corner of a node, which tells its group from the others."""

    text: str
    is_filled: bool  # a hollow one is for a node that stands alone, and gives it a faint outline


@dataclass(frozen=True)
class Marks:
    """Nodes are named by their ids. Each mark has a shape as well as a colour."""

    selected: str = ""
    related: Set[str] = frozenset()
    changed: Mapping[str, Set[str]] = field(default_factory=dict)  # attribute keys by node
    highlights: Mapping[Highlight, Set[str]] = field(default_factory=dict)
    groups: Sequence[Set[str]] = ()  # each is outlined together
    notes: Mapping[str, str] = field(default_factory=dict)  # a few words beside a node, such as its former value
    tags: Mapping[str, Tag] = field(default_factory=dict)

    def among(self, ids: Set[str]) -> "Marks":
        """Only what concerns these nodes."""
        return Marks(
            self.selected if self.selected in ids else "",
            self.related & ids,
            {id: keys for id, keys in self.changed.items() if id in ids},
            {highlight: own for highlight, marked in self.highlights.items() if (own := marked & ids)},
            [own for group in self.groups if (own := group & ids)],
            {id: note for id, note in self.notes.items() if id in ids},
            {id: tag for id, tag in self.tags.items() if id in ids},
        )

    def has(self, highlight: Highlight, id: str) -> bool:
        return id in self.highlights.get(highlight, ())
