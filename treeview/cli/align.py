"""Align the words of two texts, line for line, and write the links in Pharaoh format: 0-0 1-2, counted from 0.

Without --tokenized, the numbers count the words as `treeview analyse --lines` splits them for CoNLL-U.

examples:
  treeview align news.en news.cs --tokenized -o links.txt
  treeview align system.cs reference.cs --lang cs,cs
  treeview align english/ czech/ -o links/ --suffix .links
"""

import argparse
from functools import partial
from pathlib import Path

from treeview.cli.options import add_jobs, add_models, add_output, model_choice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="EN", help="English text, a sentence a line")
    parser.add_argument("target", type=Path, metavar="CS", help="its Czech translation")
    add_output(parser, "a file (default: print the links)")
    parser.add_argument("--tokenized", action="store_true", help="words are parted by spaces already")
    parser.add_argument("--language", "--lang", default="en,cs", help="of the two texts: cs,cs for two Czech versions")
    add_jobs(parser)
    add_models(parser)


def run(arguments: argparse.Namespace) -> int:
    from treeview.cli.batches import perform
    from treeview.translate.analysis.texts import alignment_job

    options = {"language": arguments.language, "tokenized": arguments.tokenized, "choice": model_choice(arguments)}
    return perform(
        arguments, [arguments.source, arguments.target], partial(alignment_job, **options), options, options["choice"]
    )
