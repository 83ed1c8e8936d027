"""Draw one sentence with all its languages and layers as a PNG picture. Needs no display."""

import argparse
from pathlib import Path

from treeview.errors import TreeviewError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a file, or the two files of a parallel pair"
    )
    parser.add_argument("--sentence", type=int, default=1, metavar="N", help="its number, from 1 (default: 1)")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.png", help="the picture to write")


def run(arguments: argparse.Namespace) -> int:
    from treeview.gui.rendering import render
    from treeview.io import load

    document, number = load(*arguments.files), arguments.sentence
    if not 1 <= number <= len(document):
        count = f"its sentences are 1 to {len(document)}" if document else "it has no sentences"
        raise TreeviewError(f"{arguments.files[0]}: there is no sentence {number}; {count}")
    render(document[number - 1], arguments.output)
    return 0
