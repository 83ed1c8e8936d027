"""What `translate`, `depfix` and `combine` share: lines in, and lines or trees out."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from treeview.cli.options import add_jobs, add_models, add_output
from treeview.cli.scenarios import add_debugging, chosen_setup, trace_output
from treeview.errors import TreeviewError

if TYPE_CHECKING:
    from treeview.io.lines import Rows
    from treeview.translate.batch import Result
    from treeview.translate.jobs import Events, Job


def add_output_arguments(parser: argparse.ArgumentParser, scenario: str) -> None:
    add_output(parser, "a text file, or a .treex or .treex.gz file for the trees (default: print the text)")
    add_jobs(parser)
    add_debugging(parser, scenario)
    add_models(parser)


def process(arguments: argparse.Namespace, inputs: Sequence[Path]) -> int:
    """Translate a source, or fix the translation that follows it."""
    from treeview.cli.batches import perform
    from treeview.io.lines import side_by_side
    from treeview.translate.batch import Line, line_work

    has_drafts = len(inputs) > 1
    setup = chosen_setup(arguments, "pair" if has_drafts else "english")
    works = {trees: line_work(setup, has_drafts, trees) for trees in (False, True)}

    def job_for(paths: Sequence[Path], output: Path | None) -> Job:
        rows = side_by_side(paths)
        lines = (Line(at, row[0], row[1] if has_drafts else None) for at, row in enumerate(rows.lines, 1))
        return lines_job(works[wants_trees(output)], lines, rows, paths, paths[-1], output, trace)

    with trace_output(arguments, inputs) as trace:
        return perform(arguments, inputs, job_for, setup, setup.choice, namesake=-1)


def wants_trees(output: Path | None) -> bool:
    return output is not None and output.name.lower().endswith((".treex", ".treex.gz"))


def check_text_output(output: Path | None, inputs: Iterable[Path | None]) -> None:
    from treeview.io.conversion import format_by_suffix
    from treeview.io.store import CONLLU
    from treeview.outputs import check_product

    check_product(output, inputs)
    if output and format_by_suffix(output) == CONLLU:
        raise TreeviewError(f"{output}: CoNLL-U cannot hold these trees; name a .treex file, or a text file")


def lines_job(
    work: Callable[[Any], Result],
    lines: Iterable[object],
    rows: Rows,
    inputs: Sequence[Path | None],
    blamed: Path,
    output: Path | None,
    trace: BinaryIO | None,
) -> Job:
    """A line that fails is reported and costs only itself."""
    from treeview.io import treex_writer
    from treeview.io.lines import file_or_stdout
    from treeview.outputs import check_apart
    from treeview.parallel import Progress
    from treeview.translate.jobs import Job, Note

    if trees := wants_trees(output):
        check_apart([output], inputs)
    else:
        check_text_output(output, inputs)

    def write(results: Iterator[Result]) -> Events:
        with treex_writer(output) if output and trees else file_or_stdout(output) as out:
            for number, result in enumerate(results, 1):
                out.write(result.trees if trees else f"{result.text}\n".encode())
                if trace:
                    trace.write(result.trace)
                yield from (Note(f"{blamed}:{number}: {problem}", is_failure=True) for problem in result.problems)
                yield Progress(number, rows.total)

    return Job(work, lines, write, rows.is_live)
