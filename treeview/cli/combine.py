"""Make one Czech translation from those of several systems, line for line.

examples:
  treeview combine first.cs second.cs third.cs -o combined.cs
  treeview combine systems/*.cs --source news.en --depfix -o combined.cs
  treeview combine dev/*.cs --tune reference.cs -o mine.weights
  treeview combine test/*.cs --weights mine.weights -o combined.cs
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from treeview.cli.lines import add_output_arguments, check_text_output, lines_job, wants_trees
from treeview.cli.scenarios import chosen_setup, trace_output
from treeview.errors import TreeviewError

if TYPE_CHECKING:
    from treeview.translate.batch import Setup
    from treeview.translate.jobs import Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("systems", nargs="+", type=Path, metavar="SYS", help="a system's output, a sentence a line")
    parser.add_argument("--weights", type=Path, metavar="FILE", help="made by --tune (default: those for any systems)")
    parser.add_argument("--source", type=Path, metavar="SOURCE.en", help="the English text, for --depfix")
    parser.add_argument("--depfix", action="store_true", help="then fix the grammar of the result")
    group = parser.add_argument_group("tuning")
    group.add_argument("--tune", type=Path, metavar="REF", help="fit the weights to a reference, and save them as OUT")
    group.add_argument("--metric", default="bleu", choices=("bleu", "sempos-bleu"), help="to maximise (default: bleu)")
    add_output_arguments(parser, "combine")


def run(arguments: argparse.Namespace) -> int:
    from treeview.cli.batches import perform
    from treeview.translate.combine.corpus import combining
    from treeview.translate.combine.outputs import stream_outputs, system_names

    if arguments.depfix and not arguments.source:
        raise TreeviewError("--depfix needs the English text, as --source")
    if arguments.tune and (arguments.depfix or arguments.trace or not arguments.output):
        raise TreeviewError("--tune needs -o, the file for the weights, and goes with neither --depfix nor --trace")
    setup, output, weights = chosen_setup(arguments, "systems"), arguments.output, arguments.weights
    texts, systems = [*arguments.systems, *filter(None, [arguments.source])], system_names(arguments.systems)
    inputs = [*texts, arguments.tune or weights]
    if arguments.tune:
        check_text_output(output, inputs)
        return _tune(arguments, setup)

    def job_for(paths: Sequence[Path], output: Path | None) -> Job:
        lines, rows = stream_outputs(paths[: len(systems)], systems, *paths[len(systems) :])
        work = combining(systems, setup, weights, arguments.depfix, wants_trees(output))
        return lines_job(work, lines, rows, [*paths, weights], paths[0], output, trace)

    with trace_output(arguments, inputs) as trace:
        return perform(arguments, texts, job_for, (setup, systems, arguments.depfix), setup.choice, weights)


def _tune(arguments: argparse.Namespace, setup: Setup) -> int:
    from treeview.cli.progress import followed
    from treeview.translate.combine.outputs import read_outputs
    from treeview.translate.combine.tuning import tune_weights

    lines = read_outputs(arguments.systems, arguments.source, arguments.tune)
    events = tune_weights(lines, arguments.output, setup, arguments.weights, arguments.metric, arguments.jobs)
    *_, report = followed(events)
    print(report)
    return 0
