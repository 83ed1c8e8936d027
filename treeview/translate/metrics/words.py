"""Single words of a translation: those that the reference confirms, and those that are out of vocabulary."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from html import unescape
from typing import NamedTuple

from treeview.translate.models import Models
from treeview.translate.ngrams.czech import plain, word_model
from treeview.translate.ngrams.model import UNKNOWN

TOKEN = re.compile(r"([\w\u0300-\u036f]+|\S)(\s*)")  # an accent may be a character of its own


class Word(NamedTuple):
    form: str
    space: str  # after it
    is_confirmed: bool
    is_changed: bool


class Unknown(NamedTuple):
    """Percentages of the running words, numbers and punctuation aside."""

    oov: float
    untranslated: float | None  # unknown words that the source has and the reference has not; None without a source


def marked(text: str, others: Sequence[str], rival: str) -> list[Word]:
    """A word is confirmed if one of `others` has its form, each at most once, and changed if `rival` lacks it there."""
    tokens = TOKEN.findall(text)
    forms = [form for form, _ in tokens]
    confirmed = {at for other in others for at in _confirmed(forms, _forms(other))}
    kept = _in_order(forms, _forms(rival))
    return [Word(form, space, at in confirmed, at not in kept) for at, (form, space) in enumerate(tokens)]


def changed_words(before: str, after: str) -> str:
    """Such as "škola → škole; dívá se → se dívá". Changes that stand close together count as one."""
    old, new, found = before.split(), after.split(), []
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(1):
        edits = [spans for kind, *spans in group if kind != "equal"]
        (start, _, first, _), (_, end, _, last) = edits[0], edits[-1]
        found.append(f"{' '.join(old[start:end]) or '∅'} → {' '.join(new[first:last]) or '∅'}")
    return "; ".join(found)


def vocabulary(models: Models, text: Iterable[str] | None = None) -> Callable[[str], bool]:
    """Whether a lower-case word is in a text, such as a system's training data, or else in the Czech word model."""
    if text is not None:
        return {word for line in text for word in _words(line)}.__contains__
    model = word_model(models)
    return lambda word: model.number(word) != UNKNOWN


def unknown(
    lines: Sequence[str], reference: Sequence[str], source: Sequence[str] | None, knows: Callable[[str], bool]
) -> Unknown:
    total = missing = copied = 0
    for at, words in enumerate(map(_words, lines)):
        strange = [word for word in words if not knows(word)]
        total, missing = total + len(words), missing + len(strange)
        if strange and source:
            foreign = set(_words(source[at])) - set(_words(reference[at]))
            copied += sum(word in foreign for word in strange)
    return Unknown(100 * missing / max(total, 1), 100 * copied / max(total, 1) if source else None)


def _forms(text: str) -> list[str]:
    return [form for form, _ in TOKEN.findall(text)]


def _words(text: str) -> list[str]:
    return list(filter(str.isalpha, map(plain, _forms(unescape(text)))))


def _in_order(forms: list[str], others: list[str]) -> set[int]:
    blocks = SequenceMatcher(None, forms, others).get_matching_blocks()
    return {start + offset for start, _, size in blocks for offset in range(size)}


def _confirmed(forms: list[str], others: list[str]) -> set[int]:
    """Of a repeated word, the one whose neighbours match comes first."""
    places = _in_order(forms, others)
    left = Counter(others) - Counter(forms[at] for at in places)
    for at, form in enumerate(forms):
        if at not in places and left[form] > 0:
            left[form] -= 1
            places.add(at)
    return places
