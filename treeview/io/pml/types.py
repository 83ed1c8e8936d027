"""What a PML schema declares. Those of Treex and PDT ship as tables, so their files need no schema beside them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from treeview.resources import table

TEXT, STRUCTURE, LIST, ALT, SEQUENCE = "text", "structure", "list", "alt", "sequence"
CONTENT = "content"  # the member that stands for a container's own content, which has no element

_NAME_START = (
    "A-Za-z_\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u0131\u0134-\u013e\u0141-\u0148\u014a-\u017e\u03b1-\u03ce\u0410-\u044f"
)
NAME_CHARACTERS = _NAME_START + r"0-9.\-"
NAME = re.compile(f"[{_NAME_START}][{NAME_CHARACTERS}]*")
_NOT_XML = "\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
NOT_XML = re.compile(f"[{_NOT_XML}]")
_XML_TEXT = re.compile(f"[^{_NOT_XML}]*")
_FORMATS = {
    "ID": NAME,
    "PMLREF": re.compile(f"{NAME.pattern}(?:#{NAME.pattern})?"),
    "nonNegativeInteger": re.compile("[0-9]+"),
    "positiveInteger": re.compile("0*[1-9][0-9]*"),
    **dict.fromkeys(("integer", "int", "long", "short"), re.compile("[-+]?[0-9]+")),
    "boolean": re.compile("[01]|true|false"),
}


class Leaf(NamedTuple):
    member: str
    inner: str  # the name within that member, if it is a structure
    type: Type


@dataclass(eq=False, repr=False)
class Type:
    kind: str
    members: dict[str, Type] = field(default_factory=dict)  # of a structure or container; a sequence's elements
    item: Type | None = None  # of a list or alternative
    values: tuple[str, ...] = ()  # the choice, if there is one
    format: str = ""
    in_tag: set[str] = field(default_factory=set)  # the members that are XML attributes
    required: set[str] = field(default_factory=set)
    roles: dict[str, str] = field(default_factory=dict)  # by member: ID, ORDER, CHILDNODES, TREES or KNIT
    is_node: bool = False
    is_container: bool = False

    def member_with(self, role: str) -> str:
        return next((name for name, its in self.roles.items() if its == role), "")

    @cached_property
    def order(self) -> str:
        """The member that holds word order. Some schemas have one and leave out its role."""
        return self.member_with("ORDER") or next((name for name in ("ord", "order") if name in self.members), "")

    @cached_property
    def id(self) -> str:
        return self.member_with("ID") or ("id" if "id" in self.members else "")

    @cached_property
    def children(self) -> str:
        return self.member_with("CHILDNODES")

    @cached_property
    def texts(self) -> frozenset[str]:
        """The members that usually are plain text."""
        plain = {name: member.item if member.kind == ALT else member for name, member in self.members.items()}
        return frozenset(name for name, member in plain.items() if member and member.kind == TEXT)

    @cached_property
    def leaves(self) -> dict[str, Leaf]:
        """The texts that are elements of this structure, or of a structure in it, by path: `form`, `gram/number`."""
        found = {}
        for name, member in self._elements():
            for inner, its in [("", member), *member._elements()]:
                if (text := its.item if its.kind == ALT else its) and text.kind == TEXT:
                    found[f"{name}/{inner}" if inner else name] = Leaf(name, inner, text)
        return found

    def _elements(self) -> list[tuple[str, Type]]:
        is_plain = self.kind == STRUCTURE and not self.is_container
        members = self.members.items() if is_plain else ()
        return [(name, member) for name, member in members if name not in self.in_tag and ":" not in name]

    def nodes(self) -> dict[str, Type]:
        """The types of the nodes in this list or sequence, by their element's name."""
        if self.item:
            return {"LM": self.item}
        return {name: member for name, member in self.members.items() if member.is_node}

    def at(self, key: str) -> Type | None:
        """The type of an attribute such as `gram/number`."""
        if self.kind == STRUCTURE and "/" not in key:
            return self.members.get(key)
        found: Type | None = self
        for name in key.split("/"):
            found = found.item if found and found.kind == ALT else found
            found = found.members.get(name) if found and found.kind == STRUCTURE else None
        return found

    @cached_property
    def allows(self) -> Callable[[str], object]:
        """Tells whether a text is a value of this type."""
        if self.values or (self.kind != TEXT and self.format not in _FORMATS):
            return frozenset(self.values).__contains__
        return _FORMATS.get(self.format, _XML_TEXT).fullmatch


ANY_TEXT = Type(TEXT)


@cache
def built_in(family: str, schema: str) -> Type | None:
    """The root type of a schema in `tables/format_FAMILY.tsv`, which explains its own columns."""
    rows = [row[1:] for row in table(f"format_{family}") if schema in row[0].split()]
    types = {"text": ANY_TEXT} | {format: Type(TEXT, format=format) for format in _FORMATS}

    def named(spec: str) -> Type:
        kind, _, rest = spec.partition(" ")
        if kind in (LIST, ALT):
            return Type(kind, item=named(rest))
        return types.setdefault(spec, Type(STRUCTURE))

    for name, member, spec, *marks in rows:
        type = named(name)
        if member == "=":
            type.kind, type.values = TEXT, (spec, *marks)
        elif member == ":":
            type.kind = SEQUENCE if SEQUENCE in spec else STRUCTURE
            type.is_node, type.is_container = "node" in spec, "container" in spec
        else:
            type.members[member] = named(spec)
            for mark in marks[0].split() if marks else ():
                if mark.isupper():
                    type.roles[member] = mark
                else:
                    (type.in_tag if mark == "attribute" else type.required).add(member)
    return types.get("document")
