"""The ways to translate each stretch of an English sentence, with the features that need no neighbours."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from math import exp, log
from typing import NamedTuple

from treeview.resources import words
from treeview.translate.models import Models
from treeview.translate.morphology.tags import category
from treeview.translate.phrases.english import English
from treeview.translate.phrases.extraction import LONGEST
from treeview.translate.phrases.middle import DIGITS, FOLDER, FOREIGN, MARK, NAME, Middle, is_copied, word_class
from treeview.translate.phrases.model import UNLINKED, Translation, TwoStepModel
from treeview.translate.phrases.table import Row

FEATURES = (
    *("forward", "backward", "lexical forward", "lexical backward", "rare", "role"),
    *("words", "phrases", "commas", "left out", "words lost", "by lemma", "copied"),
)
WELL_KNOWN = log(150)  # a word with a translation that was seen so often needs no help from its lemma, unless a verb
IDIOM = log(4)  # a rarer pair that loses a content word comes from a loose translation or a wrong link
LEAST_PATTERN, RARE_PATTERN = 0.12, 0.003
DICTIONARY_CLASSES = {"NN": "NN", "VB": "V*", "JJ": "AA", "RB": "Dg"}
NOUN_MODIFIERS = ("NN n:attr", "NNS n:attr", "NNP n:attr", "NN n:poss", "NNS n:poss", "NNP n:poss")
NEAR = 4  # words, from an auxiliary to its verb or from a modifier to its noun
MOSTLY_IN_ORDER = 1.5  # the odds, where the table has none


class Origin(Enum):
    TABLE = auto()
    LEMMA = auto()
    DICTIONARY = auto()
    COPY = auto()
    NEGATION = auto()  # a *not* that the verb takes over


class Option(NamedTuple):
    start: int
    end: int
    translation: Translation
    origin: Origin
    features: tuple[float, ...]
    head: int | None  # the place of an English noun that it should follow

    def sources(self) -> list[int | None]:
        """For each word, the place of its English word in the sentence."""
        return [None if link == UNLINKED else self.start + int(link) for link in self.translation.links]


def options(english: Sequence[English], models: Models) -> Iterator[list[Option]]:
    """A list for each stretch that has any. Every word has one, so every sentence has a translation."""
    english = [_unless_passive(word, english[max(at - NEAR, 0) : at]) for at, word in enumerate(english)]
    model, tokens = models.load(TwoStepModel, FOLDER), tuple(word.token for word in english)
    for start in range(len(english)):
        for end in range(start + 1, min(start + LONGEST, len(english)) + 1):
            phrase = english[start:end]
            if end == start + 1:
                found = _for_word(english, start, models)
            else:
                listed = model.translations(tokens[start:end])
                found = [(one, Origin.TABLE) for one in listed if _is_faithful(phrase, one)]
            if found:
                yield [_option(english, start, end, *one, model) for one in found]


def _unless_passive(word: English, before: Sequence[English]) -> English:
    """A verb takes over its negation, but a passive one leaves it to the auxiliary: *nespal*, but *nebyl zvolen*."""
    is_passive = word.tag == "VBN" and any(other.lemma == "be" for other in before)
    return word._replace(role=word.role.replace("neg1", "neg0")) if is_passive else word


def _for_word(english: Sequence[English], at: int, models: Models) -> list[tuple[Translation, Origin]]:
    word, model = english[at], models.load(TwoStepModel, FOLDER)
    listed = model.translations((word.token,))
    found, known = [(one, Origin.TABLE) for one in listed], {one.words for one in listed}
    if word.tag.startswith("VB") or all(one.seen < WELL_KNOWN for one in listed):
        found += [(one, Origin.LEMMA) for one in _by_lemma(word, model.lemmas[word.lexeme], model)]
    found = found or [(one, Origin.DICTIONARY) for one in _by_lemma(word, _entries(word, models), model)]
    found = [one for one in found if _is_faithful([word], one[0])] or found
    if word.lemma == "not" and any(other.is_negated for other in english[max(at - 1, 0) : at + NEAR]):
        found.append((Translation((), "", 0, 0, 0, 0, WELL_KNOWN, MOSTLY_IN_ORDER), Origin.NEGATION))
    copy = Middle(word.form, _pattern_of_copy(word))
    if not found or (copy.pattern == NAME and word.tag.startswith("NNP") and (copy,) not in known):
        found.append((Translation((copy,), "0", 0, 0, 0, 0, 0, MOSTLY_IN_ORDER), Origin.COPY))
    return found


def _by_lemma(word: English, lemmas: list[Row], model: TwoStepModel) -> Iterator[Translation]:
    """The lemma and its categories are translated apart, so *otters* follows from *otter*."""
    patterns = model.role(word.role).patterns if word.is_content else {}
    for (lexeme,), (forward, backward, seen) in lemmas:
        fitting = {one: chance for one, chance in patterns.items() if word_class(one) == lexeme[:2]}
        total = sum(fitting.values())
        for pattern, chance in fitting.items():
            if chance >= LEAST_PATTERN * total and category(pattern, "tense") != "F":  # few verbs have that form
                scores = forward + log(chance / total), backward, forward, backward, seen, MOSTLY_IN_ORDER
                yield Translation((Middle(lexeme[2:], pattern),), "0", *scores)


def _entries(word: English, models: Models) -> list[Row]:
    """The dictionary's one-word translations, in the shape of the table of lemmas."""
    kind = "" if word.tag.startswith("NNP") else DICTIONARY_CLASSES.get(word.tag[:2], "")
    counts = models.dictionary.translations(word.lemma.lower(), kind[0], models.generator) if kind else {}
    shares = {answer[:-2]: log(count / sum(counts.values())) for answer, count in counts.items()}
    return [Row([kind + lemma], (share, 0, 0)) for lemma, share in shares.items() if lemma.isalpha()]


