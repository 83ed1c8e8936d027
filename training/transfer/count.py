"""Estimate the transfer model from two parallel CoNLL-U files and their word links."""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import log2
from pathlib import Path

import numpy as np
from marisa_trie import BytesTrie
from tqdm import tqdm

from training.transfer.observe import observe
from treeview.io import load, read_lines
from treeview.resources import MODELS
from treeview.translate.transfer.questions import Question
from treeview.translate.transfer.tables import TransferModel, encode_answers, encode_clue, key

Observation = tuple[Question, str]
HELD_OUT = 40  # one in-domain sentence in so many fits the weights before it is counted
MOST_ANSWERS = 30
LEAST_CLUE_COUNT = 3  # an in-domain sentence counts twice, so a clue must occur in two sentences
LEAST_SURPRISE = 6.0  # bits; pruning at this level makes the file a sixth smaller at no cost in BLEU


def surprise(seen: Counter[str], overall: dict[str, int]) -> float:
    """How many bits a clue would have saved on the training data."""
    scale = sum(overall.values()) / seen.total()
    return sum(count * log2(scale * count / overall[answer]) for answer, count in seen.items() if answer in overall)


def write_counts(counts: dict[str, Counter[str]], folder: Path) -> None:
    def entries() -> Iterator[tuple[str, bytes]]:
        for name, seen in counts.items():
            kind, subject, clue, _ = name.split("\t")
            overall = kept[key(Question(kind, subject, []))]
            if not clue:
                yield name, encode_answers(overall)
            elif seen.total() >= LEAST_CLUE_COUNT and surprise(seen, overall) >= LEAST_SURPRISE:
                yield name, encode_clue(seen, list(overall))

    kept = {name: dict(seen.most_common(MOST_ANSWERS)) for name, seen in counts.items() if name.endswith("\t\t")}
    BytesTrie(entries()).save(str(folder / "counts.marisa"))


def fit_weights(model: TransferModel, observations: list[Observation]) -> dict[str, float]:
    """The weight of each kind of clue that makes the held-out answers most likely, by Newton's method."""
    names = sorted({name for question, _ in observations for name, _ in question.clues})
    cases = []
    for question, answer in observations:
        prior = model.prior(question)
        if answer in prior and len(prior) > 1:
            answers, bits = list(prior), np.zeros((len(prior), len(names)))
            for clue in question.clues:
                bits[:, names.index(clue[0])] += model.evidence(question, clue, answers)
            cases.append((np.array(list(prior.values())) * np.log(2), bits * np.log(2), answers.index(answer)))
    weights = np.zeros(len(names))
    for _ in range(12):
        gradient, curvature = -weights, np.eye(len(names))
        for base, features, right in cases:
            odds = np.exp(base + features @ weights)
            chances = odds / odds.sum()
            centred = features - chances @ features
            gradient, curvature = gradient + centred[right], curvature + centred.T @ (centred * chances[:, None])
        weights = weights + 0.5 * np.linalg.solve(curvature, gradient)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def estimate(sentences: Iterable[list[Observation]], in_domain: int, folder: Path) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    held_out: list[Observation] = []

    def add(observations: list[Observation], weight: int) -> None:
        for question, answer in observations:
            for clue in (("", ""), *question.clues):
                counts[key(question, clue)][answer] += weight

    for index, observations in enumerate(sentences):
        if index < in_domain and index % HELD_OUT == 0:
            held_out += observations
        else:
            add(observations, 2 if index < in_domain else 1)
    folder.mkdir(parents=True, exist_ok=True)
    write_counts(counts, folder)
    (folder / "weights.json").write_text("{}")
    model, kinds = TransferModel(folder), sorted({question.kind for question, _ in held_out if question.clues})
    weights = {kind: fit_weights(model, [seen for seen in held_out if seen[0].kind == kind]) for kind in kinds}
    (folder / "weights.json").write_text(json.dumps(weights, indent=1) + "\n")
    add(held_out, 2)
    write_counts(counts, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("english", "czech", "links"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--in-domain", type=int, required=True, help="so many first sentences count twice")
    parser.add_argument("--out", type=Path, default=MODELS / "transfer")
    arguments = parser.parse_args()
    english, czech = load(arguments.english, language="en"), load(arguments.czech, language="cs")
    links = (
        [(int(left), int(right)) for left, right in (link.split("-") for link in line.split())]
        for line in read_lines(arguments.links)
    )
    sentences = (list(observe(*pair)) for pair in zip(english, czech, links, strict=True))
    estimate(tqdm(sentences, total=len(english), disable=None), arguments.in_domain, arguments.out)


if __name__ == "__main__":
    main()
