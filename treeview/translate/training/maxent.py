"""Trains the classifiers of `transfer.maxent`. Examples wait on disk, so a corpus may be larger than memory."""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np

from treeview.parallel import Progress
from treeview.translate.training.descent import Candidates, Descent
from treeview.translate.training.tally import Tally
from treeview.translate.transfer.counts import Counts, write_counts
from treeview.translate.transfer.maxent import encode
from treeview.translate.transfer.questions import Question

BLOCK, BLOCKS_AT_ONCE, BATCH = 256, 256, 512  # examples are shuffled in blocks, and then among those read together
SAMPLE = 400_000  # examples from which the features are chosen
MOST_VISITS = 40_000_000  # a large corpus gets fewer epochs


class Settings(NamedTuple):
    title: str  # shown while it trains
    most_answers: int = 24  # for each headword
    plenty: int = 3000  # past so many examples of a headword, ever fewer of them are kept
    width: int = 64  # of the context vector
    most_features: int = 30_000
    clues_per_example: float = 2  # the size of the table of clue weights
    epochs: int = 2


class Examples(NamedTuple):
    """What an estimator's `observe` makes of one sentence."""

    headwords: list[str]
    answers: list[str]
    records: np.ndarray

    @classmethod
    def of(cls, answered: Sequence[tuple[Question, str]]) -> "Examples":
        questions = [question for question, _ in answered]
        return cls([question.headword for question in questions], [answer for _, answer in answered], encode(questions))


class MaxentTrainer:
    def __init__(self, settings: Settings, answer_class: Callable[[str], str] = str) -> None:
        """Answers of one class share some of their weights: all perfective verbs, say."""
        self._settings, self._answer_class = settings, answer_class
        self._counts: Tally[tuple[str, str]] = Tally()
        self._seen: Tally[str] = Tally()
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._record = np.dtype([("key", "u8")])  # the first examples tell the rest
        self._length, self._random = 0, Random(0)

    def add(self, examples: Examples, weight: float) -> None:
        self._counts.add(zip(examples.headwords, examples.answers, strict=True), weight)
        self._seen.add(examples.headwords, 1)
        plenty, chance = self._settings.plenty * weight, self._random.random
        kept = [at for at, headword in enumerate(examples.headwords) if chance() * self._seen.get(headword, 0) < plenty]
        if kept:
            self._record = np.dtype([("key", "u8"), ("weight", "f4"), ("question", examples.records.dtype)])
            records = np.empty(len(kept), self._record)
            records["key"] = [_hash(examples.headwords[at], examples.answers[at]) for at in kept]
            records["weight"], records["question"] = weight, examples.records[kept]
            self._spool.write(records.tobytes())
            self._length += len(kept)

    def write(self, folder: Path) -> Iterator[Progress]:
        settings, random = self._settings, np.random.default_rng(0)
        folder.mkdir(exist_ok=True)
        candidates = self._candidates(folder)
        slots = 1 << min(24, int(self._length * settings.clues_per_example + 256).bit_length() - 1)
        state = self._record["question"]["state"].shape[0] if self._length else 0
        descent = Descent(candidates, self._features(random), settings.width, state, slots, random)
        epochs = max(1, min(settings.epochs, MOST_VISITS // max(self._length, 1)))
        done, total = 0, epochs * self._length
        with self._spool:
            for _ in range(epochs):
                for records in self._shuffled(random):
                    for start in range(0, len(records), BATCH):
                        descent.step(records[start : start + BATCH], remaining=1 - (done + start) / total)
                    done += len(records)
                    yield Progress(done, total, settings.title)
        for name, array in descent.arrays().items():
            np.save(folder / f"{name}.npy", array)

    def _candidates(self, folder: Path) -> Candidates:
        """Write each headword's commonest answers, and list them headword by headword."""
        answers: dict[str, Counter[str]] = defaultdict(Counter)
        totals: Tally[str] = Tally()
        for (headword, answer), count in self._counts.items():
            answers[headword][answer] = count  # type: ignore[assignment]
            totals[answer] = totals.get(answer, 0) + count
        kept = {headword: seen.most_common(self._settings.most_answers) for headword, seen in answers.items()}
        rows = [(headword, answer, count) for headword, common in kept.items() for answer, count in common]
        write_counts({f"{headword}\t{answer}": count for headword, answer, count in rows}, folder / "counts")
        written, classes = Counts(folder / "counts"), {answer: self._answer_class(answer) for answer in totals}
        return Candidates(
            sizes=np.array([len(common) for common in kept.values()], int),
            keys=np.array([_hash(headword, answer) for headword, answer, _ in rows], np.uint64),
            numbers=np.array([written.numbered(headword)[answer] for headword, answer, _ in rows], int),
            counts=np.array([count for _, _, count in rows], np.float32),
            totals=np.array([totals[answer] for _, answer, _ in rows], np.float32),
            answers=np.array([crc32(answer.encode()) for _, answer, _ in rows], int),
            classes=np.array([crc32(classes[answer].encode()) for _, answer, _ in rows], int),
        )

    def _features(self, random: np.random.Generator) -> np.ndarray:
        """The hashes of the commonest, with 0 for the padding."""
        sample = [np.zeros(1, np.uint32)]
        for records, _ in zip(self._shuffled(random), range(0, SAMPLE, BLOCK * BLOCKS_AT_ONCE), strict=False):
            features = records["question"]["features"]
            sample.append(features[features != 0])
        hashes, counts = np.unique(np.concatenate(sample), return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[: self._settings.most_features]
        return np.union1d(hashes[commonest[counts[commonest] > 2]], sample[0])

    def _shuffled(self, random: np.random.Generator) -> Iterator[np.ndarray]:
        starts, size = random.permutation(np.arange(0, self._length, BLOCK)), self._record.itemsize
        for first in range(0, len(starts), BLOCKS_AT_ONCE):
            blocks = []
            for start in sorted(starts[first : first + BLOCKS_AT_ONCE].tolist()):
                self._spool.seek(start * size)
                blocks.append(self._spool.read(BLOCK * size))
            # As bare bytes, since numpy copies records field by field.
            rows = np.frombuffer(b"".join(blocks), np.uint8).reshape(-1, size)
            yield rows[random.permutation(len(rows))].view(self._record)[:, 0]


def _hash(headword: str, answer: str) -> int:
    return crc32(headword.encode()) << 32 | crc32(answer.encode())
