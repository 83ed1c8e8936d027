"""Which words translate each other.

Each pair of words is judged from the encoder's states, lexical probabilities and spelling. A second judge then sees
what the first made of the pair's neighbours and rivals. Both are small networks, fitted to alignments made by people.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from marisa_trie import BytesTrie

from treeview.resources import words
from treeview.translate.analysis.codec import Array
from treeview.translate.model_files import load_trie
from treeview.translate.syntax import folded

DISTANCE_PENALTY = 0.15  # for words at opposite ends of their sentences
STEM = 5  # letters
BUCKETS = 256  # for letter pairs
TEMPERATURE = 0.05
NEIGHBOURS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


class Link(NamedTuple):
    source: int  # from 0
    target: int
    is_grown: bool  # one of the words has a better partner


class Judge(NamedTuple):
    """A network with one hidden layer."""

    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def probabilities(self, clues: Array) -> Array:
        scores = np.maximum(clues @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        result: Array = (1 + np.tanh(scores / 2)) / 2
        return result


class Lexicon:
    """For an English stem, each Czech stem with its probability in both directions."""

    def __init__(self, path: Path) -> None:
        self._trie = load_trie(BytesTrie(), path)
        self.translations = lru_cache(maxsize=50_000)(self._translations)

    def _translations(self, english: str) -> dict[str, tuple[float, float]]:
        fields = b"".join(self._trie.get(english, ())).decode().split("\t")
        rows = zip(fields[::3], fields[1::3], fields[2::3], strict=False)
        return {czech: (int(forward) / 100, int(backward) / 100) for czech, forward, backward in rows}


class Aligner:
    def __init__(self, folder: Path) -> None:
        self._lexicon = Lexicon(folder / "lexicon.marisa")
        with np.load(folder / "judges.npz", allow_pickle=False) as arrays:
            self._judges = [Judge(*(arrays[f"{name}{at}"] for name in Judge._fields)) for at in (0, 1)]

    def links(self, english: Sequence[str], czech: Sequence[str], similarity: Array) -> list[Link]:
        """`similarity` holds the cosine of the words' vectors, a row for each English word."""
        return judged_links(pair_clues(english, czech, similarity, self._lexicon), self._judges)


def judged_links(clues: Array, judges: Sequence[Judge]) -> list[Link]:
    first, second = judges
    chances = second.probabilities(with_context(clues, first.probabilities(clues)))
    best = set(mutual_best(chances))
    return [Link(left, right, (left, right) not in best) for left, right in np.argwhere(chances > 0.5).tolist()]


def mutual_best(scores: Array) -> list[tuple[int, int]]:
    backward = scores.argmax(0).tolist()
    return [(left, right) for left, right in enumerate(scores.argmax(1).tolist()) if backward[right] == left]


def nearness(similarity: Array) -> Array:
    """What the encoder says alone."""
    result: Array = similarity - DISTANCE_PENALTY * distances(*similarity.shape)
    return result


def distances(rows: int, columns: int) -> Array:
    """Between relative positions."""
    result: Array = np.abs((np.arange(rows)[:, None] + 0.5) / rows - (np.arange(columns) + 0.5) / columns)
    return result


def stem(form: str) -> str:
    return form.lower()[:STEM]


def spelling_similarity(left: Sequence[str], right: Sequence[str]) -> Array:
    result: Array = np.array([_letter_pairs(form) for form in left]) @ np.array([_letter_pairs(f) for f in right]).T
    return result


def pair_clues(english: Sequence[str], czech: Sequence[str], similarity: Array, lexicon: Lexicon) -> Array:
    """Indexed by English word, Czech word and clue."""
    near, stems = nearness(similarity), [stem(form) for form in czech]
    lexical = np.zeros((*near.shape, 2))
    for row, form in enumerate(english):
        known = lexicon.translations(stem(form))
        for column, other in enumerate(stems):
            if other in known:
                lexical[row, column] = known[other]
    odds = np.exp(near / TEMPERATURE)
    planes = [
        similarity,
        distances(*near.shape),
        4 * (near - near.max(0)),
        4 * (near - near.max(1)[:, None]),
        odds / odds.sum(0),
        odds / odds.sum(1)[:, None],
        spelling_similarity(english, czech),
    ]
    left = np.array([_word_clues(form, "en") for form in english])[:, None].repeat(len(czech), 1)
    right = np.array([_word_clues(form, "cs") for form in czech])[None].repeat(len(english), 0)
    return np.concatenate([np.stack(planes, 2), lexical**0.5, left, right], 2, dtype=np.float32)


def with_context(clues: Array, chances: Array) -> Array:
    """Add what the first judge thought of the pair, its neighbours and its rivals."""
    rows, columns = chances.shape
    padded = np.zeros((rows + 4, columns + 4), np.float32)
    padded[2:-2, 2:-2] = chances
    padded[1, 1] = padded[-2, -2] = 1  # the sentences begin together and end together

    def shifted(down: int, across: int) -> Array:
        return padded[2 + down : 2 + down + rows, 2 + across : 2 + across + columns]

    # How far the pair lies from where the neighbours of each of its words went.
    closeness = [0.7 ** np.abs(np.subtract.outer(np.arange(size), np.arange(size))) for size in (rows, columns)]
    planes = [
        chances,
        chances.sum(0) - chances,
        chances.sum(1)[:, None] - chances,
        chances.max(0) - chances,
        chances.max(1)[:, None] - chances,
        *(shifted(*offset) for offset in NEIGHBOURS),
        shifted(2, 1) + shifted(1, 2) + shifted(2, 2),
        shifted(-2, -1) + shifted(-1, -2) + shifted(-2, -2),
        closeness[0] @ chances @ closeness[1] - chances,
    ]
    return np.concatenate([clues, np.stack(planes, 2)], 2, dtype=np.float32)


@lru_cache(maxsize=50_000)
def _letter_pairs(form: str) -> Array:
    plain = folded(f" {form}")
    pairs = [crc32(plain[at : at + 2].encode(errors="replace")) % BUCKETS for at in range(len(plain))]
    counts = np.bincount(pairs, minlength=BUCKETS).astype(np.float32)
    result: Array = counts / np.linalg.norm(counts)
    return result


@lru_cache(maxsize=50_000)
def _word_clues(form: str, language: str) -> tuple[float, ...]:
    classes = (form.lower() in words(f"aligner_{language}_{name}") for name in ("bare", "auxiliary", "connective"))
    shape = (form[:1].isupper(), form[:1].isdigit(), not any(map(str.isalnum, form)), min(len(form), 10) / 10)
    return (*classes, *shape)
