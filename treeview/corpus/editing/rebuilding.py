"""Brings a t-tree into line with its corrected a-tree, and keeps the annotation that the correction does not touch.

The t-layer is analysed twice, from the a-tree as it is and as it was. Where the two results differ, the correction
is the cause. Nodes are matched by their content words, so they keep their ids and all links to them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from treeview.corpus.editing.links import AUXILIARY, LEXICAL
from treeview.corpus.editing.references import members
from treeview.corpus.editing.refusal import quoted
from treeview.corpus.editing.schema import declares
from treeview.corpus.editing.structure import delete
from treeview.model import Document, Node, Snapshot, Tree, Value, Zone
from treeview.model.journal import AFTER, NODE, PARENT, TREE
from treeview.model.values import as_text, link_targets, with_links
from treeview.resources import glossary

TITLE = "Rebuild t-tree"
_STRUCTURE = (PARENT, AUXILIARY, "is_member")
_WORTH_A_LOOK = (*_STRUCTURE, "t_lemma", "functor", "formeme")
Key: TypeAlias = str  # names a node alike in every analysis: its content word's id, or its parent's key and t-lemma


class Proposal(NamedTuple):
    node: Key
    key: str  # an attribute; or NODE, PARENT or AFTER for its existence, its parent or the tree's order
    description: str
    is_wanted: bool  # it follows from the correction, and overwrites no label that was chosen otherwise


def bases(zone: Zone) -> list[Snapshot]:
    """The sentence without the zone's t-tree: as it is and, if its words were edited since, as when that was built."""
    bundle, tree = zone.bundle, zone.trees["t"]
    ids, since = {node.id for node in (tree.root, *tree.nodes)}, []
    for step in bundle.journal.done:
        since += step.changes
        if step.author == TITLE and any(change.item in ids for change in step.changes):
            since = []
    made = [at for at, change in enumerate(since, 1) if change.key == TREE and change.item == tree.root.id]
    now = bundle.snapshot()
    with bundle.journal.before(since[max(made, default=0) :]):
        then = bundle.snapshot()
    is_edited = then.zones[zone.name][1].get("a") not in (None, now.zones[zone.name][1]["a"])
    found = []
    for snapshot in (now, then) if is_edited else (now,):
        copy = Document.restore(snapshot, history=False)
        copy.zones[zone.name].remove_tree("t")
        found.append(copy.snapshot())
    return found


