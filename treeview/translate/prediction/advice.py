"""Suggested values for aligned t-nodes, and doubts about those that they have. Importing this needs no numpy."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import eq
from typing import TYPE_CHECKING, NamedTuple

from treeview.model import Bundle, Node
from treeview.resources import glossary
from treeview.translate.formeme import formeme
from treeview.translate.models import Models
from treeview.translate.prediction import FOLDER
from treeview.translate.prediction.attributes import ATTRIBUTES, FLAGS, aligned_nodes, value_of

if TYPE_CHECKING:
    from treeview.translate.prediction.chain import Guess

ADVISED = tuple(key for key in ATTRIBUTES if key not in FLAGS)  # the flags follow from the node's own tree
UNDECIDED = ("", "???")
OPEN = (*UNDECIDED, "nil", "nr", "inher")
UNLIKELY = 0.0003  # a value is flagged below this chance
LIKELY = 0.5  # the chance from which a value is suggested for a blank, or for a flagged value
SURE = 0.9  # and in place of any other


class Advice(NamedTuple):
    node: str  # its id
    key: str
    value: str
    chance: float
    suggested: str
    suggested_chance: float
    is_unlikely: bool

    @property
    def change(self) -> str:
        return f"{glossary.attribute(self.key).name}: {f'{self.value} → ' * bool(self.value)}{self.suggested}"

    @property
    def reason(self) -> str:
        reason = ", ".join(filter(None, (glossary.meaning(self.key, self.suggested), percent(self.suggested_chance))))
        return f"{reason}; {self.value} is unlikely" if self.is_unlikely else reason


def walk(links: Mapping[Node, Node], models: Models, decide: Callable[[Node, str, Guess], str]) -> None:
    """Go through the attributes of nodes, given their aligned nodes. Later guesses build on what was decided."""
    from treeview.translate.prediction.chain import AttributeModel, Chain
    from treeview.translate.prediction.evidence import Evidence

    def through(chain: Chain, own: list[tuple[Node, Node]]) -> None:
        chain.predict(Evidence.of(own), lambda row, key, guess: decide(own[row][0], key, guess))

    for language, chain in models.load(AttributeModel, FOLDER).items():
        through(chain, [(node, other) for node, other in links.items() if node.tree.language == language])


def advise(bundle: Bundle, models: Models) -> list[Advice]:
    """For all the aligned t-nodes of a sentence, in their order; a node's unlikely values come first."""
    links = aligned_nodes(bundle)
    found: dict[Node, list[Advice]] = {node: [] for node in links}

    def decide(node: Node, key: str, guess: Guess) -> str:
        value, best = value_of(node, key), guess.best
        if key not in ADVISED or best == value:
            return value
        is_blank, chance, best_chance = value in UNDECIDED, guess.chance(value), guess.chances.get(best, 0)
        advice = Advice(node.id, key, value, chance, best, best_chance, not is_blank and chance < UNLIKELY)
        if best not in OPEN and best_chance >= (LIKELY if is_blank or advice.is_unlikely else SURE):
            found[node] += [advice] if is_blank or _is_disputable(node, key, guess, links) else []
        return best if is_blank else value

    walk(links, models, decide)
    return [one for own in found.values() for one in sorted(own, key=_rank)]


def _is_disputable(node: Node, key: str, guess: Guess, links: Mapping[Node, Node]) -> bool:
    other = links[node]
    # Treebanks differ in what they leave open, and have values of their own. Neither is an error.
    if node[key] in (*OPEN, other[key]) or node[key] not in guess.known:
        return False
    # A loose translation or a wrong link says little. One wrong value cannot change both signs of a word class.
    classes = [(formeme(one).pos, one["gram/sempos"].partition(".")[0]) for one in (node, other)]
    return any(map(eq, *classes)) and node in (links.get(other), *other.referrers("src_tnode.rf"))


def _rank(advice: Advice) -> tuple[bool, int]:
    return not advice.is_unlikely, ADVISED.index(advice.key)


def percent(chance: float) -> str:
    return f"{min(chance, 0.99):.0%}"  # no model is ever certain
