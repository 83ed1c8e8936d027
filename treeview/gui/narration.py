"""Says in words what each block did to a bundle."""

from difflib import SequenceMatcher
from typing import NamedTuple

from treeview.drawing.columns import sentence_of, zone_title
from treeview.drawing.labels import name
from treeview.gui.facts import in_words
from treeview.model import Bundle, Change, Node, Step, Value, ZoneName
from treeview.model.journal import AFTER, NODE, PARENT, TREE, ZONE
from treeview.model.values import link_targets
from treeview.resources import glossary

WORD_LINKS = ("a/lex.rf", "a/aux.rf", "atree.rf")


class Remark(NamedTuple):
    item: str
    subject: str
    text: str


class Report(NamedTuple):
    changes: list[Remark]
    reasons: list[Remark]  # the subject is the word, or "old → new" where the block changed it
    marks: dict[str, set[str]]  # the keys that changed, by node id
    sentence: str  # the target sentence afterwards


def current_sentence(bundle: Bundle, target: ZoneName) -> str:
    """The target zone as far as it has got: its words, or its t-lemmas while it has none."""
    zone = bundle.zones.get(target)
    if zone is None:
        return ""
    if "a" in zone.trees and zone.trees["a"].nodes:
        return zone.trees["a"].text()
    return sentence_of(zone) or (" ".join(map(name, zone.trees["t"].nodes)) if "t" in zone.trees else "")


class Narrator:
    """Must be told of each step as soon as it is made, since it reads the bundle."""

    def __init__(self, bundle: Bundle, target: ZoneName) -> None:
        self._bundle, self._target = bundle, target
        self._names = self._current_names()
        self._sentence = current_sentence(bundle, target)

    def report(self, step: Step) -> Report:
        before, self._names = self._names, self._current_names()
        earlier, self._sentence = self._sentence, current_sentence(self._bundle, self._target)
        names = before | self._names
        changes, marks = [], dict[str, set[str]]()
        for change in _net(step.changes):
            born_or_gone = (change.item in before) != (change.item in self._names)
            if born_or_gone and change.key not in (NODE, TREE):
                continue
            if change.key in WORD_LINKS and _newcomers(change, before):
                continue  # that a new word belongs to its t-node goes without saying
            subject = before.get(change.item) or names.get(change.item, "")
            changes.append(Remark(change.item, "" if change.key == TREE else subject, self._describe(change, names)))
            if change.item in self._names:
                marks.setdefault(change.item, set()).add(change.key)

        reasons = []
        for item, reason in step.explanations:
            old, new = before.get(item, ""), self._names.get(item, "")
            subject = f"{old} → {new}" if old and new and old != new else _difference(earlier, self._sentence, step)
            reasons.append(Remark(item, subject or new or old, reason.removeprefix(f"{subject}: ")))
        return Report(changes, reasons, marks, self._sentence)

    def _current_names(self) -> dict[str, str]:
        return {node.id: name(node) for tree in self._bundle.trees() for node in (tree.root, *tree.nodes)}

    def _describe(self, change: Change, names: dict[str, str]) -> str:
        _, item, key, old, new = change
        node = self._bundle.find(item)
        if key in (ZONE, TREE):
            label, _, layer = str(new or old).partition("/")
            what = f"{layer}-tree of" if layer else "zone"
            return f"{'Added' if new else 'Removed'} the {what} {zone_title(ZoneName.parse(label))}"
        if key == NODE:
            return _addition(node) if node else "removed"
        if key in (PARENT, AFTER):
            was, now = (self._neighbour(str(id), key, names) for id in (old, new))
            return f"parent: {was} → {now}" if key == PARENT else f"moved: {was} → {now}"
        language = node.tree.language if node else ""
        label = glossary.attribute(key).phrase
        if key == "tag" and (positions := _changed_positions(old, new, language)):
            return f"{label}: {positions}"
        now = in_words(key, new, language, names)
        return f"{label}: {in_words(key, old, language, names)} → {now}" if old else f"{label}: {now}"

    def _neighbour(self, id: str, key: str, names: dict[str, str]) -> str:
        node = self._bundle.find(id)
        if node and node.is_root:
            return "the root" if key == PARENT else "first"
        return f"{'after ' if key == AFTER else ''}“{names.get(id, '')}”"


def _net(changes: list[Change]) -> list[Change]:
    """One change for each value, from what it was before the step to what it is after."""
    net: dict[tuple[str, str], Change] = {}
    for change in changes:
        first = net.get((change.item, change.key), change)
        net[change.item, change.key] = change._replace(old=first.old)
    return [change for change in net.values() if change.old != change.new]


def _newcomers(change: Change, before: dict[str, str]) -> bool:
    """Whether the change only adds links to nodes that did not exist before."""
    old, new = (set(link_targets(change.key, value)) for value in (change.old, change.new))
    return old < new and not (new - old) & before.keys()


def _addition(node: Node) -> str:
    return "added" if node.parent.is_root else f"added under “{name(node.parent)}”"


def _changed_positions(old: Value, new: Value, language: str) -> str:
    was, now = ({n: words for n, _, _, words in glossary.tag_positions(str(tag), language)} for tag in (old, new))
    changed = [number for number in sorted(was | now) if was.get(number) != now.get(number)] if was and now else []
    return ", ".join(f"{was.get(number, 'none')} → {now.get(number, 'none')}" for number in changed)


def _difference(old: str, new: str, step: Step) -> str:
    """The words that differ, where the step has a single reason that they can be put down to."""
    if len(step.explanations) > 1:
        return ""
    was, now = old.split(), new.split()
    edits = [edit for edit in SequenceMatcher(a=was, b=now).get_opcodes() if edit[0] != "equal"]
    if not edits or not was:
        return ""
    (_, was_start, _, now_start, _), (_, _, was_end, _, now_end) = edits[0], edits[-1]
    if was_start == was_end or now_start == now_end:  # show an insertion with the word next to it
        was_start, now_start, was_end, now_end = max(was_start - 1, 0), max(now_start - 1, 0), was_end + 1, now_end + 1
    return f"{' '.join(was[was_start:was_end])} → {' '.join(now[now_start:now_end])}"
