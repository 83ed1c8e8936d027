"""Czech word forms from a lemma and a tag."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from treeview.translate.morphology.forms import (
    Form,
    adjective_forms,
    alternate,
    closed_classes,
    guess_comparative,
    noun_forms,
    passive_forms,
    short_forms,
    short_participle,
    verb_forms,
)
from treeview.translate.morphology.lexicon import (
    ADJECTIVE,
    ADVERB,
    NOUNS,
    PARTICIPLE,
    VERBS,
    Entry,
    Lexicon,
    Slot,
    aspect_group,
)
from treeview.translate.morphology.tags import ANY, GENDERS, LENGTH, category, matches, retag

__all__ = ["Form", "Generator"]

KINDS = {"N": NOUNS, "A": ADJECTIVE, "V": VERBS, "D": ADVERB}
ADJECTIVAL = ("ý", "í")
POSSESSIVE_STEMS = {"ch": "š", "k": "č", "h": "ž", "g": "ž", "r": "ř", "ď": "d", "ť": "t", "ň": "n"}
HARDENED = {"ř": "r", "c": "k", "š": "ch"}  # from an adverb to its adjective: moudře, moudrý
VOWEL = re.compile("[aáeéěiíoóuúůyýäöü]")
CACHED = 1 << 17

_matches = lru_cache(CACHED)(matches)


class Generator:
    """Lemmas are the analyser's. A verb may carry its reflexive particle, which tells stát_se from stát."""

    def __init__(self, folder: Path) -> None:
        self._lexicon = Lexicon(folder)
        self._cached = lru_cache(CACHED)(self._generate)

    def generate(self, lemma: str, pattern: str) -> Form | None:
        """The usual form that fits a positional tag in which "." is any value; None if there can be none.

        A digit in the last position asks for that variant, and gets the usual form where it is not attested.
        """
        return self._cached(lemma, pattern)

    def knows(self, lemma: str, pos: str = "") -> bool:
        """Whether the lemma is listed; if `pos` is given, then with that first letter of the tag."""
        if any(form.tag.startswith(pos) for form in closed_classes().get(lemma, ())):
            return True
        kinds = KINDS.get(pos, "") if pos else "".join(KINDS.values())
        return bool(self._entries(lemma, kinds) or self._entries(without_particle(lemma), kinds))

    def gender(self, lemma: str) -> str:
        """A noun's gender: M, I, F or N."""
        return self._noun(lemma).kind

    def genders(self, lemma: str) -> str:
        """Every gender under which a noun is listed, the commonest first."""
        return "".join(entry.kind for entry in self._entries(lemma, NOUNS))

    def is_plural_only(self, lemma: str) -> bool:
        listed = self._entries(lemma, NOUNS)
        return bool(listed) and not listed[0].slots[0].form

    def aspect(self, lemma: str) -> str:
        """The grammateme: "cpl" for a perfective verb, "proc" for any other."""
        bare = without_particle(lemma).lower()
        listed = self._entries(lemma, VERBS) or self._entries(bare, VERBS)
        verb = (
            listed[0] if listed else self._lexicon.guess(bare, aspect_group(bare, lambda rest: self.knows(rest, "V")))
        )
        return "cpl" if verb and verb.kind == "W" else "proc"

    def has_passive(self, lemma: str) -> bool:
        """Whether a verb's passive participle is attested. A reflexive verb has none."""
        participle = self.generate(lemma, retag(pos="V", subpos="s"))
        return not reflexive_particle(lemma) and participle is not None and not participle.guessed

    def possessive(self, lemma: str, gender: str = "") -> str | None:
        """The possessive adjective of a person or animal: otec → otcův, matka → matčin. A name may give its gender."""
        noun = self._noun(lemma, gender if gender in ("M", "F") and lemma[:1].isupper() else NOUNS)
        dative = noun.slots[2].form
        if noun.kind == "M" and dative != lemma and dative.endswith(("i", "u")) and not dative.endswith("mu"):
            return (dative[:-3] if dative.endswith("ovi") else dative[:-1]) + "ův"
        if noun.kind == "F" and lemma.endswith(("a", "e", "ě")):
            adjective = alternate(lemma[:-1], POSSESSIVE_STEMS) + "in"
            # Gender does not tell Jana from Praha: it takes an attested adjective, or a male counterpart.
            male = lemma.removesuffix("ka").removesuffix("kyně")
            if self.knows(adjective, "A") or (male != lemma and self._entries(male, "M")):
                return adjective
        return None

    def passive_verb(self, lemma: str) -> str | None:
        """The verb of a passive participle that is lemmatized as an adjective: doplněný → doplnit."""
        if listed := self._entries(lemma, PARTICIPLE):
            return listed[0].slots[0].form
        guess = self._lexicon.guess(lemma, PARTICIPLE) if lemma.endswith(("aný", "ený", "ěný", "nutý")) else None
        return guess.slots[0].form if guess else None

    def _generate(self, lemma: str, pattern: str) -> Form | None:
        if len(pattern) != LENGTH or not any(letter.isalpha() for letter in without_particle(lemma)):
            return None
        positive = retag(pattern, negation=ANY)
        found = (
            self._variant(lemma, positive) or _closed(lemma, positive) or _first(self._open(lemma, positive), positive)
        )
        if found is None:
            return None
        form, tag, guessed = found
        if category(pattern, "negation") == "N" and category(tag, "negation") == "A":
            form, tag = self._negated(form, lemma, tag), retag(tag, negation="N")
        if category(tag, "grade") == "3":
            form = "nej" + _uncapitalized(form)
        if pattern[3:5] == "D7" and tag[0] != "N" and form.endswith("mi"):
            form, tag = form[:-1] + "a", retag(tag, number="D")
        if tag[:2] in ("AA", "AG", "AM", "NN", "Cr") and tag[4] != "X":  # these have a tag for each gender
            plain = (retag(tag, gender=gender) for gender in GENDERS.get(tag[2], tag[2]))
            tag = next((tag for tag in plain if _matches(tag, positive)), tag)
        return Form(form[0].upper() + form[1:] if lemma[0].isupper() else form, tag, guessed)

    def _negated(self, form: str, lemma: str, tag: str) -> str:
        if (lemma, form) == ("být", "je"):
            return "není"
        # Some treebanks tag nezávislost as negative and still keep the prefix in its lemma.
        has_prefix = lemma.lower().startswith("ne") and (tag[0] == "N" or self.knows(lemma[2:], tag[0]))
        return form if has_prefix else "ne" + _uncapitalized(form)

    def _variant(self, lemma: str, pattern: str) -> Form | None:
        if not pattern[-1].isdigit():
            return None
        forms = (
            Form(form.removeprefix("nej") if category(tag, "grade") == "3" else form, tag, False)
            for _, tag, form in self._lexicon.variants(without_particle(lemma))
            if tag[-1] == pattern[-1] and (category(pattern, "grade") != ANY or category(tag, "grade") not in "23")
        )
        return _first(forms, pattern)

    def _open(self, lemma: str, pattern: str) -> Iterator[Form]:
        pos = pattern[0]
        if pos == ANY:
            for known in KINDS:
                if self.knows(lemma, known):
                    yield from self._open(lemma, retag(pattern, pos=known))
        elif pos == "N":
            yield from self._noun_forms(lemma, pattern)
        elif pos == "A":
            yield from self._adjective_forms(lemma, pattern)
        elif pos == "V":
            yield from self._verb_forms(lemma)
        elif pos == "D":
            yield from self._adverb_forms(lemma, pattern)
        elif pos in "PC" and lemma not in closed_classes():
            yield from self._numeral_forms(lemma, pattern)

    def _entries(self, lemma: str, kinds: str) -> list[Entry]:
        """Listed paradigms. A capitalized word inflects as in lower case (Unie), unless it may be a surname (Král)."""
        if listed := self._lexicon.entries(lemma, kinds):
            return listed
        common = lemma.lower()
        return self._lexicon.entries(common, kinds.replace("M", "")) if lemma == common.capitalize() else []

    def _noun(self, lemma: str, genders: str = NOUNS) -> Entry:
        if listed := self._entries(lemma, genders):
            return listed[0]
        is_abbreviation = not lemma[-1:].islower() or not VOWEL.search(lemma.lower())  # NATO, km
        is_foreign = genders == "N" and not lemma.endswith((*"oeěí", "um", "on", "ma"))  # requiem
        guess = None if is_abbreviation or is_foreign else self._lexicon.guess(lemma, genders)
        if guess is None:
            return Entry("I" if genders == NOUNS else genders, (Slot(lemma, True),) * 14)
        # An unknown word that looks like a plural (Sandy) stays as it is in the singular.
        return guess._replace(slots=tuple(slot if slot.form else Slot(lemma, True) for slot in guess.slots))

    def _noun_forms(self, lemma: str, pattern: str) -> Iterator[Form]:
        listed = self._entries(lemma, NOUNS)
        for entry in listed:
            yield from noun_forms(entry)
        asked = category(pattern, "gender")
        genders = NOUNS if asked in "X.-" else GENDERS.get(asked, asked)
        if any(entry.kind in genders for entry in listed):
            return
        if lemma.endswith("ý") or (lemma.endswith("í") and self.knows(lemma, "A")):
            yield from adjective_forms(lemma, "NN...-----A", True)
        # A name takes any gender and a masculine may change its animacy; other known words are what they are.
        changes_animacy = genders in "MI" and any(entry.kind in "MI" for entry in listed)
        if not lemma.islower() or not self.knows(lemma) or changes_animacy or category(pattern, "case") == "X":
            likeliest = self._noun(lemma)
            yield from noun_forms(likeliest if likeliest.kind in genders else self._noun(lemma, genders[0]))

    def _adjective_forms(self, lemma: str, pattern: str) -> Iterator[Form]:
        listed = self._entries(lemma, ADJECTIVE)
        comparative, masculine, feminine = listed[0].slots if listed else (Slot(""),) * 3
        grade, subtype = category(pattern, "grade"), category(pattern, "subpos")
        if grade in "23":
            if lemma.endswith(ADJECTIVAL):
                form, guessed = comparative if comparative.form else Slot(guess_comparative(lemma), True)
                yield from adjective_forms(form, f"AA...----{grade}A", guessed)
            return
        yield from adjective_forms(lemma, f"A{subtype}...-----A" if subtype in "GM" else "AA...----1A", not listed)
        if not masculine.form and self._entries(lemma, PARTICIPLE):
            masculine, feminine = Slot(short_participle(lemma)), Slot(short_participle(lemma) + "a")
        if category(pattern, "case") in "-.1":
            yield from short_forms(masculine, feminine, "AC--------A----")
        if lemma.endswith(ADJECTIVAL) and subtype == "2":  # česko-německý
            yield Form(lemma[:-1] + "o", "A2--------A----", True)
        elif not lemma.endswith((*ADJECTIVAL, "ův")) and (listed or not lemma.islower() or not self.knows(lemma)):
            yield Form(lemma, "AAXXX----1A----", not listed)

    def _verb_forms(self, lemma: str) -> Iterator[Form]:
        bare = without_particle(lemma)
        if listed := self._entries(lemma, VERBS) or self._entries(bare, VERBS):
            yield from verb_forms(Slot(bare), listed[0])
        elif participle := short_participle(bare):
            yield from passive_forms(Slot(participle, not self._entries(bare, PARTICIPLE)))
        elif bare.endswith(("t", "ci")) and not self.knows(bare) and (guess := self._lexicon.guess(bare.lower(), "V")):
            yield from verb_forms(Slot(bare, True), guess)

    def _adverb_forms(self, lemma: str, pattern: str) -> Iterator[Form]:
        listed = self._entries(lemma, ADVERB)
        if not listed and self.knows(lemma) and not lemma.endswith(("e", "ě", "o", "y")):
            return
        grade = category(pattern, "grade")
        if grade not in "23":
            yield Form(lemma, "Dg-------1A----", not listed)
            yield Form(lemma, "Db-------------", not listed)
        elif listed and listed[0].slots[0].form:
            yield Form(listed[0].slots[0].form, f"Dg-------{grade}A----", False)
        elif lemma.endswith(("ě", "cky", "sky")) or self.knows(alternate(lemma[:-1], HARDENED) + "ý", "A"):
            yield Form(guess_comparative(lemma), f"Dg-------{grade}A----", True)

    def _numeral_forms(self, lemma: str, pattern: str) -> Iterator[Form]:
        """Pronouns and numerals outside the closed lists: pátý, pětadvacet, třikrát, třetina."""
        pos, subtype = pattern[0], pattern[1]
        if pos == "C" and (lemma.endswith("krát") or subtype in "vou"):
            yield Form(lemma, f"C{'v' if subtype == ANY else subtype}-------------", False)
        elif lemma.endswith(ADJECTIVAL):
            subtype = {"P": "Z", "C": "r"}[pos] if subtype == ANY else subtype
            yield from adjective_forms(lemma, pos + subtype, not self.knows(lemma))
        elif pos == "C" and lemma.endswith(("cet", "desát", "náct")):
            yield from (Form(form.replace("osm", lemma), tag, False) for form, tag, _ in closed_classes()["osm"])
        elif pos == "C" and lemma.endswith(("ina", "lion", "lión", "liarda")):
            for form, tag, guessed in noun_forms(self._noun(lemma)):
                yield Form(form, retag(tag, pos="C", subpos="y" if subtype == ANY else subtype, negation="-"), guessed)


def _closed(lemma: str, pattern: str) -> Form | None:
    """A listed form. Where a pronoun lacks the subtype asked for (*nám* has no clitic), another stands in."""
    forms = closed_classes().get(lemma, ())
    stand_ins = (form for form in forms if form.tag[0] in "PC" and pattern[0] in "PC")
    return _first(forms, pattern) or _first(stand_ins, ANY * 2 + pattern[2:])


def _first(forms: Iterable[Form], pattern: str) -> Form | None:
    return next((form for form in forms if _matches(form.tag, pattern)), None)


def without_particle(lemma: str) -> str:
    return lemma.removesuffix("_se").removesuffix("_si")


def reflexive_particle(lemma: str) -> str:
    """The "_se" of smát_se or the "_si" of všimnout_si. Empty for any other lemma."""
    return lemma.removeprefix(without_particle(lemma))


def _uncapitalized(form: str) -> str:
    return form[0].lower() + form[1:]
