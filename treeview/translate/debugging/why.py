"""Why does this node have this value? Each value leads to those that it was made from, back to the source words.

The chain follows the links between layers and languages, and takes its history from the run's steps. So it needs no
help from the blocks, and serves a user's scenario or a replayed trace as well as ours.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from treeview.model import Bundle, Node, Value, ZoneName
from treeview.resources import glossary, language_name
from treeview.translate.debugging.timeline import Timeline, net
from treeview.translate.phrases.middle import is_middle
from treeview.translate.phrases.provenance import two_step_sources
from treeview.translate.syntax import lex, spelling, words_of
from treeview.translate.treelets.pairs import covered_with

WORDS = "#words"  # the words that a t-node stands for
# The attribute of the t-node that each morphological category is made from, the most telling first.
DEEP = {
    "morphcat/case": "formeme",
    "morphcat/subpos": "gram/tense",
    "morphcat/number": "gram/number",
    "morphcat/gender": "gram/gender",
    "morphcat/person": "gram/person",
    "morphcat/negation": "gram/negation",
    "morphcat/grade": "gram/degcmp",
    "morphcat/tense": "gram/tense",
}
UNMARKED = {"morphcat/negation": "A", "morphcat/grade": "1", "gram/verbmod": "ind", "gram/deontmod": "decl"}
UNMARKED |= {"gram/diathesis": "act", "gram/tense": "sim"}
OF_AUXILIARIES = ("gram/deontmod", "gram/diathesis", "gram/verbmod", "gram/tense")
LEXICAL = ("gram/gender", "gram/aspect", "gram/sempos", "mlayer_pos")
QUOTED = re.compile("“([^”]+)”")


class Event(NamedTuple):
    """One change of a value."""

    position: int  # on the timeline
    block: str
    old: Value
    new: Value
    reason: str


class Link(NamedTuple):
    node: str
    key: str
    zone: ZoneName
    word: str
    value: Value
    events: list[Event]  # the latest first; none if the sentence came with the value
    opens_branch: bool  # it is not made into the link before it, but into an earlier one

    @property
    def label(self) -> str:
        phrase = "words" if self.key == WORDS else glossary.attribute(self.key).phrase
        return f"{'Middle' if is_middle(self.zone) else language_name(self.zone.language)} {phrase}"


def why(timeline: Timeline, id: str, key: str = "") -> list[Link]:
    """The chain behind a value as the timeline leaves it. Without a key: behind a word's form, or a t-node."""
    return list(_Inquiry(timeline).chain(id, key))


