"""XML whose schema is missing or names no trees, read by its shape: what has XML attributes is a node."""

from treeview.io.pml.members import ELEMENT, read_value
from treeview.io.pml.trees import Ids, Placed
from treeview.io.pml.types import ANY_TEXT, CONTENT, NAME, STRUCTURE, Type
from treeview.io.pml.xml import Element, attributes
from treeview.io.store import Attributes

_BRANCH = Type(STRUCTURE)
_LEAF = Type(STRUCTURE, {CONTENT: ANY_TEXT}, is_container=True)


def read_loosely(root: Element, ids: Ids) -> list[Placed]:
    structural: set[Element] = set()
    for element in reversed(list(root.iter("*"))):
        repeats = len({child.tag for child in element if child.tag not in ("LM", "AM")}) not in (0, len(element))
        mixed = _is_mixed(element)
        if repeats or mixed or any(map(_is_mixed, element)):
            structural.update(element)
        if element.keys() or mixed or not structural.isdisjoint(element):
            structural.add(element)
    nodes: list[Placed] = []
    pending = [(root, 0)]
    while pending:
        element, parent = pending.pop()
        members = [member for member in element.iterchildren("*") if member.tag != "head" or element is not root]
        below = [member for member in members if member in structural]
        text = (element.text or "").strip()
        if not nodes or element.keys() or text or len(below) < len(members):  # the rest only wrap nodes
            own: Attributes = {
                ELEMENT: element.tag,
                **{key: value for key, value in attributes(element).items() if value},
            }
            if text:
                own[CONTENT] = text
            for member in members:
                if member not in structural:
                    read_value(member, None, own, member.tag)
            key = "xml:id" if "xml:id" in own else "id"
            id = ids.claim(own.pop(key) if NAME.fullmatch(str(own.get(key, ""))) else "")
            nodes.append(Placed(element, _BRANCH if len(element) else _LEAF, id, parent, own, None))
            parent = len(nodes) - 1
        pending += [(member, parent) for member in reversed(below)]
    return nodes


def _is_mixed(element: Element) -> bool:
    return bool(len(element) and (element.text or "").strip())
