"""Check treebank files, each by itself, and list their errors and then their warnings as FILE:LINE: messages.

The exit status is 1 if there are errors. Warnings alone leave it 0.

examples:
  treeview check cs_pud.conllu
  treeview check pdt/data/ czeng.treex.gz
"""

import argparse
import os
import sys
from pathlib import Path

from tqdm import tqdm

from treeview.cli.inputs import print_notes
from treeview.cli.options import add_jobs
from treeview.cli.progress import followed
from treeview.corpus.checking.checker import checking_files, in_file_order
from treeview.corpus.checking.problem import Problem, tally
from treeview.io.batches import each_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="CoNLL-U, Treex or other PML; a folder; a file list")
    parser.add_argument("--no-warnings", action="store_true", help="list only the errors")
    add_jobs(parser, cluster=False)


def run(arguments: argparse.Namespace) -> int:
    found: dict[Problem, None] = {}  # the layers of a PDT set, named one by one, share their lower ones
    paths = [path for named in arguments.files for path in each_file(Path(named))]
    for path, own in followed(checking_files(paths, arguments.jobs)):
        names = {file: _as_named(file, path) for file in {problem.file for problem in own} if file}
        problems = in_file_order(
            [each._replace(file=each.file and names[each.file], sentence=None, node="") for each in own]
        )
        errors = [problem for problem in problems if not problem.is_warning and problem not in found]
        found.update(dict.fromkeys(problems))
        if errors:
            tqdm.write("\n".join(map(str, errors)))  # above the progress bar
    if not arguments.no_warnings:
        sys.stdout.writelines(f"{problem}\n" for problem in found if problem.is_warning)
    print_notes([tally(found)])
    return int(any(not problem.is_warning for problem in found))


def _as_named(file: Path, named: Path) -> Path:
    """Relative if the user's name for it, or for the file that led to it, was."""
    is_relative = not named.is_absolute() and file.anchor == Path.cwd().anchor
    return Path(os.path.relpath(file)) if is_relative else file
