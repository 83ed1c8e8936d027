"""Estimates what `transfer.model` loads."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from treeview.parallel import Progress
from treeview.translate.formeme import parse_formeme
from treeview.translate.models import bundled_models
from treeview.translate.training.maxent import Examples, MaxentTrainer, Settings
from treeview.translate.training.observation import Observation
from treeview.translate.training.pairs import Pair
from treeview.translate.training.tally import Tally
from treeview.translate.transfer.counts import write_counts


class Keep(NamedTuple):
    """Which headwords a table of counts lists: those whose answers, the empty one aside, reach this count and share."""

    least: float
    share: float


def _lemma_class(answer: str) -> str:
    lemma, pos = answer[:-2], answer[-1]
    if pos == "V":
        return f"V {bundled_models().generator.aspect(lemma)} {lemma.partition('_')[2]}"
    return f"{pos} {lemma[:1].isupper()} {lemma[-2:] if pos in 'NA' else ''}"


# Each is named after its method of `Observation`.
CLASSIFIERS: dict[str, tuple[Settings, Callable[[str], str]]] = {
    "lemmas": (Settings("Learning lemmas"), _lemma_class),
    "formemes": (
        Settings(
            "Learning formemes", most_answers=30, plenty=40_000, width=48, most_features=15_000, clues_per_example=1
        ),
        lambda answer: parse_formeme(answer).form,
    ),
    "names": (Settings("Learning names", plenty=100_000, width=24, most_features=5000), str),
    "verb_forms": (Settings("Learning verb forms", 12, 20_000, width=24, most_features=5000, clues_per_example=1), str),
    "order": (Settings("Learning word order", plenty=10_000, width=32, most_features=8000, clues_per_example=0.5), str),
}
TABLES = {"valency": Keep(4, 0), "grammatemes": Keep(0, 0.5), "phrases": Keep(2, 0.5), "expansions": Keep(2.5, 0.55)}


class Observed(NamedTuple):
    examples: dict[str, Examples]
    counted: dict[str, list[tuple[str, str]]]


class TransferEstimator:
    def __init__(self) -> None:
        self._trainers = {name: MaxentTrainer(*arguments) for name, arguments in CLASSIFIERS.items()}
        self._tallies: dict[str, Tally[tuple[str, str]]] = {name: Tally() for name in TABLES}

    @staticmethod
    def observe(pair: Pair) -> Observed:
        if not pair.links:
            return Observed({}, {})
        seen = Observation(pair)
        examples = {name: Examples.of(list(getattr(seen, name)())) for name in CLASSIFIERS}
        return Observed(examples, {name: list(getattr(seen, name)()) for name in TABLES})

    def add(self, observed: Observed, weight: float) -> None:
        for name, examples in observed.examples.items():
            self._trainers[name].add(examples, weight)
        for name, keys in observed.counted.items():
            self._tallies[name].add(keys, weight)

    def write(self, folder: Path) -> Iterator[Progress]:
        for name, keep in TABLES.items():
            write_counts(dict(_kept(self._tallies.pop(name), keep)), folder / name)
        for name in CLASSIFIERS:
            yield from self._trainers.pop(name).write(folder / name)


def _kept(tally: Tally[tuple[str, str]], keep: Keep) -> Iterator[tuple[str, float]]:
    headwords: dict[str, dict[str, float]] = defaultdict(dict)
    for (headword, answer), count in tally.items():
        headwords[headword][answer] = count
    for headword, answers in headwords.items():
        total = sum(answers.values())
        found = total - answers.get("", 0)
        if found >= keep.least and found > keep.share * total:
            yield from ((f"{headword}\t{answer}", count) for answer, count in answers.items() if count > total / 100)