class _Inquiry:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._births = timeline.births()
        self._states: dict[int, Bundle] = {}

    def chain(self, id: str, key: str) -> Iterator[Link]:
        end = len(self._timeline.steps)
        node = self._state(end).node(id)
        shown = next((own for own in ("form", "phrase") if own in node), "lemma")
        keys = [key] if key else ["formeme", "t_lemma"] if node.tree.layer == "t" else [shown]
        branches, seen = [(id, one, end) for one in keys], set[tuple[str, str]]()
        for branch in branches:
            ahead, opens = [branch], bool(seen)
            while ahead := [one for one in ahead if one[:2] not in seen]:
                (id, key, at), *others = ahead
                branches += others
                seen.add((id, key))
                node = self._state(at).node(id)
                events = self._events(node, key, at)
                value = (
                    " ".join(word["form"] for word in words_of(node)) if key == WORDS else node.attributes.get(key, "")
                )
                yield Link(id, key, node.tree.zone.name, spelling(node), value, events, opens)
                # What a value was made from is read as it stood then, so even a dropped pronoun can be followed.
                at = events[0].position if events and key != "form" else at
                sources = self._sources(self._state(at).node(id), key, events)
                ahead, opens = [(one.id, own, at) for one, own in sources if own in one or own == WORDS], False

    def _state(self, position: int) -> Bundle:
        if position not in self._states:
            self._states[position] = self._timeline.until(position).bundle()
        return self._states[position]

    def _events(self, node: Node, key: str, at: int) -> list[Event]:
        events, keys = [], ("a/lex.rf",) if key == WORDS else (key,)
        for position in range(at, max(self._births.get(node.id, 1), 1) - 1, -1):
            step = self._timeline.steps[position - 1]
            for change in net([one for one in step.changes if one.item == node.id and one.key in keys]):
                reason = "; ".join(text for item, text in step.explanations if item == node.id)
                old, new = ("", "") if key == WORDS else (change.old, change.new)
                events.append(Event(position, step.author, old, new, reason))
        return events

    def _sources(self, node: Node, key: str, events: list[Event]) -> list[tuple[Node, str]]:
        if node.tree.layer == "t":
            return self._of_t_node(node, key, events)
        if sources := two_step_sources(node, key):
            return sources
        owners = [*node.referrers("a/lex.rf"), *node.referrers("a/aux.rf")]
        owner = next((one for one in owners if self._births.get(one.id, 0) < self._births.get(node.id, 0)), None)
        return _of_generated(node, key, owner, events) if owner else self._of_given(node, key, events)

    def _of_t_node(self, node: Node, key: str, events: list[Event]) -> list[tuple[Node, str]]:
        if key == WORDS:
            return []
        source = node.link("src_tnode.rf")
        if (key == "t_lemma" or not source) and key not in LEXICAL and (covered := covered_with(node)):
            return [(one, "t_lemma") for one in sorted(covered, key=lambda one: one is not source)]
        if source:
            if key in LEXICAL and events and events[0].position > self._births.get(node.id, 0):
                return [(node, "t_lemma")]
            return [(source, key if key in source else "t_lemma")]
        if not words_of(node) or self._births.get(lex(node).id, 0) > self._births.get(node.id, 0):
            return []
        if key == "functor":
            return [(node, "formeme"), (node, WORDS)]
        if key == "t_lemma":
            return [(lex(node), "lemma")]
        is_in_tag = key.startswith("gram/") and (key not in OF_AUXILIARIES or "a/aux.rf" not in node)
        return [(lex(node), "tag") if is_in_tag else (node, WORDS)]

    def _of_given(self, node: Node, key: str, events: list[Event]) -> list[tuple[Node, str]]:
        """A word that came with the text. A fix leads to the words that its reason names, and to the English one."""
        if key != "form" and not (key == "tag" and events and events[0].old):
            return [(node, "deprel" if key == "afun" and "deprel" in node else "form")]
        if node.tree.zone.name != self._timeline.plan.target:
            return []
        if key == "form" and "tag" in node and events and events[0].old:
            return [(node, "tag"), *((other, "form") for other in node.aligned())]
        return [(other, "form") for other in (*_quoted(node, events), *node.aligned())]


def _of_generated(node: Node, key: str, owner: Node, events: list[Event]) -> list[tuple[Node, str]]:
    is_content = owner.link("a/lex.rf") is node
    if key == "form":
        return [(node, "tag"), (node, "lemma")] if is_content else [(node, "lemma"), (node, "tag")]
    if key == "tag":
        is_verb = node["morphcat/pos"] == "V"
        return [(node, one) for one in DEEP if _is_marked(node, one) and (is_verb or one != "morphcat/subpos")]
    if key in DEEP:
        if donor := _donor(node, key, events):
            return [(donor, key)]
        governors = _quoted(node, events) if key == "morphcat/case" and events and events[0].old else []
        return [(other, "lemma") for other in governors] or [(owner, DEEP[key])]
    if is_content:
        return [(owner, "t_lemma" if key in ("lemma", "morphcat/pos") else "formeme")]
    if node["lemma"] in ("se", "si") and owner["t_lemma"].endswith(f"_{node['lemma']}"):
        return [(owner, "t_lemma")]
    verbal = [(owner, one) for one in OF_AUXILIARIES if _is_marked(owner, one)] if node["morphcat/pos"] == "V" else []
    return verbal or [(owner, "formeme")]


def _donor(node: Node, key: str, events: list[Event]) -> Node | None:
    """The word that this one agrees with: one that the reason names, or else the nearest with the same value."""
    near = (*node.ancestors(), *node.children) if events and "agreement" in events[0].block else ()
    return next((other for other in (*_quoted(node, events), *near) if other[key] == node[key]), None)


def _quoted(node: Node, events: list[Event]) -> list[Node]:
    quoted = QUOTED.findall(events[0].reason) if events else []
    for own in {node["form"], node["lemma"]} & set(quoted):
        quoted.remove(own)
    names = set(quoted)
    others = [other for other in node.tree.nodes if other is not node and names & {other["form"], other["lemma"]}]
    return sorted(others, key=lambda other: (other is not node.parent, abs(other.ord - node.ord)))


def _is_marked(node: Node, key: str) -> bool:
    return node[key] not in ("", ".", "-", UNMARKED.get(key))
