"""Where an element breaks its schema, and which ids and references the schema says that it holds."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, cast

from treeview.io.errors import FileError, Malformed
from treeview.io.pml.layers import Layer
from treeview.io.pml.types import ALT, ANY_TEXT, CONTENT, LIST, SEQUENCE, TEXT, Type
from treeview.io.pml.xml import Element, attributes, inside


class Piece(NamedTuple):
    """An element of a sentence, or of a lower layer that the sentence stands on."""

    layer: Layer
    start: int  # the offset from which its lines are counted
    element: Element
    type: Type
    node: str = ""  # for an element of a lower layer, the node that shows it

    def error(self, element: Element, cause: str) -> FileError:
        return self.layer.file.source.error(self.start, Malformed(line_of(element), cause))

    def problems(self) -> list[FileError]:
        return [self.error(*fault) for fault in Inspection(self.element, self.type).faults]


class Inspection:
    """One walk over an element and all below it."""

    def __init__(self, root: Element, type: Type) -> None:
        self.faults: list[tuple[Element, str]] = []
        self.ids: list[tuple[Element, str]] = []
        self.references: list[tuple[Element, str]] = []
        pending = [(root, type)]
        while pending:
            pending += reversed(self._visit(*pending.pop()))

    def _visit(self, element: Element, type: Type) -> list[tuple[Element, Type]]:
        """Returns what is still to be visited below it."""
        if type.kind == TEXT:
            self._text(element, type)
            return []
        if type.kind in (LIST, ALT) and type.item:
            return self._list(element, "LM" if type.kind == LIST else "AM", type.item)
        in_tag = attributes(element) if element.keys() else {}
        for name, value in in_tag.items() if type.kind != SEQUENCE else ():
            if name in type.in_tag:
                self._value(element, name, value.strip(), type.members[name], type.roles.get(name) == "ID")
            else:
                self.faults.append((element, f"the schema has no attribute {name} here"))
        members = inside(element)
        names = [member.tag for member in members]
        for name in sorted(type.required) if type.required else ():
            if name not in in_tag and name.rpartition(":")[2] not in names:
                self.faults.append((element, f"{name} is required here"))
        if type.is_container:
            return self._visit(element, type.members.get(CONTENT, ANY_TEXT))
        return self._members(element, type, members, names)

    def _list(self, element: Element, tag: str, item: Type) -> list[tuple[Element, Type]]:
        members = [member for member in inside(element) if member.tag == tag]
        if not members:  # a list of one may drop its LM
            return [(element, item)] if len(element) or element.keys() or (element.text or "").strip() else []
        if len(members) < len(element):
            self.faults += [(odd, f"<{odd.tag}> stands among <{tag}> elements") for odd in element if odd.tag != tag]
        return [(member, item) for member in members]

    def _members(
        self, element: Element, type: Type, members: list[Element], names: list[str]
    ) -> list[tuple[Element, Type]]:
        below, seen, may_repeat = [], set(), type.kind == SEQUENCE
        if not may_repeat and (text := element.text) and (text := text.strip()):
            self.faults.append((element, f"<{element.tag}> should hold members, not the text “{text[:40]}”"))
        judges = _judges(type) if len(set(names)) == len(names) else {}
        for member, name in zip(members, names, strict=True):
            # Nearly every element is a text that is in order.
            if name in judges and not len(member):
                judge = judges[name]
                if not judge or ((text := member.text) and judge(text)):
                    continue
            its_type, role = type.members.get(name), type.roles.get(name)
            if its_type is None or name in type.in_tag:
                self.faults.append((member, f"the schema has no member {name} here"))
                continue
            if name in seen and not may_repeat:
                self.faults.append((member, f"{name} is given twice"))
            seen.add(name)
            if role == "KNIT" and member.keys():
                continue  # a lower layer's element in place of the reference to it
            if name in type.required and its_type.kind in (TEXT, ALT) and not (member.text or len(member)):
                self.faults.append((member, f"{name} is required here, and cannot be empty"))
            if its_type.kind == TEXT:
                self._text(member, its_type, role == "ID")
            else:
                below.append((member, its_type))
        return below

    def _text(self, element: Element, type: Type, is_id: bool = False) -> None:
        if len(element):
            self.faults.append((element, f"<{element.tag}> should hold only text"))
        elif (type.values or type.format or is_id) and (text := element.text):
            self._value(element, element.tag, text.strip() if type.format else text, type, is_id)

    def _value(self, element: Element, name: str, value: str, type: Type, is_id: bool) -> None:
        if not type.allows(value):
            self.faults.append((element, f"“{value[:40]}” is not a value of {member_name(element, name)}"))
        elif type.format == "PMLREF":
            self.references.append((element, value))
        if is_id:
            self.ids.append((element, value))


@cache
def _judges(type: Type) -> dict[str, Callable[[str], object] | None]:
    """For each member that is a text but no id or reference: what shows it to be right, or None if anything is."""
    return {
        name: its.allows if its.values or its.format or name in type.required else None
        for name, (_, inner, its) in type.leaves.items()
        if not inner and its.format != "PMLREF" and type.roles.get(name) != "ID"
    }


def line_of(element: Element) -> int:
    """From the first line of what was parsed, which is 0. An element that an edit has made counts as its parent."""
    line = element.sourceline or next((each.sourceline for each in element.iterancestors() if each.sourceline), 1)
    return cast(int, line) - 1


def member_name(element: Element, name: str) -> str:
    """The members of a list go by the list's name."""
    holder = element.getparent()
    return holder.tag if name in ("LM", "AM") and holder is not None else name
