"""Counts treelet pairs for `treelets.grammar`."""

from collections import defaultdict
from collections.abc import Iterator
from math import log2
from pathlib import Path
from typing import NamedTuple

import numpy as np

from treeview.parallel import Progress
from treeview.translate.training.pairs import Pair
from treeview.translate.training.tally import Tally
from treeview.translate.transfer.counts import Counts, write_counts
from treeview.translate.transfer.questions import lexeme
from treeview.translate.treelets.extraction import Extraction
from treeview.translate.treelets.grammar import STEPS
from treeview.translate.treelets.treelet import decoded, encoded, is_word

LEAST_COUNT = 1.1  # a pair that was seen once is mostly an accident of alignment
LEAST_SHARE = 0.04  # of the occurrences of its English treelet
LEAST_CHANCE = 1e-6  # for two words that were never aligned
NO_WORD = ""


class Observed(NamedTuple):
    treelets: list[str]  # an English treelet, a tab, and the Czech one if there was one
    words: list[tuple[str, str]]


class TreeletEstimator:
    def __init__(self) -> None:
        self._treelets: Tally[str] = Tally()
        self._words: Tally[tuple[str, str]] = Tally()
        self._sentences: Tally[int] = Tally()

    @staticmethod
    def observe(pair: Pair) -> Observed:
        if not pair.links:
            return Observed([], [])
        english, czech = (filter(is_word, zone.trees["t"].nodes) for zone in (pair.english, pair.czech))
        linked = set(pair.links.values())
        words = [(lexeme(node), pair.links[node]["t_lemma"] if node in pair.links else NO_WORD) for node in english]
        words += [(NO_WORD, node["t_lemma"]) for node in czech if node not in linked]
        return Observed([f"{encoded(left)}\t{encoded(right)}" for left, right in Extraction(pair).pairs()], words)

    def add(self, observed: Observed, weight: float) -> None:
        """A repeated pair of sentences counts once, or all its treelets would seem well attested."""
        if (sentence := hash(tuple(observed.words))) not in self._sentences:
            self._sentences.add([sentence], 1)
            self._treelets.add(observed.treelets, weight)
            self._words.add(observed.words, weight)

    def write(self, folder: Path) -> Iterator[Progress]:
        yield Progress(0, 0, "Writing the treelet grammar")
        scores = dict(self._scored())
        write_counts({key: self._treelets[key] for key in scores}, folder / "rules")
        rules, codes = Counts(folder / "rules"), np.zeros((len(scores), 4))
        for key, bits in scores.items():
            english, _, czech = key.partition("\t")
            codes[rules.numbered(english)[czech]] = bits
        np.save(folder / "scores.npy", np.clip(np.round(codes * -STEPS), 0, 255).astype(np.uint8))

    def _scored(self) -> Iterator[tuple[str, tuple[float, ...]]]:
        """One word for one word is left to back-off. Each total has one more, so that rare pairs are less sure."""
        pairs = (key.split("\t") for key, count in self._treelets.items() if count >= LEAST_COUNT)
        frequent = [(english, czech) for english, czech in pairs if czech and " " in english + czech]
        totals = [dict.fromkeys((pair[side] for pair in frequent), 1.0) for side in (0, 1)]
        for key, count in self._treelets.items():
            for side, treelet in enumerate(key.split("\t")):
                if treelet in totals[side]:
                    totals[side][treelet] += count
        forward, backward = _Lexicon(self._words), _Lexicon({(cs, en): n for (en, cs), n in self._words.items()})
        for english, czech in frequent:
            count = self._treelets[key := f"{english}\t{czech}"]
            if count >= LEAST_SHARE * totals[0][english]:
                left, right = ([part.lemma for part in decoded(text) if part.lemma] for text in (english, czech))
                chances = log2(count / totals[0][english]), log2(count / totals[1][czech])
                yield key, (*chances, forward.weight(left, right), backward.weight(right, left))


class _Lexicon:
    def __init__(self, counts: dict[tuple[str, str], float]) -> None:
        self._counts, self._totals = counts, defaultdict[str, float](lambda: 1.0)
        for (given, _), count in counts.items():
            self._totals[given] += count

    def weight(self, given: list[str], words: list[str]) -> float:
        """In bits: each word as the translation of whichever given word explains it best, or of none."""
        return sum(
            log2(
                max(LEAST_CHANCE, *(self._counts.get((one, word), 0) / self._totals[one] for one in (*given, NO_WORD)))
            )
            for word in words
        )
