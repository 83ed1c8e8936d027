"""What if? A user's edit becomes a step of the scenario, at the place where the later blocks can act on it.

So an edit made at the very end still reaches the sentence, and it stays in force when the blocks before it run again.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from treeview.model import Bundle, Change, Document, Item, Node, Snapshot, Step, Tree, Zone, ZoneName
from treeview.model.journal import AFTER, NODE, PARENT, TREE, ZONE
from treeview.model.values import as_text, link_targets, with_links, without_link
from treeview.resources import glossary
from treeview.translate.block import Block, Run
from treeview.translate.debugging.candidates import KINDS, PINNED, pinned_values
from treeview.translate.debugging.timeline import Timeline, record
from treeview.translate.models import Models
from treeview.translate.scenario import Entry, Scenario
from treeview.translate.syntax import lex

EDIT = "edit"
STRUCTURE = {NODE: "nodes", PARENT: "attachment", AFTER: "word order"}


class Address(NamedTuple):
    """Finds a node again in another run, where ids may have shifted."""

    zone: ZoneName
    layer: str
    word: str
    nth: int


@dataclass(frozen=True)
class Edit(Entry):
    changes: tuple[Change, ...] = ()
    addresses: tuple[tuple[str, Address], ...] = ()
    summary: str = ""

    @property
    def block(self) -> Block:
        return Block(EDIT, self._apply, "", "")

    @property
    def title(self) -> str:
        return self.summary

    @property
    def targets(self) -> set[tuple[Address | None, str]]:
        return {(dict(self.addresses).get(change.item), change.key) for change in self.changes}

    def _apply(self, zone: Zone, run: Run) -> None:
        """A change of your own, made where the blocks after it can act on it."""
        words = zone.trees.get("a")
        is_written_out = words is not None and words.text() == zone["sentence"]
        try:
            found = {address: id for id, address in addresses(zone.bundle).items()}
            with zone.bundle.journal.step(EDIT):
                replay(self.changes, zone.bundle, {id: found[address] for id, address in self.addresses})
        except (KeyError, ValueError):
            run.explain(zone, "the tree has changed since, and this edit no longer applies")
        if words and is_written_out:
            zone["sentence"] = words.text()


class Revision(NamedTuple):
    scenario: Scenario
    start: Snapshot
    own: list[Change]  # edits of what the sentence had before the run: annotation, which outlasts the run


def what_if(timeline: Timeline, edit: Callable[[Bundle], None], models: Models | None = None) -> Timeline:
    """Another run, in which `edit`, made on the sentence as this one leaves it, has its consequences."""
    bundle = timeline.bundle()
    with bundle.journal.step(EDIT) as step:
        edit(bundle)
    scenario, start, _ = revised(timeline, len(timeline.steps), step.changes)
    return record(timeline.plan._replace(scenario=scenario), start, models)


def revised(timeline: Timeline, position: int, changes: list[Change]) -> Revision:
    """Take in changes that were made on the sentence as it stood at `position`."""
    past = timeline.until(position)
    bundle, births = past.bundle(), past.births()
    trees = {node.id: tree for tree in bundle.trees() for node in (tree.root, *tree.nodes)}
    trees |= {change.item: trees[str(change.new)] for change in changes if change.key == NODE and change.new}
    bundle.journal.apply(Step("", changes))
    made = {trees[change.item].zone.id for change in changes if change.item in trees and change.item in births}
    groups: dict[tuple[Tree | Zone | Bundle, bool], list[Change]] = {}
    for change in _meant(changes):
        if change.item in made and change.key == "sentence":
            continue  # it follows from the words
        owner = trees.get(change.item) or _zone_or_bundle(bundle, change.item)
        pins = _as_pin(change, bundle) if change.item in births else []
        groups.setdefault((owner, bool(pins)), []).extend(pins or [change])

    own, placed, followers = [], [], set()
    for (owner, is_pin), group in groups.items():
        if _is_annotation(past, group, {id for id, tree in trees.items() if tree is owner}):
            own += group
            followers.update([owner.zone.name.prague] if isinstance(owner, Tree) else [])
        else:
            placed += _placed(timeline, position, group, owner, is_pin)
    # What a gesture does to the Prague copy of the user's words, the run will do again by itself.
    placed = [(place, edit) for place, edit in placed if edit.zone not in followers]
    scenario = list(timeline.plan.scenario)
    for place, edit in sorted(placed, key=lambda pair: -pair[0]):
        scenario.insert(place, edit)
    copy = Document.restore(timeline.start)
    with copy.journal.step(EDIT) as step:
        replay(own, copy, {})
    new = [edit for _, edit in placed]
    return Revision(tuple(entry for entry in scenario if not _is_superseded(entry, new)), copy.snapshot(), step.changes)


def replay(changes: Iterable[Change], bundle: Bundle, ids: dict[str, str]) -> None:
    """Make changes by what they mean, on a sentence that may differ from the one where they were recorded."""

    def node(id: object) -> Node:
        return bundle.node(ids.get(str(id), str(id)))

    for _, item, key, _, new in changes:
        if key == NODE and new:
            ids[item] = node(new).add_child({}, id="" if bundle.find(item) else item).id
        elif key == NODE:
            node(item).remove()
        elif key == PARENT:
            node(item).parent = node(new)
        elif key == AFTER:
            node(item).move_after(node(new))
        else:
            target: Item = bundle.find(ids.get(item, item)) or _zone_or_bundle(bundle, item)
            target[key] = with_links(key, new, lambda id: ids.get(id, id))


def without_edits(scenario: Scenario) -> Scenario:
    return tuple(entry for entry in scenario if not isinstance(entry, Edit))


def _zone_or_bundle(bundle: Bundle, id: str) -> Zone | Bundle:
    return bundle if id == bundle.id else bundle.zones[ZoneName.parse(id[1:])]


def _as_pin(change: Change, bundle: Bundle) -> list[Change]:
    """If a change sets the lemma or formeme of a translated node: all that it takes to pin that."""
    node, key = bundle.find(change.item), change.key.removesuffix("_origin") if change.new == PINNED else change.key
    if node and key == "mlayer_pos" and "t_lemma_origin" in node:
        values = pinned_values(node, "t_lemma") | {key: node[key]}
    elif node and key in KINDS and f"{key}_origin" in node and change.new:
        values = pinned_values(node, key)
    else:
        return []
    return [change._replace(key=own, new=value) for own, value in values.items()]


def _meant(changes: list[Change]) -> list[Change]:
    """Without the tidying that the removal of a node does by itself."""
    removed = {change.item for change in changes if change.key == NODE and not change.new}
    return [
        change
        for change in changes
        if change.key == NODE or (change.item not in removed and not _only_unlinks(change, removed))
    ]


def _only_unlinks(change: Change, removed: set[str]) -> bool:
    value = change.old
    for id in removed:
        value = without_link(change.key, value, id)
    return (value or "") == change.new


def _mentioned(changes: list[Change]) -> set[str]:
    ids = {change.item for change in changes}
    for _, _, key, _, new in changes:
        ids.update([str(new)] if key in STRUCTURE else link_targets(key, new))
    return ids


def _is_annotation(past: Timeline, group: list[Change], tree: set[str]) -> bool:
    """Whether the edit concerns only what the sentence came with, and no block has touched."""
    mentioned, places = _mentioned(group), {change[1:3] for change in group}
    is_structural = any(change.key in STRUCTURE for change in group)
    return not any(
        change[1:3] in places
        or (change.key in (NODE, TREE, ZONE) and change.item in mentioned)
        or (is_structural and change.key in STRUCTURE and change.item in tree)
        for _, change in past.changes()
    )


def _placed(
    timeline: Timeline, position: int, group: list[Change], owner: Tree | Zone | Bundle, is_pin: bool
) -> list[tuple[int, Edit]]:
    past, scenario = timeline.until(position), timeline.plan.scenario
    births, mentioned = past.births(), _mentioned(group)
    place = max(births.get(id, 0) for id in mentioned)
    # A pin comes before any choice. Another edit comes after the blocks that would undo it.
    again = place = place if is_pin else max(place, _last_rival(past, group, owner))
    if isinstance(owner, Tree) and owner.layer == "t" and not is_pin:
        born = births.get(owner.root.id, 0)
        finished = next((at - 1 for at, change in timeline.changes() if change.key == TREE and at > born), position)
        # An order of words comes last, where no block can sort them again.
        if finished < len(timeline.steps) and all(change.key != AFTER for change in group):
            finished = _preparation(scenario, born, finished)
        place = max(place, min(position, finished))
        again = finished if all(change.key.startswith("gram/") for change in group) else place
    elif not isinstance(owner, Tree):
        again = place = position
    zone = (
        owner.zone.name if isinstance(owner, Tree) else owner.name if isinstance(owner, Zone) else timeline.plan.target
    )
    placed: list[tuple[int, Edit]] = []
    for at in [place] + [again] * (again > place):
        while at < len(timeline.steps) and isinstance(scenario[at], Edit):
            at += 1
        own = tuple(pair for pair in addresses(timeline.until(at).bundle()).items() if pair[0] in mentioned)
        summary = _summary(group) + " (still)" * bool(placed)
        stage = scenario[max(at - 1, 0)].stage
        placed.append((at, Edit(stage, zone, EDIT, (), False, tuple(group), own, summary)))
    return placed


def _preparation(scenario: Scenario, earliest: int, place: int) -> int:
    """Where a block's own family begins to work on its zone: synthesis prepares a t-tree before it copies it."""
    family, zone = scenario[place].name.partition(".")[0], scenario[place].zone
    for earlier in range(place - 1, earliest - 1, -1):
        if scenario[earlier].name.startswith(f"{family}.") and scenario[earlier].zone == zone:
            place = earlier
    return place


