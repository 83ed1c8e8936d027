"""Translate English into Czech through the tectogrammatical layer, line for line.

examples:
  treeview translate news.en -o news.cs
  treeview translate news.en -o news.treex.gz
"""

import argparse
from pathlib import Path

from treeview.cli.lines import add_output_arguments, process


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SOURCE.en", help="English text, a sentence a line")
    add_output_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    return process(arguments)
