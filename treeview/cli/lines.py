"""What `translate` and `depfix` share: lines in, and lines or trees out."""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path

from treeview.cli.options import add_jobs, add_models
from treeview.cli.scenarios import add_debugging, chosen_setup, trace_output
from treeview.errors import TreeviewError


def add_output_arguments(parser: argparse.ArgumentParser, scenario: str) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help="a text file, or a .treex or .treex.gz file for the trees (default: print the text)",
    )
    add_jobs(parser)
    add_debugging(parser, scenario)
    add_models(parser)


def process(arguments: argparse.Namespace, translation: Path | None = None) -> int:
    """A line that fails is reported and costs only itself, and the exit status is then 1."""
    from tqdm import tqdm

    from treeview.io import atomic_output, read_lines, treex_writer
    from treeview.translate.batch import paired, process_lines

    source, output = arguments.source, arguments.output
    setup = chosen_setup(arguments, "pair" if translation else "english")
    lines = paired(read_lines(source), read_lines(translation) if translation else None)
    if output and output.exists() and output.samefile(source):
        raise TreeviewError(f"{output}: the output would replace the source")
    trees = bool(output) and output.name.lower().endswith((".treex", ".treex.gz"))
    status = 0
    opened = treex_writer(output) if trees else atomic_output(output) if output else nullcontext(sys.stdout.buffer)
    with opened as out, trace_output(arguments, [source, translation]) as trace:
        results = process_lines(lines, setup, arguments.jobs, trees)
        progress = tqdm(results, total=len(lines), unit=" lines", leave=False, disable=None if output else True)
        for number, result in enumerate(progress, 1):
            out.write(result.trees if trees else f"{result.text}\n".encode())
            if trace:
                trace.write(result.trace)
            for problem in result.problems:
                tqdm.write(f"{translation or source}:{number}: {problem}", file=sys.stderr)
                status = 1
    return status
