"""One tree of a PML file that is not Treex, with what the layers below add to it."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from functools import cache
from itertools import takewhile

from treeview.io.pml.knitting import Finder, Owner, add_words, arrange_words, join_tokens, knit, merge_tokens, owner_for
from treeview.io.pml.layers import Layer
from treeview.io.pml.loose import read_loosely
from treeview.io.pml.members import ELEMENT, writable, write_member
from treeview.io.pml.regrouping import add_after, bare_root, deal
from treeview.io.pml.trees import Ids, Placed, as_rows, child_types, read_nodes, reshape, top_down
from treeview.io.pml.types import CONTENT, SEQUENCE, STRUCTURE, TEXT, Type
from treeview.io.pml.xml import Element, attribute_key
from treeview.io.store import Attributes, Lose
from treeview.model import Row, Value
from treeview.model.values import as_text, with_links

REFERS_TO = "refers_to"


class LayerTree:
    def __init__(self, layer: Layer, element: Element, ids: Ids, finder: Finder) -> None:
        self.layer, self.element, self._finder = layer, element, finder
        type = layer.trees.get(element.tag) or next(iter(layer.trees.values()), None)
        below = list(child_types(type).values()) if type else []
        holder = element.getparent()
        # Where the top node is a word like any other, it needs a root above it.
        self._has_own_root = not (type and type.order and type in below and holder is not None)
        if type is None:
            self._nodes = read_loosely(element, ids)
        elif self._has_own_root or holder is None:
            self._nodes = read_nodes(element, type, ids)
        else:
            self._nodes = read_nodes(holder, _root_above(element.tag, type), ids)
        if any("t_lemma" in each.members for each in below):
            self.name = "t"
        else:
            self.name = "a" if layer.is_flat or any(each.order for each in below) else "p"
        self._owners = {node.id: self._gather(node) for node in self._nodes}
        self.is_knitted = any(len(owners) > 1 for owners in self._owners.values())
        self.rows = as_rows(self._nodes)

    def _gather(self, node: Placed) -> list[Owner]:
        attributes = node.attributes
        owners = knit(Owner(self.layer, node.element, node.type), attributes, self._finder)
        word = "token" if self.layer.path == ("doc",) else CONTENT
        if not self.layer.trees and (words := self._words_referred_to(attributes)):
            attributes[REFERS_TO], owners[0].keys[REFERS_TO] = words, ""
        elif word in attributes and "form" not in attributes:
            attributes["form"], owners[0].keys["form"] = attributes.pop(word), owners[0].keys.pop(word)
            if word == CONTENT and not node.type.is_container:  # text that is mixed with elements
                owners[0].keys["form"] = ""
        if len(child_types(self._nodes[node.parent].type)) > 1 and node.element.tag != "LM":
            attributes.setdefault(ELEMENT, node.element.tag)
        return owners

    def _words_referred_to(self, attributes: Attributes) -> str:
        """Stand-off annotation that is no tree, such as multiword expressions, names nodes of a lower layer."""
        members = (one for value in attributes.values() for one in ((value,) if isinstance(value, str) else value))
        found = (self._finder.follow(self.layer, one) for one in members if isinstance(one, str) and "#" in one)
        words = (target[1].findtext(name) for target in found if target for name in ("t_lemma", "form", "token"))
        return " ".join(filter(None, words))

    def ids(self) -> dict[str, str]:
        """The nodes' ids by those in the file, which may have been taken."""
        return {node.element.get(attribute_key(node.type.id or "id"), node.id): node.id for node in self._nodes}

    def lower_elements(self) -> list[tuple[str, Owner]]:
        """The m and w elements that the nodes show, each with its node's id."""
        return [(id, owner) for id, owners in self._owners.items() for owner in owners if owner.layer is not self.layer]

    def drop_prefixes(self, prefixes: Container[str]) -> None:
        """Turn references into the layers that are shown, such as a#w1, into plain ids."""

        def plain(reference: str) -> str:
            prefix, _, id = reference.rpartition("#")
            return id if prefix in prefixes else reference

        for _, _, attributes in self.rows:
            for key, value in attributes.items():
                if key.endswith(".rf") or not isinstance(value, str):
                    attributes[key] = with_links(key, value, plain)

    def update(self, rows: list[Row], foreign: Mapping[str, Container[str]], lose: Lose) -> None:
        """`foreign` has, by prefix, the ids that need it."""
        if [row[:2] for row in rows] == [row[:2] for row in self.rows]:
            owners = [self._owners[id] for id, _, _ in rows]
        elif not (owners := self._reshape(rows, lose)):
            return
        sentence = self.sentence()
        add_words(owners, [row[0] for row in rows], [row[2] for row in rows], sentence, self._finder)
        if sentence and [row[0] for row in rows] != [row[0] for row in self.rows]:
            arrange_words([self._owners[id] for id, _, _ in self.rows], owners, sentence[1])

        def qualified(id: str) -> str:
            return next((f"{prefix}#{id}" for prefix, ids in foreign.items() if id in ids), id)

        before = {id: attributes for id, _, attributes in self.rows}
        remaining = {row[0] for row in rows}
        for its_owners, (id, _, new) in zip(owners, rows, strict=True):
            old: Attributes = before.get(id, {})
            if old and old.get("token") != new.get("token"):
                old = self._join_tokens(id, as_text(new.get("token", "")), remaining) or old
            if old.get("token") != new.get("token"):
                merge_tokens(its_owners, self._finder)
            for key in [*(key for key in old if key not in new), *new]:
                if old.get(key) != new.get(key):
                    self._write(its_owners, key, with_links(key, new.get(key, ""), qualified), lose)

    def add_tree(self, after: Element, root: Row) -> Placed | None:
        """An empty tree of the same kind, with the members that say where its lower layers and its text are."""
        type = self._nodes[0].type
        if not (self._has_own_root and self.layer.trees and type.id):
            return None
        added = bare_root(add_after(after), type, root[0])
        self._finder.add(self.layer, added.element)
        for key in ("atree.rf", "s.rf", "sentence"):
            if (own := self.element.findtext(key)) is not None:
                prefix, mark, _ = own.strip().rpartition("#") if key.endswith(".rf") else ("", "", "")
                value = as_text(root[2].get(key, own))
                write_member(added.element, type, key, value if "#" in value else prefix + mark + value)
        return added

    def deal(self, gone: Sequence[LayerTree], added: Sequence[Placed], wanted: Sequence[list[Row]]) -> None:
        """Share out the nodes of this tree and those that are gone among this one and those that are added."""
        dealt = deal([tree._nodes for tree in (self, *gone)], [self._nodes[0], *added], wanted)
        if not (found := self.sentence()):
            return
        sentences = [found[1]]
        for other in filter(None, (tree.sentence() for tree in gone)):
            sentences[0].extend(other[1])
        owners = {id: own for tree in (self, *gone) for id, own in tree._owners.items()}
        for rows, ids in zip(wanted[1:], dealt[1:], strict=True):
            sentences.append(add_after(sentences[-1]))
            sentences[-1].set("id", as_text(rows[0][2].get("s.rf", f"m-{rows[0][0]}")).rpartition("#")[2])
            self._finder.add(found[0], sentences[-1])
            words = [owner.element for id in ids for owner in owners.get(id, [])[1:2]]
            sentences[-1].extend(word for word in words if word.getparent() is sentences[0])

    def sentence(self) -> tuple[Layer, Element] | None:
        """The s of the m-layer that an a-tree stands on."""
        return self._finder.follow(self.layer, as_text(self.rows[0][2].get("s.rf", "")))

    def _join_tokens(self, id: str, token: str, remaining: Container[str]) -> Attributes:
        """If a node now has the tokens of the deleted nodes after it, take them, and return what it then reads as."""
        first = [row[0] for row in self.rows].index(id)
        joined = [self.rows[first]]
        for row in takewhile(lambda row: row[0] not in remaining, self.rows[first + 1 :]):
            joined.append(row)
            if " ".join(as_text(own.get("token", "")) for _, _, own in joined) == token:
                if not join_tokens(self._owners[id], [self._owners[other] for other, _, _ in joined[1:]]):
                    break
                return {**joined[0][2], "token": token, "no_space_after": row[2].get("no_space_after", "")}
        return {}

    def _reshape(self, rows: list[Row], lose: Lose) -> list[list[Owner]]:
        if not self.layer.trees:
            lose("a change of structure in a file whose schema names no trees")
            return []
        if not self._has_own_root and sum(not parent for _, parent, _ in rows[1:]) != 1:
            lose("a tree that has not exactly one top node")
            return []
        if self.name == "p":
            leaves = [number for number, _, children in top_down(rows) if not children]
            if leaves != sorted(leaves):
                lose("branches that cross, in a tree that has no word order of its own")
        nodes = reshape(self._nodes, rows, lose, lambda node: lose("children of a node that can have none"))
        return [self._owners.get(node.id) or [Owner(self.layer, node.element, node.type)] for node in nodes]

    def _write(self, owners: list[Owner], key: str, value: Value, lose: Lose) -> None:
        if key == ELEMENT and value in ("", owners[0].element.tag):
            return
        owner, name = owner_for(key, owners) or (None, "")
        if owner is None or key == ELEMENT:
            lose(f"attribute {key} of {self.name}-nodes")
        elif not writable(name, value) or not _has_shape(owner, name, value):
            lose(f"a value of {key} that its file cannot hold")
        else:
            write_member(owner.element, owner.type, name, value)


def _has_shape(owner: Owner, name: str, value: Value) -> bool:
    """A value outside a choice can be saved, and checking will show it. A list cannot stand for a text."""
    type = owner.type.at(name)
    if isinstance(value, str):
        plain = type and (type.item or type)
        return not value or not plain or plain.kind == TEXT or name in owner.keys.values()
    if type is None:
        return owner.element.get(attribute_key(name)) is None
    return type.kind not in (TEXT, STRUCTURE)


@cache
def _root_above(tag: str, top: Type) -> Type:
    return Type(STRUCTURE, {CONTENT: Type(SEQUENCE, {tag: top})}, roles={CONTENT: "CHILDNODES"}, is_container=True)
