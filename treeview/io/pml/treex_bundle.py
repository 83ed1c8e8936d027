"""One Treex bundle. Whatever the schema would refuse goes into `wild_dump`, and comes back as the same attribute."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from lxml import etree

from treeview.io.errors import Malformed
from treeview.io.languages import UNKNOWN
from treeview.io.pml import wild
from treeview.io.pml.members import read_members, writable, write_member, write_members
from treeview.io.pml.regrouping import deal
from treeview.io.pml.trees import Ids, Placed, as_rows, read_nodes, reshape, top_down
from treeview.io.pml.types import ALT, LIST, NOT_XML, STRUCTURE, TEXT, Type, built_in
from treeview.io.pml.xml import Element, child, detach, last_child
from treeview.io.store import Attributes, Lose, ZoneData
from treeview.model import Record, Row, Snapshot, Value, ZoneName

WILD = "wild_dump"
# Keys of our own in a dump. No attribute starts with #.
FIELDS = "#fields"  # for a list of records, the fields that the schema lacks
ORDER = "#order"  # a node's position in a layer that has no ord
ZONES = "#zones"  # what zones cannot hold themselves: attributes, further layers, a language that Treex lacks
SPELLING = "#conllu"
ERROR = "#error"


class Schema(NamedTuple):
    bundle: Type
    zone: Type
    trees: dict[str, Type]


@cache
def schema() -> Schema:
    document = built_in("treex", "treex")
    bundle = document and document.members["bundles"].item
    assert bundle
    zone = bundle.members["zones"].members["zone"]
    return Schema(bundle, zone, {name[0]: type for name, type in zone.members["trees"].members.items()})


class _Zone(NamedTuple):
    element: Element
    attributes: Attributes
    trees: dict[str, list[Placed]]


class TreexBundle:
    """A bundle's element, read once; then either turned into a snapshot or updated from one."""

    def __init__(self, element: Element, fallback_id: str) -> None:
        self._element = element
        self._attributes: Attributes = {}
        read_members(element, schema().bundle, self._attributes, skip="zones")
        own_id = str(self._attributes.pop("id", fallback_id))
        ids = Ids(own_id)
        self.extras: dict[str, Any] = wild.split(str(self._attributes.get(WILD, "")))[1]
        renamed = {str(extra.get("as")): ZoneName.parse(label) for label, extra in self._zone_extras().items()}
        self._zones: dict[ZoneName, _Zone] = {}
        for zone in element.iterfind("zones/zone"):
            attributes: Attributes = {}
            read_members(zone, schema().zone, attributes, skip="trees")
            name = ZoneName(str(attributes.pop("language", UNKNOWN)), str(attributes.pop("selector", "")))
            name = renamed.get(name.label, name)
            while name in self._zones:
                name = ZoneName(name.language, f"{name.selector}2")
            trees = {}
            for tree in zone.iterfind("trees/*"):
                if tree.tag.endswith("_tree") and (len(tree) or tree.keys()):
                    layer = tree.tag.removesuffix("_tree")
                    trees[layer] = read_nodes(tree, schema().trees.get(layer, schema().trees["a"]), ids)
            self._zones[name] = _Zone(zone, attributes, trees)
        self._id = ids.claim(own_id)

    def _zone_extras(self) -> dict[str, dict[str, Any]]:
        zones = self.extras.get(ZONES)
        return {k: v for k, v in zones.items() if isinstance(v, dict)} if isinstance(zones, dict) else {}

    def snapshot(self, position: int) -> Snapshot:
        zones: dict[ZoneName, ZoneData] = {}
        for name, (_, attributes, trees) in self._zones.items():
            extra = self._zone_extras().get(name.label, {})
            for nodes in trees.values():
                for node in nodes:
                    if WILD in node.attributes:
                        node.order = _tame(node.attributes).get(ORDER, node.order)
            rows = {layer: as_rows(nodes) for layer, nodes in trees.items()}
            _merge(attributes, extra.get("attributes", {}))
            zones[name] = (attributes, rows | _wild_trees(extra.get("trees")))
        _tame(self._attributes)
        return Snapshot(position, self._id, self._attributes, zones)

    def update(self, snapshot: Snapshot, lose: Lose, extras: Mapping[str, wild.Data]) -> None:
        zone_extras: dict[str, wild.Data] = {}
        for name in self._zones.keys() - snapshot.zones.keys():
            detach(self._zones[name].element)
        for name, (attributes, trees) in snapshot.zones.items():
            zone = self._zones.get(name) or self._add_zone(name)
            fitting, rest = _divide(schema().zone, zone.attributes, attributes)
            write_members(zone.element, schema().zone, zone.attributes, fitting)
            extra: dict[str, wild.Data] = {"attributes": rest} if rest else {}
            written = ZoneName(zone.element.get("language", UNKNOWN), zone.element.get("selector", ""))
            if written != name:
                extra["as"] = written.label
            if others := _update_trees(zone, trees, lose):
                extra["trees"] = others
            if extra:
                zone_extras[name.label] = extra
        own = {**extras, ZONES: zone_extras} if zone_extras else extras
        _write(self._element, schema().bundle, self._attributes, snapshot.attributes, own)

    def deal(self, gone: Sequence[TreexBundle], added: Sequence[TreexBundle], wanted: Sequence[Snapshot]) -> None:
        """Share out the nodes of this bundle and those that are gone among this one and those that are added."""
        for name, zone in self._zones.items():
            for layer in zone.trees:
                old, new = ([each._tree(name, layer) for each in (self, *others)] for others in (gone, added))
                rows = [snapshot.zones.get(name, ({}, {}))[1].get(layer, []) for snapshot in wanted]
                if all(new):
                    deal([nodes for nodes in old if nodes], [nodes[0] for nodes in new], rows)

    def _tree(self, name: ZoneName, layer: str) -> list[Placed]:
        return self._zones[name].trees.get(layer, []) if name in self._zones else []

    def _add_zone(self, name: ZoneName) -> _Zone:
        if not schema().zone.members["language"].allows(name.language) or NOT_XML.search(name.selector):
            name = ZoneName(UNKNOWN, re.sub(r"[\W_]", "", name.label))
        element = etree.SubElement(child(self._element, "zones"), "zone", language=name.language)
        if name.selector:
            element.set("selector", name.selector)
        return _Zone(element, {}, {})


