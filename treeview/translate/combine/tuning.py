"""Fits the weights of combination to a development set with a reference."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from treeview.errors import TreeviewError
from treeview.io import atomic_output
from treeview.io.source import PathLike
from treeview.parallel import Progress, ordered_map
from treeview.translate import plans
from treeview.translate.batch import Setup, run_sentence, setup_for
from treeview.translate.combine.corpus import SCENARIO
from treeview.translate.combine.lattice import Lattice, stored_lattice
from treeview.translate.combine.outputs import Line
from treeview.translate.combine.search import Search
from treeview.translate.combine.spelling import Speller
from treeview.translate.combine.weights import DECODER, Weights, load_weights
from treeview.translate.models import ModelChoice, chosen_models
from treeview.translate.tuning.objectives import OBJECTIVES
from treeview.translate.tuning.rounds import Candidate, Tuned, tune
from treeview.translate.tuning.weights import weights_text

ROUNDS, VARIANTS = 3, 40


class Report(NamedTuple):
    metric: str
    lines: int
    before: float
    after: float
    inputs: dict[str, float]  # each system's own score

    def __str__(self) -> str:
        best = max(self.inputs, key=self.inputs.__getitem__)
        return (
            f"{self.metric} on the {self.lines:,} lines of the development set: {self.after:.2f} tuned, "
            f"{self.before:.2f} before tuning, and {self.inputs[best]:.2f} for the best input, {best}."
        )


def tune_weights(
    lines: Sequence[Line], output: Path, setup: Setup, start: Path | None = None, metric: str = "bleu", jobs: int = 1
) -> Iterator[Progress | Report]:
    """Lines with no reference, or that cannot be combined, are left out."""
    if metric not in OBJECTIVES:
        raise TreeviewError(f"there is no metric {metric}; there are {', '.join(OBJECTIVES)}")
    if not output.parent.is_dir():
        raise TreeviewError(f"{output}: there is no folder {output.parent}")
    objective, models, given = OBJECTIVES[metric], chosen_models(setup.choice), load_weights(start)
    lines = [line for line in lines if line.reference.strip() and any(map(str.strip, line.outputs.values()))]
    names = list(lines[0].outputs) if lines else []
    weights = Weights.of(given._replace(systems=given.matched(names)).named(), names)
    lattices, references, inputs = [], [], []
    for line, lattice in zip(lines, ordered_map(partial(lattice_of, setup), lines, jobs), strict=True):
        if lattice.traits:
            lattices.append(weights.with_systems(lattice, names))
            references.append(line.reference)
            inputs.append(objective.statistics(list(line.outputs.values()), line.reference, models))
        yield Progress(len(lattices), len(lines), "Building the networks")
    if not lattices:
        raise TreeviewError("there is no line with a translation and a reference to tune on")
    decode = partial(candidates, setup.choice)
    for event in tune(decode, lattices, references, weights.named(), objective, ROUNDS, jobs, setup.choice):
        if isinstance(event, Tuned):
            own = dict(zip(names, objective.score(np.sum(inputs, 0)).tolist(), strict=True))
            report = Report(objective.title, len(lattices), event.before, event.after, own)
            with atomic_output(output) as file:
                file.write(weights_text(DECODER, event.weights, str(report)).encode())
        yield report if isinstance(event, Tuned) else event


def tuned(lines: Sequence[Line], output: PathLike, metric: str, jobs: int) -> Report:
    events = tune_weights(lines, Path(output), setup_for(SCENARIO, "systems"), None, metric, jobs)
    return next(event for event in events if isinstance(event, Report))


def lattice_of(setup: Setup, line: Line) -> Lattice:
    bundle = line.bundle()
    run_sentence(setup._replace(off=(*setup.off, "combine.best_path", "combine.sentence")), bundle, line.number)
    return stored_lattice(bundle.zones[plans.TARGET]) if plans.TARGET in bundle.zones else Lattice((), ())


def candidates(choice: ModelChoice, lattice: Lattice, weights: dict[str, float]) -> Iterator[Candidate]:
    search, speller = Search(lattice, list(weights.values()), chosen_models(choice)), Speller(lattice)
    return (Candidate(speller.text(route), features.tolist()) for route, features in search.variants(VARIANTS))
