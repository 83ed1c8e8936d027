"""Counts the edges of Czech t-trees for `transfer.tree_model`."""

from collections.abc import Iterator
from pathlib import Path

from treeview.parallel import Progress
from treeview.translate.syntax import effective_parent, is_coordination, is_punctuation
from treeview.translate.training.observation import choice
from treeview.translate.training.pairs import Pair
from treeview.translate.training.tally import Tally
from treeview.translate.transfer.counts import write_counts
from treeview.translate.transfer.questions import ROOT
from treeview.translate.transfer.tree_model import keys

LEAST_COUNT = 1.1  # what was seen once takes most of the room and tells little


class TreeEstimator:
    def __init__(self) -> None:
        self._edges: Tally[tuple[str, str, str]] = Tally()

    @staticmethod
    def observe(pair: Pair) -> list[tuple[str, str, str]]:
        nodes = pair.czech.trees["t"].nodes
        choices = {node: choice(node) for node in nodes}
        answers = {node: chosen.answer for node, chosen in choices.items()}
        words = (node for node in nodes if "a/lex.rf" in node and not is_coordination(node))
        return [
            (answers.get(effective_parent(node), ROOT), choices[node].formeme, answers[node])
            for node in words
            if not is_punctuation(node["t_lemma"])
        ]

    def add(self, observed: list[tuple[str, str, str]], weight: float) -> None:
        self._edges.add(observed, weight)

    def write(self, folder: Path) -> Iterator[Progress]:
        yield Progress(0, 0, "Writing the tree model")
        counts: dict[str, float] = {}
        for edge, count in self._edges.items():
            for key in keys(*edge):
                counts[key] = counts.get(key, 0) + count
        write_counts({key: count for key, count in counts.items() if count >= LEAST_COUNT}, folder / "edges")
