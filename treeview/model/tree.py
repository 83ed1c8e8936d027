"""One layer of one zone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from treeview.model.node import Node
from treeview.model.values import Value

if TYPE_CHECKING:
    from networkx import DiGraph

    from treeview.model.zone import Zone

# A node as plain data: id, the parent's row number, attributes. Row 0 is the root; the others are in word order.
Row: TypeAlias = tuple[str, int, dict[str, Value]]


class Tree:
    __slots__ = ("_nodes", "_order", "bundle", "layer", "root", "zone")

    def __init__(self, zone: Zone, layer: str, root_id: str) -> None:
        self.bundle = zone.bundle
        self.zone = zone
        self.layer = layer
        self.root = Node(self, root_id, {})
        self._order: list[Node] = []
        self._nodes: tuple[Node, ...] | None = None  # None while children and positions are out of date

    def __repr__(self) -> str:
        return f"<Tree {self.zone.name.label}/{self.layer}>"

    @property
    def language(self) -> str:
        return self.zone.name.language

    @property
    def nodes(self) -> tuple[Node, ...]:
        """In word order, without the root. Safe to loop over while the tree changes."""
        return tuple(self._order) if self._nodes is None else self._nodes

    def rows(self) -> list[Row]:
        return [(node.id, node._parent._ord, node._attributes.copy()) for node in (self.root, *self._derive())]

    def text(self) -> str:
        """The words of an a-tree with their spacing. A word that has no form yet shows its lemma."""
        parts, fused = [self.root["spaces_after"]], False
        for node in self.nodes:
            if not fused:
                parts.append(node["fused_form"] or node["form"] or node["lemma"])
            fused = node.flag("fused_with_next")
            if not fused and not node.flag("no_space_after"):
                parts.append(node["spaces_after"] or (" " if node.next else ""))
        return "".join(parts)

    def _load(self, rows: Sequence[Row]) -> None:
        root, items = self.root, self.bundle._items
        root._attributes = rows[0][2]
        self._order = [Node(self, id, attributes) for id, _, attributes in rows[1:]]
        nodes = [root, *self._order]
        for node, (id, parent, _) in zip(nodes, rows, strict=True):
            node._parent = nodes[parent]
            items[id] = node

    def to_networkx(self) -> DiGraph[str]:
        """A copy, by id and with the root, whose edges lead from parent to child."""
        from treeview.model.graphs import tree_graph

        return tree_graph(self)

    def _derive(self) -> tuple[Node, ...]:
        if self._nodes is None:
            children: dict[Node, list[Node]] = {}
            for position, node in enumerate(self._order, 1):
                node._ord = position
                children.setdefault(node._parent, []).append(node)
            for node in (self.root, *self._order):
                node._children = tuple(children.get(node, ()))
            self._nodes = tuple(self._order)
        return self._nodes

    def _before(self, node: Node) -> Node:
        position = self._order.index(node)
        return self._order[position - 1] if position else self.root
