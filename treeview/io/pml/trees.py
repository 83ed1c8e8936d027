"""Trees in PML: reading them as rows, and bringing their elements into line with edited rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from treeview.io.pml.members import ELEMENT, read_members, read_value, write_member
from treeview.io.pml.types import CONTENT, STRUCTURE, Type
from treeview.io.pml.xml import MAX_DEPTH, Element, attribute_name, child, detach, inside, last_child
from treeview.io.store import Attributes, Lose
from treeview.model import Row

MAX_TREE_DEPTH = MAX_DEPTH // 2 - 20


class Ids:
    """Gives every node of a sentence an id of its own, even where the file repeats one or has none."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self.taken: set[str] = set()

    def claim(self, id: object) -> str:
        id, number = str(id).strip(), len(self.taken)
        while not id or id in self.taken:
            id, number = f"{self._prefix}-x{number}", number + 1
        self.taken.add(id)
        return id


@dataclass(slots=True)
class Placed:
    """A node and the element that holds it."""

    element: Element
    type: Type
    id: str
    parent: int  # counted in the order of the file
    attributes: Attributes
    order: object  # what the file gives as its position


def read_nodes(root: Element, type: Type, ids: Ids) -> list[Placed]:
    """In the order of the file."""
    nodes: list[Placed] = []
    pending = [(root, type, 0)]
    while pending:
        element, type, parent = pending.pop()
        attributes: Attributes = {}
        holder = None
        if type.is_container:
            read_members(element, type, attributes, skip=type.children)
            holder = _holder(element, type)
        else:  # read_members, unrolled: this loop is the cost of reading a corpus
            for key, value in element.items():
                if value:
                    attributes[key if key[0] != "{" else attribute_name(key)] = value  # type: ignore
            texts, children = type.texts, type.children
            for member in inside(element):
                name = member.tag
                if name in texts and (text := member.text):
                    attributes[name] = text
                elif name == children:
                    holder = member
                else:
                    read_value(member, type.members.get(name), attributes, name)
        if holder is not None:
            number = len(nodes)
            for below, its_type in reversed(children_of(holder, type)):
                pending.append((below, its_type, number))
        id = ids.claim(attributes.pop(type.id, ""))
        nodes.append(Placed(element, type, id, parent, attributes, attributes.pop(type.order, None)))
    return nodes


def _holder(element: Element, type: Type) -> Element | None:
    if type.is_container and type.children == CONTENT:
        return element
    return last_child(element, type.children) if type.children else None


def children_of(holder: Element, type: Type) -> list[tuple[Element, Type]]:
    declared = type.members[type.children]
    item = declared if declared.kind == STRUCTURE else declared.item
    if item is None:
        types = declared.nodes()
        return [(element, types[element.tag]) for element in holder if element.tag in types]
    inner = inside(holder)
    if inner and inner[0].tag == "LM":
        return [(element, item) for element in inner if element.tag == "LM"]
    is_node = type.children != CONTENT and (inner or holder.keys())  # a list of one drops its LM
    return [(holder, item)] if is_node else []


def as_rows(nodes: Sequence[Placed]) -> list[Row]:
    """In word order. A node that has no position follows the one before it in the file."""
    positions, position = [float("-inf")], 0.0
    for node in nodes[1:]:
        try:
            position = float(node.order)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            position = positions[-1]
        positions.append(position if position == position else positions[-1])
    order = sorted(range(len(nodes)), key=positions.__getitem__)
    row_of = [0] * len(nodes)
    for row, number in enumerate(order):
        row_of[number] = row
    return [(node.id, row_of[node.parent], node.attributes) for node in map(nodes.__getitem__, order)]


def top_down(rows: Sequence[Row]) -> Iterator[tuple[int, int, list[int]]]:
    """Each row's number, depth and children, in the order in which brackets would open."""
    children: list[list[int]] = [[] for _ in rows]
    for number, (_, parent, _) in enumerate(rows[1:], 1):
        children[parent].append(number)
    pending = [(0, 0)]
    while pending:
        number, depth = pending.pop()
        yield number, depth, children[number]
        pending += [(below, depth + 1) for below in reversed(children[number])]


