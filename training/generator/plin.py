"""Reads the PLIN dictionary: lemmas with the names of their patterns, and patterns as operations on letters."""

import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from lxml import etree

Forms = tuple[str, ...]

CLASSES = {
    "krátká samohláska": "a e ě i o u y",
    "dlouhá samohláska": "á é í ó ú ů ý ou",
    "samohláska": "a e ě i o u y á é í ó ú ů ý",
    "tvrdá souhláska": "h ch k r d t n g",
    "měkká souhláska": "ž š č ř c j ď ť ň",
    "obojetná souhláska": "b f l m p s v z x w",
    "retná souhláska": "b f m p v",
    "měkčící": "d t n b f m p v",
    "slabikotvorná": "r l",
    "souhláska": "h ch k r d t n g ž š č ř c j ď ť ň b f l m p s v z x w q",
}
CHANGES = {
    "shorten": {"á": "a", "é": "e", "í": "i", "ý": "y", "ů": "o", "ú": "u"},
    "softenA": {
        "d": "ď",
        "t": "ť",
        "n": "ň",
        "r": "ř",
        "k": "č",
        "h": "ž",
        "ch": "š",
        "g": "ž",
        "c": "č",
        "s": "š",
        "z": "ž",
    },
    "softenB": {"d": "ď", "t": "ť", "n": "ň", "r": "ř", "k": "c", "h": "z", "ch": "š", "g": "z"},
}
NOUN_TAGS = [f"n{number}c{case}" for number in "SP" for case in range(1, 8)]
VERB_TAGS = {
    "prit": [f"k5mIp{person}n{number}" for number in "SP" for person in "123"],
    "min": ["k5mAgMnS", "k5mAgFnS"],
    "trp": ["k5mNgMnS"],
    "imp": ["k5mRp2nS", "k5mRp1nP", "k5mRp2nP"],
}
PLAIN = str.maketrans("ďťň", "dtn")


def spell(word: str) -> str:
    """Czech spelling of a soft consonant before a front vowel: ňe → ně, ďi → di, řě → ře."""
    word = re.sub("[ďťň][eěií]", lambda match: match[0].translate(PLAIN).replace("e", "ě"), word)
    return re.sub("(?<=[žščřcjlsz])ě", "e", word)


def _letters(lemma: str) -> list[str]:
    return re.findall("ch|.", lemma)


def _holds(conditions: etree._Element, letters: list[str]) -> bool:
    for condition in conditions.iter("condition"):
        position = int(condition.get("charno", "-1"))
        values = [value.strip() for value in condition.get("value", "").split(",")]
        if condition.get("type") == "class":
            values = [letter for value in values for letter in CLASSES.get(value, value).split()]
        if len(letters) < -position or letters[position].lower() not in values:
            return False
    return True


def _change(letters: list[str], change: etree._Element) -> None:
    operation = {"appnend": "append", "shroten": "shorten"}.get(name := change.get("operation", ""), name)
    position = len(letters) + int(change.get("charno", "-1"))
    if operation == "append":
        letters.insert(position + 1, change.get("value", "").replace(",", ""))
    elif position < 0:
        return
    elif operation == "chop":
        del letters[position]
    else:
        letters[position] = CHANGES[operation].get(letters[position], letters[position])


def _apply(pattern: etree._Element, lemma: str) -> dict[str, list[str]]:
    """The forms under each tag; nothing if the lemma does not meet the pattern's conditions."""
    letters = _letters(lemma)
    branch = next((branch for branch in pattern.iter("condition-list") if _holds(branch, letters)), None)
    if branch is None:
        return {}
    bases: dict[str | None, list[str]] = defaultdict(letters.copy)
    for change in [*branch.findall("basechange"), *pattern.findall("basechange")]:
        _change(bases[change.get("no")], change)
    forms: dict[str, list[str]] = defaultdict(list)
    for form in pattern.iter("form"):
        if form.find("preffix") is None:
            ending = (form.findtext("suffix") or "").replace(",", "")
            word = spell("".join(bases[form.get("base")]) + ending)
            forms[re.sub("-[abc]$", "", form.findtext("tag") or "")].append(word)
    return forms


def _readings(forms: dict[str, list[str]], tags: list[str]) -> list[Forms]:
    """A paradigm of the first variants, and one of the last."""
    readings = (tuple(forms[tag][variant] if tag in forms else "" for tag in tags) for variant in (0, -1))
    return [reading for reading in dict.fromkeys(readings) if any(reading)]


class Plin:
    def __init__(self, archive: Path) -> None:
        with tarfile.open(archive) as tar:
            self._files = {Path(member.name).name: file.read() for member in tar if (file := tar.extractfile(member))}

    def _words(self, part: str) -> Iterator[tuple[str, list[dict[str, list[str]]]]]:
        root = etree.fromstring(self._files[f"patterns-{part}.xml"])
        patterns = {pattern.get("id"): pattern for pattern in root.iter("pattern")}
        for line in self._files[f"{part}.txt"].decode("utf-8-sig").splitlines():
            lemma, _, names = line.partition(":")
            yield lemma, [_apply(patterns[name], lemma) for name in names.split(";") if name in patterns]

    def adjectives(self) -> list[str]:
        words = self._words("k12")
        return [lemma for lemma, paradigms in words if any("k2gMnSc1" in p for p in paradigms) and lemma[-2:] != "ej"]

    def paradigms(self) -> dict[tuple[str, str], list[Forms]]:
        """The alternative paradigms of nouns, by lemma and gender, and of verbs, by lemma and "V"."""
        listed: dict[tuple[str, str], list[Forms]] = defaultdict(list)
        for lemma, paradigms in self._words("k12"):
            for forms, gender in product(paradigms, "MIFN"):
                for reading in _readings(forms, [f"k1g{gender}{tag}" for tag in NOUN_TAGS]):
                    if reading[7]:  # a mass noun is better off with a plural by analogy than with none
                        listed[lemma, gender].append(tuple(re.sub("izm(?=.{1,3}$)", "ism", form) for form in reading))
        for lemma, reading in self._verbs():
            for infinitive in {lemma, re.sub("ct$", "ci", lemma)}:
                listed[infinitive, "V"].append(reading)
        return dict(sorted(listed.items()))

    def _verbs(self) -> Iterator[tuple[str, Forms]]:
        """Each verb with every combination of its present, past, passive and imperative patterns."""
        parts = [
            {
                lemma: [reading for forms in paradigms for reading in _readings(forms, tags)]
                for lemma, paradigms in self._words(f"k5-{part}")
            }
            for part, tags in VERB_TAGS.items()
        ]
        for lemma in parts[0]:
            choices = [
                part.get(lemma) or [("",) * len(tags)] for part, tags in zip(parts, VERB_TAGS.values(), strict=True)
            ]
            for present, past, passive, imperative in product(*choices):
                if all(present) and all(past):
                    yield lemma, present + past + passive + imperative
