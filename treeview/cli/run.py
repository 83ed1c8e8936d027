"""Run a scenario on every sentence of a treebank or a text.

examples:
  treeview run analysis news.en -o news.treex.gz
  treeview run translate en_pud.conllu -o translated.treex.gz --trace changes.jsonl
  treeview run mine.scen news.en machine.cs --blocks mine.py -o fixed.cs
  treeview run mine.scen czeng/ -o changed/
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from treeview.cli.inputs import FILES, add_language
from treeview.cli.options import add_jobs, add_models, add_output
from treeview.cli.scenarios import SCENARIO, add_debugging, chosen_setup, trace_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help=SCENARIO)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=f"{FILES}; - for standard input")
    add_output(parser, "a treebank file for the trees, or .txt or .cs for the output sentences (default: print those)")
    add_language(parser)
    add_jobs(parser)
    add_debugging(parser)
    add_models(parser)


def run(arguments: argparse.Namespace) -> int:
    from treeview.cli.batches import perform
    from treeview.translate.debugging.files import scenario_job
    from treeview.translate.jobs import Job

    setup, files = chosen_setup(arguments), arguments.files

    def job_for(paths: Sequence[Path], output: Path | None) -> Job:
        return scenario_job(paths, output, setup, arguments.language, trace, overwrite=output != arguments.output)

    with trace_output(arguments, files) as trace:
        return perform(arguments, files, job_for, (setup, arguments.language), setup.choice, treebanks=True)
