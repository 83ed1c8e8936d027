"""What `translate`, `depfix` and `combine` share: lines in, and lines or trees out."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from treeview.cli.options import add_jobs, add_models
from treeview.cli.scenarios import add_debugging, chosen_setup, trace_output
from treeview.errors import TreeviewError

if TYPE_CHECKING:
    from treeview.translate.batch import Result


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
    from treeview.io import read_lines
    from treeview.translate.batch import paired, process_lines

    source, output = arguments.source, arguments.output
    setup = chosen_setup(arguments, "pair" if translation else "english")
    lines = paired(read_lines(source), read_lines(translation) if translation else None)
    if output and output.exists() and output.samefile(source):
        raise TreeviewError(f"{output}: the output would replace the source")
    results = process_lines(lines, setup, arguments.jobs, wants_trees(arguments))
    return write_results(arguments, results, len(lines), [source, translation], translation or source)


def wants_trees(arguments: argparse.Namespace) -> bool:
    return bool(arguments.output) and arguments.output.name.lower().endswith((".treex", ".treex.gz"))


def write_results(
    arguments: argparse.Namespace, results: Iterable[Result], count: int, inputs: Iterable[Path | None], blamed: Path
) -> int:
    """A line that fails is reported and costs only itself, and the exit status is then 1."""
    from tqdm import tqdm

    from treeview.io import atomic_output, treex_writer

    output, trees, status = arguments.output, wants_trees(arguments), 0
    opened = treex_writer(output) if trees else atomic_output(output) if output else nullcontext(sys.stdout.buffer)
    with opened as out, trace_output(arguments, inputs) as trace:
        progress = tqdm(results, total=count, unit=" lines", leave=False, disable=None if output else True)
        for number, result in enumerate(progress, 1):
            out.write(result.trees if trees else f"{result.text}\n".encode())
            if trace:
                trace.write(result.trace)
            for problem in result.problems:
                tqdm.write(f"{blamed}:{number}: {problem}", file=sys.stderr)
                status = 1
    return status
