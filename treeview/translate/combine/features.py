"""The features of a path through the lattice. All add up along it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from treeview.translate.combine.grams import BOUNDARY, ORDER, ORDERS, Gram, ended, havers
from treeview.translate.combine.lattice import Arc, Lattice, Network
from treeview.translate.combine.traits import TRAITS
from treeview.translate.models import Models
from treeview.translate.ngrams.czech import tag_model, tag_token, word_model, word_token
from treeview.translate.ngrams.model import END, SENTENCE_START, State

OF_ARCS = ("gap votes", "lone gaps", "words", "punctuation", "errors", "votes", "lemma votes", "likely words")
OF_NGRAMS = tuple(f"{kind} {order}-grams" for kind in ("likely", "new") for order in ORDERS[1:])
OF_MODELS = ("word model", "tag model")
TRAIT_USES = ("votes", "n-grams", "skeleton")
COMMON = (*OF_ARCS, *OF_NGRAMS, *OF_MODELS)
WORD_MODEL, TAG_MODEL = map(COMMON.index, OF_MODELS)

Context: TypeAlias = tuple[Gram, State, State]  # the last words that some output has, and the models' states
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
        self._havers = havers(ended([*(word.form for word in words), BOUNDARY]) for _, words in lattice.outputs)
        self._chances = lattice.ngram_chances()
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

    def of_arc(self, arc: Arc, rivals: Sequence[Arc]) -> np.ndarray:
        """Votes count as what an arc lacks of them, so that networks with more slots have no advantage."""
        votes = len(arc.voters) / sum(len(rival.voters) for rival in rivals) - 1
        values: tuple[float, ...] = (votes, len(arc.voters) == 1)
        if arc.words:
            lemmas = {word.lemma for word in arc.words}
            akin = sum(word.lemma in lemmas for rival in rivals for word in rival.words) / self._count
            wrong = sum(word.wrong for word in arc.words) / len(arc.words)
            # A word that the systems put in different slots must not earn its whole chance in each.
            likely = self._chances[arc.key,] * len(arc.voters) / len(self._havers[arc.key,])
            values = (0, 0, 1, not any(map(str.isalnum, arc.key)), wrong, votes, akin, likely)
        return self._vector(0, values, "votes", self._support(arc.voters))

    def step(self, context: Context, token: Token) -> tuple[Gram, float, float, Context]:
        """The longest n-gram that the token ends and some output has, the two models' scores, and the next context."""
        history, word_state, tag_state = context
        gram = (*history, token.key)
        while gram not in self._havers:
            gram = gram[1:]
        word, word_state = self._words.advance(word_state, token.word)
        tag, tag_state = self._tags.advance(tag_state, token.tag)
        return gram, word, tag, (gram[1 - ORDER :], word_state, tag_state)

    def _of_ngrams(self, gram: Gram) -> np.ndarray:
        """Of a step's n-gram and the shorter ones that end it. Longer ones are new, unless it opens the sentence."""
        grams = [gram[-order:] for order in ORDERS[1 : len(gram)]]
        chances = [self._chances.get(one, 0) for one in grams] + [0] * (ORDER - len(gram))
        new = [order > len(gram) and BOUNDARY not in gram[:-1] for order in ORDERS[1:]]
        support = sum((self._support(self._havers[one]) for one in grams), np.zeros(self._traits.shape[1]))
        return self._vector(len(OF_ARCS), (*chances, *new), "n-grams", support)

    def _vector(self, start: int, values: Sequence[float], use: str, support: np.ndarray) -> np.ndarray:
        vector = np.zeros(self._size)
        vector[start : start + len(values)] = values
        vector[len(COMMON) + TRAIT_USES.index(use) :: len(TRAIT_USES)] = support
        return vector
