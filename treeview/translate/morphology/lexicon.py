"""The trained part of the generator: the paradigm of each known lemma, and the likeliest one for each ending."""

from collections.abc import Callable, Sequence
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

import marisa_trie

from treeview.translate.model_files import load_trie

# A paradigm is of one kind, which fixes its slots:
NOUNS = "MIFN"  # by gender: seven cases in the singular, then in the plural
VERBS = "VW"  # imperfective, perfective: the slots below
ADJECTIVE = "A"  # comparative, masculine and feminine short form
ADVERB = "D"  # comparative
PARTICIPLE = "S"  # of the adjective made from a passive participle: its verb

PRESENT, PAST, PASSIVE, IMPERATIVE = slice(0, 6), slice(6, 8), slice(8, 9), slice(9, 12)
LONGEST_ENDING = 7
UNATTESTED = "?"
SOFT_SPELLING = {"y": "i", "ě": "e"}
VERB_PREFIXES = (
    "do na nad nade o ob obe od ode po pod pode pro pře před při roz roze s se u v ve vy vz vze z za ze".split()
)


class Slot(NamedTuple):
    form: str  # empty where the word has no such form
    guessed: bool = False


class Entry(NamedTuple):
    kind: str
    slots: tuple[Slot, ...]


def shared_letters(lemma: str, form: str) -> int:
    return len(commonprefix([lemma, form]))  # noqa: RUF071 (these are words, not paths)


def encode(lemma: str, kind: str, slots: Sequence[Slot]) -> str:
    """A paradigm that other lemmas can share: for each slot, how many letters to cut off and what to add."""
    edits = [kind]
    for form, guessed in slots:
        kept = shared_letters(lemma, form)
        edits.append(chr(ord("0") + len(lemma) - kept) + form[kept:] + UNATTESTED * guessed if form else "")
    return "\t".join(edits)


def letters_cut(edit: str) -> int:
    return ord(edit[0]) - ord("0")


def inflect(lemma: str, paradigm: str, guessed: bool = False) -> Entry:
    kind, *edits = paradigm.split("\t")
    return Entry(kind, tuple(_edited(lemma, edit, guessed) if edit else Slot("") for edit in edits))


def _edited(lemma: str, edit: str, guessed: bool) -> Slot:
    stem, ending = lemma[: len(lemma) - letters_cut(edit)], edit[1:].rstrip(UNATTESTED)
    if stem.endswith(tuple("žščřj")):  # Saša takes the endings of Dana, spelt soft: Saši, Saše
        ending = SOFT_SPELLING.get(ending, ending)
    return Slot(stem + ending, guessed or UNATTESTED in edit[1:])


def ending_keys(lemma: str, group: str) -> list[str]:
    """The keys under which a lemma's likes are found, shortest ending first. Names go by other names."""
    group += "^" if lemma[:1].isupper() else ":"
    backwards = lemma.lower()[::-1][:LONGEST_ENDING]
    return [group + backwards[:length] for length in range(len(backwards) + 1)]


def aspect_group(lemma: str, is_verb: Callable[[str], bool]) -> str:
    """Among which verbs to look for an unknown one's aspect. A prefix on a whole verb mostly makes it perfective."""
    rests = [lemma.removeprefix(prefix) for prefix in VERB_PREFIXES if lemma.startswith(prefix)]
    if any(map(is_verb, rests)):
        return "derived"
    # A single letter is often no prefix at all: sloužit, vařit.
    return ("simple", "doubtful", "prefixed")[min(2, len(lemma) - min(map(len, rests), default=len(lemma)))]


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self._paradigms = load_trie(marisa_trie.Trie(), folder / "paradigms.marisa")
        self._lemmas = load_trie(marisa_trie.RecordTrie(">BI"), folder / "lemmas.marisa")  # rank, paradigm
        self._endings = load_trie(marisa_trie.RecordTrie(">I"), folder / "endings.marisa")
        self._variants = load_trie(marisa_trie.Trie(), folder / "variants.marisa")

    def entries(self, lemma: str, kinds: str) -> list[Entry]:
        """What is listed for a lemma, the commonest word first."""
        paradigms = (self._paradigms.restore_key(number) for _, number in sorted(self._lemmas.get(lemma, ())))
        return [inflect(lemma, paradigm) for paradigm in paradigms if paradigm[0] in kinds]

    def variants(self, lemma: str) -> list[list[str]]:
        """The lemma, tag and form of each attested form whose tag numbers a variant."""
        return [key.split("\t") for key in sorted(self._variants.keys(lemma + "\t"))]

    def guess(self, lemma: str, group: str) -> Entry | None:
        """Inflect a lemma like the known words that share its longest ending."""
        for key in reversed(ending_keys(lemma, group)):
            if found := self._endings.get(key):
                return inflect(lemma, self._paradigms.restore_key(found[0][0]), guessed=True)
        return None
