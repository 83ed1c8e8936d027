"""Attribute prediction in four orders and both directions, and the bundled model's flags and effect on BLEU.

The silver pairs are model-labelled. Analysing them takes most of the time.
"""

import argparse
import lzma
import random
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

import treeview
from treeview.io import read_lines
from treeview.model import Bundle, Document, Snapshot
from treeview.parallel import ordered_map
from treeview.resources import glossary, language_name
from treeview.translate.models import LANGUAGES, bundled_models
from treeview.translate.prediction.advice import ADVISED, advise
from treeview.translate.prediction.attributes import ATTRIBUTES, aligned_nodes
from treeview.translate.prediction.chain import Chain
from treeview.translate.prediction.estimator import AttributeEstimator, ChainTrainer
from treeview.translate.prediction.evidence import Evidence
from treeview.translate.training.pairs import aligned_pair

Observed: TypeAlias = dict[str, Evidence]  # one sentence, by the language that is predicted
TRAINING = 14_000
RANKING, HELD_OUT = (
    range(36_000, 37_000),
    range(37_000, 39_000),
)  # of the silver pairs; news of a later year than the training pairs
PUBLISHED = "Published for Czech: 89.4% of attributes and 24.1% of nodes independently, 24.7% of nodes hardest-first"
TREEBANKS = ("czeng10/f00001.treex.gz", "czeng10/f00002.treex.gz", "czeng10-small", "pcedt20/test.treex.gz")
PARTS = ("flags", "bleu", "orders")
HARDEST = "hardest first"


class Sample(NamedTuple):
    evidence: Evidence
    sentences: np.ndarray  # the number of each node's

    @classmethod
    def of(cls, sentences: Sequence[Observed], language: str) -> "Sample":
        records, given, own = zip(*(sentence[language] for sentence in sentences), strict=True)
        evidence = Evidence(np.concatenate(records), *([row for rows in side for row in rows] for side in (given, own)))
        return cls(evidence, np.repeat(np.arange(len(own)), list(map(len, own))))

    def marks(self, predicted: dict[str, list[str]], keys: Sequence[str]) -> np.ndarray:
        """For each node and attribute, whether the prediction is right. Having no value is a value."""
        return np.array([np.array([own.get(key, "") for own in self.evidence.own]) == predicted[key] for key in keys]).T


def trained(sentences: Sequence[Observed], language: str, order: Sequence[str], folder: Path, chained: bool) -> Chain:
    trainer = ChainTrainer(order, chained=chained)
    for sentence in sentences:
        trainer.add(sentence[language], 1)
    list(trainer.write(folder))
    return Chain(folder)


def compare_orders(
    language: str, training: list[Observed], ranking: list[Observed], tests: dict[str, list[Observed]], folder: Path
) -> None:
    nodes = [own for sentence in training for own in sentence[language].own]
    counts = {key: Counter(own.get(key, "") for own in nodes) for key in ATTRIBUTES}
    keys = [key for key in ATTRIBUTES if len(counts[key]) > 1]  # one that never varies would be a gift
    chains = {"independent": trained(training, language, ATTRIBUTES, folder / language, chained=False)}
    sample = Sample.of(ranking, language)
    ease = sample.marks(chains["independent"].predict(sample.evidence.without_lemmas()), ATTRIBUTES).mean(0)
    hardest = [ATTRIBUTES[place] for place in np.argsort(ease, kind="stable")]
    shuffled = random.Random(0).sample(ATTRIBUTES, len(ATTRIBUTES))
    for name, order in {"random": shuffled, "easiest first": hardest[::-1], HARDEST: hardest}.items():
        chains[name] = trained(training, language, order, folder / f"{language} {name}", chained=True)
    print(f"\n# {language_name(language)}, from {len(nodes):,} nodes. Hardest first: {' '.join(hardest)}")
    for title, sentences in {"the ranking pairs": ranking, **tests}.items():
        sample = Sample.of(sentences, language)
        blind, size = sample.evidence.without_lemmas(), len(sample.sentences)
        predictions = {
            "majority": {key: [counts[key].most_common(1)[0][0]] * size for key in keys},
            "copy": {key: [given.get(key, "") for given in blind.given] for key in keys},
            **{name: chain.predict(blind) for name, chain in chains.items()},
            f"{HARDEST}, own lemmas": chains[HARDEST].predict(sample.evidence),
        }
        marks = {name: sample.marks(predicted, keys) for name, predicted in predictions.items()}
        print(f"\n## {title}: {size:,} nodes, {len(keys)} attributes\n")
        print_table(marks, keys)
        for rival in [name for name in chains if name != HARDEST]:
            gain, low, high = interval(marks[HARDEST].all(1).astype(int) - marks[rival].all(1), sample.sentences)
            verdict = "wins" if low > 0 else "loses" if high < 0 else "ties"
            print(f"By whole nodes, {HARDEST} {verdict} against {rival}: {gain:+.2f} ({low:+.2f} to {high:+.2f})")


