"""The English-Czech dictionary that people wrote. It has its own licence, and so its own folder."""

from pathlib import Path

from treeview.translate.morphology.generator import Generator
from treeview.translate.transfer.counts import Counts
from treeview.translate.transfer.questions import lemma_answer

UNMARKED = "?"  # an entry that does not give its part of speech
# The endings of a lemma, for words that the generator does not list. The dictionary has inflected forms too.
ENDINGS = {"V": ("t", "ci"), "A": ("ý", "í"), "D": ("ě", "e", "y", "o"), "N": ()}


class Dictionary:
    def __init__(self, folder: Path) -> None:
        self._entries = Counts(folder / "entries")

    def translations(self, english: str, pos: str, generator: Generator) -> dict[str, float]:
        """The Czech lemmas of that part of speech, each with the number of entries that give it."""
        found: dict[str, float] = {}
        for entry, count in self._entries.outcomes(english).items():
            lemma, mark = entry[:-2], entry[-1]
            ends_well = lemma.partition("_")[0].endswith(ENDINGS[pos]) or (pos == "N" and "_" not in lemma)
            is_listed = generator.knows(lemma, pos)
            if ends_well and (is_listed or (mark in (pos, UNMARKED) and not generator.knows(lemma))):
                answer = lemma_answer(lemma, pos)
                found[answer] = found.get(answer, 0) + count * (1 if is_listed else 0.3 if mark == pos else 0.05)
        return found
