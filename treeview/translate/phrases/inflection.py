"""The second step: a form for each word of the middle language, in the same order."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from math import log
from operator import mul
from typing import NamedTuple

from treeview.translate.models import Models
from treeview.translate.morphology.generator import Generator
from treeview.translate.morphology.tags import ANY, category, matches
from treeview.translate.ngrams import czech
from treeview.translate.ngrams.model import END, SENTENCE_START, UNKNOWN, State
from treeview.translate.phrases.middle import FOLDER, Middle, number_shape, opened
from treeview.translate.phrases.model import CACHED, TwoStepModel
from treeview.translate.phrases.paths import Hypothesis, best_paths, recombine

FEATURES = ("attested", "usual tag", "guessed", "unknown form", "role", "word model", "tag model")
SMOOTHING = 4.0  # so many sightings weigh as much as what is usual for the pattern
WELL_ATTESTED = 400  # a word seen so often has shown every form that it needs
LEAST_GENDER = 0.2
ABBREVIATION = "8"
RARE_TAG = 1e-3
MARGIN = 7.0  # below the best hypothesis, beyond which another is dropped


class Inflection(NamedTuple):
    form: str
    tag: str
    is_guess: bool
    word_number: int
    tag_number: int
    features: tuple[float, ...]


def inflected(
    words: Sequence[tuple[Middle, str]], models: Models, weights: Mapping[str, float], beam: int
) -> Iterator[tuple[list[Inflection], list[float]]]:
    """The sentences, best first, each with its features. A word comes with the role of its English word, if any."""
    *own_weights, word_weight, tag_weight = (weights[name] for name in FEATURES)
    next_word, next_tag = czech.word_model(models).advance, czech.tag_model(models).advance
    best: list[Hypothesis[Inflection]] = [Hypothesis(0, (SENTENCE_START, SENTENCE_START))]
    ending = Inflection("", "", False, END, END, (0,) * len(own_weights))
    for choices in (*(_choices(words, at, models) for at in range(len(words))), [ending]):
        stack: dict[tuple[State, State], Hypothesis[Inflection]] = {}
        scores, least = [sum(map(mul, own_weights, choice.features)) for choice in choices], float("-inf")
        for previous in best:
            for choice, own in zip(choices, scores, strict=True):
                word, word_state = next_word(previous.states[0], choice.word_number)
                tag, tag_state = next_tag(previous.states[1], choice.tag_number)
                score = previous.score + own + word_weight * word + tag_weight * tag
                if score > least:
                    least, states = max(least, score - MARGIN), (word_state, tag_state)
                    recombine(stack, states, Hypothesis(score, states, previous, choice, (word, tag)))
        best = nlargest(beam, (one for one in stack.values() if one.score > least), lambda one: one.score)
    for path in best_paths(best):
        rows = [(*choice.features, *own) for choice, own in path]
        yield [choice for choice, _ in path[:-1]], [sum(column) for column in zip(*rows, strict=True)]


@lru_cache(CACHED)
def inflections(word: Middle, models: Models) -> list[Inflection]:
    """The attested forms, and the generator's for the other tags. A word that has neither stays as it is."""
    model = models.load(TwoStepModel, FOLDER)
    counts, usual = model.attested(word), model.tags(word.pattern)
    if not usual and model.tags(wider := opened(word.pattern)):  # someone has filled in a category
        every = inflections(Middle(word.lemma, wider), models)
        return [one for one in every if matches(one.tag, word.pattern)] or every
    total, guesses = sum(counts.values()), set()
    if total < WELL_ATTESTED and word.pattern[0] in "NAVDPC":
        for tag in _missing_tags(word, counts, usual, models.generator):
            if found := models.generator.generate(word.lemma, tag):
                counts[found.form, tag] = 0
                guesses |= {(found.form, tag)} if found.guessed and found.form != word.lemma else set()
    word_model, tag_model, listed = czech.word_model(models), czech.tag_model(models), []
    for (form, tag), count in (counts or {(word.lemma, word.pattern.replace(ANY, "X")): 0}).items():
        number, chance = word_model.number(czech.word_token(number_shape(form) or form)), usual.get(tag, RARE_TAG)
        share, is_guess = (count + SMOOTHING * chance) / (total + SMOOTHING), (form, tag) in guesses
        features = log(share), log(chance), is_guess, number == UNKNOWN
        listed.append(Inflection(form, tag, is_guess, number, tag_model.number(czech.tag_token(form, tag)), features))
    return listed


def _missing_tags(
    word: Middle, counts: dict[tuple[str, str], float], usual: dict[str, float], generator: Generator
) -> list[str]:
    """Only a name may go undeclined, and a noun keeps to its own genders."""
    seen, is_name = {tag for _, tag in counts}, not word.lemma.islower()
    tags = [tag for tag in usual if tag not in seen and tag[-1] == "-" and (is_name or category(tag, "case") != "X")]
    if word.pattern[0] != "N":
        return tags
    least = LEAST_GENDER * sum(counts.values())
    attested = [one for one in "MIFN" if sum(count for (_, tag), count in counts.items() if tag[2] == one) > least]
    genders = "".join(attested) or generator.genders(word.lemma) or generator.gender(word.lemma) + "MFX" * is_name
    return [tag for tag in tags if category(tag, "gender") in genders]


def _choices(words: Sequence[tuple[Middle, str]], at: int, models: Models) -> list[Inflection]:
    """A word is shortened only before a full stop inside the line: *č. 5*."""
    word, role = words[at]
    every = _in_role(word, role, models)
    if at + 2 < len(words) and words[at + 1][0].lemma == ".":
        return every
    return [one for one in every if one.form == word.lemma or category(one.tag, "variant") != ABBREVIATION] or every


def _in_role(word: Middle, role: str, models: Models) -> list[Inflection]:
    """With one more feature: how much likelier the English word's role makes each tag."""
    model = models.load(TwoStepModel, FOLDER)
    counts, usual = model.role(role).tags.get(word.pattern, {}), model.tags(word.pattern)
    total, smoothing = sum(counts.values()), SMOOTHING * 10
    gains = (
        (one, (counts.get(one.tag, 0) / usual.get(one.tag, RARE_TAG) + smoothing) / (total + smoothing))
        for one in inflections(word, models)
    )
    return [Inflection(*one[:-1], (*one.features, log(gain + 0.03))) for one, gain in gains]
