"""The classifiers of one language, asked one attribute after another."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from treeview.io import read_lines
from treeview.translate.models import LANGUAGES
from treeview.translate.prediction.evidence import CHAINED, Evidence, as_features, headword
from treeview.translate.transfer.maxent import Maxent

ORDER = "order.txt"
LEAST_EXAMPLES = 20  # of an aligned node's value, for its own classifier to be asked


class Guess(NamedTuple):
    """What the model makes of one attribute of one node."""

    chances: dict[str, float]  # "" stands for no value
    examples: float  # how many its classifier had
    known: list[str]  # the values that the attribute had in training, whatever the aligned node

    @property
    def best(self) -> str:
        return max(self.chances, key=self.chances.__getitem__, default="")

    def chance(self, value: str) -> float:
        """So many examples cannot show that a value is rarer than one in so many."""
        return max(self.chances.get(value, 0), 1 / (self.examples + 1))


Decide: TypeAlias = Callable[[int, str, Guess], str]  # the value for a row and an attribute


class Chain(Maxent):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.order = read_lines(folder / ORDER)
        self._examples = cache(lambda headword: sum(self.counts.outcomes(headword).values()))
        self._values = cache(lambda headword: [answer.partition("=")[2] for answer in self.counts.numbered(headword)])

    def predict(self, evidence: Evidence, decide: Decide = lambda row, key, guess: guess.best) -> dict[str, list[str]]:
        """Each attribute's values. The later classifiers see what was decided, unless they learned without it."""
        records, decided = evidence.records.copy(), {}
        for place, key in enumerate(self.order):
            headwords = [headword(key, given) for given in evidence.given]
            headwords = [own if self._examples(own) >= LEAST_EXAMPLES else key for own in headwords]
            candidates = list(map(self.counts.numbered, headwords))
            chances = iter(self._chances(records, candidates).tolist() if headwords and all(candidates) else ())
            guesses = (
                Guess(dict(zip(self._values(own), chances, strict=False)), self._examples(own), self._values(key))
                for own in headwords
            )
            decided[key] = [decide(row, key, guess) for row, guess in enumerate(guesses)]
            records["features"][:, CHAINED + place] = as_features((key, value) for value in decided[key])
        return decided


class AttributeModel(dict[str, Chain]):
    """By the language whose attributes are predicted."""

    def __init__(self, folder: Path) -> None:
        super().__init__({language: Chain(folder / language) for language in LANGUAGES})
