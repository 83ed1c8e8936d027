"""The treelet pairs that `treeview train` found."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from treeview.translate.model_files import load_array
from treeview.translate.transfer.counts import Counts

STEPS = 8  # in a bit; a score takes one byte


class Rule(NamedTuple):
    czech: str  # an encoded treelet
    seen: float  # how often, by the weights of the sentences
    scores: tuple[float, ...]  # in bits: P(Czech | English), P(English | Czech), and the lexical weights likewise


class Grammar:
    def __init__(self, folder: Path) -> None:
        self._counts, self._scores = Counts(folder / "rules"), load_array(folder / "scores.npy")
        self.rules = lru_cache(maxsize=20_000)(self._rules)

    def _rules(self, english: str) -> list[Rule]:
        """Those of an encoded treelet, the commonest first."""
        found = [
            Rule(czech, self._counts[f"{english}\t{czech}"], tuple(-code / STEPS for code in self._scores[at].tolist()))
            for czech, at in self._counts.numbered(english).items()
        ]
        return sorted(found, key=lambda rule: -rule.seen)
