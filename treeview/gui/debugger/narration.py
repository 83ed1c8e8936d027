"""Says in words what each block did to a bundle."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from html import escape
from typing import NamedTuple

from treeview.drawing.columns import sentence_of, zone_title
from treeview.drawing.labels import name
from treeview.gui.facts import in_words
from treeview.model import Bundle, Change, Node, Record, Step, Value, ZoneName
from treeview.model.journal import AFTER, NODE, PARENT, TREE, ZONE
from treeview.model.values import link_targets
from treeview.resources import glossary
from treeview.translate.debugging.candidates import KINDS
from treeview.translate.debugging.timeline import net

WORD_LINKS = ("a/lex.rf", "a/aux.rf", "atree.rf")
TELLING = {"form": 0, "t_lemma": 0, "formeme": 1}  # their old values come first in a note
CHILD = "#child"  # marks a node that has lost one
MOST_NOTES, NOTE_LETTERS = 14, 22


class Remark(NamedTuple):
    item: str
    subject: str
    text: str


class Word(NamedTuple):
    id: str  # empty while the sentence is not split into words
    text: str  # with the space after it


class Report(NamedTuple):
    changes: list[Remark]
    reasons: list[Remark]  # the subject is the word, or "old → new" where the block changed it
    marks: dict[str, set[str]]  # the keys that changed, by node id
    notes: dict[str, str]  # a word or two to draw beside a node
    tips: dict[str, str]  # all that happened to a node
    words: list[Word]  # the output afterwards
    new_words: set[int]  # the places in it that changed

    @property
    def sentence(self) -> str:
        return text_of(self.words)


def output_words(bundle: Bundle, target: ZoneName) -> list[Word]:
    """The target zone as far as it has got: its words, or its t-lemmas while it has none."""
    zone = bundle.zones.get(target)
    if zone is None:
        return []
    if "a" in zone.trees and (nodes := zone.trees["a"].nodes):
        return [
            Word(node.id, (node["fused_form"] or name(node)) + " " * (not node.flag("no_space_after")))
            for node in nodes
            if not node.flag("fused_with_next")
        ]
    if sentence := sentence_of(zone):
        return [Word("", word) for word in re.findall(r"(?:\w+|\S) ?", sentence)]
    return [Word(node.id, f"{name(node)} ") for node in zone.trees["t"].nodes] if "t" in zone.trees else []


def text_of(words: list[Word]) -> str:
    return "".join(word.text for word in words).strip()


def words_html(words: list[Word], style: Callable[[int], str]) -> str:
    """Each in the style that goes with its place. The spaces have none."""
    spans = (
        f"<span style='{style(place)}'>{escape(text.strip())}</span>{' ' * text.endswith(' ')}"
        for place, (_, text) in enumerate(words)
    )
    return "".join(spans).rstrip()


def differing(words: list[Word], others: list[Word]) -> set[int]:
    """The places of the words that the other sentence lacks, or has elsewhere."""
    own, theirs = ([word.text.strip() for word in sentence] for sentence in (words, others))
    if own == theirs:
        return set()
    same = SequenceMatcher(None, own, theirs, autojunk=False).get_matching_blocks()
    return set(range(len(own))) - {start + offset for start, _, size in same for offset in range(size)}


class Narrator:
    """Must be told of each step as soon as it is made, since it reads the bundle."""

    def __init__(self, bundle: Bundle, target: ZoneName) -> None:
        self._bundle, self._target = bundle, target
        self._names = self._current_names()
        self._words = output_words(bundle, target)

    def report(self, step: Step) -> Report:
        before, earlier = self._names, self._words
        if step.changes:
            self._names = before | {change.item: self._name(change.item) for change in step.changes}
            self._names = {id: word for id, word in self._names.items() if word}
            self._words = output_words(self._bundle, self._target)
        names = before | self._names
        report = Report([], [], {}, {}, {}, self._words, differing(self._words, earlier))
        notes: dict[str, list[tuple[int, str]]] = {}
        for change in net(step.changes):
            born_or_gone = (change.item in before) != (change.item in self._names)
            if born_or_gone and change.key not in (NODE, TREE):
                continue
            if change.key in WORD_LINKS and _only_follows(change, before, self._names):
                continue  # that a word which comes or goes belongs to its t-node goes without saying
            subject = before.get(change.item) or names.get(change.item, "")
            text = self._describe(change, names)
            report.changes.append(Remark(change.item, "" if change.key == TREE else subject, text))
            id, note = self._note(change, step, names)
            if id in self._names:
                report.marks.setdefault(id, set()).add(change.key if id == change.item else CHILD)
                report.tips[id] = f"{report.tips.get(id, '')}\n{text if id == change.item else f'“{subject}” removed'}"
                if note:
                    notes.setdefault(id, []).append((TELLING.get(change.key, len(TELLING)), note))
        if len(notes) <= MOST_NOTES:
            report.notes.update({id: _joined([note for _, note in sorted(own)]) for id, own in notes.items()})

        for item, reason in step.explanations:
            old, new = before.get(item, ""), self._names.get(item, "")
            subject = f"{old} → {new}" if old and new and old != new else _difference(earlier, self._words, step)
            report.reasons.append(Remark(item, subject or new or old, reason.removeprefix(f"{subject}: ")))
            report.tips[item] = f"{report.tips.get(item, '')}\nWhy: {report.reasons[-1].text}"
        return report._replace(tips={id: tip.strip() for id, tip in report.tips.items()})

    def _name(self, id: str) -> str:
        return name(node) if (node := self._bundle.find(id)) else ""

    def _note(self, change: Change, step: Step, names: dict[str, str]) -> tuple[str, str]:
        """The node to mark, and what it was. A removed node is noted at its parent."""
        _, item, key, old, new = change
        if key == NODE and not new:
            parent = next((one.old for one in step.changes if one[1:3] == (item, PARENT)), old)
            return str(parent), f"− {names[item]}"
        if key == PARENT:
            return item, f"was under {self._neighbour(str(old), key, names)}"
        if key == AFTER:
            return item, "moved"
        if not old or key.startswith("#") or key.endswith(("_origin", ".rf", "tag")) or not isinstance(old, str):
            return item, ""
        return item, f"was {(glossary.meaning(key, old) if '/' in key else '') or old}"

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
        if not node and not isinstance(new or old, str):  # a block's records on the zone; its reasons tell them better
            return f"{label}: {len(new)} on record"
        if key in KINDS.values() and old:
            return f"{label}: {_rescored(old, new)}"
        now = in_words(key, new, language, names)
        return f"{label}: {in_words(key, old, language, names)} → {now}" if old else f"{label}: {now}"

    def _neighbour(self, id: str, key: str, names: dict[str, str]) -> str:
        node = self._bundle.find(id)
        if node and node.is_root:
            return "the root" if key == PARENT else "first"
        return f"{'after ' if key == AFTER else ''}“{names.get(id, '')}”"


def _joined(notes: list[str]) -> str:
    """As many as fit beside a node."""
    text = notes[0]
    for note in notes[1:]:
        longer = f"{text}, {note.removeprefix('was ') if text.startswith('was ') else note}"
        text = longer if len(longer) <= NOTE_LETTERS else text
    return text if len(text) <= NOTE_LETTERS else f"{text[: NOTE_LETTERS - 1]}…"


def _only_follows(change: Change, before: dict[str, str], after: dict[str, str]) -> bool:
    """Whether the change only adds links to new nodes, or drops those to removed ones."""
    old, new = (set(link_targets(change.key, value)) for value in (change.old, change.new))
    return old != new and not (new - old) & before.keys() and not (old - new) & after.keys()


def _rescored(old: Value, new: Value) -> str:
    were, are = (
        [
            one.text("t_lemma") or one.text("formeme")
            for one in value
            if isinstance(one, Record) and not one.get("cut_by")
        ]
        for value in (old, new)
    )
    cut, added = [one for one in were if one not in are], [one for one in are if one not in were]
    parts = [f"{verb} {', '.join(some)}" for verb, some in (("cut", cut), ("added", added)) if some]
    if were and are and were[0] != are[0]:
        parts.append(f"first {were[0]} → {are[0]}")
    return "; ".join(parts) or "scored anew"


def _addition(node: Node) -> str:
    return "added" if node.parent.is_root else f"added under “{name(node.parent)}”"


def _changed_positions(old: Value, new: Value, language: str) -> str:
    was, now = ({n: words for n, _, _, words in glossary.tag_positions(str(tag), language)} for tag in (old, new))
    changed = [number for number in sorted(was | now) if was.get(number) != now.get(number)] if was and now else []
    return ", ".join(f"{was.get(number, 'none')} → {now.get(number, 'none')}" for number in changed)


def _difference(old: list[Word], new: list[Word], step: Step) -> str:
    """The words that differ, where the step has a single reason that they can be put down to."""
    if len(step.explanations) > 1:
        return ""
    was, now = text_of(old).split(), text_of(new).split()
    edits = [edit for edit in SequenceMatcher(a=was, b=now).get_opcodes() if edit[0] != "equal"]
    if not edits or not was:
        return ""
    (_, was_start, _, now_start, _), (_, _, was_end, _, now_end) = edits[0], edits[-1]
    if was_start == was_end or now_start == now_end:  # show an insertion with the word next to it
        was_start, now_start, was_end, now_end = max(was_start - 1, 0), max(now_start - 1, 0), was_end + 1, now_end + 1
    return f"{' '.join(was[was_start:was_end])} → {' '.join(now[now_start:now_end])}"
