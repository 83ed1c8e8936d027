"""The one node class of every layer and format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from treeview.model.item import Item
from treeview.model.journal import AFTER, NODE, PARENT
from treeview.model.values import Record, Value, link_targets, without_link

if TYPE_CHECKING:
    from treeview.model.tree import Tree


class Node(Item):
    __slots__ = ("_children", "_ord", "_parent", "tree")

    def __init__(self, tree: Tree, id: str, attributes: dict[str, Value]) -> None:
        self.bundle = tree.bundle
        self.id = id
        self._attributes = attributes
        self.tree = tree
        self._parent = self
        self._children: tuple[Node, ...] = ()
        self._ord = 0

    def __repr__(self) -> str:
        return f"<Node {self.id} {self['form'] or self['t_lemma']!r}>"

    @property
    def root(self) -> Node:
        return self.tree.root

    @property
    def is_root(self) -> bool:
        return self is self.tree.root

    @property
    def exists(self) -> bool:
        """False once the node is removed."""
        return self.bundle.find(self.id) is self

    @property
    def parent(self) -> Node:
        """The root is its own parent, so a rule can read `node.parent["afun"]` without asking first."""
        return self._parent

    @parent.setter
    def parent(self, parent: Node) -> None:
        if parent.tree is not self.tree or not parent.exists:
            raise ValueError("A node's parent must be in the same tree")
        if self.dominates(parent):
            raise ValueError("A node cannot hang below itself")
        if parent is not self._parent:
            self.bundle._write(self.id, PARENT, self._parent.id, parent.id)

    @property
    def children(self) -> tuple[Node, ...]:
        """In word order."""
        self.tree._derive()
        return self._children

    @property
    def ord(self) -> int:
        """The position in word order, from 1; the root has 0."""
        self.tree._derive()
        return self._ord

    @property
    def previous(self) -> Node | None:
        return self.tree.nodes[self.ord - 2] if self.ord > 1 else None

    @property
    def next(self) -> Node | None:
        nodes = self.tree.nodes
        return nodes[self.ord] if self.ord < len(nodes) else None

    def precedes(self, other: Node) -> bool:
        return self.ord < other.ord

    def ancestors(self) -> Iterator[Node]:
        """From the parent up to the root."""
        node = self
        while node._parent is not node:
            node = node._parent
            yield node

    def dominates(self, other: Node) -> bool:
        """Whether `other` is this node or below it."""
        return other is self or self in other.ancestors()

    def subtree(self) -> list[Node]:
        """This node and all below it, in word order."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return sorted(nodes, key=lambda node: node._ord)

    def links(self, key: str) -> list[Node]:
        """The nodes of this bundle that an attribute refers to."""
        targets = map(self.bundle.find, link_targets(key, self._attributes.get(key, "")))
        return [target for target in targets if target]

    def link(self, key: str) -> Node | None:
        return next(iter(self.links(key)), None) if key in self._attributes else None

    def referrers(self, key: str) -> list[Node]:
        """The nodes of this bundle whose attribute `key` refers to this one."""
        return [node for node, by in self.bundle._links_to(self.id) if by == key]

    def aligned(self) -> list[Node]:
        """Counterparts, whichever side stores the link."""
        return list(dict.fromkeys(self.links("alignment") + self.referrers("alignment")))

    def align(self, counterpart: Node, kind: str) -> None:
        self["alignment"] = (*self.records("alignment"), Record({"counterpart.rf": counterpart.id, "type": kind}))

    def add_child(self, attributes: Mapping[str, Value], after: Node | None = None, id: str = "") -> Node:
        """Add a node below this one. In word order it follows `after`, by default the last node."""
        with self.bundle.journal.step("Add node"):
            id = self.bundle._new_id(self.tree.zone.name, self.tree.layer, id)
            self.bundle._write(id, NODE, "", self.root.id)
            child = self.bundle.node(id)
            self._adopt(child)
            if after:
                child.move_after(after)
            for key, value in attributes.items():
                child[key] = value
        return child

    def move_after(self, anchor: Node, subtree: bool = False) -> None:
        """Move this node, or its subtree, to just after `anchor`; after the root means first."""
        self._move(anchor.ord + 1, anchor, subtree)

    def move_before(self, anchor: Node, subtree: bool = False) -> None:
        self._move(max(anchor.ord, 1), anchor, subtree)

    def remove(self) -> None:
        """Delete this node and the bundle's links to it. Its children pass to its parent."""
        if self.is_root:
            raise ValueError("The root goes only with its tree")
        with self.bundle.journal.step("Remove node"):
            for child in self.children:
                self._parent._adopt(child)
            self._unlink()
            # A node is born bare, last and under the root. It leaves the same way, so undo restores it whole.
            self._clear()
            self.root._adopt(self)
            self.move_after(self.tree.nodes[-1])
            self.bundle._write(self.id, NODE, self.root.id, "")

    def _adopt(self, child: Node) -> None:
        if child._parent is not self:
            self.bundle._write(child.id, PARENT, child._parent.id, self.id)

    def _unlink(self) -> None:
        for node, key in self.bundle._links_to(self.id):
            node[key] = without_link(key, node._attributes.get(key, ""), self.id)

    def _move(self, position: int, anchor: Node, subtree: bool) -> None:
        if self.is_root or anchor.tree is not self.tree:
            raise ValueError("A node moves only among the other nodes of its tree")
        moving = self.subtree() if subtree else [self]
        skipped = set(moving)
        staying = (node for node in reversed(self.tree.nodes[: position - 1]) if node not in skipped)
        self._place(moving, next(staying, self.root))

    def _place(self, nodes: Iterable[Node], previous: Node) -> None:
        with self.bundle.journal.step("Move node"):
            for node in nodes:
                old = self.tree._before(node)
                if old is not previous:
                    self.bundle._write(node.id, AFTER, old.id, previous.id)
                previous = node
