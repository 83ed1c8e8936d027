"""The derivation that a Czech t-tree records, as the window and the later blocks read it."""

from contextlib import suppress
from typing import NamedTuple

from treeview.model import Node, Record, Tree
from treeview.translate.treelets.features import FEATURES

DERIVATION = "derivation"  # on the root: a record for each pair
NUMBER = "treelet"  # on a node: the pair that made it
COVERED = "covered.rf"  # in a record: the English nodes, without those that fill slots
TOLD = 3  # the largest terms, which an explanation names


class Term(NamedTuple):
    feature: str
    value: float
    weight: float

    @property
    def score(self) -> float:
        return self.value * self.weight


class TreeletPair(NamedTuple):
    record: Record
    tree: Tree

    @property
    def number(self) -> str:
        return self.record.text("number")

    @property
    def is_rule(self) -> bool:
        """Otherwise it is back-off."""
        return "rule" in self.record

    @property
    def title(self) -> str:
        return f"pair {self.number} ({'rule' if self.is_rule else 'back-off'}: {self.record.text('title')})"

    @property
    def terms(self) -> list[Term]:
        """A file may hold anything here, so what cannot be read is left out."""
        terms = []
        for row in self.record.get("terms", ()):
            with suppress(ValueError):
                if isinstance(row, Record) and row.text("feature") in FEATURES:
                    terms.append(Term(row.text("feature"), float(row.text("value")), float(row.text("weight"))))
        return terms

    @property
    def score(self) -> float:
        return sum(term.score for term in self.terms)

    @property
    def account(self) -> str:
        largest = sorted(self.terms, key=lambda term: -abs(term.score))[:TOLD]
        terms = ", ".join(f"{FEATURES[term.feature].title} {signed(term.score)}" for term in largest)
        return f"{signed(self.score)}, mostly from {terms}"

    @property
    def english(self) -> list[Node]:
        return [node for id in self.record.get(COVERED, ()) if (node := self.tree.bundle.find(str(id)))]

    @property
    def czech(self) -> list[Node]:
        """There are none until it is substituted."""
        return [node for node in self.tree.nodes if node[NUMBER] == self.number]


def treelet_pairs(tree: Tree) -> list[TreeletPair]:
    """From the top down."""
    return [TreeletPair(record, tree) for record in tree.root.records(DERIVATION)]


def covered_with(node: Node) -> list[Node]:
    """The English nodes of the pair that made a Czech node."""
    return next((pair.english for pair in treelet_pairs(node.tree) if pair.number == node[NUMBER]), [])


def signed(score: float) -> str:
    return f"{score:+.1f}".replace("-", "−")