def print_table(marks: dict[str, np.ndarray], keys: Sequence[str]) -> None:
    rows = {key: [right[:, place] for right in marks.values()] for place, key in enumerate(keys)}
    rows |= {"All attributes": list(marks.values()), "Whole nodes": [right.prod(1) for right in marks.values()]}
    print("| |", " | ".join(marks), "|\n|---|" + "--:|" * len(marks))
    for title, cells in rows.items():
        print(f"| {title} |", " | ".join(f"{100 * cell.mean():.1f}" for cell in cells), "|")
    print()


def interval(gains: np.ndarray, sentences: np.ndarray) -> tuple[float, float, float]:
    """The mean gain in points, and its 95% interval by a paired bootstrap over sentences."""
    sums, sizes = np.bincount(sentences, gains), np.bincount(sentences)
    drawn = np.random.default_rng(0).integers(len(sums), size=(1000, len(sums)))
    low, high = np.percentile(100 * sums[drawn].sum(1) / sizes[drawn].sum(1), [2.5, 97.5])
    return 100 * gains.mean(), low, high


def flags(title: str, bundles: Iterable[Bundle]) -> None:
    """How rare the flags are, how many planted errors get one, and how good the suggestions for blanks are."""
    seen, chance = Counter[str](), random.Random(0)
    for bundle in bundles:
        nodes = list(aligned_nodes(bundle))
        seen["nodes"] += len(nodes)
        seen["flagged"] += len({one.node for one in advise(bundle, bundled_models()) if one.is_unlikely})
        filled = [(node, key) for node in nodes for key in ADVISED if node[key] in glossary.choices(key)]
        for node, key in chance.sample(filled, min(2, len(filled))):
            right = node[key]
            for kind, value in (
                ("planted", chance.choice(sorted(glossary.choices(key).keys() - {right}))),
                ("blank", ""),
            ):
                node[key] = value
                found = [one for one in advise(bundle, bundled_models()) if (one.node, one.key) == (node.id, key)]
                seen[kind] += 1
                seen[f"{kind} found"] += any(one.is_unlikely or not value for one in found)
                seen[f"{kind} mended"] += any(one.suggested == right for one in found)
            node[key] = right
    print(
        f"{title}: {seen['flagged']} of {seen['nodes']} aligned nodes are flagged; "
        f"{seen['planted found']} of {seen['planted']} planted values are; "
        f"{seen['blank found']} of {seen['blank']} blanks get a suggestion, {seen['blank mended']} the former value"
    )


def bleu(folder: Path, jobs: int) -> None:
    """What switching the transfer block on does to every fifth line."""
    english, reference = (read_lines(folder / name)[::5] for name in ("source.en", "reference.cs"))
    found = treeview.score_switch(reference, english, on=["transfer.predicted_attributes"], surface=True, jobs=jobs)
    comparison = found.compare("before", "after")
    print(f"{folder.name}: the block changes {len(comparison.changed)} of {len(english)} lines")
    for metric, (gain, low, high, _) in comparison.differences.items():
        print(f"{metric} {found.scores('before')[metric].value:.2f} {gain:+.2f} ({low:+.2f} to {high:+.2f})")


def observe(snapshot: Snapshot) -> Observed:
    return AttributeEstimator.observe(aligned_pair(Document.restore(snapshot, history=False)))


def silver_pairs(silver: Path, folder: Path) -> Document:
    for language in LANGUAGES:
        with lzma.open(silver / f"pairs.{language}.conllu.xz") as lines:
            runs = islice((b"".join(run) for _, run in groupby(lines, bytes.isspace)), 2 * HELD_OUT.stop)
            (folder / f"{language}.conllu").write_bytes(b"".join(runs))
    return treeview.load(*(folder / f"{language}.conllu" for language in LANGUAGES), language="en,cs")


def unrepeated(english: Sequence[str], *parts: range) -> Iterator[list[int]]:
    """The pairs of each part whose English has not occurred yet. Some have several translations."""
    first = {english[number]: number for part in parts[::-1] for number in part[::-1]}
    return ([number for number in part if first[english[number]] == number] for part in parts)


def orders(data: Path, training: list[Observed], ranking: list[Observed], held_out: list[Observed], at: Path) -> None:
    czeng = [bundle for name in ("czeng10", "czeng10-small") for bundle in treeview.load(data / "pml" / name)]
    tests = {"held-out silver pairs": held_out, "CzEng": [observe(bundle.snapshot()) for bundle in czeng]}
    print(PUBLISHED)
    for language in ("cs", "en"):
        compare_orders(language, training, ranking, tests, at)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--every", type=int, default=1, help="take every so many silver pairs")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    data = arguments.shared / "data"
    for name in TREEBANKS if "flags" in arguments.parts else ():
        flags(name, treeview.load(data / "pml" / name))
    if "bleu" in arguments.parts:
        bleu(data / "mt" / "wmt11", arguments.jobs)
    if "orders" in arguments.parts:
        with tempfile.TemporaryDirectory() as scratch:
            pairs = silver_pairs(data / "silver", Path(scratch))
            parts = unrepeated([pair.zone("en")["sentence"] for pair in pairs], range(TRAINING), RANKING, HELD_OUT)
            snapshots = ((pairs[number].snapshot() for number in part[:: arguments.every]) for part in parts)
            training, ranking, held_out = (list(ordered_map(observe, part, arguments.jobs)) for part in snapshots)
            orders(data, training, ranking, held_out, Path(scratch))


if __name__ == "__main__":
    main()
