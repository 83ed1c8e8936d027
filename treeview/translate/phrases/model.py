"""The tables of both steps."""

from collections import defaultdict
from functools import lru_cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from treeview.translate.ngrams.model import NgramModel
from treeview.translate.phrases.middle import Middle
from treeview.translate.phrases.table import Table

UNLINKED = "-"
CACHED = 20_000
ROLE_SMOOTHING = 12.0  # a role seen this often weighs as much as its tag does


class Translation(NamedTuple):
    """One side of a phrase pair. The scores are logarithms."""

    words: tuple[Middle, ...]
    links: str  # for each word, the place of its English word in the phrase, or UNLINKED
    forward: float
    backward: float
    lexical_forward: float
    lexical_backward: float
    seen: float
    order_odds: float  # that it follows the same phrase in both languages


class Role(NamedTuple):
    """How the translations of English words in one role are inflected."""

    patterns: dict[str, float]  # probabilities
    tags: dict[str, dict[str, float]]  # counts, by pattern


class TwoStepModel:
    def __init__(self, folder: Path) -> None:
        self._phrases, self.lemmas, self._forms, self._tags, self._roles = (
            Table(folder / name) for name in ("phrases", "lemmas", "forms", "tags", "roles")
        )
        self.middle_ngrams, self.class_ngrams = (
            NgramModel(folder / "middle-ngrams"),
            NgramModel(folder / "class-ngrams"),
        )
        self.translations = lru_cache(CACHED)(self._translations)
        self.role = lru_cache(CACHED)(self._role)
        self.tags = lru_cache(CACHED)(self._tag_chances)

    def attested(self, word: Middle) -> dict[tuple[str, str], float]:
        """How often each form, with its tag, was seen."""
        counts = {}
        for (edit, tag), (count,) in self._forms[word.token]:
            cut, _, ending = edit.partition(" ")
            counts[word.lemma[: len(word.lemma) - int(cut)] + ending, tag] = exp(count)
        return counts

    def _translations(self, tokens: tuple[str, ...]) -> list[Translation]:
        return [
            Translation(tuple(Middle.parse(token) for token in czech if token), links, *logs)
            for (links, *czech), logs in self._phrases["\t".join(tokens)]
        ]

    def _tag_chances(self, pattern: str) -> dict[str, float]:
        """The tags that fill in a pattern, with their probabilities."""
        counts = {tag: exp(count) for (tag,), (count,) in self._tags[pattern]}
        total = sum(counts.values())
        return {tag: count / total for tag, count in counts.items()}

    def _role(self, role: str) -> Role:
        """A rare role is like others with its tag."""
        tag = role.partition(" ")[0]
        prior = self.role(tag).patterns if tag != role else {}
        counts = defaultdict(float, {pattern: chance * ROLE_SMOOTHING for pattern, chance in prior.items()})
        tags: dict[str, dict[str, float]] = defaultdict(dict)
        for (pattern, czech), (count,) in self._roles[role]:
            tags[pattern][czech] = exp(count)
            counts[pattern] += exp(count)
        total = sum(counts.values())
        return Role({pattern: count / total for pattern, count in counts.items()}, dict(tags))
