"""CoNLL-U sentences as training examples, and examples as batches of tensors."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from os.path import commonprefix
from pathlib import Path
from typing import TypeAlias

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from training.treebanks import sentence_rows
from treeview.translate.analysis.codec import CASINGS, PAD, Codec, Rule

Morph: TypeAlias = tuple[str, str, str]  # UPOS, XPOS, FEATS
PREFIXES = ("", "ne", "nej", "nejne")
IGNORE = -100  # what torch's losses skip


@dataclass(slots=True)
class Example:
    forms: list[str]
    lemmas: list[str]
    morphs: list[Morph]
    heads: list[int]
    deprels: list[str]
    bank: int = 0  # the treebank whose style to follow
    source: list[str] | None = None  # the English words that a Czech sentence translates
    intended: list[str] | None = None  # the tags before worsening


def example(rows: list[list[str]], bank: int = 0) -> Example:
    words = [[sys.intern(column) for column in row[:8]] for row in rows if row[0].isdigit()]
    return Example(
        [word[1] for word in words],
        [word[2] for word in words],
        [(word[3], word[4], word[5]) for word in words],
        [int(word[6]) if word[6].isdigit() else IGNORE for word in words],
        [word[7] for word in words],
        bank,
    )


def read_examples(path: Path, bank: int = 0) -> Iterator[Example]:
    """Columns as they stand: millions of words are held at once, and unlabelled columns are allowed."""
    return (example(rows, bank) for rows in sentence_rows(path))


@cache
def lemma_rule(form: str, lemma: str) -> Rule:
    """The shortest edit that turns the form into the lemma."""
    rules = []
    for casing in ("lower",) if lemma == lemma.lower() else ("keep", "title"):
        cased = CASINGS[casing](form)
        for prefix in filter(cased.startswith, PREFIXES):
            rest = cased[len(prefix) :]
            stem = len(commonprefix([rest, lemma]))  # noqa: RUF071 (letters are meant)
            rules.append((casing, prefix, rest[stem:], lemma[stem:]))
    return min(rules, key=lambda rule: len(rule[2]) + len(rule[3]))


class Batcher:
    """Pads the inputs of several examples, with the right answer for each task."""

    def __init__(self, codec: Codec) -> None:
        self.codec = codec
        self.ids = {name: {label: i for i, label in enumerate(labels)} for name, labels in codec.labels.items()}

    def __call__(self, examples: list[Example]) -> dict[str, Tensor]:
        rows = [self._tensors(example) for example in examples]
        padding = {"subwords": PAD, "segments": 0, "first": 0, "last": 0, "chars": 0}
        batch = {name: pad_sequence([row[name] for row in rows], True, padding.get(name, IGNORE)) for name in rows[0]}
        return batch | {"bank": torch.tensor([example.bank for example in examples])}

    def _tensors(self, example: Example) -> dict[str, Tensor]:
        tags = [morph[1] for morph in example.morphs]
        intended = example.intended or tags
        answers = {
            "morph": [self.ids["morph"].get(morph, IGNORE) for morph in example.morphs],
            "rule": [self.ids["rule"].get(rule, IGNORE) for rule in map(lemma_rule, example.forms, example.lemmas)],
            "head": example.heads,
            "deprel": [self.ids["deprel"].get(deprel, IGNORE) for deprel in example.deprels],
            "intended": [self.ids["tag"].get(tag, IGNORE) for tag in intended],
            "wrong": [int(meant != tag) for meant, tag in zip(intended, tags, strict=True)],
        }
        inputs = self.codec.encode(example.forms, example.source or ())
        return {name: torch.from_numpy(value) for name, value in inputs.items()} | {
            name: torch.tensor([IGNORE, *values]) for name, values in answers.items()
        }
