"""A firing: one rule changing the text in one place, with its reason and its confidence."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from treeview.model import Node, Record, Zone
from treeview.translate.block import Run
from treeview.translate.depfix.confidence import LEAST_CONFIDENCE, Judge, Proposal, sentence_cues
from treeview.translate.depfix.edits import ADDING, DELETE, RECASE, SPELL, Edit, make
from treeview.translate.depfix.guards import counterpart, shared_start

# These faults are faults in an otherwise perfect sentence too.
WHATEVER_THE_SENTENCE = {f"depfix.{name}" for name in ("tokenization", "vocalization", "first_capital")}
PUNCTUATION = '.,;:!?"„“”()'


class Firing(NamedTuple):
    rule: str
    old: str  # the words that changed
    new: str
    change: str  # the categories that changed, in words
    reason: str
    confidence: float
    word: str  # the ids of the word, of the one that it depends on, and of its English counterpart
    governor: str
    english: str
    causes: tuple[int, ...]  # the earlier firings of the sentence without which this one makes no sense
    edits: tuple[Edit, ...]


def fix(
    node: Node,
    run: Run,
    reason: str,
    edits: Sequence[Edit],
    governor: Node | None = None,
    cues: Mapping[str, float] | None = None,
    change: str = "",
    confidence: float | None = None,
    entailed: Sequence[Edit] = (),
) -> Firing | None:
    """Make the edits if the cues give enough confidence. A fix that another one entails brings that one's.

    The `entailed` edits are judged together with these, and left to their own rules to make.
    """
    rule, tree, bundle = run.step.author, node.tree, node.bundle
    edited = [bundle.node(edit.word) for edit in edits if edit.kind not in ADDING]
    if any(word["fused_form"] for word in edited):  # the written token is not this word alone
        return None
    if confidence is None:
        judge = run.models.load(Judge, "depfix")
        context = {} if rule in WHATEVER_THE_SENTENCE else sentence_cues(node, governor)
        confidence = judge.confidence(Proposal(rule, node, [*edits, *entailed], {**context, **(cues or {})}))
        if confidence < LEAST_CONFIDENCE:
            return None
    english, above, before = counterpart(node), node.parent, tree.text()
    causes = _causes(firings(tree.zone), edits, governor)
    for word, edit in zip(edited, (edit for edit in edits if edit.kind not in ADDING), strict=True):
        if edit.kind in (SPELL, RECASE):
            word["original_form"] = word["original_form"] or word["form"]
    made = tuple(make(edits, tree))
    old, new = _difference(before, tree.text())
    ids = node.id, governor.id if governor else "", english.id if english else ""
    firing = Firing(rule, old, new, change, reason, round(confidence, 3), *ids, causes, made)
    tree.zone["fixes"] = (*tree.zone.records("fixes"), _record(firing))
    run.explain(node if node.exists else above, f"{old} → {new or '∅'}: {reason} (confidence {confidence:.0%})")
    return firing


def added_word(firing: Firing, parent: Node, **attributes: str) -> Node:
    """Give the word that a firing added its place in the tree."""
    node = parent.bundle.node(next(edit.word for edit in firing.edits if edit.kind in ADDING))
    node.parent = parent
    node.update(attributes)
    return node


def firings(zone: Zone) -> list[Firing]:
    """What Depfix has changed in the sentence, in order."""
    return [_firing(record) for record in zone.records("fixes")]


def respelling(node: Node) -> Firing | None:
    """The last firing that gave the word another form."""
    if "original_form" not in node:
        return None
    found = (f for f in reversed(firings(node.tree.zone)) if any(e[:2] == (SPELL, node.id) for e in f.edits))
    return next(found, None)


def _causes(earlier: Iterable[Firing], edits: Sequence[Edit], governor: Node | None) -> tuple[int, ...]:
    respelt = {edit.word for edit in edits if edit.kind in (SPELL, DELETE)} | ({governor.id} if governor else set())
    used = respelt | {id for edit in edits for id in (edit.word, edit.anchor)}
    return tuple(
        number
        for number, firing in enumerate(earlier)
        if any(e.word in (respelt if e.kind == SPELL else used if e.kind in ADDING else ()) for e in firing.edits)
    )


def _difference(before: str, after: str) -> tuple[str, str]:
    """The stretch of whole words that differs, less the punctuation that both versions have around it."""
    old, new = before.split(), after.split()
    start = shared_start(old, new)
    end = shared_start(old[start:][::-1], new[start:][::-1])
    if start + end == len(old):  # only added: show the word that it stands by
        start, end = (start, end - 1) if end else (max(start - 1, 0), end)
    one, other = (" ".join(words[start : len(words) - end]) for words in (old, new))
    while one and other and one[-1] == other[-1] in PUNCTUATION:
        one, other = one[:-1], other[:-1]
    while one and other and one[0] == other[0] in PUNCTUATION:
        one, other = one[1:], other[1:]
    return one, other


def _record(firing: Firing) -> Record:
    texts = {key: str(value) for key, value in firing._asdict().items() if value and not isinstance(value, tuple)}
    edits = tuple(Record({key: value for key, value in edit._asdict().items() if value}) for edit in firing.edits)
    return Record({**texts, "edits": edits, **({"causes": tuple(map(str, firing.causes))} if firing.causes else {})})


def _firing(record: Record) -> Firing:
    rule, old, new, change, reason, confidence, word, governor, english = map(record.text, Firing._fields[:9])
    causes = tuple(int(number) for number in record.get("causes", ()) if isinstance(number, str))
    edits = tuple(Edit(*map(edit.text, Edit._fields)) for edit in record["edits"] if isinstance(edit, Record))
    return Firing(rule, old, new, change, reason, float(confidence or 0), word, governor, english, causes, edits)
