"""Words to the network's inputs and its outputs to annotation. Training and the shipped model share this."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

Array: TypeAlias = NDArray[Any]
Labels: TypeAlias = dict[str, list[Any]]
Rule: TypeAlias = tuple[str, str, str, str]  # casing, prefix to drop, ending to drop, ending to add

START, PAD, END, UNKNOWN = 0, 1, 2, 3  # subword ids
MAX_SUBWORDS, MAX_PER_WORD = 500, 8
HEAD_CHARS, TAIL_CHARS, CHAR_IDS = 4, 8, 512
CASINGS = {"lower": str.lower, "keep": str.__str__, "title": str.capitalize}
INPUTS = ("subwords", "segments", "first", "last", "chars")


class Codec:
    def __init__(self, folder: Path, labels: Labels | None = None) -> None:
        labels = labels or json.loads((folder / "labels.json").read_text("utf-8"))
        self.labels: Labels = {
            name: [tuple(x) if isinstance(x, list) else x for x in xs] for name, xs in labels.items()
        }
        self._subwords = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.word = lru_cache(maxsize=100_000)(self._word)

    def encode(self, forms: Sequence[str], source: Sequence[str] = ()) -> dict[str, Array]:
        """Word position 0 is the technical root. The source, if any, follows as a second segment."""
        subwords, first, last, chars = [START], [0], [0], [[0] * (HEAD_CHARS + TAIL_CHARS)]
        for form in forms:
            pieces, spelling = self.word(form)
            first.append(len(subwords))
            subwords += pieces
            last.append(len(subwords) - 1)
            chars.append(spelling)
        subwords.append(END)
        own = len(subwords)
        subwords = (subwords + [piece for form in source for piece in self.word(form)[0]])[:MAX_SUBWORDS]
        segments = np.arange(len(subwords)) >= own
        values = (subwords, segments, np.minimum(first, MAX_SUBWORDS - 1), np.minimum(last, MAX_SUBWORDS - 1), chars)
        return {name: np.asarray(value, np.int64) for name, value in zip(INPUTS, values, strict=True)}

    def lemma(self, form: str, rules: Iterable[int]) -> str:
        """Apply the first of the ranked rules that fits the form."""
        return next(filter(None, (apply_rule(form, self.labels["rule"][rule]) for rule in rules)), form)

    def _word(self, form: str) -> tuple[list[int], list[int]]:
        pieces = self._subwords.encode(form, add_special_tokens=False).ids or [UNKNOWN]
        if len(pieces) > MAX_PER_WORD:
            pieces = pieces[: MAX_PER_WORD // 2] + pieces[-MAX_PER_WORD // 2 :]
        edges = form[:HEAD_CHARS].ljust(HEAD_CHARS, "\0") + form[-TAIL_CHARS:].rjust(TAIL_CHARS, "\0")
        return pieces, [ord(c) if ord(c) < 384 else 384 + ord(c) % 128 for c in edges]


def apply_rule(form: str, rule: Rule) -> str:
    """The lemma, or "" where the rule does not fit the form."""
    casing, prefix, drop, add = rule
    cased = CASINGS[casing](form)
    if not (cased.startswith(prefix) and cased[len(prefix) :].endswith(drop)):
        return ""
    return cased[len(prefix) : len(cased) - len(drop)] + add
