"""The valency model: which Czech formeme an argument of a verb or a noun takes, given its English formeme."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from marisa_trie import RecordTrie

from treeview.parallel import Progress
from treeview.translate.depfix.valency import contexts, is_argument
from treeview.translate.model_files import load_trie, save_trie
from treeview.translate.training.tally import Tally

if TYPE_CHECKING:
    from treeview.translate.training.pairs import Pair

FILE, COUNT = "counts.marisa", "<I"
LEAST_SEEN = 2


class ValencyModel:
    def __init__(self, folder: Path) -> None:
        self._counts = load_trie(RecordTrie(COUNT), folder / FILE)

    def scores(self, *pooled: str) -> tuple[dict[str, float], int]:
        """(count + 1) / (total + 2) for each formeme seen in the contexts, and that total."""
        counts = Counter[str]()
        for context in pooled:
            counts.update({key.rpartition("\t")[2]: count for key, (count,) in self._counts.items(f"{context}\t")})
        total = counts.total()
        return {formeme: (count + 1) / (total + 2) for formeme, count in counts.items()}, total


class ValencyEstimator:
    def __init__(self) -> None:
        self._counts = Tally[tuple[str, str]]()

    @staticmethod
    def observe(pair: Pair) -> list[tuple[str, str]]:
        arguments = [(english, czech) for english, czech in pair.links.items() if is_argument(czech)]
        return [(context, czech["formeme"]) for english, czech in arguments for context in contexts(czech, english)]

    def add(self, observed: list[tuple[str, str]], weight: float) -> None:
        self._counts.add(observed, weight)

    def write(self, folder: Path) -> Iterator[Progress]:
        yield Progress(0, 1, "Valency")
        counts, totals = {key: round(count) for key, count in self._counts.items()}, Counter[str]()
        for (context, _), count in counts.items():
            totals[context] += count
        kept = ((key, count) for key, count in counts.items() if count and totals[key[0]] >= LEAST_SEEN)
        save_trie(RecordTrie(COUNT, (("\t".join(key), (count,)) for key, count in kept)), folder / FILE)