def _update_trees(zone: _Zone, trees: Mapping[str, list[Row]], lose: Lose) -> dict[str, wild.Data]:
    """Returns the layers that Treex has no element for."""
    others: dict[str, wild.Data] = {}
    for layer in zone.trees.keys() - trees.keys():
        detach(zone.trees[layer][0].element)
    for layer, rows in trees.items():
        old = zone.trees.get(layer)
        if old is None and layer not in schema().trees:
            others[layer] = [[id, str(parent), attributes] for id, parent, attributes in rows]
            continue
        if old is None:
            type = schema().trees[layer]
            old = [Placed(child(child(zone.element, "trees"), f"{layer}_tree"), type, "", 0, {}, None)]
            if type.order:
                write_member(old[0].element, type, type.order, "0")
        nodes = reshape(old, rows, lose, _strip)
        in_brackets = all(row == number for number, (row, _, _) in enumerate(top_down(rows)))
        for number, (node, (_, _, attributes)) in enumerate(zip(nodes, rows, strict=False)):
            position = {} if in_brackets or node.type.order or not number else {ORDER: str(number)}
            _write(node.element, node.type, node.attributes, attributes, position)
    return others


def _strip(node: Placed) -> None:
    """A terminal has become a phrase, which has other members."""
    write_members(node.element, node.type, node.attributes, {})
    node.attributes = {}


def _write(element: Element, type: Type, old: Attributes, new: Attributes, extras: Mapping[str, wild.Data]) -> None:
    new = dict(new)
    foreign = new.pop(WILD, "")
    fitting, rest = _divide(type, old, new)
    # A dump that a user typed must not become code.
    is_new = foreign and foreign != wild.split(str(old.get(WILD, "")))[0]
    if is_new and (not isinstance(foreign, str) or not wild.is_inert(foreign) or NOT_XML.search(foreign)):
        foreign, rest[WILD] = "", foreign
    rest.update(extras)
    unchanged = WILD in old and wild.split(str(old[WILD])) == (foreign, wild.split(wild.join("", rest))[1])
    if dump := old[WILD] if unchanged else wild.join(str(foreign), rest):
        fitting[WILD] = dump
    write_members(element, type, old, fitting)
    children = last_child(element, type.children) if type.children and not old else None
    if children is not None:
        element.append(children)  # a new node reads better with its own values first


