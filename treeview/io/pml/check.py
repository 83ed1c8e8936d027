"""Where an element breaks its schema."""

from collections.abc import Iterator

from treeview.io.errors import Malformed
from treeview.io.pml.types import ALT, ANY_TEXT, CONTENT, LIST, SEQUENCE, TEXT, Type
from treeview.io.pml.xml import Element, attributes


def check_element(root: Element, type: Type) -> Iterator[Malformed]:
    pending = [(root, type)]
    while pending:
        element, type = pending.pop()
        below: list[tuple[Element, Type]] = []
        for where, cause in _faults(element, type, below):
            yield Malformed(where.sourceline - 1, cause)  # type: ignore[operator]
        pending += reversed(below)


def _faults(element: Element, type: Type, below: list[tuple[Element, Type]]) -> Iterator[tuple[Element, str]]:
    if type.kind in (LIST, ALT) and type.item:
        members = element.findall("LM" if type.kind == LIST else "AM")
        filled = len(element) or element.keys() or (element.text or "").strip()
        below += [(member, type.item) for member in members or ([element] if filled else [])]
        return
    if type.kind == TEXT:
        if len(element):
            yield element, f"<{element.tag}> should hold only text"
        elif element.text and not type.allows(element.text):
            yield element, f"“{element.text[:40]}” is not a value of {element.tag}"
        return
    in_tag = attributes(element)
    for name, value in in_tag.items() if type.kind != SEQUENCE else ():
        if name not in type.in_tag:
            yield element, f"the schema has no attribute {name} here"
        elif not type.members[name].allows(value.strip()):
            yield element, f"“{value[:40]}” is not a value of {name}"
    for name in sorted(type.required - in_tag.keys() - {member.tag for member in element}):
        yield element, f"{name} is required here"
    if type.is_container:
        content = type.members.get(CONTENT, ANY_TEXT)
        yield from _faults(element, content, below)
        return
    for member in element:
        if type.roles.get(member.tag) == "KNIT" and member.keys():
            continue  # a lower layer's element in place of the reference to it
        if member.tag in type.members and member.tag not in type.in_tag:
            below.append((member, type.members[member.tag]))
        else:
            yield member, f"the schema has no member {member.tag} here"
