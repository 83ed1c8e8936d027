"""Brings a t-tree into line with its corrected a-tree, and keeps the annotation that the correction does not touch.

The sentence is analysed twice, from the a-tree as it is and as it was. Where the two results differ, the correction
is the cause. Nodes are matched by their words, so they keep their ids and all links to them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from treeview.corpus.coordination import is_coordination
from treeview.corpus.editing.links import AUXILIARY, LEXICAL
from treeview.corpus.editing.references import copies, members
from treeview.corpus.editing.refusal import quoted
from treeview.corpus.editing.schema import declares
from treeview.corpus.editing.structure import delete
from treeview.corpus.editing.text import is_punctuation
from treeview.model import Document, Node, Snapshot, Value, Zone, ZoneName
from treeview.model.journal import AFTER, NODE, PARENT, TREE
from treeview.model.values import as_text, link_targets, with_links
from treeview.resources import glossary

TITLE = "Rebuild t-tree"
_STRUCTURE = (PARENT, AUXILIARY, "is_member")
_WORTH_A_LOOK = (*_STRUCTURE, "t_lemma", "functor", "formeme", "afun")
_FREELY_PLACED = ("RHEM", "CM", "PREC")
_SURFACE = ("formeme", "form", "no_space_after")  # no annotator's choice: the words dictate them
Key: TypeAlias = str  # names a node alike in every analysis: by its layer, and its word or its parent and t-lemma


class Proposal(NamedTuple):
    node: Key
    key: str  # an attribute; or NODE, PARENT or AFTER for its existence, its parent or its tree's order
    description: str
    is_wanted: bool  # it follows from the correction, and overwrites no label that was chosen otherwise


class Bases(NamedTuple):
    """What to analyse: the sentence as it is and, if its words were edited since, as when the t-tree was built."""

    snapshots: list[Snapshot]
    from_ud: bool  # the edited words are a UD tree, so the Prague a-tree has to follow too


def bases(zone: Zone) -> Bases:
    bundle, tree = zone.bundle, zone.trees["t"]
    ids, since = {node.id for each in zone.trees.values() for node in each.nodes}, []
    for step in bundle.journal.done:
        since += step.changes
        if step.author == TITLE and any(change.item in ids for change in step.changes):
            since = []
    made = [at for at, change in enumerate(since, 1) if change.key == TREE and change.item == tree.root.id]
    now = bundle.snapshot()
    with bundle.journal.before(since[max(made, default=0) :]):
        then = bundle.snapshot()
    edited = [name for name in (zone.name.origin, zone.name) if _words(then, name) not in ([], _words(now, name))]
    from_ud = bool(edited) and edited[0] != zone.name
    stripped = [Document.restore(snapshot, history=False) for snapshot in ((now, then) if edited else (now,))]
    for copy in stripped:
        if from_ud:
            copy.remove_zone(zone.name)
        else:
            copy.zones[zone.name].remove_tree("t")
    return Bases([copy.snapshot() for copy in stripped], from_ud)


def _words(snapshot: Snapshot, name: ZoneName) -> list[object]:
    rows = snapshot.zones.get(name, ({}, {}))[1].get("a", [])
    return [(id, parent, {**attributes, "alignment": ""}) for id, parent, attributes in rows]


class Rebuild:
    """`fresh` and `former` are the zone as analysed from each of its `bases`."""

    def __init__(self, zone: Zone, fresh: Zone, former: Zone | None = None) -> None:
        self._zone, self._text = zone, fresh["sentence"]
        self._own, self._fresh, self._former = _keyed(zone), _keyed(fresh), _keyed(former) if former else {}
        self._keys = {node: key for keyed in (self._own, self._fresh, self._former) for key, node in keyed.items()}
        found = [*self._additions(), *self._removals(), *self._changes(), *self._reorderings()]
        self.proposals = sorted(found, key=lambda one: (not one.is_wanted, one.key not in (NODE, *_STRUCTURE)))

    def apply(self, chosen: Sequence[Proposal] | None = None) -> None:
        """Make some of the proposed changes, by default the wanted ones, as one step."""
        chosen = [one for one in self.proposals if one.is_wanted] if chosen is None else chosen
        own = dict(self._own)
        added = [one.node for one in chosen if one.key == NODE and one.node not in own]
        with self._zone.bundle.journal.step(TITLE):
            for name in added:
                fresh = self._fresh[name]
                earlier = map(self._keys.get, (*reversed(fresh.tree.nodes[: fresh.ord - 1]), fresh.root))
                own[name] = own[fresh.tree.layer].add_child({}, next(own[key] for key in earlier if key in own))
            changes = [(name, key) for name in added for key in (PARENT, *self._attributes(self._fresh[name]))]
            changes += [(one.node, one.key) for one in chosen if one.key not in (NODE, AFTER)]
            self._rehang([name for name, key in changes if key == PARENT], own)
            for name, key in changes:
                if key != PARENT:
                    own[name][key] = self._translated(self._fresh[name], key, own)
            for layer in (one.node for one in chosen if one.key == AFTER):
                self._reorder(layer, own)
            if doomed := [self._own[one.node] for one in chosen if one.key == NODE and one.node in self._own]:
                delete(doomed)
            self._zone["sentence"] = self._text

    def _additions(self) -> Iterator[Proposal]:
        for name, node in self._fresh.items():
            if name not in self._own:
                is_wanted = name not in self._former if self._former else self._is_unclaimed(node)
                yield Proposal(name, NODE, f"Add {_named(node)} below {quoted(node.parent)}", is_wanted)

    def _removals(self) -> Iterator[Proposal]:
        for name, node in self._own.items():
            if name not in self._fresh and (not node.flag("is_generated") or name in self._former):
                is_wanted = name in self._former or name == node.id
                yield Proposal(name, NODE, f"Remove {_named(node)}", is_wanted)

    def _changes(self) -> Iterator[Proposal]:
        for name, fresh in self._fresh.items():
            if not (node := self._own.get(name)) or node.is_root:
                continue
            former = self._former.get(name)
            for key in dict.fromkeys([PARENT, *self._attributes(fresh), *self._attributes(former or fresh), AUXILIARY]):
                value, wanted = self._value(node, key), self._value(fresh, key)
                is_caused = bool(self._former) and (not former or self._value(former, key) != wanted)
                if value == wanted or key == "alignment" or not (is_caused or key in _WORTH_A_LOOK):
                    continue
                is_derived = key in _STRUCTURE + _SURFACE or (former and self._value(former, key) == value)
                is_wanted = is_caused and is_derived if self._former else _contradicts_its_words(node, fresh, key)
                yield Proposal(name, key, _describe(node, fresh, key), bool(is_wanted))

    def _reorderings(self) -> Iterator[Proposal]:
        analyses = (self._own, self._fresh, self._former or self._fresh)
        for layer in "at":
            own, fresh, former = (
                [name for name in keyed if keyed[name].tree.layer == layer and all(name in each for each in analyses)]
                for keyed in analyses
            )
            if own != fresh:
                yield Proposal(layer, AFTER, f"Put the {layer}-nodes in the order of their words", own == former)

    def _is_unclaimed(self, fresh: Node) -> bool:
        """Whether it stands for a word that none of our t-nodes has."""
        word = self._own.get(self._keys[content]) if (content := fresh.link(LEXICAL)) else None
        return word is not None and not _is_claimed(word)

    def _attributes(self, node: Node) -> list[str]:
        return [key for key in node.attributes if declares(self._zone.trees[node.tree.layer], key)]

    def _value(self, node: Node, key: str) -> object:
        """Alike in any of the analyses."""
        if key == PARENT:
            return self._keys[node.parent]
        if key.endswith(".rf"):
            return {self._keys.get(target, id) if (target := node.bundle.find(id)) else id for id in members(node, key)}
        return node.flag(key) if glossary.attribute(key).kind == "flag" else node[key]

    def _translated(self, fresh: Node, key: str, own: dict[Key, Node]) -> Value:
        """The value with its links leading to our nodes; nothing if one of those is missing."""
        targets = {one.id: own.get(self._keys[one]) for one in fresh.links(key) if one in self._keys}
        ids = {id: node.id for id, node in targets.items() if node}
        return (
            with_links(key, fresh.attributes.get(key, ""), lambda id: ids.get(id, id))
            if len(ids) == len(targets)
            else ""
        )

    def _rehang(self, names: list[Key], own: dict[Key, Node]) -> None:
        before = {own[name]: own[name].parent for name in names}
        for node in before:  # first out of each other's way, since two may change places
            node.parent = node.root
        for name in names:
            above = (own[key] for key in map(self._keys.get, self._fresh[name].ancestors()) if key in own)
            parents = [next(above), before[own[name]], own[name].root]
            own[name].parent = next(parent for parent in parents if not own[name].dominates(parent))

    def _reorder(self, layer: str, own: dict[Key, Node]) -> None:
        ordered = [own[key] for key in map(self._keys.get, self._fresh[layer].tree.nodes) if key in own]
        waiting, previous = iter(ordered), own[layer]
        for node in [next(waiting) if node in ordered else node for node in previous.tree.nodes]:
            node.move_after(previous)
            previous = node


def _keyed(zone: Zone) -> dict[Key, Node]:
    """In word order. Of two nodes with one name, the higher keeps it, and the other goes by its id."""
    trees = zone.trees["a"], zone.trees["t"]
    keys = {tree.root: tree.layer for tree in trees}
    for tree in trees:
        for node in sorted(tree.nodes, key=lambda node: len(list(node.ancestors()))):
            if tree.layer == "a":  # a Prague copy is made anew by each analysis, but its UD word is not
                name = f"a {next(iter(copies(node)), node).id}"
            elif node.flag("is_generated"):
                name = f"{keys[node.parent]} {node['t_lemma']}"
            else:
                word = node.link(LEXICAL)
                name = f"t {keys[word]}" if word and word in keys else node.id
            keys[node] = node.id if name in keys.values() else name
    return {keys[node]: node for tree in trees for node in (tree.root, *tree.nodes)}


def _contradicts_its_words(node: Node, fresh: Node, key: str) -> bool:
    """Where the corrections are not known: whether the structure is more than another annotator's choice."""

    def words(one: Node) -> set[Node]:
        return {word for word in one.links(LEXICAL) + one.links(AUXILIARY) if not is_punctuation(word["form"])}

    def touch(some: set[Node], others: set[Node]) -> bool:
        return any(word.parent in others for word in some) or any(word.parent in some for word in others)

    own, above = words(node), words(node.parent)
    # Prague t-trees hang these in places of their own.
    if node["functor"] in _FREELY_PLACED or is_coordination(node) or is_coordination(node.parent):
        return False
    if key == AUXILIARY:
        is_left_out = any(not _is_claimed(word) for one in words(fresh) if (word := node.bundle.find(one.id)))
        return is_left_out or any(not touch({word}, own) for word in own if len(own) > 1)
    return key in _STRUCTURE and bool(own and above) and not (node.parent.flag("is_generated") or touch(own, above))


def _is_claimed(word: Node) -> bool:
    return is_punctuation(word["form"]) or bool(word.referrers(LEXICAL) or word.referrers(AUXILIARY))


def _named(node: Node) -> str:
    return f"a-node {quoted(node)}" if node.tree.layer == "a" else quoted(node)


def _describe(node: Node, fresh: Node, key: str) -> str:
    def shown(one: Node) -> str:
        if key == PARENT:
            return quoted(one.parent)
        value = one.attributes.get(key, "")
        if any(link_targets(key, value)):
            return ", ".join(map(quoted, one.links(key))) or "another sentence"
        return ("no", "yes")[one.flag(key)] if glossary.attribute(key).kind == "flag" else as_text(value) or "none"

    what = "parent" if key == PARENT else glossary.attribute(key).phrase
    return f"{_named(node)}, {what}: {shown(node)} → {shown(fresh)}"
