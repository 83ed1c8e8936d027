"""The transfer model: relative frequencies of Czech answers, sharpened by clues from the context."""

import json
from functools import lru_cache
from math import log2
from pathlib import Path
from sys import maxunicode

from marisa_trie import BytesTrie

from treeview.translate.transfer.questions import Question

SMOOTHING = 2.0  # a clue seen this often weighs as much as the prior


def key(question: Question, clue: tuple[str, str] = ("", "")) -> str:
    return "\t".join((question.kind, question.subject, *clue))


def encode_answers(counts: dict[str, int]) -> bytes:
    return "\t".join(f"{answer}\t{count}" for answer, count in counts.items()).encode()


def encode_clue(counts: dict[str, int], answers: list[str]) -> bytes:
    """One character for an answer's rank and one for its count, which keeps the file small."""
    codes = (
        chr(rank) + chr(min(counts[answer], maxunicode)) for rank, answer in enumerate(answers) if answer in counts
    )
    return "".join(codes).encode("utf-8", "surrogatepass")


def normalized(scores: dict[str, float]) -> dict[str, float]:
    """Log-probabilities, base 2, best first."""
    total = log2(sum(2**score for score in scores.values())) if scores else 0
    return {answer: scores[answer] - total for answer in sorted(scores, key=scores.__getitem__, reverse=True)}


class TransferModel:
    def __init__(self, folder: Path) -> None:
        self._trie = BytesTrie()
        self._trie.load(str(folder / "counts.marisa"))
        self.weights: dict[str, dict[str, float]] = json.loads((folder / "weights.json").read_text("utf-8"))
        self.answers = lru_cache(maxsize=50_000)(self._answers)

    def prior(self, question: Question) -> dict[str, float]:
        """Log-probabilities of the answers, with no clue. Empty if the subject was never seen."""
        return normalized({answer: log2(count) for answer, count in self.answers(key(question)).items()})

    def evidence(self, question: Question, clue: tuple[str, str], answers: list[str]) -> list[float]:
        """How many bits a clue adds to each answer, but for a constant."""
        seen, overall = self._counts(question, clue), self.answers(key(question))
        scale = sum(overall.values()) / SMOOTHING if seen else 0
        return [log2(1 + scale * seen[answer] / overall[answer]) if answer in seen else 0 for answer in answers]

    def rescore(self, question: Question, scores: dict[str, float], clues: list[tuple[str, str]]) -> dict[str, float]:
        answers, totals, weights = list(scores), list(scores.values()), self.weights.get(question.kind, {})
        for clue in clues:
            bits, weight = self.evidence(question, clue, answers), weights.get(clue[0], 0)
            totals = [total + weight * gain for total, gain in zip(totals, bits, strict=True)]
        return normalized(dict(zip(answers, totals, strict=True)))

    def answer(self, question: Question) -> dict[str, float]:
        return self.rescore(question, self.prior(question), question.clues)

    def _answers(self, key: str) -> dict[str, int]:
        fields = b"".join(self._trie.get(key, ())).decode().split("\t")
        return dict(zip(fields[::2], map(int, fields[1::2]), strict=False))

    def _counts(self, question: Question, clue: tuple[str, str]) -> dict[str, int]:
        stored = self._trie.get(key(question, clue))
        if not stored:
            return {}
        codes, answers = stored[0].decode("utf-8", "surrogatepass"), list(self.answers(key(question)))
        return {answers[ord(rank)]: ord(count) for rank, count in zip(codes[::2], codes[1::2], strict=True)}
