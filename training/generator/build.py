"""Puts the lexicon together from the dictionary, the corpora and the list of irregular words."""

from collections import Counter, defaultdict
from math import log
from pathlib import Path

import marisa_trie

from training.generator.analogy import Analogy, consensus
from training.generator.evidence import Evidence, Seen, total
from training.generator.fitting import Usage, cased, fit, marked, paradigm, spelt_out
from training.generator.plin import Forms, Plin
from training.generator.repairs import (
    ASPECTS,
    declined_only,
    foreign_name,
    is_declinable_name,
    with_imperative,
    with_long_dative,
)
from treeview.translate.model_files import save_trie
from treeview.translate.morphology.forms import long_participle
from treeview.translate.morphology.lexicon import (
    ADJECTIVE,
    ADVERB,
    NOUNS,
    PARTICIPLE,
    PASSIVE,
    VERBS,
    Slot,
    aspect_group,
    encode,
)

LISTED = 4.0  # the log odds in favour of the dictionary's paradigm
INDECLINABLE = -6.0
SURE = 2.0  # log odds of an aspect from which others may learn
IRREGULAR = 10**9  # stands for a count, to rank these words first
REGULAR = ("ý", "í", "ův", "in", "e", "ě")  # a lemma that ends otherwise must itself occur as a word
Word = tuple[str, str]  # lemma and kind; every verb is "V" until it is entered


