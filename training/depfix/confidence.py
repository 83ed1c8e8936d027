"""Fits the confidence of every rule on wmt10 and wmt11, by whether the reference sides with a fix or against it.

Depfix also runs on the references themselves, where every fix counts as harm. Since fixes build on each other,
each round collects its proposals with the weights of the round before.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import numpy as np

from treeview.io import read_lines
from treeview.model import Document, Snapshot
from treeview.resources import MODELS
from treeview.translate import batch
from treeview.translate.depfix.confidence import FILE, Judge, Proposal, features
from treeview.translate.depfix.edits import replay, wording
from treeview.translate.depfix.lines import first_fix, gain, new_bundle
from treeview.translate.metrics.surface import sentence_statistics
from treeview.translate.models import Models
from treeview.translate.plans import sample
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import Scenario, switched

Model = TypeVar("Model")
FOLDER = MODELS / "depfix"
TEXTS = {  # each with the lines that are taken from it
    "wmt11/systems/online-b": slice(0, None, 2),
    "wmt11/systems/uedin": slice(1, None, 2),
    "wmt11/systems/cu-bojar": slice(0, None, 3),
    "wmt11/systems/cu-popel": slice(0, None, 6),
    "wmt11/systems/cu-zeman": slice(1, None, 6),
    "wmt10/systems/cu-bojar": slice(0, None, 2),
    "wmt10/systems/online-b": slice(1, None, 2),
    "wmt10/systems/pc-trans": slice(0, None, 6),
    "wmt10/reference": slice(None),
    "wmt11/reference": slice(None),
}
WEIGHT_OF_HARM = 4.5  # of a change to a human translation, against a fix that the reference confirms
# Informal Czech, which these texts lack, sets off these rules most, so their harm weighs more.
CAUTIOUS_RULES = ("noun_adjective", "predicative_adjective", "subject_participle", "analyser_suggestion", "tense")
CAUTION = 3
USUAL_GAIN, MOST_GAIN = 2.0, 5.0  # in n-grams
SHARED_PENALTY, OWN_PENALTY = 0.5, 2.0


class Sentence(NamedTuple):
    analysed: Snapshot
    reference: str


class Example(NamedTuple):
    rule: str
    cues: Mapping[str, float]
    gain: float
    is_human: bool


class Recorder(Judge):
    """Notes what the reference says of each proposal, whether it is accepted or not."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.examples: list[Example] = []
        self.reference = ""

    def confidence(self, proposal: Proposal) -> float:
        tree = proposal.node.tree
        is_human, gained = tree.zone["sentence"] == self.reference, -USUAL_GAIN
        if not is_human:
            texts = tree.text(), replay(wording(tree), proposal.edits).text()
            gained = gain(*sentence_statistics(texts, self.reference))
        self.examples.append(Example(proposal.rule, proposal.cues, gained, is_human))
        return super().confidence(proposal)


class Recording(Models):
    def __init__(self) -> None:
        super().__init__()
        self.recorder = Recorder(FOLDER)

    def load(self, kind: Callable[[Path], Model], name: str) -> Model:
        return cast(Model, self.recorder) if kind is cast(object, Judge) else super().load(kind, name)


def scenarios() -> tuple[Scenario, Scenario]:
    """The analysis, and the fixes with none left out."""
    scenario = sample(batch.setup_for("depfix", "pair").recipe).scenario
    start = first_fix(scenario)
    return scenario[:start], switched(scenario[start:], on=[entry.name for entry in scenario])


def analysed(data: Path, name: str) -> Iterator[Sentence]:
    folder, setup, analysis = data / name.partition("/")[0], batch.setup_for("depfix", "pair"), scenarios()[0]
    lines = batch.paired(read_lines(folder / "source.en"), read_lines(data / f"{name}.cs"))
    for line, reference in list(zip(lines, read_lines(folder / "reference.cs"), strict=True))[TEXTS[name]]:
        bundle = new_bundle(line, setup)
        if not run_scenario(analysis, bundle).failures:
            yield Sentence(bundle.snapshot(), reference)


def collected(sentences: Sequence[Sentence]) -> list[Example]:
    models, fixes = Recording(), scenarios()[1]
    for sentence in sentences:
        models.recorder.reference = sentence.reference
        run_scenario(fixes, Document.restore(sentence.analysed, history=False), models, keep_going=True)
    return models.recorder.examples


def fitted(examples: Sequence[Example]) -> dict[str, float]:
    """Logistic regression by Newton's method. A proposal weighs as much as it gains or loses."""
    examples = [example for example in examples if example.gain]
    rows = [features(example.rule, example.cues) for example in examples]
    seen = Counter(name for row in rows for name in row)
    columns = {name: at for at, name in enumerate(sorted({name for name in seen if seen[name] > 2}))}
    inputs = np.zeros((len(rows), len(columns)), np.float32)
    for at, row in enumerate(rows):
        for name in row.keys() & columns.keys():
            inputs[at, columns[name]] = row[name]
    wanted = np.array([example.gain > 0 for example in examples])
    counts = np.array(list(map(_weight, examples)))
    penalties = np.array([OWN_PENALTY if "/" in name else SHARED_PENALTY for name in columns])
    weights = np.zeros(len(columns))
    for _ in range(9):
        chances = (1 + np.tanh(inputs @ weights.astype(np.float32) / 2)) / 2
        slope = inputs.T @ (counts * (chances - wanted)).astype(np.float32) + penalties * weights
        scaled = inputs * np.sqrt(counts * chances * (1 - chances)).astype(np.float32)[:, None]
        weights -= np.linalg.solve(scaled.T @ scaled + np.diag(penalties), slope)
    return {
        name: round(weight, 3) for name, weight in zip(columns, weights.tolist(), strict=True) if abs(weight) > 0.01
    }


def _weight(example: Example) -> float:
    if example.is_human:
        return WEIGHT_OF_HARM * (CAUTION if example.rule.removeprefix("depfix.") in CAUTIOUS_RULES else 1)
    return min(abs(example.gain), MOST_GAIN) / USUAL_GAIN


def save(weights: dict[str, float]) -> None:
    text = json.dumps(weights, indent=0, ensure_ascii=False)
    (FOLDER / FILE).write_text(text + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    sentences = [sentence for name in TEXTS for sentence in analysed(arguments.shared / "data" / "mt", name)]
    for _ in range(arguments.rounds):
        save(fitted(collected(sentences)))


if __name__ == "__main__":
    main()
