"""Replay the test cases that the window's “Save as Test” wrote. The exit status is 1 if one fails.

example:
  treeview test cases/ --blocks mine.py
"""

import argparse
from pathlib import Path

from treeview.cli.options import add_models, model_choice
from treeview.cli.scenarios import add_blocks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="FOLDER", help="or a single .case.json file")
    add_blocks(parser)
    add_models(parser)


def run(arguments: argparse.Namespace) -> int:
    from treeview.cli.progress import followed
    from treeview.translate.debugging.cases import find_cases, run_cases
    from treeview.translate.debugging.user_blocks import load_blocks, loaded_files

    load_blocks(*arguments.blocks)
    paths, choice, failed = find_cases(*arguments.paths), model_choice(arguments), 0
    for verdict in followed(run_cases(paths, loaded_files(), choice), prints=True):
        print(verdict)
        failed += bool(verdict.problems)
    print(f"{len(paths) - failed} of {len(paths)} passed")
    return 1 if failed else 0
