"""Chooses the paradigm that explains a word's attested forms best."""

from collections import Counter
from math import log

from training.generator.analogy import Analogy
from training.generator.evidence import UNINFLECTED, Seen
from training.generator.plin import Forms
from treeview.translate.morphology.lexicon import NOUNS, Slot, encode, inflect, shared_letters

MISTAGGED = 1.2  # the cost of an attested form that the paradigm has in another slot
UNEXPLAINED = 4.0
FOUND_ELSEWHERE = 0.4  # the gain for a form that occurs at all, whatever lemma it was given
# Slots whose variants vary on their own and may look like another slot: hradu/hradě, muži/mužovi, sází/sázejí.
DOUBLETS = {"M": (2, 5, 7, 11, 12), "I": (1, 5, 12), "F": (1, 7, 10), "N": (5, 12), "V": (0, 5)}


def paradigm(lemma: str, kind: str, forms: Forms) -> str:
    return encode(lemma, kind, [Slot(form) for form in forms])


def spelt_out(lemma: str, paradigm: str) -> Forms:
    return tuple(slot.form for slot in inflect(lemma, paradigm).slots)


def fit(lemma: str, kind: str, candidates: dict[Forms, float], seen: Seen, vocabulary: Counter[str]) -> Forms:
    """The best of the candidates, given their prior log chances, with each slot's commonest variant."""
    best = max(candidates, key=lambda forms: candidates[forms] + _score(forms, seen, vocabulary))
    chosen = list(best)
    own = {form.lower() for form in best}
    for slot, attested in seen.items():
        if slot == UNINFLECTED:
            continue
        expected = best[slot].lower()
        form, count = attested.most_common(1)[0]
        if (
            count <= attested[expected]
            or not form.replace("-", "").isalpha()
            or (form[:1] != lemma[:1].lower() and count < 10)
        ):
            continue
        regular = any(forms[slot].lower() == form for forms in candidates)
        if form in own:  # either a true doublet or a wrong tag
            accepted = regular and slot in DOUBLETS[kind] and bool(expected) and form != lemma.lower() and count >= 3
        elif kind in NOUNS and slot == 0:
            accepted = False
        else:
            accepted = count >= 2 if regular else count >= 4 and vocabulary[expected] * 3 < count
        if accepted:
            chosen[slot] = cased(form, lemma)
    return tuple(chosen)


def cased(form: str, lemma: str) -> str:
    kept = shared_letters(lemma.lower(), form)
    return lemma[:kept] + form[kept:]


def _score(forms: Forms, seen: Seen, vocabulary: Counter[str]) -> float:
    lowered = [form.lower() for form in forms]
    result = FOUND_ELSEWHERE * sum(form in vocabulary for form in set(lowered))
    for slot, attested in seen.items():
        if slot != UNINFLECTED:
            weight = (1 + log(attested.total())) / attested.total()
            for form, count in attested.items():
                if form != lowered[slot]:
                    result -= weight * count * (MISTAGGED if form in lowered else UNEXPLAINED)
    return result


def marked(forms: Forms, seen: Seen, listed: list[Forms]) -> list[Slot]:
    """Forms are guessed unless the dictionary gives them or the corpora show them for this word."""
    attested = {form for counts in seen.values() for form in counts}
    return [
        Slot(form, form.lower() not in attested and all(form != other[slot] for other in listed))
        for slot, form in enumerate(forms)
    ]


class Usage:
    """Which of the dictionary's variants the corpora prefer in words of the same ending."""

    def __init__(self) -> None:
        self._analogy = Analogy()

    def add(self, lemma: str, kind: str, readings: list[Forms], seen: Seen) -> None:
        for slot, variants in enumerate(zip(*readings, strict=True)):
            attested = seen.get(slot, Counter())
            commonest = max(variants, key=lambda form: attested[form.lower()])
            if attested[commonest.lower()]:
                self._analogy.add(lemma.lower(), f"{kind}{slot}", paradigm(lemma, kind, (commonest,)))

    def ranked(self, lemma: str, kind: str, readings: list[Forms]) -> dict[Forms, float]:
        """The readings with the usual variant in each free slot, and how much less likely each is than the best."""
        chances = [
            {form: self._chance(lemma, kind, slot, form) for form in variants}
            for slot, variants in enumerate(zip(*readings, strict=True))
        ]
        scores = {
            forms: 0.2 * sum(log(chances[slot][form]) for slot, form in enumerate(forms) if form) for forms in readings
        }
        for forms, score in list(scores.items()):
            usual = list(forms)
            for slot in DOUBLETS[kind]:
                # A verb's first person and plural must keep to the stem of the rest of its present.
                rivals = (other[slot] for other in readings if kind in NOUNS or other[2] == forms[2])
                usual[slot] = max(rivals, key=chances[slot].__getitem__) if forms[slot] else ""
            scores[tuple(usual)] = max(score + 2, scores.get(tuple(usual), score))
        return {forms: score - max(scores.values()) for forms, score in scores.items()}

    def _chance(self, lemma: str, kind: str, slot: int, form: str) -> float:
        return self._analogy.chances(lemma.lower(), f"{kind}{slot}").get(paradigm(lemma, kind, (form,)), 0) + 0.001
