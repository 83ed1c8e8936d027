"""Czech lemmas for an English word out of context: from the corpus, from the dictionary, or derived from others."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TypeAlias

from treeview.model import Node
from treeview.resources import table
from treeview.translate.formeme import formeme
from treeview.translate.models import Models
from treeview.translate.morphology import derivation
from treeview.translate.morphology.generator import Generator
from treeview.translate.transfer.candidates import Chances, best_first, mixed, normalized
from treeview.translate.transfer.questions import NOTHING, lemma_answer, lemma_headword

Derive: TypeAlias = Callable[[Generator, str], str | None]
PARTS_OF_SPEECH = {"NN": "N", "NNP": "N", "JJ": "A", "VB": "V", "RB": "D"}
DERIVED_FROM = 3  # so many of the best translations are made into other words
# An English ending, the class of the word that has it, and how its stem's translation is made into its own.
ROUTES: tuple[tuple[str, str, str, str, Derive], ...] = (
    ("ed", "JJ", "VB", "A", derivation.passive_adjective),
    ("ing", "JJ", "VB", "A", derivation.active_adjective),
    ("able", "JJ", "VB", "A", derivation.potential_adjective),
    ("ing", "NN", "VB", "N", derivation.noun_of_verb),
    ("ly", "RB", "JJ", "D", derivation.adverb_of),
    ("ally", "RB", "JJ", "D", derivation.adverb_of),
    ("", "JJ", "NN", "A", derivation.adjective_of_noun),
)


class Lexicon:
    def __init__(self, models: Models) -> None:
        self._models, self._generator = models, models.generator
        self.dictionary = lru_cache(maxsize=20_000)(self._dictionary)
        self.derived = lru_cache(maxsize=20_000)(self._derived)
        self._derive = lru_cache(maxsize=20_000)(lambda derive, lemma: derive(self._generator, lemma))

    def plain(self, lemma: str, word_class: str) -> Chances:
        """What the corpus and the dictionary say together."""
        counts = self._models.transfer.lemmas.counts.outcomes(lemma_headword(lemma, word_class))
        counts.pop(NOTHING, None)
        return mixed([(sum(counts.values()), normalized(counts)), (1, self.dictionary(lemma, word_class))])

    def conversions(self, english: Node, translations: Chances) -> Chances:
        """Czech may want the same word in another class or aspect: *škola* → *školní*, *léčit* → *léčení*."""
        shape = formeme(english)
        if shape.pos != "v":
            is_attribute = english["formeme"] == "n:attr" and not english.flag("is_name")
            return self._converted(translations, "N", "A", derivation.adjective_of_noun) if is_attribute else {}
        nouns = {} if shape.is_finite else self._converted(translations, "V", "N", derivation.noun_of_verb)
        return nouns | self._converted(translations, "V", "V", derivation.aspect_partner)

    def _converted(self, translations: Chances, pos: str, into: str, derive: Derive) -> Chances:
        """Other words made from the best translations of one part of speech. Each keeps its probability."""
        found: Chances = {}
        for answer in [answer for answer in best_first(translations) if answer[-1] == pos][:DERIVED_FROM]:
            if lemma := self._derive(derive, answer[:-2]):
                found[lemma_answer(lemma, into)] = found.get(lemma_answer(lemma, into), 0) + translations[answer]
        return found

    def _dictionary(self, lemma: str, word_class: str) -> Chances:
        """The dictionary ranks nothing, so the commoner Czech word is taken to be the likelier."""
        if word_class not in PARTS_OF_SPEECH:
            return {}
        found = self._models.dictionary.translations(lemma, PARTS_OF_SPEECH[word_class], self._generator)
        frequency = self._models.tree_model.frequency
        fitting = {answer: count for answer, count in found.items() if answer[0].isupper() == (word_class == "NNP")}
        return normalized({answer: count * (1 + frequency(answer)) ** 0.4 for answer, count in fitting.items()})

    def _derived(self, lemma: str, word_class: str) -> tuple[str, Chances]:
        """The first route that leads anywhere, by name. Its probabilities add up to less than 1 where it guesses."""
        return next(((route, found) for route, found in self._routes(lemma, word_class) if found), ("", {}))

    def _routes(self, lemma: str, word_class: str) -> Iterator[tuple[str, Chances]]:
        if word_class == "NNP":
            yield "transliteration", self._transliterated(lemma)
            return
        for ending, own_class, stem_class, into, derive in ROUTES:
            for stem in _stems(lemma, ending) if word_class == own_class else ():
                found = self._converted(self.plain(stem, stem_class), PARTS_OF_SPEECH[stem_class], into, derive)
                yield f"from {stem}", found
        if (bare := lemma.partition("_")[0].strip("-")) != lemma:
            yield f"from {bare}", self.plain(bare, word_class)
        yield "by its suffix", self._suffixed(lemma, PARTS_OF_SPEECH.get(word_class, ""))
        for english, czech in table("transfer_prefixes"):
            rest = lemma.removeprefix(english).removeprefix("-")
            if lemma.startswith(english) and len(rest) > 3:
                yield f"{english}- and {rest}", self._prefixed(czech, self.plain(rest, word_class))
        for other in ("NN", "JJ", "VB", "RB") if word_class not in PARTS_OF_SPEECH else ():
            yield "as another part of speech", self.plain(lemma, other)

    def _suffixed(self, lemma: str, pos: str) -> Chances:
        """International words: *privatize* → *privatizovat*. Only those that the generator knows."""
        for english, endings, own in table("transfer_suffixes"):
            for ending in endings.split() if own == pos and lemma.endswith(english) else ():
                for czech in _respellings(lemma.removesuffix(english), "word"):
                    if self._generator.knows(czech + ending, pos):
                        return {lemma_answer(czech + ending, pos): 1}
        return {}

    def _prefixed(self, prefix: str, translations: Chances) -> Chances:
        return {
            prefix + answer: chance / (2 if self._generator.knows(prefix + answer[:-2], answer[-1]) else 20)
            for answer, chance in translations.items()
        }

    def _transliterated(self, name: str) -> Chances:
        """*Yushchenko* → *Juščenko*, if Czech has that name."""
        answers = (lemma_answer(czech.capitalize(), "N") for czech in _respellings(name, "name") if czech != name)
        frequency = self._models.tree_model.frequency
        own = frequency(lemma_answer(name.capitalize(), "N"))
        return next(({answer: 1.0} for answer in answers if frequency(answer) > own), {})


@cache
def lexicon(models: Models) -> Lexicon:
    return Lexicon(models)


def _stems(word: str, ending: str) -> list[str]:
    """*Tested*, *loved*, *stopped*, *happily*, *gently*: what the word may be without its ending."""
    stem = word.removesuffix(ending)
    if not word.endswith(ending) or len(stem) < 3:
        return []
    undoubled = stem[:-1] if stem[-1] == stem[-2] else stem[:-1] + "y" if stem[-1] == "i" else stem + "le"
    return [stem, stem + "e", undoubled] if ending else [stem]


def _respellings(word: str, kind: str) -> list[str]:
    """The word with any of the changes of spelling made, most changes first."""
    spellings = [word]
    for own_kind, english, czech in table("transfer_spellings"):
        if own_kind == kind and len(spellings) < 64:
            spellings = [one.replace(english, czech) for one in spellings if english in one] + spellings
    return spellings
