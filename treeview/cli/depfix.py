"""Fix negation, case and agreement in a Czech machine translation, line for line.

example:
  treeview depfix news.en machine.cs -o fixed.cs
"""

import argparse
from pathlib import Path

from treeview.cli.lines import add_output_arguments, process


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SOURCE.en", help="English text, a sentence a line")
    parser.add_argument("translation", type=Path, metavar="MT.cs", help="its Czech translation, line for line")
    add_output_arguments(parser, "depfix")


def run(arguments: argparse.Namespace) -> int:
    return process(arguments, arguments.translation)