def _divide(type: Type, old: Attributes, new: Attributes) -> tuple[Attributes, dict[str, wild.Data]]:
    """What goes into members, and what into the dump. What a file has against its schema stays where it is."""
    fitting: Attributes = {}
    rest: dict[str, wild.Data] = {}
    fields: dict[str, wild.Data] = {}
    judges = _judges(type)
    for key, value in new.items():
        if key in judges and isinstance(value, str) and judges[key](value):
            fitting[key] = value
            continue
        member = _declared(type, key)
        is_stray = not member and isinstance(old.get(key), str) and isinstance(value, str) and writable(key, value)
        if old.get(key) == value or is_stray or (member and _fits(member, value)):
            fitting[key] = value
        elif member and (records := _declared_fields(member, value)):
            fitting[key] = records
            pairs = zip(records, value, strict=True)
            fields[key] = [{k: v for k, v in dict(whole).items() if k not in part} for part, whole in pairs]  # type: ignore
        else:
            rest[key] = value
    return fitting, {**rest, FIELDS: fields} if fields else rest


@cache
def _structural(type: Type) -> frozenset[str]:
    own = {"language", "selector", "trees"} if type is schema().zone else {"zones", type.id, type.order, type.children}
    return frozenset(own)


@cache
def _judges(type: Type) -> dict[str, Callable[[str], object]]:
    """For the commonest case, a text: by its path, whether the schema allows it."""
    return {key: leaf.type.allows for key, leaf in type.leaves.items() if _declared(type, key)}


def _declared(type: Type, key: str) -> Type | None:
    if "/" not in key:
        return None if key in _structural(type) else type.members.get(key)
    return None if key.partition("/")[0] in _structural(type) else type.at(key)


def _fits(type: Type, value: Value | Record) -> bool:
    if isinstance(value, str):
        if type.kind == ALT and type.item:
            return _fits(type.item, value)
        return type.kind == TEXT and bool(type.allows(value))
    if isinstance(value, Record):
        complete = type.kind == STRUCTURE and bool(value) and type.required <= value.keys()
        return complete and len(_fitting_fields(type, value)) == len(value)
    item = type.item if type.kind == LIST or len(value) > 1 else None
    return all(item and member and _fits(item, member) for member in value)


def _fitting_fields(type: Type, record: Record) -> Attributes:
    return {key: field for key, field in record.items() if field and (its := type.at(key)) and _fits(its, field)}


def _declared_fields(type: Type, value: Value) -> tuple[Record, ...]:
    """A list of records less the fields that the schema would refuse; nothing if the rest will not do either."""
    item, records = type.item, [member for member in value if isinstance(member, Record)]
    if type.kind != LIST or item is None or len(records) != len(value):
        return ()
    declared = tuple(Record(_fitting_fields(item, record)) for record in records)
    return declared if _fits(type, declared) else ()


def _tame(attributes: Attributes) -> dict[str, wild.Data]:
    """Turn our part of the dump into attributes, and return it."""
    foreign, ours = wild.split(str(attributes.get(WILD, "")))
    if ours:
        attributes[WILD] = foreign
        if not foreign:
            del attributes[WILD]
        _merge(attributes, ours)
    return ours


def _merge(attributes: Attributes, ours: wild.Data) -> None:
    """A member wins over the dump: someone must have set it in TrEd since."""
    if not isinstance(ours, Mapping):
        return
    for key, data in ours.items():
        if data and not key.startswith("#"):
            attributes.setdefault(key, wild.as_value(data))
    fields = ours.get(FIELDS)
    for key, data in fields.items() if isinstance(fields, Mapping) else ():
        pairs = list(zip(attributes.get(key, ()), wild.as_value(data), strict=False))
        merged = tuple(Record({**b, **a}) for a, b in pairs if isinstance(a, Record) and isinstance(b, Record))
        if merged and len(merged) == len(attributes[key]) == len(data):
            attributes[key] = merged


def _wild_trees(data: Any) -> dict[str, list[Row]]:
    try:
        trees = {
            layer: [
                (str(id), int(parent), {k: wild.as_value(v) for k, v in values.items()}) for id, parent, values in rows
            ]
            for layer, rows in (data or {}).items()
        }
        sound = all(rows[0][1] == 0 and len(list(top_down(rows))) == len(rows) for rows in trees.values())
    except (AttributeError, IndexError, TypeError, ValueError):
        sound = False
    if not sound:
        raise Malformed(0, "the layers kept in the bundle's wild_dump are damaged")
    return trees
