"""How likely a translator is to use each n-gram of the outputs. A small network judges it from the words around."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from treeview.io.errors import blaming
from treeview.translate.combine.grams import ORDER, ended, havers
from treeview.translate.combine.lattice import Output
from treeview.translate.combine.traits import independent_votes, similarities
from treeview.translate.models import Models
from treeview.translate.ngrams.czech import plain, tag_model, tag_token, word_model, word_token
from treeview.translate.ngrams.model import NO_CONTEXT, SENTENCE_START, UNKNOWN, NgramModel

WINDOW = (-3, -2, -1, 0, 1, 2)  # the places, from a word, whose measures are seen
NEIGHBOURS = (-1, 0, 1)  # and those whose forms and tags are
MOST_WORTH = 3.0  # in independent votes
FILE = "confidence.npz"


class Layers(NamedTuple):
    embeddings: np.ndarray  # of the clues; row 0 is for unknown ones
    hidden: np.ndarray
    output: np.ndarray

    def activate(self, inputs: np.ndarray, picks: np.ndarray) -> np.ndarray:
        hidden: np.ndarray = np.maximum(0, inputs @ self.hidden + self.embeddings[picks].sum(1))
        return hidden

    def chances(self, hidden: np.ndarray) -> np.ndarray:
        """A column for each length of n-gram."""
        chances: np.ndarray = 0.5 + 0.5 * np.tanh(hidden @ self.output / 2)
        return chances


class Confidence(NamedTuple):
    layers: Layers
    rows: dict[str, int]  # of the embeddings, by clue

    def chances(self, outputs: Sequence[Output], traits: np.ndarray, models: Models) -> list[list[list[float]]]:
        """For each word of each output, of the n-grams that it ends."""
        hidden = self.layers.activate(measures(outputs, traits, models), clue_rows(outputs, self.rows))
        rows = iter(self.layers.chances(hidden).tolist())
        return [[next(rows) for _ in words] for _, words in outputs]


def load_confidence(folder: Path) -> Confidence:
    with blaming(folder / FILE), np.load(folder / FILE) as arrays:
        layers = Layers(*(arrays[name].astype(np.float32) for name in Layers._fields))
        return Confidence(layers, {clue: row for row, clue in enumerate(arrays["clues"].tolist(), 1)})


def clues(output: Output) -> list[list[str]]:
    """For each word: its form, its part of speech with its case, and those of its neighbours."""
    kinds = [("", ""), *((word_token(word.form), word.tag[:2] + word.tag[4:5]) for word in output.words), ("", "")]
    return [
        [f"{shift} {kind}" for shift in NEIGHBOURS for kind in kinds[at + shift]] for at in range(1, len(kinds) - 1)
    ]


def clue_rows(outputs: Sequence[Output], rows: dict[str, int]) -> np.ndarray:
    return np.array([[rows.get(clue, 0) for clue in own] for output in outputs for own in clues(output)], np.int32)


def measures(outputs: Sequence[Output], traits: np.ndarray, models: Models) -> np.ndarray:
    """A row for each word of each output: who agrees with it, what the models make of it, and whose it is."""
    count, alike = len(outputs), similarities(outputs)
    forms = [ended(word.form for word in words) for _, words in outputs]
    lemmas = [ended(word.lemma for word in words) for _, words in outputs]
    by_form, by_lemma = havers(forms), havers(lemmas)
    worth_of_all = independent_votes(alike).sum()

    @cache
    def support(systems: tuple[int, ...]) -> list[float]:
        independent = independent_votes(alike[np.ix_(systems, systems)]).sum() / worth_of_all
        # Beyond the numbers of systems that it was trained on, the network must not see ever larger values.
        worth = independent * min(worth_of_all, MOST_WORTH)
        return [len(systems) / count, independent, worth - 1, len(systems) == 1, *traits[list(systems)].sum(0) / count]

    rows, mean_length = [], np.mean([len(words) for _, words in outputs])
    for system, output in enumerate(outputs):
        of_forms = np.array([_filled([support(by_form[gram]) for gram in grams]) for grams in forms[system]])
        of_lemmas = np.array([[support(by_lemma[gram])[:4] for gram in grams[:2]] for grams in lemmas[system]])
        own = _word_measures(output, models)
        near = np.pad(np.hstack([own, of_forms[:, :2, 1], of_lemmas[:, :, 1]]), ((ORDER, ORDER), (0, 0)))
        window = [near[ORDER + shift :][: len(own)] for shift in WINDOW]
        whole = [*traits[system], *own.mean(0), alike[system].mean(), alike.mean(), 2 / count]
        whole += np.log([len(own) / mean_length, mean_length / 20]).clip(-2, 2).tolist()
        votes = [part.reshape(len(own), -1) for part in (of_forms, of_lemmas)]
        rows.append(np.hstack([*votes, *window, np.tile(whole, (len(own), 1))]))
    return np.vstack(rows).astype(np.float32)


def _filled(supports: list[list[float]]) -> list[list[float]]:
    """The first words of a sentence end no long n-grams."""
    return supports + supports[-1:] * (ORDER - len(supports))


def _word_measures(output: Output, models: Models) -> np.ndarray:
    words, tags = word_model(models), tag_model(models)
    numbers = [words.number(word_token(word.form)) for word in output.words]
    counts = Counter(plain(word.form) for word in output.words)
    columns = (
        [1] * len(numbers),
        [1 + words.advance(NO_CONTEXT, number)[0] / 8 for number in numbers],
        1 + _scores(words, numbers) / 6,
        1 + _scores(tags, [tags.number(tag_token(word.form, word.tag)) for word in output.words]) / 4,
        [number == UNKNOWN for number in numbers],
        [word.wrong for word in output.words],
        [word.form[0].isupper() for word in output.words],
        [1 - 1 / counts[plain(word.form)] for word in output.words],
    )
    return np.array(columns, float).T


def _scores(model: NgramModel, numbers: list[int]) -> np.ndarray:
    state, scores = SENTENCE_START, np.zeros(len(numbers))
    for at, number in enumerate(numbers):
        scores[at], state = model.advance(state, number)
    return scores
