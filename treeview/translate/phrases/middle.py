"""The middle language: Czech lemmas, each with a tag in which case and agreement are left open."""

import re
from functools import cache
from typing import NamedTuple

from treeview.model import ZoneName
from treeview.resources.glossary import meaning
from treeview.translate.morphology.tags import ANY, LENGTH, category, retag
from treeview.translate.ngrams.czech import plain

FOLDER = "two-step"
SELECTOR = "middle"  # ends the name of its zone
NUMBER = re.compile(r"\d[\d,.: ]*\d")
FOREIGN, DIGITS, MARK, NAME = (start.ljust(LENGTH, "-") for start in ("X@", "C=", "Z:", "NN.S.-----A"))
PAIRED_MARKS = tuple('"()[]')
AGREEMENT = {"gender": ANY, "number": ANY, "case": ANY}
SAID_ANYWAY = {"negation": "A", "grade": "1"}


class Middle(NamedTuple):
    lemma: str
    pattern: str

    @property
    def token(self) -> str:
        return self.pattern + (number_shape(self.lemma) or self.lemma)

    @property
    def lexeme(self) -> str:
        return word_class(self.pattern) + (number_shape(self.lemma) or self.lemma)

    @property
    def kind(self) -> str:
        """Its token in the model of word classes, where function words stand for themselves."""
        return self.token if self.pattern[0] in "JPRZ" or self.lemma == "být" else self.pattern

    @classmethod
    def parse(cls, token: str) -> "Middle":
        return cls(token[LENGTH:], token[:LENGTH])


def is_middle(zone: ZoneName) -> bool:
    return zone.selector.startswith("tst") and zone.selector.endswith(SELECTOR)


def middle_word(lemma: str, tag: str) -> Middle:
    if number_shape(lemma):
        return Middle(lemma, DIGITS)
    pattern = opened(tag, lemma == "ten")
    return Middle(plain(lemma) if pattern == MARK else lemma, pattern)


@cache
def opened(tag: str, is_demonstrative: bool = False) -> str:
    """A tag with only what bears meaning. A preposition keeps its case, which tells *na stůl* from *na stole*."""
    if len(tag) != LENGTH:
        return FOREIGN
    tag, number = tag[:12] + "---", "P" if category(tag, "number") in "PD" else "S"
    if tag[0] == "N":
        return retag(tag, gender=ANY, number=number, case=ANY)
    if tag[0] == "R":
        return retag(tag, subpos="R")
    if tag[:2] in ("PP", "PH", "P5"):
        gender = "F" if (category(tag, "gender"), number) == ("F", "S") else ANY
        return retag(tag, subpos=ANY, gender=gender, number=number, case=ANY)
    if is_demonstrative and tag[2] in "NZ" and number == "S":  # *to* stands by itself
        return retag(tag, gender="N", case=ANY)
    if tag[0] == "V" and (tag[1] in "ps" or (tag[1] == "B" and category(tag, "person") == "3")):
        return retag(tag, gender=ANY, number=ANY)
    if tag[0] in "APC" and tag[:2] not in ("P7", "C=", "C}", "Cv", "Co"):  # *se* and *si* are different words
        return retag(tag, **AGREEMENT)
    return tag


def word_class(pattern: str) -> str:
    """Two characters that the patterns of one word share. A passive participle is another word, as is *nejasný*."""
    if pattern[:2] in ("VB", "Vp", "Vf", "Vi"):
        return "V*"
    return pattern[0] + "!" if pattern[0] in "NAD" and category(pattern, "negation") == "N" else pattern[:2]


def is_copied(form: str) -> bool:
    """Whether a word is never translated, added or left out."""
    return bool(number_shape(form)) or plain(form) in PAIRED_MARKS


def number_shape(form: str) -> str:
    """What stands for a number of several digits in every table; only years are told apart. Otherwise empty."""
    return "" if not NUMBER.fullmatch(form) else "0000" if len(form) == 4 and form.isdigit() else "00"


def gloss(pattern: str, with_class: bool = True) -> list[str]:
    """What a pattern says, in a word or two each: noun, plural. What goes without saying is left out."""
    if len(pattern) != LENGTH:
        return [pattern]
    names = ["subpos"] if pattern[:2] in ("Vf", "Vi", "Vs", "Vc") else ["pos"] * with_class
    names += ["gender", "number", "case", "person", "tense", "grade", "negation"]
    codes = ((name, category(pattern, name)) for name in names)
    said = (meaning(f"morphcat/{name}", code) for name, code in codes if code not in (*".-X", SAID_ANYWAY.get(name)))
    return list(filter(None, said))
