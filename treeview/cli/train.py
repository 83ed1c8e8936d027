"""Build transfer, tree and valency models from a parallel treebank, for use with --models.

Treex files that have t-trees and alignment, such as CzEng's, are used as they are. Whatever else is missing is added
by Treeview's own analysis. Two CoNLL-U or text files are paired sentence by sentence.

examples:
  treeview train czeng/ -o my-models
  treeview train en.conllu cs.conllu --czech more.conllu --in-domain 40000 -o my-models
  treeview translate news.en --models my-models
"""

import argparse
from pathlib import Path

from treeview.cli.options import add_jobs, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("treebank", nargs="+", type=Path, metavar="IN", help="English and Czech: files or folders")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help="where the models go")
    parser.add_argument(
        "--czech",
        action="append",
        default=[],
        type=Path,
        metavar="IN",
        help="more Czech, for the models that need no English",
    )
    parser.add_argument(
        "--in-domain", type=whole_number, default=0, metavar="N", help="the first N pairs weigh more than the rest"
    )
    add_jobs(parser)


def run(arguments: argparse.Namespace) -> int:
    from treeview.cli.progress import followed, tell
    from treeview.translate.training.run import Skipped, train

    status = 0
    events = train(arguments.treebank, arguments.output, arguments.czech, arguments.in_domain, arguments.jobs)
    for event in followed(events):
        tell(f"treeview: {event.message}")
        status |= isinstance(event, Skipped)
    return status
