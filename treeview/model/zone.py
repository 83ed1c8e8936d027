"""One language version of a sentence."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from treeview.model.item import Item
from treeview.model.journal import TREE
from treeview.model.tree import Row, Tree
from treeview.model.values import Value

if TYPE_CHECKING:
    from treeview.model.bundle import Bundle

PRAGUE = "prague"


class ZoneName(NamedTuple):
    language: str
    selector: str = ""

    @classmethod
    def parse(cls, label: str) -> ZoneName:
        language, _, selector = label.partition("_")
        return cls(language, selector)

    @property
    def label(self) -> str:
        """As Treex writes it: `en`, `cs_tst`."""
        return f"{self.language}_{self.selector}" if self.selector else self.language

    @property
    def prague(self) -> ZoneName:
        """Where the Prague trees derived from this zone's UD tree go, so that the UD tree is never overwritten."""
        return ZoneName(self.language, self.selector + PRAGUE)

    @property
    def origin(self) -> ZoneName:
        """The inverse of `prague`; any other zone is its own origin."""
        return ZoneName(self.language, self.selector.removesuffix(PRAGUE))


class Zone(Item):
    """Holds a tree for each layer, and the text in the attribute `sentence`."""

    __slots__ = ("_trees", "name")

    def __init__(self, bundle: Bundle, name: ZoneName, attributes: dict[str, Value]) -> None:
        super().__init__(bundle, f"@{name.label}", attributes)
        self.name = name
        self._trees: dict[str, Tree] = {}

    def __repr__(self) -> str:
        return f"<Zone {self.name.label}>"

    @property
    def trees(self) -> Mapping[str, Tree]:
        return self._trees

    def add_tree(self, layer: str, id: str = "") -> Tree:
        if layer in self._trees:
            raise ValueError(f"Zone {self.name.label} has a tree on layer {layer} already")
        self.bundle._write(self.bundle._new_id(self.name, layer, id), TREE, "", f"{self.name.label}/{layer}")
        return self._trees[layer]

    def remove_tree(self, layer: str) -> None:
        tree = self._trees[layer]
        with self.bundle.journal.step("Remove tree"):
            for node in reversed(tree.nodes):
                node.remove()
            tree.root._unlink()
            tree.root._clear()
            self.bundle._write(tree.root.id, TREE, f"{self.name.label}/{layer}", "")

    def load_tree(self, layer: str, rows: Sequence[Row]) -> Tree:
        """For readers: build a tree without recording it. The caller vouches that the rows form a tree."""
        tree = self._trees[layer] = Tree(self, layer, rows[0][0])
        tree._load(rows)
        self.bundle._backlinks = None
        return tree
