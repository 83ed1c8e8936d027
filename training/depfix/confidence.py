"""Fits the roughness of lines and the confidence of fixes on the system outputs and references of wmt10 and wmt11.

A fix helps if the reference sides with it. Depfix also runs on the references themselves, and on informal Czech from
the silver corpus, where every fix is a false alarm. Since fixes build on each other, the proposals are
collected with the weights that are there already.
"""

import argparse
import json
import lzma
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import numpy as np
from scipy import optimize, sparse, special

from treeview.io import read_lines
from treeview.model import Document
from treeview.resources import MODELS
from treeview.translate import batch, plans
from treeview.translate.depfix.confidence import FILE, ROUGHNESS, Judge, Proposal, Weights, features
from treeview.translate.depfix.edits import replay, wording
from treeview.translate.depfix.lines import first_fix, new_bundle
from treeview.translate.depfix.roughness import signs
from treeview.translate.metrics.surface import LENGTH_COLUMN, MATCH_COLUMNS, sentence_statistics
from treeview.translate.models import Models
from treeview.translate.runner import run_scenario

Model = TypeVar("Model")
FOLDER = MODELS / "depfix"
SYSTEMS = {  # a line is taken if its index, divided by the second number, leaves the first
    "wmt10": {"cu-bojar": (0, 2), "online-b": (1, 2), "uedin": (0, 2), "dcu": (1, 3), "cmu-heafield-combo": (1, 2)},
    "wmt11": {"online-b": (0, 2), "uedin": (1, 2), "cu-bojar": (0, 3), "cu-tamchyna": (1, 3), "jhu": (2, 3)},
}
INFORMAL = (1012, 7692, 2)  # every other pair of the silver corpus's generaltest2022
HARM = 0.0175  # the share of unseen references that the fitted confidences may change; informal text suffers more
# Neural systems write cleaner lines than any here, and lose by almost every change, so roughness gets extra weight.
EXTRA_WEIGHT_OF_ROUGHNESS = 0.5
FOLDS, RUN = 3, 100  # a fold takes runs of lines, so that an article mostly stays in one
# What BLEU gains by a match of each order, and loses by a word, at the precisions of these systems.
WORTH_OF_MATCHES, COST_OF_A_WORD = 0.25 / np.array([0.52, 0.23, 0.115, 0.06]), 0.4
USUAL_GAIN, MOST_GAIN = 4, 12
# Ridge penalties: for a cue of all rules and of one rule, and for a sign that is counted and one that is a state.
PENALTIES = {"better": (2, 60), "false_alarm": (0.5, 20), "roughness": (1, 150)}
COUNTED_SIGNS = 8


class Example(NamedTuple):
    rule: str
    cues: Mapping[str, float]
    gain: float


class Line(NamedTuple):
    fold: int  # the same for all translations of a sentence
    is_human: bool
    signs: list[float]
    examples: list[Example]


class Recorder(Judge):
    """Notes what the reference says of each proposal, whether it is accepted or not."""

    examples: list[Example]
    reference: str

    def confidence(self, proposal: Proposal) -> float:
        tree, gain = proposal.node.tree, 0.0
        if tree.zone["sentence"] != self.reference:
            texts = tree.text(), replay(wording(tree), proposal.edits).text()
            [change] = np.diff(sentence_statistics(texts, self.reference), axis=0)
            gain = float(change[MATCH_COLUMNS] @ WORTH_OF_MATCHES - COST_OF_A_WORD * change[LENGTH_COLUMN])
        self.examples.append(Example(proposal.rule, proposal.cues, gain))
        return super().confidence(proposal)


class Recording(Models):
    def __init__(self) -> None:
        super().__init__()
        self.recorder = Recorder(FOLDER)

    def load(self, kind: Callable[[Path], Model], name: str) -> Model:
        return cast(Model, self.recorder) if kind is cast(object, Judge) else super().load(kind, name)


def translations(folder: Path) -> Iterator[tuple[str, str, list[str]]]:
    """Each source line with its reference and the systems' translations that are taken."""
    taken = SYSTEMS[folder.name]
    texts = {name: read_lines(folder / "systems" / f"{name}.cs") for name in taken}
    pairs = zip(read_lines(folder / "source.en"), read_lines(folder / "reference.cs"), strict=True)
    for at, (source, reference) in enumerate(pairs):
        yield source, reference, [texts[name][at] for name, (start, step) in taken.items() if at % step == start]


def informal(silver: Path, language: str) -> Iterator[str]:
    with lzma.open(silver / f"pairs.{language}.conllu.xz", "rt", encoding="utf-8") as rows:
        for sentence in islice(
            (list(group) for is_blank, group in groupby(rows, str.isspace) if not is_blank), *INFORMAL
        ):
            text, last_fused = "", 0
            for number, form, *_, spacing in (row.split("\t") for row in sentence if row[0] != "#"):
                if "-" in number or int(number) > last_fused:
                    text += form + " " * ("SpaceAfter=No" not in spacing)
                    last_fused = int(number.rpartition("-")[2])
            yield text.strip()


