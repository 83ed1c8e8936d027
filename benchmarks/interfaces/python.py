"""Each job as a script would do it. Calls that take `jobs` get every core, as the commands and the window do."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

import treeview
from benchmarks.interfaces import features, inputs, proofs
from benchmarks.interfaces.features import Feature
from benchmarks.interfaces.inputs import DRAFT, REFERENCE, SOURCE, SYSTEMS, lines, write_lines
from treeview.cores import usable_cores

if TYPE_CHECKING:
    from treeview.translate.metrics.evaluation import Evaluation

JOBS = usable_cores()


def open_last(feature: Feature) -> int:
    document = treeview.load(feature.file)
    assert document[-1].trees()
    return len(document)


def visit(feature: Feature) -> int:
    trees = (tree for bundle in treeview.load(feature.file) for tree in bundle.trees())
    return sum(len(node["tag"]) for tree in trees if tree.layer != "empty" for node in tree.nodes)


def edit(feature: Feature) -> None:
    document = treeview.load(feature.file)
    document[features.EDITED].trees()[0].nodes[0]["lemma"] = proofs.NEW_LEMMA
    document.save(feature.output)


def convert(feature: Feature) -> None:
    treeview.load(feature.file).export(feature.output, jobs=JOBS)


def check(feature: Feature) -> int:
    return len(treeview.check(feature.file, jobs=JOBS))


def search(feature: Feature) -> int:
    return sum(1 for _ in treeview.search(feature.given, treeview.load(feature.file), jobs=JOBS))


words = search


def replace(feature: Feature) -> None:
    document = treeview.load(feature.file)
    treeview.replace(features.TO_REPLACE, document, {features.REPLACED_KEY: features.REPLACEMENT})
    document.save(feature.output)


def divergences(feature: Feature) -> int:
    return treeview.divergences(treeview.load(feature.file), jobs=JOBS).total()


def diff(feature: Feature) -> int:
    compared, _ = treeview.compare(treeview.load(feature.file), treeview.load(inputs.FAULTY))
    return sum(len(pair.differences) for pair in compared)


def render(feature: Feature) -> None:
    treeview.render(treeview.load(feature.file)[-1], feature.output)


def slides(feature: Feature) -> None:
    treeview.slides("translate", lines(SOURCE)[0], feature.output)


def exercise(feature: Feature) -> None:
    treeview.exercise(treeview.load(feature.file), feature.output, "functor", zone="en")


def mark(feature: Feature) -> None:
    treeview.mark(inputs.KEY, inputs.ANSWERS).save(feature.output)


def analyse(feature: Feature) -> None:
    treeview.analyse(SOURCE, REFERENCE, output=feature.output, lines=True, jobs=JOBS)


def align(feature: Feature) -> None:
    aligned = treeview.align_lines(lines(SOURCE), lines(REFERENCE), jobs=JOBS)
    write_lines(feature.output, [" ".join(f"{left}-{right}" for left, right in links) for links in aligned])


def suggest(feature: Feature) -> str:
    bundle = treeview.load(feature.file)[0]
    node = bundle.tree("cs", "t").nodes[0]
    node["formeme"] = ""
    return " ".join(advice.suggested for advice in treeview.suggest(bundle) if advice.node == node.id)


def unlikely(feature: Feature) -> int:
    return len(treeview.unlikely(treeview.load(feature.file), jobs=JOBS))


def translate(feature: Feature) -> None:
    write_lines(feature.output, treeview.translate_lines(lines(SOURCE), JOBS, feature.given))


def depfix(feature: Feature) -> None:
    write_lines(feature.output, treeview.depfix_lines(lines(SOURCE), lines(DRAFT), JOBS))


def review(feature: Feature) -> int:
    return len(treeview.review_depfix(lines(SOURCE), lines(DRAFT), jobs=JOBS).rows)


def combine(feature: Feature) -> None:
    write_lines(feature.output, treeview.combine_lines(_systems(SYSTEMS), jobs=JOBS))


def tune(feature: Feature) -> None:
    treeview.tune_combination(_systems(SYSTEMS), lines(REFERENCE), feature.output, jobs=JOBS)


def score(feature: Feature) -> float:
    return sum_of_scores(treeview.score(lines(REFERENCE), _systems(SYSTEMS[:2]), jobs=JOBS))


def switch(feature: Feature) -> float:
    off = [features.SWITCHED]
    return sum_of_scores(treeview.score_switch(lines(REFERENCE), lines(SOURCE), off=off, surface=True, jobs=JOBS))


def run(feature: Feature) -> None:
    treeview.load_blocks(inputs.BLOCKS)
    treeview.run(inputs.SCENARIO, document := treeview.load(feature.file), JOBS)
    document.save(feature.output)


def cluster(feature: Feature) -> None:
    with treeview.cluster(os.environ[features.SCHEDULER]):
        run(feature)


def test(feature: Feature) -> str:
    from treeview.translate.debugging.cases import find_cases, run_case

    verdicts = list(map(run_case, find_cases(inputs.CASES)))
    return f"{sum(not verdict.problems for verdict in verdicts)} of {len(verdicts)} passed"


def train(feature: Feature) -> None:
    treeview.train(feature.file, output=feature.output, jobs=JOBS)


def blocks(feature: Feature) -> bool:
    return "mine.capitals" in treeview.load_blocks(inputs.BLOCKS)


def desktop(feature: Feature) -> None:
    from treeview.io.desktop import install

    install()


def sum_of_scores(evaluation: Evaluation) -> float:
    return round(sum(score.value for name in evaluation.systems for score in evaluation.scores(name).values()), 2)


def _systems(names: list[str]) -> dict[str, list[str]]:
    return {Path(name).stem: lines(name) for name in names}