def reshape(old: Sequence[Placed], rows: Sequence[Row], lose: Lose, retype: Callable[[Placed], None]) -> list[Placed]:
    """Add, remove, rehang and renumber elements to match the rows; the result has a node for each row.

    Other attributes are the caller's. `retype` is told of a node whose type cannot hold the children it now has.
    """
    known = {node.id: node for node in old[1:]}
    old_rows = as_rows(old)
    if old[0].id != rows[0][0]:
        write_member(old[0].element, old[0].type, old[0].type.id or "id", rows[0][0])
    old_children: dict[Element, list[Element]] = {}
    for node in old[1:]:
        old_children.setdefault(old[node.parent].element, []).append(node.element)
    nodes = {0: old[0]}
    families = []
    below = {parent for _, parent, _ in rows}
    for number, depth, children in top_down(rows):
        parent = nodes[number]
        if not children and parent.element not in old_children and depth <= MAX_TREE_DEPTH:
            continue
        offered = child_types(parent.type)
        if (children and not offered) or depth > MAX_TREE_DEPTH:
            lose(f"a tree deeper than {MAX_TREE_DEPTH} nodes" if offered else "children of a node that can have none")
            return []
        for row in children:
            id, _, attributes = rows[row]
            node = nodes[row] = known.get(id) or _new_node(id, attributes, parent.element, offered, row in below)
            if id in known and "LM" not in offered and node.element.tag not in offered and _is_named(node, old):
                lose(f"a <{node.element.tag}> in a place where the schema allows only <{'>, <'.join(offered)}>")
                return []
            if len(offered) > 1 and row in below and not node.type.children:
                node.element.tag, node.type = _best_type(attributes, offered, True)
                retype(node)
            elif len(offered) > 1 and attributes.get(ELEMENT) in offered:
                node.element.tag = str(attributes[ELEMENT])
        elements, before = [nodes[row].element for row in children], old_children.get(parent.element, [])
        by_number = all(nodes[row].type.order for row in children)
        if set(elements) != set(before) if by_number else elements != before:
            families.append((parent, before, [nodes[row] for row in children]))
    rehang(families)
    result = [nodes[number] for number in range(len(rows))]
    if [row[0] for row in rows[1:]] != [row[0] for row in old_rows[1:]] or _is_order_implied(result, families):
        for number, node in enumerate(result):
            if node.type.order and node.order != str(number) and (number or node.order):
                write_member(node.element, node.type, node.type.order, str(number))
    return result


_Family = tuple[Placed, list[Element], list[Placed]]


def _is_named(node: Placed, nodes: Sequence[Placed]) -> bool:
    """Whether its element says what kind of node it is, so that renaming it would change the annotation."""
    return len(child_types(nodes[node.parent].type)) > 1


def _is_order_implied(nodes: Sequence[Placed], families: list[_Family]) -> bool:
    """Whether word order rested on the places of elements that have now moved."""
    return bool(families) and len({node.order for node in nodes[1:]} - {None}) < len(nodes) - 1


def child_types(type: Type) -> dict[str, Type]:
    if not type.children:
        return {}
    declared = type.members[type.children]
    return {"LM": declared} if declared.kind == STRUCTURE else declared.nodes()


def node_type(root: Type | None) -> Type | None:
    return next(iter(child_types(root).values()), None) if root else None


def _best_type(attributes: Attributes, offered: dict[str, Type], has_children: bool) -> tuple[str, Type]:
    if len(offered) == 1:
        return next(iter(offered.items()))

    def fit(name: str) -> tuple[bool, bool, int]:
        type = offered[name]
        declared = sum(type.at(key) is not None for key in attributes)
        return bool(type.children) or not has_children, name == attributes.get(ELEMENT), declared

    name = max(offered, key=fit)
    return name, offered[name]


def _new_node(id: str, attributes: Attributes, near: Element, offered: dict[str, Type], has_children: bool) -> Placed:
    name, type = _best_type(attributes, offered, has_children)
    element = near.makeelement(name)  # in the same XML document, which makes moving it cheap
    if type.id:
        write_member(element, type, type.id, id)
    return Placed(element, type, id, 0, {}, None)


def rehang(families: list[_Family]) -> None:
    # All leave before any arrives, or a node could be put inside one that it still holds.
    places = []
    for parent, before, _ in families:
        holder = _holder(parent.element, parent.type)
        places.append(None if holder is None or holder is parent.element else parent.element.index(holder))
        for element in before:
            detach(element)
    for (parent, _, children), place in zip(families, places, strict=True):
        holder, name = _holder(parent.element, parent.type), parent.type.children
        if not children:
            if holder is not None and holder is not parent.element and not len(holder):
                detach(holder)
            continue
        if holder is None:
            holder = child(parent.element, name)
            if place is not None:
                parent.element.insert(place, holder)
        offered = child_types(parent.type)
        for node in children:
            if node.element.tag not in offered:
                node.element.tag = next(
                    (tag for tag, type in offered.items() if type is node.type), next(iter(offered))
                )
            holder.append(node.element)
