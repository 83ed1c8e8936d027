"""Attribute values. All are immutable, so the journal can keep an old one without copying it."""

from collections.abc import Callable
from typing import NoReturn, TypeAlias

Value: TypeAlias = "str | tuple[str | Record, ...]"


class Record(dict[str, Value]):
    """One member of a structured list, such as an alignment link or a translation candidate.

    It is a dict that refuses changes, since a corpus has a record a word and a dict is made several times as fast.
    """

    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("A record cannot be changed; make a new one")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type["Record"], tuple[dict[str, Value]]]:
        return Record, (dict(self),)

    def __repr__(self) -> str:
        return f"Record({dict(self)!r})"

    def text(self, key: str) -> str:
        """The field as text; "" if it is missing."""
        return as_text(self.get(key, ""))


def as_text(value: Value) -> str:
    """Any value on one line; the members of a list are joined by a vertical bar."""
    if isinstance(value, str):
        return value
    return "|".join(m if isinstance(m, str) else " ".join(map(as_text, m.values())) for m in value)


def link_targets(key: str, value: Value) -> list[str]:
    """The ids that an attribute refers to. As in PML, links are the keys that end in `.rf`."""
    targets = []
    for member in (value,) if isinstance(value, str) else value:
        if not isinstance(member, str):
            for field, inner in member.items():
                if not isinstance(inner, str) or field.endswith(".rf"):
                    targets += link_targets(field, inner)
        elif member and key.endswith(".rf"):
            targets.append(member)
    return targets


def with_links(key: str, value: Value, rename: Callable[[str], str]) -> Value:
    """The value with every id that it refers to renamed."""
    if isinstance(value, str):
        return rename(value) if key.endswith(".rf") else value
    return tuple(
        (rename(member) if key.endswith(".rf") else member)
        if isinstance(member, str)
        else Record({field: with_links(field, inner, rename) for field, inner in member.items()})
        for member in value
    )


def without_link(key: str, value: Value, target: str) -> Value:
    """The value less every member that refers to `target`."""
    if isinstance(value, str):
        return "" if target in link_targets(key, value) else value
    return tuple(member for member in value if target not in link_targets(key, (member,)))