def collected(given: Iterable[tuple[str, str, list[str]]]) -> Iterator[Line]:
    setup, models = batch.setup_for("depfix", "pair"), Recording()
    plan, recorder = plans.sample(setup.recipe), models.recorder
    for number, (source, reference, drafts) in enumerate(given):
        bundle = new_bundle(batch.Line(number, source, None), setup)
        run_scenario(plan.analysis, bundle)
        english = bundle.snapshot()
        for draft in filter(str.strip, dict.fromkeys([reference, *drafts])):
            bundle = Document.restore(english, history=False)
            zone = bundle.add_zone(*plans.TARGET, sentence=draft)
            scenario = setup.plan(bundle).scenario
            start = first_fix(scenario)
            if not run_scenario(scenario[:start], bundle).failures:
                found = signs(zone.trees["a"], bundle.zones[plan.source].trees["a"], models)
                recorder.reference, recorder.examples = reference, []
                run_scenario(scenario[start:], bundle, models, keep_going=True)
                yield Line(number // RUN % FOLDS, draft == reference, found, recorder.examples)


def regression(inputs: sparse.csr_array, wanted: np.ndarray, counts: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    """Logistic regression, in which a row weighs as much as its count."""
    scale = (inputs.power(2).T @ counts / 6 + penalties) ** -0.5  # evens out the curvature

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        weights = scaled * scale
        scores = inputs @ weights
        slope = inputs.T @ (counts * (special.expit(scores) - wanted)) + penalties * weights
        return counts @ (np.logaddexp(0, scores) - wanted * scores) + penalties @ weights**2 / 2, slope * scale

    return np.asarray(optimize.minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B").x * scale)


def roughness_weights(lines: Sequence[Line]) -> list[float]:
    table = np.array([line.signs for line in lines])[:, 1:]
    mean, spread = table.mean(0), table.std(0)
    inputs = sparse.csr_array(np.column_stack([np.ones(len(table)), (table - mean) / spread]))
    penalties = np.where(np.arange(inputs.shape[1]) < COUNTED_SIGNS, *PENALTIES["roughness"])
    found = regression(inputs, np.array([not line.is_human for line in lines]), np.ones(len(lines)), penalties)
    return [round(float(weight), 4) for weight in (found[0] - found[1:] @ (mean / spread), *found[1:] / spread)]


def with_roughness(lines: Sequence[Line]) -> Iterator[Line]:
    """Each line's roughness is estimated without its fold, so that it is no surer than it will be on new text."""
    weights = [roughness_weights([line for line in lines if line.fold != fold]) for fold in range(FOLDS)]
    for line in lines:
        cue = {ROUGHNESS: float(np.dot(weights[line.fold], line.signs)) / 2}
        yield line._replace(
            examples=[e._replace(cues={**e.cues, **cue}) if ROUGHNESS in e.cues else e for e in line.examples]
        )


def cue_weights(kind: str, cases: Sequence[tuple[Example, bool, float]]) -> dict[str, float]:
    """From examples, each with its answer and its count."""
    examples, wanted, counts = zip(*cases, strict=True)
    rows = [features(example.rule, example.cues) for example in examples]
    seen = Counter(name for row in rows for name in row)
    columns = {name: at for at, name in enumerate(sorted(name for name in seen if seen[name] > 2))}
    cells = [
        (value, at, columns[name]) for at, row in enumerate(rows) for name, value in row.items() if name in columns
    ]
    values, across, down = np.array(cells).T
    inputs = sparse.csr_array((values, (across.astype(int), down.astype(int))), (len(rows), len(columns)))
    penalties = np.array([PENALTIES[kind]["/" in name] for name in columns])
    found = regression(inputs, np.array(wanted), np.array(counts), penalties).tolist()
    return {name: round(weight, 3) for name, weight in zip(columns, found, strict=True) if abs(weight) > 0.01}


def judged(lines: Sequence[Line]) -> Weights:
    """A proposal in machine translation weighs as much as it gains or loses."""
    found = [(example, line.is_human) for line in lines for example in line.examples]
    helps = [(e, e.gain > 0, min(abs(e.gain), MOST_GAIN) / USUAL_GAIN) for e, _ in found if e.gain]
    alarms = [(example, is_human, 1.0) for example, is_human in found]
    weights = Weights([], cue_weights("better", helps), cue_weights("false_alarm", alarms))
    weights.false_alarm[ROUGHNESS] = round(weights.false_alarm[ROUGHNESS] - EXTRA_WEIGHT_OF_ROUGHNESS, 3)
    return weights


def margin(weights: Weights, example: Example) -> float:
    """By how much the log odds of a false alarm may rise before the confidence falls under a half."""
    better, false_alarm = weights.log_odds(example.rule, example.cues)
    return float(np.log(np.tanh(better / 2))) - false_alarm if better > 0 else -np.inf


def fitted(news: Sequence[Line], others: Sequence[Line]) -> Weights:
    """False alarms are made as much likelier as keeps the harm to its share, in lines that the fit has not seen."""
    lines, margins = list(with_roughness([*news, *others])), []
    for fold in range(FOLDS):
        weights = judged([line for line in lines if line.fold != fold])
        unseen = (line for line in lines[: len(news)] if line.fold == fold and line.is_human)
        margins += [max((margin(weights, e) for e in line.examples), default=-np.inf) for line in unseen]
    weights = judged(lines)
    caution = float(np.quantile(margins, 1 - HARM, method="higher"))
    weights.false_alarm["any rule"] = round(weights.false_alarm.get("any rule", 0) + caution, 3)
    return weights._replace(roughness=roughness_weights(lines))


def save(weights: Weights) -> None:
    (FOLDER / FILE).write_text(json.dumps(weights._asdict(), indent=0, ensure_ascii=False) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    data = parser.parse_args().shared / "data"
    news = [line for name in SYSTEMS for line in collected(translations(data / "mt" / name))]
    pairs = zip(informal(data / "silver", "en"), informal(data / "silver", "cs"), strict=True)
    save(fitted(news, list(collected((english, czech, []) for english, czech in pairs))))


if __name__ == "__main__":
    main()