def _last_rival(past: Timeline, group: list[Change], owner: Tree | Zone | Bundle) -> int:
    """The last block that wrote one of these values or, for a change of structure, made that kind of change."""
    places = {change[1:3] for change in group}
    kinds = {change.key for change in group if change.key in STRUCTURE}
    tree = {node.id for node in owner.nodes} if isinstance(owner, Tree) else set()
    births = past.births()
    rivals = (
        at
        for at, change in past.changes()
        if change[1:3] in places or (change.key in kinds and change.item in tree and births.get(change.item) != at)
    )
    return max(rivals, default=0)


def _is_superseded(entry: Entry, edits: list[Edit]) -> bool:
    if not isinstance(entry, Edit) or any(entry is edit for edit in edits):
        return False
    is_plain = not any(address is None or key in STRUCTURE for address, key in entry.targets)
    return is_plain and any(entry.targets <= edit.targets for edit in edits)


def addresses(bundle: Bundle) -> dict[str, Address]:
    """A translated node goes by its English word, which no choice changes."""
    found = {}
    for tree in bundle.trees():
        seen = Counter[str]()
        for node in (tree.root, *tree.nodes):
            source = node.link("src_tnode.rf")
            word = (lex(source)["form"] or source["t_lemma"]) if source else ""
            word = word or node["t_lemma"] or node["form"] or node["lemma"]
            found[node.id] = Address(tree.zone.name, tree.layer, word, seen[word])
            seen[word] += 1
    return found


def _summary(group: list[Change]) -> str:
    if any(change.new == PINNED for change in group):
        return "Your pin: " + ", ".join(dict.fromkeys(as_text(c.new) for c in group if c.key in KINDS))
    if kinds := [name for key, name in STRUCTURE.items() if any(change.key == key for change in group)]:
        return f"Your edit: {kinds[0]}"
    key, value = group[0].key, as_text(group[0].new)
    shown = "" if any(link_targets(key, group[0].new)) else value or "none"
    shown = (glossary.meaning(key, value) if "/" in key else "") or shown
    return f"Your edit: {glossary.attribute(key).phrase} {shown}".rstrip()
