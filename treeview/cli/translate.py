"""Translate English into Czech through the tectogrammatical layer, line for line.

examples:
  treeview translate news.en -o news.cs
  treeview translate news.en -o news.treex.gz
  echo 'The dog sleeps.' | treeview translate
  treeview translate english/ -o czech/
  treeview translate news.en --scenario two-step -o news.cs
  treeview translate news.cs --scenario roundtrip -o again.cs
"""

import argparse
import os
from pathlib import Path

from treeview.cli.lines import add_output_arguments, process
from treeview.errors import TreeviewError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        nargs="?",
        default="-",
        type=Path,
        metavar="SOURCE.en",
        help="a sentence a line, in English or the scenario's language, or a folder (default: standard input)",
    )
    add_output_arguments(parser, "translate")


def run(arguments: argparse.Namespace) -> int:
    if " " in (typed := str(arguments.source)) and typed.endswith((".", "?", "!")) and not os.path.exists(typed):
        raise TreeviewError(f"there is no file “{typed}”; to translate a sentence, echo it into treeview translate")
    return process(arguments, [arguments.source])
