"""One sentence in all its languages and layers, and the only place where its state changes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from treeview.model.item import Item
from treeview.model.journal import AFTER, NODE, PARENT, TREE, ZONE, Change, Journal
from treeview.model.node import Node
from treeview.model.tree import Row, Tree
from treeview.model.values import Value, link_targets
from treeview.model.zone import Zone, ZoneName

if TYPE_CHECKING:
    from networkx import MultiDiGraph

    from treeview.model.document import Document


class Snapshot(NamedTuple):
    """A bundle as plain data, to compare or to send to another process."""

    position: int
    id: str
    attributes: dict[str, Value]
    zones: dict[ZoneName, tuple[dict[str, Value], dict[str, list[Row]]]]

    def copy(self) -> Snapshot:
        zones = {
            name: (
                dict(own),
                {layer: [(id, up, dict(values)) for id, up, values in rows] for layer, rows in trees.items()},
            )
            for name, (own, trees) in self.zones.items()
        }
        return Snapshot(self.position, self.id, dict(self.attributes), zones)


class Bundle(Item):
    __slots__ = ("__weakref__", "_backlinks", "_items", "_last_ids", "_removed", "_zones", "document", "error", "index")

    def __init__(self, document: Document, index: int, id: str, attributes: dict[str, Value] | None = None) -> None:
        super().__init__(self, id, attributes or {})
        self.document = document
        self.index = index
        self.error = ""  # why the sentence could not be read; its bytes then stay as they are
        self._zones: dict[ZoneName, Zone] = {}
        self._items: dict[str, Item] = {id: self}
        self._removed: dict[str, Item] = {}  # undo brings back the very objects that callers hold
        self._backlinks: dict[str, list[tuple[Node, str]]] | None = None
        self._last_ids: dict[str, int] = {}

    @classmethod
    def load(cls, document: Document, index: int, snapshot: Snapshot) -> Bundle:
        """For readers: nothing is recorded, and the bundle takes over the snapshot's dicts."""
        bundle = cls(document, index, snapshot.id, snapshot.attributes)
        for name, (attributes, trees) in snapshot.zones.items():
            zone = bundle.load_zone(name, attributes)
            for layer, rows in trees.items():
                zone.load_tree(layer, rows)
        return bundle

    def __repr__(self) -> str:
        return f"<Bundle {self.id}>"

    @property
    def journal(self) -> Journal:
        return self.document.journal

    @property
    def zones(self) -> Mapping[ZoneName, Zone]:
        return self._zones

    def zone(self, language: str, selector: str = "") -> Zone:
        name = ZoneName(language, selector)
        if name not in self._zones:
            raise KeyError(f"Sentence {self.index + 1} has no zone {name.label}")
        return self._zones[name]

    def tree(self, language: str, layer: str, selector: str = "") -> Tree:
        zone = self.zone(language, selector)
        if layer not in zone.trees:
            raise KeyError(f"Sentence {self.index + 1} has no {layer}-tree in zone {zone.name.label}")
        return zone.trees[layer]

    def trees(self) -> list[Tree]:
        return [tree for zone in self._zones.values() for tree in zone.trees.values()]

    def find(self, id: str) -> Node | None:
        item = self._items.get(id)
        return item if isinstance(item, Node) else None

    def node(self, id: str) -> Node:
        node = self.find(id)
        if node is None:
            raise KeyError(f"Sentence {self.index + 1} has no node {id}")
        return node

    def add_zone(self, language: str, selector: str = "", sentence: str = "") -> Zone:
        name = ZoneName(language, selector)
        if name in self._zones:
            raise ValueError(f"Sentence {self.index + 1} has a zone {name.label} already")
        with self.journal.step("Add zone"):
            self._write(f"@{name.label}", ZONE, "", name.label)
            self._zones[name]["sentence"] = sentence
        return self._zones[name]

    def remove_zone(self, name: ZoneName) -> None:
        zone = self.zone(*name)
        with self.journal.step("Remove zone"):
            for layer in reversed(list(zone.trees)):
                zone.remove_tree(layer)
            zone._clear()
            self._write(zone.id, ZONE, name.label, "")

    def links_to(self, id: str) -> list[tuple[Node, str]]:
        """The nodes of this bundle that refer to an id, each with the attribute that does."""
        return list(dict.fromkeys(self._links_to(id)))

    def load_zone(self, name: ZoneName, attributes: dict[str, Value]) -> Zone:
        """For readers: add a zone without recording it."""
        zone = self._zones[name] = Zone(self, name, attributes)
        self._items[zone.id] = zone
        return zone

    def snapshot(self) -> Snapshot:
        zones = {
            name: (dict(zone.attributes), {layer: tree.rows() for layer, tree in zone.trees.items()})
            for name, zone in self._zones.items()
        }
        return Snapshot(self.index, self.id, dict(self._attributes), zones)

    def to_networkx(self) -> MultiDiGraph[str]:
        """A copy of all the trees and links. An edge's key is "child", or else the attribute that holds the link."""
        from treeview.model.graphs import bundle_graph

        return bundle_graph(self)

    def _new_id(self, zone: ZoneName, layer: str, wanted: str = "") -> str:
        if wanted in self._items:
            raise ValueError(f"Sentence {self.index + 1} has the id {wanted} already")
        if wanted:
            return wanted
        parted = self.document.parted_from(self)
        prefix = f"{layer}_tree-{zone.label}-{self.id}-n"
        while True:
            self._last_ids[prefix] = self._last_ids.get(prefix, 0) + 1
            id = f"{prefix}{self._last_ids[prefix]}"
            if id not in self._items and id not in self._removed and not any(part.find(id) for part in parted):
                return id

    def _links_to(self, id: str) -> list[tuple[Node, str]]:
        """The index is built when first needed, and then kept up to date."""
        if self._backlinks is None:
            self._backlinks = {}
            for item in self._items.values():
                for key, value in item._attributes.items():
                    if not isinstance(value, str) or key.endswith(".rf"):
                        self._relink(item, key, "", value)
        return list(self._backlinks.get(id, ()))

    def _relink(self, item: Item, key: str, old: Value, new: Value) -> None:
        if self._backlinks is not None and isinstance(item, Node):
            for target in link_targets(key, old) if old else ():
                self._backlinks[target].remove((item, key))
            for target in link_targets(key, new) if new else ():
                self._backlinks.setdefault(target, []).append((item, key))

    def _write(self, item: str, key: str, old: Value, new: Value) -> None:
        self.document.journal.write(Change(self.index, item, key, old, new))

    def _perform(self, id: str, key: str, new: Value) -> None:
        if key.startswith("#"):
            self._restructure(id, key, str(new))
            return
        item = self._items[id]
        if self._backlinks is not None:
            self._relink(item, key, item._attributes.get(key, ""), new)
        if new:
            item._attributes[key] = new
        else:
            del item._attributes[key]

    def _restructure(self, id: str, key: str, value: str) -> None:
        if key in (PARENT, AFTER):
            node, other = self.node(id), self.node(value)
            if key == PARENT:
                node._parent = other
            else:
                order = node.tree._order
                order.remove(node)
                order.insert(0 if other.is_root else order.index(other) + 1, node)
            node.tree._nodes = None
        elif value:
            self._items[id] = self._create(id, key, value)
        else:
            self._removed[id] = self._destroy(self._items.pop(id))

    def _create(self, id: str, key: str, place: str) -> Item:
        former = self._removed.pop(id, None)
        if key == ZONE:
            name = ZoneName.parse(place)
            zone = self._zones[name] = former if isinstance(former, Zone) else Zone(self, name, {})
            return zone
        if key == TREE:
            label, _, layer = place.rpartition("/")
            zone = self._zones[ZoneName.parse(label)]
            revived = isinstance(former, Node) and former.is_root
            tree = zone._trees[layer] = former.tree if isinstance(former, Node) and revived else Tree(zone, layer, id)
            return tree.root
        assert key == NODE
        tree = self.node(place).tree
        node = former if isinstance(former, Node) and former.tree is tree else Node(tree, id, {})
        node._parent = tree.root
        tree._order.append(node)
        tree._nodes = None
        return node

    def _destroy(self, item: Item) -> Item:
        if isinstance(item, Zone):
            del self._zones[item.name]
        elif isinstance(item, Node) and item.is_root:
            del item.tree.zone._trees[item.tree.layer]
        elif isinstance(item, Node):
            item.tree._order.remove(item)
            item.tree._nodes = None
        return item
