"""Make the word aligner: a lexicon from the encoder's links in parallel text, and judges from people's links."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from marisa_trie import BytesTrie
from tqdm import tqdm

from treeview.io import load, read_lines
from treeview.resources import MODELS
from treeview.translate.analysis.codec import Array
from treeview.translate.analysis.word_alignment import (
    Judge,
    Lexicon,
    mutual_best,
    nearness,
    pair_clues,
    stem,
    with_context,
)
from treeview.translate.analysis.words import forms
from treeview.translate.model_files import save_trie
from treeview.translate.models import bundled_models

HIDDEN, EPOCHS, BATCH, RATE, DECAY = 32, 24, 512, 0.01, 2e-5
POSSIBLE_WEIGHT = 0.15  # a possible link is no error either way, so it counts as a weak example
EASY_SHARE = 0.1  # of the hopeless pairs that are kept, and weighted up to match


class Example(NamedTuple):
    english: tuple[str, ...]
    czech: tuple[str, ...]
    clues: Array
    gold: dict[tuple[int, int], str]  # S or P


def similarity(english: tuple[str, ...], czech: tuple[str, ...]) -> Array:
    left, right = (bundled_models().analyser.analyse(side, ()).vectors for side in (english, czech))
    result: Array = left @ right.T
    return result


def write_lexicon(linked: Iterable[tuple[Sequence[str], Sequence[str], list[tuple[int, int]]]], path: Path) -> None:
    together: dict[str, Counter[str]] = defaultdict(Counter)
    english_counts, czech_counts = Counter[str](), Counter[str]()
    for english, czech, links in linked:
        english_counts.update(map(stem, english))
        czech_counts.update(map(stem, czech))
        for left, right in links:
            together[stem(english[left])][stem(czech[right])] += 1

    def row(english: str) -> bytes:
        shares = (
            (czech, 100 * count // (english_counts[english] + 1), 100 * count // (czech_counts[czech] + 1))
            for czech, count in together[english].most_common()
            if count > 1
        )
        return "\t".join(f"{czech}\t{there}\t{back}" for czech, there, back in shares if there or back).encode()

    save_trie(BytesTrie((english, text) for english in together if (text := row(english))), path)


def read_examples(path: Path, lexicon: Lexicon) -> list[Example]:
    examples = []
    for line in read_lines(path):
        english, czech, links = (tuple(column.split()) for column in line.split("\t"))
        gold = {(int(left), int(right)): kind for left, right, kind in (link.split("-") for link in links)}
        examples.append(Example(english, czech, pair_clues(english, czech, similarity(english, czech), lexicon), gold))
    return examples


def fit_judges(examples: list[Example]) -> list[Judge]:
    first = _fit([example.clues for example in examples], examples)
    return [first, _fit([with_context(e.clues, first.probabilities(e.clues)) for e in examples], examples)]


def _fit(clues: list[Array], examples: list[Example]) -> Judge:
    random, marks = np.random.default_rng(1), []
    for example in examples:
        marks.append(np.zeros(example.clues.shape[:2], np.float32))
        for pair, kind in example.gold.items():
            marks[-1][pair] = 1 if kind == "S" else POSSIBLE_WEIGHT
    inputs = np.concatenate([each.reshape(-1, each.shape[2]) for each in clues])
    mark = np.concatenate([each.ravel() for each in marks])
    easy = (mark == 0) & (inputs[:, 2:4].max(1) < -0.6)
    kept = ~easy | (random.random(len(mark)) < EASY_SHARE)
    weights = np.where(easy, 1 / EASY_SHARE, np.where(mark > 0, mark, 1)).astype(np.float32)
    return _descend(inputs[kept], mark[kept] > 0, weights[kept], random)


def _descend(inputs: Array, linked: Array, weights: Array, random: np.random.Generator) -> Judge:
    """Adam on the weighted cross-entropy."""
    shapes = [(inputs.shape[1], HIDDEN), (HIDDEN,), (HIDDEN,), ()]
    judge = Judge(*(np.asarray(random.normal(0, 0.2, shape), np.float32) for shape in shapes))
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in judge]
    for epoch in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(inputs)), len(inputs) // BATCH + 1):
            seen = inputs[batch]
            hidden = np.maximum(seen @ judge.hidden + judge.hidden_bias, 0)
            error = (judge.probabilities(seen) - linked[batch]) * weights[batch] / len(batch)
            back = np.outer(error, judge.output) * (hidden > 0)
            gradients = (seen.T @ back, back.sum(0), error @ hidden, error.sum())
            for part, gradient, (mean, square) in zip(judge, gradients, moments, strict=True):
                gradient = gradient + DECAY * part
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                part -= RATE * (1 - epoch / EPOCHS) * mean / (np.sqrt(square) + 1e-7)
    return judge


def write_judges(judges: list[Judge], path: Path) -> None:
    np.savez(path, **{f"{name}{at}": part for at, judge in enumerate(judges) for name, part in judge._asdict().items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("english", type=Path, help="CoNLL-U")
    parser.add_argument("czech", type=Path, help="its translation, tree for tree")
    parser.add_argument("aligned", type=Path, help="lines of English, Czech and links such as 0-1-S, with tabs")
    parser.add_argument("--out", type=Path, default=MODELS / "aligner")
    arguments = parser.parse_args()
    document = load(arguments.english, arguments.czech, language="en,cs")
    pairs = ((forms(bundle.tree("en", "a").nodes), forms(bundle.tree("cs", "a").nodes)) for bundle in document)
    linked = ((*pair, mutual_best(nearness(similarity(*pair)))) for pair in pairs)
    arguments.out.mkdir(parents=True, exist_ok=True)
    write_lexicon(tqdm(linked, total=len(document), disable=None), arguments.out / "lexicon.marisa")
    examples = read_examples(arguments.aligned, Lexicon(arguments.out / "lexicon.marisa"))
    write_judges(fit_judges(examples), arguments.out / "judges.npz")


if __name__ == "__main__":
    main()
