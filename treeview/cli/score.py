"""Score Czech translations against a reference, or measure what switching a block off or on does.

examples:
  treeview score --ref human.cs old.cs new.cs
  treeview score --ref human.cs systems/*.cs --surface
  treeview score --ref human.cs --source news.en --off transfer.dates --sentences 5
  treeview score --ref human.cs --source news.en machine.cs --off depfix.vocalization

With --off or --on, a scenario runs both ways on the source and on the translations that are named: translate if there
are none, depfix if there is one, and combine if there are more. The exit status is then 1 if the change makes a metric
significantly worse.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from treeview.cli.inputs import check_texts, print_notes
from treeview.cli.options import add_jobs, add_models, model_choice, whole_number
from treeview.cli.scenarios import SCENARIO, add_debugging, chosen_setup
from treeview.errors import TreeviewError

if TYPE_CHECKING:
    from treeview.parallel import Progress
    from treeview.translate.metrics.evaluation import Comparison, Evaluation

FAULTS = ("significant", "worse", "changed", "never")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("systems", nargs="*", type=Path, metavar="SYS", help="a system's output, a sentence a line")
    add("--reference", "--ref", required=True, type=Path, metavar="REF.cs", help="a human translation")
    add("--source", type=Path, metavar="SOURCE.en", help="the text that was translated")
    add("--baseline", type=Path, metavar="SYS", help="the output to test the others against (default: the first)")
    add("--surface", action="store_true", help="leave out SemPOS, which analyses every output and takes far longer")
    add("--vocabulary", type=Path, metavar="TEXT", help="the known words (default: those of the Czech word model)")
    add("--seed", type=whole_number, default=12345, metavar="N", help="of the bootstrap (default: %(default)s)")
    add("--sentences", type=whole_number, default=0, metavar="N", help="list the N greatest losses and gains")
    add("--json", action="store_true", help="print every figure and every changed sentence as JSON")
    add(
        "--fail-if",
        choices=FAULTS,
        help="end with status 1 if a metric is significantly worse than the baseline's, worse at all, or if a sentence "
        "changed (default: significant with --off or --on, otherwise never)",
    )
    add("--scenario", metavar="NAME", help=f"to run with --off or --on: {SCENARIO}")
    add_jobs(parser)
    add_debugging(parser, traces=False)
    add_models(parser)


def run(arguments: argparse.Namespace) -> int:
    from treeview.translate.metrics import reports, switching
    from treeview.translate.metrics.evaluation import Options, evaluate, read_texts

    paths, baseline, is_switch = arguments.systems, arguments.baseline, bool(arguments.on or arguments.off)
    if not is_switch and (arguments.scenario or arguments.blocks):
        raise TreeviewError("a scenario is run only to compare it with itself: name a block with --off or --on")
    if is_switch and baseline:
        raise TreeviewError("with --off or --on, the baseline is the scenario as it stands")
    if baseline:
        paths = [baseline, *(path for path in paths if path.resolve() != baseline.resolve())]
    if not is_switch and len(paths) < 2 and arguments.fail_if not in (None, "never"):
        raise TreeviewError("--fail-if needs a baseline and an output to compare with it")
    check_texts([arguments.reference, *paths, arguments.source])
    texts, title = read_texts(arguments.reference, paths, arguments.source), ""
    options = Options(arguments.surface, arguments.seed, arguments.vocabulary, model_choice(arguments), arguments.jobs)
    if is_switch:
        usual, start = switching.usual_scenario(texts)
        arguments.scenario = arguments.scenario or usual
        switch = switching.checked_switch(chosen_setup(arguments, start), texts, arguments.on, arguments.off)
        evaluation, title = _followed(switching.evaluate_switch(switch, options)), switch.title
    else:
        evaluation = _followed(evaluate(texts, options))
    first = evaluation.systems[0]
    if arguments.json:
        report = json.dumps(reports.as_data(evaluation, first), ensure_ascii=False, indent=1) + "\n"
    else:
        report = reports.as_text(evaluation, first, title, arguments.sentences)
    print(report, end="")
    rule = arguments.fail_if or ("significant" if is_switch else "never")
    faults = evaluation.problems + [
        fault for one in reports.comparisons(evaluation, first) for fault in _faults(one, rule)
    ]
    print_notes(faults)
    return int(bool(faults))


def _faults(comparison: Comparison, rule: str) -> list[str]:
    if rule == "changed" and comparison.changed:
        return [f"{comparison.system} differs from {comparison.baseline}"]
    lower = [
        metric
        for metric, difference in comparison.differences.items()
        if difference.value < 0 and (rule == "worse" or (rule == "significant" and difference.is_significant))
    ]
    how = "significantly worse" if rule == "significant" else "worse"
    return [f"{comparison.system} is {how} than {comparison.baseline} in {', '.join(lower)}"] if lower else []


def _followed(events: Iterable[Evaluation | Progress]) -> Evaluation:
    from treeview.cli.progress import followed

    *_, evaluation = followed(events)
    return evaluation
