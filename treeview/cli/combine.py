"""Make one Czech translation from those of several systems, line for line.

examples:
  treeview combine first.cs second.cs third.cs -o combined.cs
  treeview combine systems/*.cs --source news.en --depfix -o combined.cs
  treeview combine dev/*.cs --tune reference.cs -o mine.weights
  treeview combine test/*.cs --weights mine.weights -o combined.cs
"""

import argparse
from pathlib import Path

from treeview.cli.lines import add_output_arguments, wants_trees, write_results
from treeview.cli.scenarios import chosen_setup
from treeview.errors import TreeviewError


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
    from treeview.translate.combine.corpus import combined
    from treeview.translate.combine.outputs import read_outputs

    if arguments.depfix and not arguments.source:
        raise TreeviewError("--depfix needs the English text, as --source")
    if arguments.tune and (arguments.depfix or arguments.trace or not arguments.output):
        raise TreeviewError("--tune needs -o, the file for the weights, and goes with neither --depfix nor --trace")
    setup, output = chosen_setup(arguments, "systems"), arguments.output
    lines = read_outputs(arguments.systems, arguments.source, arguments.tune)
    inputs = [*arguments.systems, arguments.source, arguments.tune, None if arguments.tune else arguments.weights]
    if output and output.exists() and any(output.samefile(path) for path in inputs if path and path.exists()):
        raise TreeviewError(f"{output}: the output would replace an input")
    if not arguments.tune:
        results = combined(lines, setup, arguments.weights, arguments.depfix, arguments.jobs, wants_trees(arguments))
        return write_results(arguments, results, len(lines), inputs, arguments.systems[0])
    from tqdm import tqdm

    from treeview.parallel import Progress
    from treeview.translate.combine.tuning import tune_weights

    with tqdm(unit=" lines", leave=False, disable=None) as bar:
        for event in tune_weights(lines, output, setup, arguments.weights, arguments.metric, arguments.jobs):
            if isinstance(event, Progress):
                bar.total, bar.desc = event.total, event.stage
                bar.update(event.done - bar.n)
    print(event)
    return 0
