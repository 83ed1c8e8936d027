"""Puts inflection errors like those of phrase-based MT into correct Czech, keeping the tree."""

import random
from collections import Counter, defaultdict
from dataclasses import replace

from training.analyser.examples import Example, Morph
from treeview.translate.morphology.tags import POSITIONS, category

NEGATION = POSITIONS["negation"]


def inflects(tag: str) -> bool:
    return category(tag, "case").isdigit() if tag[0] in "NAPC" else len(tag) == 15 and tag[:2] in ("VB", "Vp", "Vs")


class Worsener:
    def __init__(self, examples: list[Example]) -> None:
        counts: dict[tuple[str, str], Counter[tuple[str, Morph]]] = defaultdict(Counter)
        for example in examples:
            for form, lemma, morph in zip(example.forms, example.lemmas, example.morphs, strict=True):
                if inflects(morph[1]):
                    counts[lemma, morph[1][:2]][form.lower(), morph] += 1
        self.paradigms = {key: list(forms.items()) for key, forms in counts.items() if len(forms) > 1}

    def __call__(self, good: Example) -> Example:
        bad = replace(good, forms=good.forms[:], morphs=good.morphs[:], intended=[morph[1] for morph in good.morphs])
        rate = random.uniform(0.03, 0.25)
        for at, (_, tag, _) in enumerate(good.morphs):
            if not inflects(tag) or random.random() > rate:
                continue
            # Only the source can show that a negation is wrong.
            negate = tag[0] == "V" and good.source is not None and random.random() < 0.15
            if self._reinflect(good, bad, at, negate) and tag[0] == "N" and random.random() < 0.6:
                for child, head in enumerate(good.heads):  # a whole phrase in the wrong case
                    if head == at + 1 and good.deprels[child] in ("amod", "det"):
                        self._reinflect(good, bad, child, like=bad.morphs[at][1])
        return bad

    def _reinflect(self, good: Example, bad: Example, at: int, negate: bool = False, like: str = "") -> bool:
        old, tag = good.forms[at], good.morphs[at][1]
        options = [
            (form, morph, count)
            for (form, morph), count in self.paradigms.get((good.lemmas[at], tag[:2]), ())
            if form != old.lower()
            and (morph[1][NEGATION] != tag[NEGATION]) == negate
            and morph[1][8:10] == tag[8:10]
            and (not negate or morph[1][:NEGATION] == tag[:NEGATION])
            and (not like or morph[1][2:5] == like[2:5])
        ]
        if not options:
            return False
        form, morph, _ = random.choices(options, [count**0.5 for *_, count in options])[0]
        if not like:  # of an ambiguous form's readings, take the one nearest to the intended tag
            readings = [(sum(map(str.__eq__, m[1], tag)), count, m) for f, m, count in options if f == form]
            morph = max(readings)[2]
        bad.forms[at] = form.capitalize() if old[0].isupper() else form
        bad.morphs[at] = morph
        return True
