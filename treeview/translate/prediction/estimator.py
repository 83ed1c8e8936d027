"""Trains the attribute classifiers of both directions."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from treeview.parallel import Progress
from treeview.resources import language_name, table
from treeview.translate.prediction.chain import ORDER
from treeview.translate.prediction.evidence import CHAINED, Evidence, answer, as_features, headword
from treeview.translate.training.maxent import Examples, MaxentTrainer, Settings
from treeview.translate.training.pairs import Pair

SETTINGS = Settings("", most_answers=64, plenty=15_000, width=32, most_features=20_000, clues_per_example=0.4, epochs=1)
WITHOUT_LEMMA = 0.4  # the share of nodes that are learned from the aligned node alone
GENERAL = 0.1  # the share that teaches the classifiers for rare values
# An attribute that the aligned node lacks is nearly always absent, and a sample shows that. These are the exceptions.
SAMPLED, OF_ONE_LANGUAGE = 0.1, ("gram/gender", "gram/aspect", "gram/definiteness")


class ChainTrainer:
    def __init__(self, order: Sequence[str], title: str = "", chained: bool = True) -> None:
        self._order, self._random = order, np.random.default_rng(0)
        self._trainer = MaxentTrainer(SETTINGS._replace(title=title))
        self._sees = np.tri(len(order), k=-1, dtype=bool) & chained  # for each attribute, the earlier ones

    def add(self, evidence: Evidence, weight: float) -> None:
        """Each classifier learns from the true values of the attributes before it."""
        if not evidence.own:
            return
        for_lemma, for_headword, for_sample = self._random.random((3, len(evidence.own)))
        is_general, is_sampled = (for_headword < GENERAL).tolist(), (for_sample < SAMPLED).tolist()
        asked = [
            (row, place, key)
            for row, given in enumerate(evidence.given)
            for place, key in enumerate(self._order)
            if key in given or key in OF_ONE_LANGUAGE or is_sampled[row] or is_general[row]
        ]
        rows, places = [row for row, _, _ in asked], [place for _, place, _ in asked]
        decided = np.array([as_features((key, own.get(key, "")) for key in self._order) for own in evidence.own])
        records = evidence.without_lemmas(for_lemma < WITHOUT_LEMMA).records[rows]
        records["features"][:, CHAINED:] = decided[rows] * self._sees[places]
        headwords = [key if is_general[row] else headword(key, evidence.given[row]) for row, _, key in asked]
        answers = [answer(key, evidence.own[row].get(key, "")) for row, _, key in asked]
        self._trainer.add(Examples(headwords, answers, records), weight)

    def write(self, folder: Path) -> Iterator[Progress]:
        yield from self._trainer.write(folder)
        (folder / ORDER).write_text("\n".join(self._order) + "\n", "utf-8")


class AttributeEstimator:
    def __init__(self) -> None:
        self._trainers = {
            language: ChainTrainer(order.split(), f"Training the {language_name(language)} attribute model")
            for language, order in table("attribute_order")
        }

    @staticmethod
    def observe(pair: Pair) -> dict[str, Evidence]:
        links = list(pair.links.items())
        return {"en": Evidence.of(links), "cs": Evidence.of([(czech, english) for english, czech in links])}

    def add(self, observed: dict[str, Evidence], weight: float) -> None:
        for language, evidence in observed.items():
            self._trainers[language].add(evidence, weight)

    def write(self, folder: Path) -> Iterator[Progress]:
        for language, trainer in self._trainers.items():
            yield from trainer.write(folder / language)
