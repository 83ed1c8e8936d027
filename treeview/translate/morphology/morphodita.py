"""A user's MorphoDiTa dictionary in place of the bundled lexicon."""

from functools import lru_cache
from pathlib import Path

from treeview.errors import TreeviewError
from treeview.translate.morphology.forms import Form
from treeview.translate.morphology.generator import CACHED, Generator, without_particle
from treeview.translate.morphology.lexicon import NOUNS
from treeview.translate.morphology.tags import ANY, LENGTH, category, matches

ASPECTS = {"_:W": "P", "_:T": "I"}  # older dictionaries mark in the lemma what newer ones have in the tag
ASPECT = 12


class MorphoditaGenerator(Generator):
    """The dictionary decides every word that it has. For the others the bundled model serves, as a guess."""

    def __init__(self, dictionary: Path, folder: Path) -> None:
        try:
            from ufal import morphodita
        except ImportError:
            raise TreeviewError(
                "A MorphoDiTa dictionary needs an extra package: pip install 'prague-treeview[morphodita]'"
            ) from None
        if not dictionary.is_file():
            raise TreeviewError(f"{dictionary}: there is no such file")
        self._library, self._morpho = morphodita, morphodita.Morpho.load(str(dictionary))
        if self._morpho is None:
            raise TreeviewError(f"{dictionary} is not a MorphoDiTa dictionary; one usually ends in .dict")
        analyses = morphodita.TaggedLemmas()
        self._morpho.analyze(".", self._morpho.NO_GUESSER, analyses)
        if not any(len(found.tag) == LENGTH and found.tag[0] == "Z" for found in analyses):
            raise TreeviewError(f"{dictionary} is not a Czech dictionary with tags of {LENGTH} positions")
        super().__init__(folder)
        self._paradigm = lru_cache(CACHED >> 4)(self._read)

    def knows(self, lemma: str, pos: str = "") -> bool:
        return bool(self._forms(lemma, pos)) or super().knows(lemma, pos)

    def gender(self, lemma: str) -> str:
        usual, listed = super().gender(lemma), self.genders(lemma)
        return usual if usual in listed else listed[:1] or usual

    def genders(self, lemma: str) -> str:
        listed = dict.fromkeys(category(form.tag, "gender") for form in self._forms(lemma, "N"))
        return "".join(gender for gender in listed if gender in NOUNS) or super().genders(lemma)

    def is_plural_only(self, lemma: str) -> bool:
        numbers = {category(form.tag, "number") for form in self._forms(lemma, "N")}
        return numbers <= {"P", "D"} if numbers else super().is_plural_only(lemma)

    def aspect(self, lemma: str) -> str:
        aspects = {form.tag[ASPECT] for form in self._forms(lemma, "V")} - {"-"}
        return ("cpl" if aspects == {"P"} else "proc") if len(aspects) == 1 else super().aspect(lemma)

    def _generate(self, lemma: str, pattern: str) -> Form | None:
        usual = super()._generate(lemma, pattern)
        listed = self._forms(lemma, pattern[:1].strip(ANY)) if len(pattern) == LENGTH else []
        fitting = [form for form in listed if matches(form.tag, pattern)]
        if fitting:
            return min(fitting, key=lambda form: _rank(form, pattern, usual))
        if pattern[:1] in ("P", "C", "J") or pattern[:2] == "Vc":  # dictionaries lemmatize the closed classes their way
            return usual
        return usual._replace(guessed=True) if usual and not listed else None

    def _forms(self, lemma: str, pos: str) -> list[Form]:
        return [form for form in self._paradigm(without_particle(lemma)) if form.tag.startswith(pos)]

    def _read(self, lemma: str) -> list[Form]:
        found, forms = self._library.TaggedLemmasForms(), []
        self._morpho.generate(lemma, "", self._morpho.NO_GUESSER, found)
        for homonym in found:
            marked = [aspect for mark, aspect in ASPECTS.items() if mark in homonym.lemma]
            for tagged in homonym.forms:
                tag = tagged.tag[:ASPECT] + marked[0] + tagged.tag[ASPECT + 1 :] if len(marked) == 1 else tagged.tag
                forms.append(Form(tagged.form, tag, False))
        return forms


def _rank(form: Form, pattern: str, usual: Form | None) -> tuple[bool, ...]:
    """The variant asked for, then a plain form, and among equals the one that the corpora prefer."""
    variant = category(form.tag, "variant")
    return (
        pattern[-1].isdigit() and variant != pattern[-1],
        category(form.tag, "negation") == "N",
        category(form.tag, "grade") in "23",
        variant not in "-1",
        usual is None or usual.guessed or form.form != usual.form,
        variant != "-",
    )
