"""Counts which forms the corpora show in each slot of each word."""

import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import log
from pathlib import Path

from training.treebanks import word_rows
from treeview.translate.morphology.forms import PERSONS
from treeview.translate.morphology.lexicon import ADJECTIVE, ADVERB, NOUNS

HELD_OUT = ("cs_cac-ud-dev", "cs_cac-ud-test", "cs_fictree-ud-test", "cs_pdt-ud-sample")
GOLD_WEIGHT = 3
NONSTANDARD = "23456789"  # variants: archaic, colloquial, abbreviated
UNINFLECTED = -1  # the slot of a form that tells only that the word exists

Seen = dict[int, Counter[str]]


@dataclass
class Evidence:
    words: dict[tuple[str, str], Seen] = field(default_factory=lambda: defaultdict(lambda: defaultdict(Counter)))
    forms: Counter[str] = field(default_factory=Counter)
    aspects: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    participles: Counter[str] = field(default_factory=Counter)  # passive ones, in the masculine singular
    numbered: dict[tuple[str, str], Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def perfective_odds(self, lemma: str) -> float:
        """Log odds that a verb is perfective. Gold labels outweigh silver; biaspectual is imperfective."""
        votes = self.aspects.get(lemma, Counter())
        odds = 0.6 * log((votes["Perf"] + 2) / (votes["Imp"] + 2)) - log(1 + votes["future"] / (1 + votes["Perf"] / 50))
        odds += 2 * log((votes["gold Perf"] + 0.3) / (votes["gold Imp"] + votes["gold Imp,Perf"] + 0.3))
        return odds + 4 * bool(votes["W"]) - 4 * bool(votes["T"]) - bool(votes["T"] and votes["W"])

    def variants(self) -> list[str]:
        """Lemma, tag and commonest form, for the positive tags that number a variant."""
        return ["\t".join((*word, forms.most_common(1)[0][0])) for word, forms in self.numbered.items()]

    def add_variant(self, form: str, lemma: str, tag: str, count: int) -> None:
        if tag[14:].isdigit() and tag[10] != "N":
            self.numbered[lemma, tag][form if tag[14] == "8" and form.isupper() else form.lower()] += count

    def add(self, form: str, lemma: str, tag: str, count: int) -> None:
        form = form.lower()
        self.forms[form] += count
        if len(tag) != 15 or not lemma.replace("-", "").isalpha():
            return
        if tag[14] in NONSTANDARD and not (lemma.isupper() and form == lemma.lower()):
            return
        if tag[9] == "3":
            form = form.removeprefix("nej")
        if tag[10] == "N" and not (lemma.startswith("ne") and not form.startswith("nene")):
            form = form.removeprefix("ne")
        if tag.startswith("Vs"):
            self.participles[form.rstrip("aoiyu")] += count
        for kind, slot, filler in _slots(form, tag):
            self.words[lemma, kind][slot][filler] += count


def total(seen: Seen) -> int:
    return sum(forms.total() for forms in seen.values())


def _slots(form: str, tag: str) -> Iterator[tuple[str, int, str]]:
    subtype, gender, number, case = tag[:2], tag[2], tag[3], tag[4]
    if subtype == "NN" and gender in NOUNS:
        declined = number in "SP" and case in "1234567"
        yield gender, "SP".index(number) * 7 + int(case) - 1 if declined else UNINFLECTED, form
    elif subtype == "VB" and tag[8] == "P" and tag[3:8] in PERSONS:
        yield "V", PERSONS.index(tag[3:8]), form
    elif subtype == "Vp":
        yield ("V", 6, form) if gender == "Y" else ("V", 7, form[:-1] + "a")
    elif subtype == "Vs":
        yield "V", 8, form.rstrip("aoiyu")
    elif subtype == "Vi" and (person := number + tag[7]) in ("S2", "P1", "P2"):
        yield "V", 9 + ("S2", "P1", "P2").index(person), form
    elif subtype == "Vf":
        yield "V", UNINFLECTED, form
    elif subtype == "AC":
        yield (ADJECTIVE, 1, form) if gender == "Y" else (ADJECTIVE, 2, form[:-1] + "a")
    elif subtype == "AA" and tag[9] in "23":
        yield ADJECTIVE, 0, re.sub("í(ho|mu|m|ch|mi)$", "í", form)
    elif subtype in ("AA", "AG", "AU", "Cr"):
        yield ADJECTIVE, UNINFLECTED, form
    elif tag[0] == "D":
        yield ADVERB, 0 if tag[9] in "23" else UNINFLECTED, form


def collect(data: Path) -> Evidence:
    evidence = Evidence()
    gold = [path for path in sorted(data.glob("gold/cs_*-ud-*")) if not path.name.startswith(HELD_OUT)]
    tokens: Counter[tuple[str, str, str]] = Counter()
    for path in [*gold, *sorted(data.glob("silver/*.cs.conllu.xz"))]:
        weight = GOLD_WEIGHT if path in gold else 1
        for words in word_rows(path):
            for _, form, lemma, _, tag, features, head, *_ in words:
                if "Foreign=Yes" not in features:
                    tokens[form, lemma, tag] += weight
                if weight == GOLD_WEIGHT:
                    evidence.add_variant(form, lemma, tag, 1)
                if tag.startswith("V") and (aspect := re.search(r"Aspect=([\w,]+)", features)):
                    evidence.aspects[lemma][("gold " if weight == GOLD_WEIGHT else "") + aspect[1]] += 1
                if lemma == "být" and tag[8:9] == "F" and (verb := words[int(head) - 1])[4].startswith("Vf"):
                    evidence.aspects[verb[2]]["future"] += 1
    with lzma.open(data / "morph/form-tag-count-lemmas.tsv.xz", "rt", encoding="utf-8") as lines:
        for line in lines:
            form, tag, count, *lemmas = line.rstrip("\n").split("\t")
            plain = {re.sub(r"(?<=.)(-\d|_|`).*", "", lemma) for lemma in lemmas}
            if len(plain) == 1:
                tokens[form, min(plain), tag] += int(count)
                if tag[14:] != "8":  # this list is in lower case
                    evidence.add_variant(form, min(plain), tag, int(count))
                if tag[0] == "V":
                    evidence.aspects[min(plain)].update(re.findall("_:([TW])", " ".join(lemmas)))
    for (form, lemma, tag), times in tokens.items():
        evidence.add(form, lemma, tag, times)
    return evidence
