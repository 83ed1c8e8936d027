"""Spells out a word's tagged forms from its principal parts and the tables of endings."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from treeview.resources import mapping, table
from treeview.translate.morphology.lexicon import IMPERATIVE, PASSIVE, PAST, PRESENT, Entry, Slot
from treeview.translate.morphology.tags import LENGTH, retag

PERSONS = ("S---1", "S---2", "S---3", "P---1", "P---2", "P---3")
SOFTENED = {"ck": "čt", "sk": "št", "ch": "š", "k": "c", "h": "z", "g": "z", "r": "ř"}
SOFTENING = "~"  # before an ending in the tables: the stem softens, as in český → čeští


class Form(NamedTuple):
    form: str
    tag: str
    guessed: bool  # made by analogy, not attested or listed


def alternate(stem: str, changes: dict[str, str]) -> str:
    """Change the end of a stem by the first rule that fits."""
    return next((stem.removesuffix(old) + new for old, new in changes.items() if stem.endswith(old)), stem)


def decline(shape: str, model: str, tag: str, guessed: bool = False) -> Iterator[Form]:
    """Put each ending of a model in place of the star in a shape, such as `jak*koli`."""
    stem, _, particle = shape.partition("*")
    for cell in mapping("morph_endings").get(model, model).split():
        categories, ending = cell.split(":")
        form = alternate(stem, SOFTENED) + ending[1:] if ending.startswith(SOFTENING) else stem + ending
        for case in categories[2:]:
            yield Form(form + particle, (tag[:2] + categories[:2] + case + tag[5:]).ljust(LENGTH, "-"), guessed)


@cache
def closed_classes() -> dict[str, list[Form]]:
    """The forms of pronouns, numerals and other listed words, the preferred ones first."""
    forms: dict[str, list[Form]] = {}
    for lemmas, tag, shape, model in table("morph_closed"):
        for lemma in lemmas.split():
            head, _, tail = shape.partition("*")
            # A shape that starts with "=" takes from each lemma whatever stands around its inflected core.
            before, _, after = lemma.rpartition(tail) if tail and head == "=" else (lemma, "", "")
            forms.setdefault(lemma, []).extend(decline(f"{before}*{after}" if head == "=" else shape, model, tag))
    return forms


def adjective_forms(lemma: str, tag: str, guessed: bool) -> Iterator[Form]:
    """The long forms of whatever declines like an adjective."""
    if lemma.endswith(("ý", "í")):
        return decline(lemma[:-1], "mladý" if lemma.endswith("ý") else "jarní", tag, guessed)
    if lemma.endswith(("ův", "in")):
        stem, owner = (lemma[:-2], "M") if lemma.endswith("ův") else (lemma, "F")
        if owner == "F":
            return decline(stem, "matčin", "AU...F", guessed)
        forms = decline(stem + "ov", "matčin", "AU...M", guessed)
        return (form._replace(form=lemma) if form.form == stem + "ov" else form for form in forms)
    return iter(())


def noun_forms(entry: Entry) -> Iterator[Form]:
    for index, (form, guessed) in enumerate(entry.slots):
        if form:
            yield Form(form, f"NN{entry.kind}{'SP'[index // 7]}{index % 7 + 1}-----A----", guessed)


def short_forms(masculine: Slot, feminine: Slot, tag: str) -> Iterator[Form]:
    """Participles and short adjectives: šel, šla, šlo, šli, šly."""
    if masculine.form and feminine.form:
        yield Form(masculine.form, retag(tag, gender="Y", number="S"), masculine.guessed)
        for ending, gender, number in zip("aoiy", "QNMT", "WSPP", strict=True):
            yield Form(feminine.form[:-1] + ending, retag(tag, gender=gender, number=number), feminine.guessed)


def passive_forms(participle: Slot) -> Iterator[Form]:
    return short_forms(participle, participle._replace(form=participle.form + "a"), "Vs-----XX-AP---")


def guess_comparative(lemma: str) -> str:
    """The regular comparative of an adjective or adverb: hloupý → hloupější, prakticky → praktičtěji."""
    if lemma.endswith(("cí", "ší")):  # vynikající, další
        return ""
    stem = alternate(lemma[:-1], SOFTENED | {"k": "č", "h": "ž", "g": "ž"})
    if lemma.endswith(("ce", "ze")):
        stem = alternate(stem, {"c": "č", "z": "ž"})
    return stem + ("ě" if stem.endswith(tuple("dtnbpvmf")) else "e") + ("jší" if lemma[-1] in "ýí" else "ji")


def short_participle(adjective: str) -> str:
    """doplněný → doplněn, psaný → psán; empty for an adjective that is no participle."""
    return re.sub("an$", "án", adjective[:-1]) if adjective.endswith(("ný", "tý")) else ""


def long_participle(participle: str) -> str:
    return re.sub("án$", "an", participle) + "ý"


def verb_forms(infinitive: Slot, entry: Entry) -> Iterator[Form]:
    yield Form(infinitive.form, "Vf--------A----", infinitive.guessed)
    present = entry.slots[PRESENT]
    for (form, guessed), person in zip(present, PERSONS, strict=True):
        if form:
            yield Form(form, f"VB-{person}P-AA---", guessed)
    if shape := mapping("morph_future").get(infinitive.form):
        prefix, _, own = shape.partition("+")
        for form, person in zip(own.split() or [slot.form for slot in present], PERSONS, strict=True):
            yield Form(prefix + form, f"VB-{person}F-AA---", False)
    masculine, feminine = entry.slots[PAST]
    yield from short_forms(masculine, feminine, "Vp-----XR-AA---")
    yield from passive_forms(*entry.slots[PASSIVE])
    for (form, guessed), person in zip(entry.slots[IMPERATIVE], ("S---2", "P---1", "P---2"), strict=True):
        if form:
            yield Form(form, f"Vi-{person}--A----", guessed)
    yield from _transgressives(present[-1].form, feminine.form)


def _transgressives(they: str, she: str) -> Iterator[Form]:
    """Made from the third person plural (nesou → nesa, nesouc) and from the past (udělala → udělav)."""
    if they:
        soft = they[:-1] + ("ě" if they[-2] in "dtnbpvm" else "e")
        endings = {"YS": they[:-2] + "a" if they.endswith("ou") else soft, "HS": they + "c", "XP": they + "ce"}
        yield from (Form(form, f"Ve{who}------A----", True) for who, form in endings.items())
    if she:
        stem = she[:-2] + ("v" if she[-3] in "aáeéěiíouyý" else "")
        endings = {"YS": stem, "HS": stem + "ši", "XP": stem + "še"}
        yield from (Form(form, f"Vm{who}------A----", True) for who, form in endings.items())
