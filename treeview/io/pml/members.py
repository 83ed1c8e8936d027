"""PML values as attributes: structures become paths, lists tuples. What the schema lacks is read by its shape."""

from collections.abc import Mapping

from lxml import etree

from treeview.io.errors import Malformed
from treeview.io.pml.types import ALT, ANY_TEXT, CONTENT, LIST, NAME, NOT_XML, SEQUENCE, STRUCTURE, TEXT, Type
from treeview.io.pml.xml import Element, attribute_key, attributes, child, detach, inside, last_child
from treeview.io.store import Attributes
from treeview.model import Record, Value

ELEMENT = "element"  # the name of a sequence's element
MAX_NESTING = 50
UNKNOWN = Type(STRUCTURE)
_ITEM_TAGS = {LIST: "LM", ALT: "AM"}


def read_members(
    element: Element, type: Type, into: Attributes, prefix: str = "", skip: str = "", depth: int = 0
) -> None:
    if depth > MAX_NESTING:
        raise Malformed(element.sourceline - 1, f"a value is nested deeper than the limit of {MAX_NESTING}")  # type: ignore[operator]
    if element.keys():
        into.update({prefix + name: value for name, value in attributes(element).items() if value})
    if type.is_container:
        if skip != CONTENT:
            read_value(element, type.members.get(CONTENT, ANY_TEXT), into, prefix + CONTENT, depth + 1, True)
        return
    texts = type.texts
    for member in inside(element):
        name = member.tag
        if name in texts and (text := member.text):
            into[prefix + name] = text
        elif name != skip:
            read_value(member, type.members.get(name), into, prefix + name, depth + 1)


def read_value(
    element: Element, type: Type | None, into: Attributes, key: str, depth: int = 0, as_content: bool = False
) -> None:
    if not len(element) and (as_content or not element.keys()):
        text = element.text
        if text and ((type and type.kind == TEXT) or not text.isspace()):
            into[key] = (text,) if type and type.kind == LIST else text
    elif type and type.kind == STRUCTURE:
        read_members(element, type, into, f"{key}/", "", depth)
    elif (items := _items(element, type)) is not None:
        into[key] = tuple([_read_item(item, type, depth) for item in items])
    else:
        read_members(element, _inner(element, type), into, f"{key}/", "", depth)


def _inner(element: Element, type: Type | None) -> Type:
    """The type of an element that is read as a structure, whatever was declared."""
    type = type.item if type and type.item else type
    if type and type.kind == STRUCTURE:
        return type
    return UNKNOWN if len(element) else _LABELLED_TEXT


_LABELLED_TEXT = Type(STRUCTURE, {CONTENT: ANY_TEXT}, is_container=True)


def _items(element: Element, type: Type | None) -> list[Element] | None:
    """The members of a list, alternative or sequence. A list of one may be its own member."""
    kind, inner = type.kind if type else "", inside(element)
    if kind == SEQUENCE or (inner and inner[0].tag in ("LM", "AM")):
        return inner
    return [element] if kind == LIST else None


def _item_type(item: Element, type: Type | None) -> Type | None:
    return type and (type.members.get(item.tag) if type.kind == SEQUENCE else type.item)


def _read_item(item: Element, type: Type | None, depth: int) -> str | Record:
    if type and type.kind == SEQUENCE:
        fields: Attributes = {ELEMENT: item.tag}
        own = type.members.get(item.tag)
    elif len(item) or item.keys():
        fields, own = {}, type and type.item
    else:
        return item.text or ""
    if own and own.kind == STRUCTURE:
        read_members(item, own, fields, "", "", depth + 1)
    elif own and not item.keys():
        read_value(item, own, fields, CONTENT, depth + 1)
    else:
        read_members(item, _inner(item, own), fields, "", "", depth + 1)
    return Record(fields)


def writable(key: str, value: Value) -> bool:
    """Whether XML can hold an attribute at all."""
    if not all(NAME.fullmatch(name.removeprefix("xml:")) for name in key.split("/")):
        return False
    if isinstance(value, str):
        return not NOT_XML.search(value)
    return all(writable(*pair) for m in value for pair in (m.items() if isinstance(m, Record) else [(key, m)]))


def write_members(element: Element, type: Type, old: Mapping[str, Value], new: Mapping[str, Value]) -> None:
    """Make an element that reads as `old` read as `new`, touching nothing else."""
    for key in old:
        if key not in new:
            write_member(element, type, key, "")
    # Most of a new node is texts whose elements are known to be missing, and need not be looked for.
    leaves, present = type.leaves, {*element.keys(), *(member.tag for member in inside(element))}
    made: dict[str, Element] = {}
    for key, value in new.items():
        if key in old and old[key] == value:
            continue
        leaf = leaves.get(key)
        if not (leaf and value and isinstance(value, str)) or leaf.member in present:
            write_member(element, type, key, value)
            present.add(key.partition("/")[0])
        elif leaf.inner:
            if leaf.member not in made:
                made[leaf.member] = etree.SubElement(element, leaf.member)
            etree.SubElement(made[leaf.member], leaf.inner).text = value
        else:
            etree.SubElement(element, key).text = value


def write_member(element: Element, type: Type, key: str, value: Value) -> None:
    name, _, rest = key.partition("/")
    content = type.members.get(CONTENT) if type.is_container else None
    if name in type.in_tag or (not rest and element.get(attribute_key(name)) is not None):
        element.attrib.pop(attribute_key(name), "") if not value else element.set(attribute_key(name), str(value))
    elif content and name == CONTENT:
        _write_value(element, content, value)
    elif value or last_child(element, name) is not None:
        member, member_type = child(element, name), type.members.get(name)
        if rest:
            write_member(member, _inner(member, member_type) if member.text or member_type else UNKNOWN, rest, value)
        elif value:
            _write_value(member, member_type, value)
        if not value and not (rest and (len(member) or member.keys() or (member.text or "").strip())):
            detach(member)


def _write_value(element: Element, type: Type | None, value: Value) -> None:
    if isinstance(value, str):
        del element[:]
        element.text = value or None
        return
    filled = len(element) or element.keys() or (element.text or "").strip()
    items = (_items(element, type) or []) if filled else []
    old = [_read_item(item, type, 0) for item in items]
    if len(old) == len(value) and all(
        isinstance(a, str) == isinstance(b, str) for a, b in zip(old, value, strict=True)
    ):
        for item, before, after in zip(items, old, value, strict=True):
            _write_item(item, type, before, after)
        return
    kept = {} if element in items else dict(zip(old, items, strict=True))
    if element in items:
        element.attrib.clear()
    del element[:]
    element.text = None
    for member in value:
        if kept and member in kept:
            element.append(kept.pop(member))
        else:
            _write_item(etree.SubElement(element, _ITEM_TAGS.get(type.kind if type else "", "LM")), type, "", member)


def _write_item(item: Element, type: Type | None, old: str | Record, new: str | Record) -> None:
    if isinstance(new, str):
        item.text = new or None
        return
    before, after = dict(old) if isinstance(old, Record) else {}, dict(new)
    if type and type.kind == SEQUENCE:
        before.pop(ELEMENT, "")
        item.tag = str(after.pop(ELEMENT, "") or next(iter(type.members), item.tag))
    own = _item_type(item, type)
    if own and own.kind != STRUCTURE and after.keys() == {CONTENT}:
        _write_value(item, own, after[CONTENT])
    else:
        write_members(item, _inner(item, own) if own or item.text else UNKNOWN, before, after)