def _lost(phrase: Sequence[English], found: Translation) -> int:
    """The content words that have no content word for a translation."""
    kept = {link for link, word in zip(found.links, found.words, strict=True) if word.pattern[0] not in "RJZ"}
    return sum(word.is_lexical and str(at) not in kept for at, word in enumerate(phrase))


def _is_faithful(phrase: Sequence[English], found: Translation) -> bool:
    """The n-gram model would gladly leave out a rare word, or say the opposite if that is the commoner thing to say."""
    if found.seen < IDIOM and _lost(phrase, found):
        return False
    if any(category(word.pattern, "negation") == "N" for word in found.words):
        return True
    return not any(
        word.is_negated or (word.lemma in words("negations_to_keep") and str(at) not in found.links)
        for at, word in enumerate(phrase)
    )


def _pattern_of_copy(word: English) -> str:
    if word.form[:1].isdigit():
        return DIGITS
    return NAME if word.form[:1].isupper() else FOREIGN if any(map(str.isalnum, word.form)) else MARK


def _option(
    english: Sequence[English], start: int, end: int, found: Translation, origin: Origin, model: TwoStepModel
) -> Option:
    """Numbers and paired marks are filled in from the English."""
    phrase, czech, role, head = english[start:end], list(found.words), 0.0, None
    for at, link in enumerate(found.links):
        if link != UNLINKED:
            source, pattern = phrase[int(link)], czech[at].pattern
            if is_copied(czech[at].lemma):
                czech[at] = Middle(source.form, pattern)
            elif source.is_content and pattern[0] in "NAVD":
                own, usual = (model.role(key).patterns.get(pattern, 0) for key in (source.role, source.tag))
                role += log((own + RARE_PATTERN) / (usual + RARE_PATTERN))
                head = _head(english, start + int(link)) if pattern[0] == "N" else head
    lost = _lost(phrase, found)
    commas = sum(word.lemma == "," for word in czech)
    features = (
        *(found.forward, found.backward, found.lexical_forward, found.lexical_backward, exp(-exp(found.seen)), role),
        *(len(czech), 1, commas, not czech, lost, origin in (Origin.LEMMA, Origin.DICTIONARY), origin is Origin.COPY),
    )
    return Option(start, end, found._replace(words=tuple(czech)), origin, features, head)


def _head(english: Sequence[English], at: int) -> int | None:
    """A Czech noun follows the one that it modifies: *hotel director* → *ředitel hotelu*. Titles and names do not."""
    if english[at].role not in NOUN_MODIFIERS:
        return None
    nouns = (place for place in range(at + 1, min(at + NEAR + 1, len(english))) if english[place].tag.startswith("NN"))
    head = next((place for place in nouns if not english[place].role.endswith(("n:attr", "n:poss"))), None)
    return head if head and (english[head].tag in ("NN", "NNS") or english[at].role.endswith("n:poss")) else None
