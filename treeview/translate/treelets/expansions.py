"""All that can be substituted at each node of a tree: the rules that match there, and back-off to the node alone."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from treeview.model import Node, Record, Zone
from treeview.translate.block import Run
from treeview.translate.transfer.candidates import FORMEMES, LEMMAS, Kind, logprob
from treeview.translate.transfer.questions import Choice
from treeview.translate.transfer.search import Transitions, fits, states
from treeview.translate.treelets.features import RULE_SCORES
from treeview.translate.treelets.matching import VARIANTS, Match, copies_of, is_barred, stored_match
from treeview.translate.treelets.treelet import NONE

UNLISTED = -10.0  # bits for a lemma or a formeme that is not among a node's candidates


class Slot(NamedTuple):
    """An English node that waits for its treelet."""

    node: Node
    above: Choice | None  # the Czech node that the treelet will hang on; none for the top of a sentence
    formeme: str = ""  # what the top of the treelet must have; any, for a child that the rule does not mention


class Expansion(NamedTuple):
    covered: tuple[Node, ...]  # the copies of its English nodes, the top first
    top: Choice
    features: dict[str, float]  # without the tree model's score of the top, which depends on the slot
    frontier: tuple[Slot, ...]
    rule: Record | None = None  # none for back-off


class Expansions:
    def __init__(self, zone: Zone, run: Run) -> None:
        self._run, nodes = run, zone.trees["t"].nodes
        self.transitions = Transitions(nodes, run)
        self._below: dict[Node | None, list[Node]] = defaultdict(list)
        # Small subtrees are expanded first, so that a parent's choice soon meets the evidence of its leaves.
        for node in sorted(nodes, key=lambda node: len(node.children)):
            self._below[self.transitions.parents[node]].append(node)
        self.start = tuple(Slot(node, None) for node in self._below[None])
        self._bits = {
            (kind, node): {
                kind.answer(found): logprob(found) for found in node.records(kind.key) if not is_barred(found)
            }
            for kind in (LEMMAS, FORMEMES)
            for node in nodes
        }
        self.at: dict[Node, list[Expansion]] = {}  # from the top down
        top_down, copies, demanded = list(self._below[None]), copies_of(zone), defaultdict[Node, list[str]](list)
        for node in top_down:
            top_down += self._below[node]
            self.at[node] = list(self._expansions(node, copies, demanded[node]))
            for slot in (slot for expansion in self.at[node] for slot in expansion.frontier if slot.formeme):
                demanded[slot.node].append(slot.formeme)

    def _expansions(self, node: Node, copies: dict[str, Node], demanded: list[str]) -> Iterator[Expansion]:
        usual = [state for state, _ in states(node, self._run)]
        wanted = (state._replace(formeme=shape) for shape in dict.fromkeys(demanded) for state in usual)
        for top in dict.fromkeys([*usual, *(state for state in wanted if fits(state, node, self._run))]):
            frontier = tuple(Slot(child, top) for child in self._below[node])
            features = {"lemmas": self._score(LEMMAS, node, top.answer), "back_off": 1, "free_children": len(frontier)}
            yield Expansion((node,), top, features | {"formemes": self._score(FORMEMES, node, top.formeme)}, frontier)
        shapes = dict.fromkeys([*(state.formeme for state in usual), *demanded])
        pruned = self._bits[FORMEMES, node] if FORMEMES.is_open(node) else {}
        for record in node.records(VARIANTS):
            if match := stored_match(record, copies):
                tops = (match.czech[0].choice._replace(formeme=shape) for shape in shapes | pruned)
                fitting = [top for top in tops if fits(top, node, self._run)]
                for top in [top for top in fitting if top.formeme in shapes] or fitting[:1]:
                    yield self._of_rule(match, record, top)

    def _of_rule(self, match: Match, record: Record, top: Choice) -> Expansion:
        choices, slots, dropped = [top, *(part.choice for part in match.czech[1:])], match.slots, match.dropped
        features = {name: float(record.text(name)) for name in RULE_SCORES}
        features |= {"rarity": 1 / float(record.text("seen")), "rules": 1, "dropped": len(dropped)}
        features |= dict.fromkeys(("lemmas", "formemes", "tree", "added"), 0)
        frontier = [Slot(node, choices[match.czech[at].parent], choices[at].formeme) for node, at in slots.items()]
        for at, (part, choice) in enumerate(zip(match.czech, choices, strict=True)):
            if not part.lemma:
                continue
            if part.parent != NONE:
                features["tree"] += self.transitions.edge(choices[part.parent].answer, choice)
            if role := match.role(at):
                own = match.nodes[part.source]
                features["lemmas"] += max(self._score(LEMMAS, node, choice.answer) for node in (own, *dropped))
                features["formemes"] += self._score(FORMEMES, role, choice.formeme)
                frontier += (Slot(child, choice) for child in self._below[own] if child not in match.nodes)
            else:
                features["added"] += 1
        features["free_children"] = len(frontier) - len(slots)
        frontier.sort(key=lambda slot: (len(slot.node.children), slot.node.ord))
        return Expansion(tuple(n for n in match.nodes if n not in slots), top, features, tuple(frontier), record)

    def _score(self, kind: Kind, node: Node, answer: str) -> float:
        listed = self._bits[kind, node]
        return listed.get(answer, UNLISTED) if listed and kind.is_open(node) else 0
