"""A maximum-entropy classifier for each headword, such as an English lemma, over the answers seen with it.

An answer's score has three parts: a bias; a weight for each clue together with that headword and answer; and weights
for a context vector. One hidden layer, shared by all headwords, makes that vector from the features and the encoder's
states, so that a rare word profits from what common ones taught.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from treeview.translate.model_files import load_array
from treeview.translate.transfer.counts import Counts
from treeview.translate.transfer.questions import Question

MOST_FEATURES, MOST_CLUES = 80, 12
STEP = np.float32(1 / 24)  # states and large tables are stored as bytes, in steps of this size


class Layers(NamedTuple):
    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray

    def activate(self, inputs: np.ndarray) -> np.ndarray:
        active: np.ndarray = np.maximum(inputs @ self.hidden + self.hidden_bias, 0)
        return active


class Tables(NamedTuple):
    features: np.ndarray  # the sorted hashes of the known ones
    embeddings: np.ndarray  # a row for each of them
    biases: np.ndarray  # by the number of the headword and answer
    rows: np.ndarray  # likewise: which of the vectors scores it
    vectors: np.ndarray
    clues: np.ndarray  # by `clue_slots`


def quantized(values: np.ndarray) -> np.ndarray:
    codes: np.ndarray = np.clip(np.round(values / STEP), -127, 127).astype(np.int8)
    return codes


def encode(questions: Sequence[Question]) -> np.ndarray:
    """A record of fixed size for each question. Features and clues are hashed, and padded with zeros."""
    width = len(questions[0].state) if questions else 0
    fields = [("features", "u4", MOST_FEATURES), ("clues", "u4", MOST_CLUES), ("state", "i1", (width,))]
    records = np.zeros(len(questions), fields)
    features, clues = records["features"], records["clues"]
    for row, question in enumerate(questions):
        for hashes, texts in ((features, question.features[:MOST_FEATURES]), (clues, question.clues[:MOST_CLUES])):
            hashes[row, : len(texts)] = [crc32(text.encode()) for text in texts]
    if width:
        records["state"] = quantized(np.array([question.state for question in questions]))
    return records


def feature_rows(known: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    """Padding and unknown features get row 0, which is empty."""
    rows = np.searchsorted(known, hashes) % len(known)
    return np.where(known[rows] == hashes, rows, 0)


def clue_slots(clues: np.ndarray, numbers: np.ndarray, size: int) -> np.ndarray:
    """Where the weights of each candidate's clues are, in a table whose size is a power of two. Slot 0 is empty."""
    mixed = (clues ^ (numbers.astype(np.uint32) * np.uint32(0x9E3779B1))[:, None]) * np.uint32(0x85EBCA6B)
    slots: np.ndarray = (mixed >> np.uint32(33 - size.bit_length())) * (clues != 0)
    return slots


def softmax(scores: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Within consecutive groups of those sizes."""
    starts = np.cumsum(sizes) - sizes
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    chances: np.ndarray = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
    return chances


class Maxent:
    def __init__(self, folder: Path) -> None:
        self.counts = Counts(folder / "counts")  # how often each headword had each answer
        self._layers = Layers(*(load_array(folder / f"{name}.npy").astype(np.float32) for name in Layers._fields))
        self._tables = Tables(*(load_array(folder / f"{name}.npy") for name in Tables._fields))

    def answer(self, questions: Sequence[Question]) -> list[dict[str, float]]:
        """The probabilities of each question's answers; none if its headword was never seen."""
        candidates = [self.counts.numbered(question.headword) for question in questions]
        known = [question for question, answers in zip(questions, candidates, strict=True) if answers]
        chances = iter(self._chances(encode(known), list(filter(None, candidates))).tolist() if known else ())
        return [{answer: next(chances) for answer in answers} for answers in candidates]

    def _chances(self, records: np.ndarray, candidates: list[dict[str, int]]) -> np.ndarray:
        tables, sizes = self._tables, np.array(list(map(len, candidates)))
        numbers = np.array([number for answers in candidates for number in answers.values()])
        owners = np.repeat(np.arange(len(records)), sizes)
        embedded = tables.embeddings[feature_rows(tables.features, records["features"])].sum(1, np.float32) * STEP
        contexts = (
            embedded + self._layers.activate(np.hstack([embedded, records["state"] * STEP])) @ self._layers.output
        )
        scores = np.einsum("ij,ij->i", tables.vectors[tables.rows[numbers]], contexts[owners])
        scores += tables.clues[clue_slots(records["clues"][owners], numbers, len(tables.clues))].sum(1)
        return softmax(scores * STEP + tables.biases[numbers], sizes)