class Rebuild:
    """`fresh` and `former` are the t-trees analysed from the two `bases`."""

    def __init__(self, tree: Tree, fresh: Tree, former: Tree | None = None) -> None:
        self.tree = tree
        self._own, self._fresh = _keyed(tree), _keyed(fresh)
        self._former = _keyed(former) if former else None
        self._keys = {
            node: key for keyed in (self._own, self._fresh, self._former or {}) for key, node in keyed.items()
        }
        found = [*self._additions(), *self._removals(), *self._changes(), *self._reordering()]
        self.proposals = sorted(found, key=lambda proposal: not proposal.is_wanted)

    def node_of(self, proposal: Proposal) -> Node | None:
        """None for a node that is still to be added."""
        return self._own.get(proposal.node)

    def apply(self, chosen: Sequence[Proposal] | None = None) -> None:
        """Make some of the proposed changes, by default the wanted ones, as one step."""
        chosen = [one for one in self.proposals if one.is_wanted] if chosen is None else chosen
        own, root = dict(self._own), self.tree.root
        added = [one.node for one in chosen if one.key == NODE and one.node not in own]
        with self.tree.bundle.journal.step(TITLE):
            for name in added:
                earlier = reversed(self._fresh[name].tree.nodes[: self._fresh[name].ord - 1])
                own[name] = root.add_child({}, next((own[k] for k in map(self._keys.get, earlier) if k in own), root))
            changes = [(name, key) for name in added for key in (PARENT, *self._attributes(self._fresh[name]))]
            changes += [(one.node, one.key) for one in chosen if one.key not in (NODE, AFTER)]
            self._rehang([name for name, key in changes if key == PARENT], own)
            for name, key in changes:
                if key != PARENT:
                    own[name][key] = self._translated(self._fresh[name], key, own)
            if any(one.key == AFTER for one in chosen):
                self._reorder(own)
            if doomed := [self._own[one.node] for one in chosen if one.key == NODE and one.node in self._own]:
                delete(doomed)

    def _additions(self) -> Iterator[Proposal]:
        for name, node in self._fresh.items():
            if name not in self._own:
                is_wanted = name not in self._former if self._former else not node.flag("is_generated")
                yield Proposal(name, NODE, f"Add {quoted(node)} below {quoted(node.parent)}", is_wanted)

    def _removals(self) -> Iterator[Proposal]:
        for name, node in self._own.items():
            is_caused = bool(self._former) and (name in (self._former or ()) or name == node.id)
            if name not in self._fresh and (not node.flag("is_generated") or name in (self._former or ())):
                yield Proposal(name, NODE, f"Remove {quoted(node)}", is_caused or not self._former)

    def _changes(self) -> Iterator[Proposal]:
        for name, fresh in self._fresh.items():
            if not (node := self._own.get(name)) or node.is_root:
                continue
            former = self._former.get(name) if self._former else None
            for key in dict.fromkeys([PARENT, *self._attributes(fresh), *self._attributes(former or fresh), AUXILIARY]):
                value, wanted = self._value(node, key), self._value(fresh, key)
                is_caused = bool(self._former) and (not former or self._value(former, key) != wanted)
                if value == wanted or not (is_caused or key in _WORTH_A_LOOK):
                    continue
                is_derived = key in (*_STRUCTURE, "formeme") or (former and self._value(former, key) == value)
                is_wanted = is_caused and is_derived if self._former else key in _STRUCTURE and not _is_manual(node)
                yield Proposal(name, key, self._describe(node, fresh, key), bool(is_wanted))

    def _reordering(self) -> Iterator[Proposal]:
        trees = (self._own, self._fresh, self._former or self._fresh)
        own, fresh, former = ([name for name in keyed if all(name in each for each in trees)] for keyed in trees)
        if own != fresh:
            yield Proposal("", AFTER, "Put the nodes in the order of their words", fresh != former and own == former)

    def _attributes(self, node: Node) -> list[str]:
        return [key for key in node.attributes if declares(self.tree, key)]

    def _value(self, node: Node, key: str) -> object:
        """Alike in any of the trees."""
        if key == PARENT:
            return self._keys[node.parent]
        if key.endswith(".rf"):
            return {self._keys.get(node.bundle.find(id) or node.root) or id for id in members(node, key)}
        return node.flag(key) if glossary.attribute(key).kind == "flag" else node[key]

    def _translated(self, fresh: Node, key: str, own: dict[Key, Node]) -> Value:
        """The value with its links to t-nodes leading into our tree."""
        value = fresh.attributes.get(key, "")
        targets = {one.id: own.get(self._keys[one]) for one in fresh.links(key) if one.tree is fresh.tree}
        ids = {id: node.id for id, node in targets.items() if node}
        return with_links(key, value, lambda id: ids.get(id, id)) if len(ids) == len(targets) else ""

    def _rehang(self, names: list[Key], own: dict[Key, Node]) -> None:
        before = {own[name]: own[name].parent for name in names}
        for node in before:  # first out of each other's way, since two may change places
            node.parent = node.root
        for name in names:
            above = (own[key] for key in map(self._keys.get, self._fresh[name].ancestors()) if key in own)
            parents = [next(above), before[own[name]], self.tree.root]
            own[name].parent = next(parent for parent in parents if not own[name].dominates(parent))

    def _reorder(self, own: dict[Key, Node]) -> None:
        ordered = [own[name] for name in self._fresh if name and name in own]
        waiting, previous = iter(ordered), self.tree.root
        for node in [next(waiting) if node in ordered else node for node in self.tree.nodes]:
            node.move_after(previous)
            previous = node

    def _describe(self, node: Node, fresh: Node, key: str) -> str:
        def shown(one: Node) -> str:
            if key == PARENT:
                return quoted(one.parent)
            value = one.attributes.get(key, "")
            if any(link_targets(key, value)):
                return ", ".join(map(quoted, one.links(key))) or "another sentence"
            return ("no", "yes")[one.flag(key)] if glossary.attribute(key).kind == "flag" else as_text(value) or "none"

        what = "parent" if key == PARENT else glossary.attribute(key).phrase
        return f"{quoted(node)}, {what}: {shown(node)} → {shown(fresh)}"


def _is_manual(node: Node) -> bool:
    """Whether it hangs on a generated node, which no analysis of the words could have told."""
    return node.parent.flag("is_generated")


def _keyed(tree: Tree) -> dict[Key, Node]:
    """In word order. Of two nodes with one name, the higher keeps it, and the other goes by its id."""
    keys = {tree.root: ""}
    for node in sorted(tree.nodes, key=lambda node: len(list(node.ancestors()))):
        name = f"{keys[node.parent]} {node['t_lemma']}" if node.flag("is_generated") else node[LEXICAL]
        keys[node] = node.id if name in keys.values() else name
    return {keys[node]: node for node in (tree.root, *tree.nodes)}
