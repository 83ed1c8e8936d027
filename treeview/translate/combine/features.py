"""The features of a path through the lattice. All add up along it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log
from typing import NamedTuple, TypeAlias

import numpy as np

from treeview.translate.combine.lattice import Arc, Lattice, Network
from treeview.translate.combine.traits import TRAITS
from treeview.translate.models import Models
from treeview.translate.ngrams.czech import plain, tag_model, tag_token, word_model, word_token
from treeview.translate.ngrams.model import END, SENTENCE_START, UNKNOWN, State

ORDER = 4
BOUNDARY = " "  # of the sentence, in n-grams; no word is spelled so
OF_VOTES = ("votes", "gap votes", "log votes", "lemma votes", "lone words", "lone gaps", "skeleton words")
OF_ARCS = ("words", "punctuation", "unknown words", "errors", *OF_VOTES)
OF_NGRAMS = (*(f"shared {order}-grams" for order in range(1, ORDER + 1)), "new 2-grams", "new 3-grams", "new 4-grams")
OF_MODELS = ("word model", "tag model")
TRAIT_USES = ("votes", "n-grams", "skeleton")
COMMON = (*OF_ARCS, *OF_NGRAMS, *OF_MODELS)
WORD_MODEL, TAG_MODEL = map(COMMON.index, OF_MODELS)

Context: TypeAlias = tuple[tuple[str, ...], State, State]  # the last words that some output has, and the models' states
START: Context = ((BOUNDARY,), SENTENCE_START, SENTENCE_START)


def feature_names(traits: Sequence[str] = TRAITS) -> list[str]:
    return [*COMMON, *(f"{use} by {trait}" for trait in traits for use in TRAIT_USES)]


class Token(NamedTuple):
    """A word as the n-grams and the two models see it."""

    key: str
    word: int
    tag: int


LAST = Token(BOUNDARY, END, END)


class Features:
    """Vectors in the order of `feature_names`, for one sentence."""

    def __init__(self, lattice: Lattice, models: Models) -> None:
        self._words, self._tags = word_model(models), tag_model(models)
        self._count, self._traits = len(lattice.outputs), np.array(lattice.traits)
        self._size = len(COMMON) + self._traits.shape[1] * len(TRAIT_USES)
        self._havers: dict[tuple[str, ...], tuple[int, ...]] = {}
        for system, output in enumerate(lattice.outputs):
            keys = (BOUNDARY, *(plain(word.form) for word in output.words), BOUNDARY)
            for gram in {keys[at : at + order] for at in range(len(keys)) for order in range(1, ORDER + 1)}:
                self._havers[gram] = (*self._havers.get(gram, ()), system)
        self.of_ngrams = cache(self._of_ngrams)
        self._support = cache(lambda systems: self._traits[list(systems)].sum(0) / self._count)

    def token(self, arc: Arc) -> Token:
        form, tags = arc.words[0].form, Counter(sorted(word.tag for word in arc.words))
        return Token(
            arc.key,
            self._words.number(word_token(form)),
            self._tags.number(tag_token(form, max(tags, key=tags.__getitem__))),
        )

    def of_network(self, network: Network) -> np.ndarray:
        return self._vector(0, (), "skeleton", self._traits[network.skeleton])

    def of_arc(self, arc: Arc, rivals: Sequence[Arc], is_skeletons: bool) -> np.ndarray:
        """Votes count as what an arc lacks of them, so that networks with more slots have no advantage."""
        votes, is_lone = len(arc.voters) / sum(len(rival.voters) for rival in rivals), len(arc.voters) == 1
        values: tuple[float, ...] = (0, 0, 0, 0, 0, votes - 1, log(votes), 0, 0, is_lone, 0)
        if arc.words:
            lemmas = {word.lemma for word in arc.words}
            akin = sum(word.lemma in lemmas for rival in rivals for word in rival.words) / self._count
            wrong = sum(word.wrong for word in arc.words) / len(arc.words)
            is_word = any(map(str.isalnum, arc.key))
            is_unknown = self._words.number(word_token(arc.key)) == UNKNOWN
            values = (1, not is_word, is_unknown, wrong, votes - 1, 0, log(votes), akin, is_lone, 0, is_skeletons)
        return self._vector(0, values, "votes", self._support(arc.voters))

    def step(self, context: Context, token: Token) -> tuple[tuple[tuple[int, ...], ...], float, float, Context]:
        """Who has each n-gram that the token ends, the scores of the two models, and the next context."""
        history, word_state, tag_state = context
        gram, havers = (*history, token.key), list[tuple[int, ...]]()
        while len(havers) < len(gram) and (systems := self._havers.get(gram[-len(havers) - 1 :])):
            havers.append(systems)
        if gram[0] == BOUNDARY and len(havers) == len(gram):  # the first words of a sentence end no longer n-grams
            havers += havers[-1:] * (ORDER - len(havers))
        word, word_state = self._words.advance(word_state, token.word)
        tag, tag_state = self._tags.advance(tag_state, token.tag)
        return tuple(havers), word, tag, (gram[-min(len(havers), ORDER - 1) :], word_state, tag_state)

    def _of_ngrams(self, havers: tuple[tuple[int, ...], ...]) -> np.ndarray:
        shares = [len(systems) / self._count for systems in havers] + [0] * (ORDER - len(havers))
        support = sum(map(self._support, havers[1:]), np.zeros(self._traits.shape[1]))
        return self._vector(len(OF_ARCS), (*shares, *(not share for share in shares[1:])), "n-grams", support)

    def _vector(self, start: int, values: Sequence[float], use: str, support: np.ndarray) -> np.ndarray:
        vector = np.zeros(self._size)
        vector[start : start + len(values)] = values
        vector[len(COMMON) + TRAIT_USES.index(use) :: len(TRAIT_USES)] = support
        return vector
