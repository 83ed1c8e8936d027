"""What nodes, zones and bundles share: an id and attributes."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING

from treeview.model.values import Record, Value, as_text

if TYPE_CHECKING:
    from treeview.model.bundle import Bundle


class Item:
    """A map from path (`lemma`, `gram/number`) to value. A missing attribute reads as ""; writing "" removes one."""

    __slots__ = ("_attributes", "bundle", "id")

    def __init__(self, bundle: Bundle, id: str, attributes: dict[str, Value]) -> None:
        self.bundle = bundle
        self.id = id
        self._attributes = attributes

    def __getitem__(self, key: str) -> str:
        value = self._attributes.get(key, "")
        return value if isinstance(value, str) else as_text(value)

    def __setitem__(self, key: str, value: Value) -> None:
        if key.startswith("#"):
            raise KeyError(f"An attribute's name cannot start with #: {key}")
        old = self._attributes.get(key, "")
        if old != (value or ""):
            self.bundle._write(self.id, key, old, value or "")

    def __contains__(self, key: str) -> bool:
        return key in self._attributes

    @property
    def attributes(self) -> Mapping[str, Value]:
        """A read-only view, with lists as they are stored."""
        return MappingProxyType(self._attributes)

    def update(self, attributes: Mapping[str, Value]) -> None:
        with self.bundle.journal.step("Set attributes"):
            for key, value in attributes.items():
                self[key] = value

    def flag(self, key: str) -> bool:
        """A PML boolean, such as `is_member`, where both "0" and absence mean no."""
        return self._attributes.get(key) == "1"

    def records(self, key: str) -> list[Record]:
        return [member for member in self._attributes.get(key, ()) if isinstance(member, Record)]

    def _clear(self) -> None:
        for key in reversed(list(self._attributes)):
            self[key] = ""