def irregular_words() -> dict[Word, Forms]:
    lines = Path(__file__).with_name("irregular.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {(lemma, kind): tuple(form.strip("-") for form in forms.split()) for lemma, kind, forms in rows}


class Builder:
    def __init__(self, evidence: Evidence, plin: Plin) -> None:
        self._evidence = evidence
        self._entries: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._analogy = Analogy()  # what is saved
        self._prior = Analogy()  # the dictionary's words, which stand in for names too
        self._owners: dict[tuple[str, bool], set[str]] = defaultdict(set)  # listed lemmas, by form and whether nouns
        irregular = irregular_words()
        self._fixed = {(lemma, kind in NOUNS) for lemma, kind in irregular}
        listed = plin.paradigms()
        self._verbs = {lemma for lemma, kind in listed if kind == "V"}
        self._learn_aspects()
        for rank, ((lemma, kind), forms) in enumerate(irregular.items()):
            self._enter(lemma, kind, [Slot(form) for form in forms], IRREGULAR - rank)
            if kind in NOUNS + VERBS:
                self._imitate(lemma, kind, forms, prior=True)
        self._add_listed(listed)
        self._lemmatized = self._lemmas_by_form()
        unlisted = (word for word in evidence.words if word[1] in NOUNS + "V" and word not in listed)
        self._add_attested([word for word in unlisted if self._is_real(*word)], irregular)
        self._add_gradable(ADJECTIVE, plin.adjectives())
        self._add_gradable(ADVERB, [])

    def save(self, folder: Path) -> None:
        endings = self._analogy.best_by_ending()
        used = {paradigm for entries in self._entries.values() for _, paradigm in entries} | {*endings.values()}
        paradigms = marisa_trie.Trie(sorted(used))
        lemmas = [
            (lemma, (rank, paradigms[paradigm]))
            for lemma, entries in self._entries.items()
            for rank, (_, paradigm) in enumerate(sorted(entries, key=lambda entry: -entry[0]))
        ]
        folder.mkdir(parents=True, exist_ok=True)
        save_trie(paradigms, folder / "paradigms.marisa")
        save_trie(marisa_trie.RecordTrie(">BI", lemmas), folder / "lemmas.marisa")
        records = [(key, (paradigms[paradigm],)) for key, paradigm in endings.items()]
        save_trie(marisa_trie.RecordTrie(">I", records), folder / "endings.marisa")
        save_trie(marisa_trie.Trie(self._evidence.variants()), folder / "variants.marisa")

    def _seen(self, lemma: str, kind: str) -> Seen:
        return self._evidence.words.get((lemma, kind), {})

    def _count(self, lemma: str, kind: str) -> int:
        return total(self._seen(lemma, kind))

    def _add_listed(self, listed: dict[Word, list[Forms]]) -> None:
        usage, dictionary = Usage(), Analogy()
        for (lemma, kind), readings in listed.items():
            if kind == "V":
                readings[:] = [with_imperative(lemma, forms) for forms in readings]
            usage.add(lemma, kind, readings, self._seen(lemma, kind))
            dictionary.add(lemma.lower(), kind, paradigm(lemma, kind, readings[0]))
        for (lemma, kind), readings in listed.items():
            seen = self._seen(lemma, kind)
            rival = max((self._count(lemma, g) for g in NOUNS if kind in NOUNS and (lemma, g) in listed), default=0)
            if (lemma, kind in NOUNS) not in self._fixed and 50 * total(seen) + 20 >= rival:
                candidates = _candidates(lemma, dictionary.chances(lemma.lower(), kind)) if seen else {}
                candidates |= {forms: LISTED + odds for forms, odds in usage.ranked(lemma, kind, readings).items()}
                forms = self._add(lemma, kind, self._fit(lemma, kind, candidates), readings)
                self._imitate(lemma, kind, forms, prior=True)
                for form in forms:
                    self._owners[form.lower(), kind in NOUNS].add(lemma)

    def _is_real(self, lemma: str, kind: str) -> bool:
        """Whether a word that the dictionary lacks is more than a slip of the tagger or the lemmatizer."""
        count, is_noun = self._count(lemma, kind), kind in NOUNS
        if count < 2 or (lemma, is_noun) in self._fixed:
            return False
        owners = self._owners.get((lemma, is_noun), set())
        if not is_noun:
            return lemma.endswith(("t", "ci")) and lemma.islower() and not owners
        forms = sum(self._seen(lemma, kind).values(), Counter[str]())
        if self._is_bare_stem(lemma, forms):
            return False
        if owners and lemma not in owners and len(forms) <= 2:
            return False  # another word's form taken for a lemma
        explained = sum(times for form, times in forms.items() if lemma in self._owners.get((form, True), ()))
        if explained > 0.8 * count:
            return False  # a listed word under the wrong gender
        return 4 * self._plausible_count(lemma, kind) >= max(self._plausible_count(lemma, gender) for gender in NOUNS)

    def _lemmas_by_form(self) -> dict[str, set[str]]:
        """The nouns that each form may belong to: listed ones, and attested ones whose lemma occurs as a word."""
        lemmas = defaultdict(set, {form: set(owners) for (form, is_noun), owners in self._owners.items() if is_noun})
        for (lemma, kind), seen in self._evidence.words.items():
            if kind in NOUNS and lemma.lower() in seen.get(0, ()):
                for form in {form for forms in seen.values() for form in forms}:
                    lemmas[form].add(lemma)
        return lemmas

    def _is_bare_stem(self, lemma: str, forms: Counter[str]) -> bool:
        """Whether the lemmatizer only cut an ending off another noun: Obam from Obamovi, otc from otcové."""
        if lemma.lower() in forms:
            return False
        claimed = sum(times for form, times in forms.items() if self._lemmatized.get(form, set()) - {lemma})
        is_unheard = len(forms) == 1 and self._evidence.forms[lemma.lower()] == 0 and forms.total() < 4
        return is_unheard or 2 * claimed >= forms.total()

    def _plausible_count(self, lemma: str, gender: str) -> float:
        """A common noun's count under a gender, discounted where its ending speaks against that gender."""
        chances = self._prior.chances(lemma, NOUNS) if lemma.islower() else {}
        genders = "MI" if gender in "MI" else gender
        return self._count(lemma, gender) * (0.02 + sum(chance for p, chance in chances.items() if p[0] in genders))

    def _add_attested(self, words: list[Word], irregular: dict[Word, Forms]) -> None:
        """Words that only the corpora have. Those whose paradigm is clear go first, to be imitated by the rest."""
        clear, unclear = {}, []
        for lemma, kind in words:
            seen = declined_only(lemma, kind, self._seen(lemma, kind))
            if kind in NOUNS and lemma[-1].isupper():
                self._add(lemma, kind, (lemma,) * 14, [])
            elif forms := foreign_name(lemma, kind, seen, irregular):
                clear[lemma, kind] = forms
            elif _is_telling(kind, seen):
                candidates = _candidates(lemma, self._prior.chances(lemma, kind))
                clear[lemma, kind] = self._fit(lemma, kind, _indeclinable(lemma, kind) | candidates)
            else:
                unclear.append((lemma, kind))
        for (lemma, kind), forms in clear.items():
            self._imitate(lemma, kind, self._add(lemma, kind, forms, []))
        for lemma, kind in unclear:
            chances = self._analogy.chances(lemma, kind)
            candidates = _indeclinable(lemma, kind) | _candidates(lemma, chances)
            self._add(lemma, kind, self._fit(lemma, kind, candidates | {spelt_out(lemma, consensus(chances)): 0}), [])

    def _fit(self, lemma: str, kind: str, candidates: dict[Forms, float]) -> Forms:
        return fit(lemma, kind, candidates, declined_only(lemma, kind, self._seen(lemma, kind)), self._evidence.forms)

    def _add(self, lemma: str, kind: str, forms: Forms, listed: list[Forms]) -> Forms:
        seen = self._seen(lemma, kind)
        forms = with_long_dative(lemma, forms) if kind == "M" else forms
        slots = marked(forms, seen, listed)
        if kind == "V":  # the dictionary makes a passive for nearly every verb, even for existovat
            participle = forms[PASSIVE][0]
            uses = self._evidence.participles[participle] + self._count(long_participle(participle), ADJECTIVE)
            slots[PASSIVE] = [Slot(participle, guessed=not uses)]
        self._enter(lemma, self._aspect(lemma) if kind == "V" else kind, slots, total(seen))
        return forms

    def _add_gradable(self, kind: str, listed: list[str]) -> None:
        """Adjectives and adverbs: the comparative, and the short forms of adjectives."""
        attested = [lemma for lemma, other in self._evidence.words if other == kind and self._count(lemma, kind) > 1]
        attested = [lemma for lemma in attested if lemma.endswith(REGULAR) or self._evidence.forms[lemma.lower()]]
        for lemma in dict.fromkeys([*listed, *attested]):
            seen = self._seen(lemma, kind)
            if (lemma, False) not in self._fixed:
                self._enter(lemma, kind, _graded(lemma, kind, seen), total(seen))

    def _learn_aspects(self) -> None:
        for lemma in sorted(self._verbs):
            if abs(odds := self._evidence.perfective_odds(lemma)) > SURE:
                self._analogy.add(lemma, aspect_group(lemma, self._verbs.__contains__), "W" if odds > 0 else "V")

    def _aspect(self, lemma: str) -> str:
        chances = self._analogy.chances(lemma, aspect_group(lemma, self._verbs.__contains__))
        prior = log((chances.get("W", 0) + 0.05) / (chances.get("V", 0) + 0.05))
        return ASPECTS.get(lemma, "W" if prior + self._evidence.perfective_odds(lemma) > 0 else "V")

    def _enter(self, lemma: str, kind: str, slots: list[Slot], count: int) -> None:
        self._entries[lemma].append((count, encode(lemma, kind, slots)))
        if kind in VERBS and (participle := slots[PASSIVE][0].form):
            adjective = long_participle(participle)
            self._enter(adjective, PARTICIPLE, [Slot(lemma)], count)
            self._imitate(adjective, PARTICIPLE, (lemma,))

    def _imitate(self, lemma: str, kind: str, forms: Forms, prior: bool = False) -> None:
        """Let unknown words of the same ending inflect like this one."""
        kind = "V" if kind in VERBS else kind
        model = paradigm(lemma, kind, forms)
        for group in (kind, NOUNS) if kind in NOUNS else (kind,):
            self._analogy.add(lemma, group, model)
        if prior:
            self._prior.add(lemma.capitalize(), kind, model)
            if lemma.islower():
                self._prior.add(lemma, kind, model)
                if kind in NOUNS:
                    self._prior.add(lemma, NOUNS, kind)


def _candidates(lemma: str, chances: dict[str, float]) -> dict[Forms, float]:
    return {spelt_out(lemma, paradigm): log(chance) for paradigm, chance in chances.items()}


def _indeclinable(lemma: str, kind: str) -> dict[Forms, float]:
    return {(lemma,) * 14: INDECLINABLE} if kind in NOUNS and not is_declinable_name(lemma, kind) else {}


def _is_telling(kind: str, seen: Seen) -> bool:
    """Whether a word is attested in enough slots to tell how it inflects. Masculines differ most in the genitive."""
    return (len(seen) > 2 or (len(seen) == 2 and total(seen) > 2)) and (kind != "M" or bool(seen.keys() & {1, 3, 7}))


def _graded(lemma: str, kind: str, seen: Seen) -> list[Slot]:
    """The attested comparative and short forms, where they have the right shape."""
    commonest = [cased(seen[slot].most_common(1)[0][0], lemma) if slot in seen else "" for slot in range(3)]
    comparative, masculine, feminine = commonest
    if kind == ADVERB:
        sound = comparative.endswith("ji") or (comparative and seen[0].total() >= 5)
        return [Slot(comparative if sound else "")]
    sound = comparative.endswith(("ší", "čí")) and (comparative[:2] == lemma[:2] or seen[0].total() >= 5)
    stem = feminine[:-1] or masculine
    return [
        Slot(comparative if sound else ""),
        Slot(masculine or stem, not masculine),
        Slot(stem and stem + "a", not feminine),
    ]
