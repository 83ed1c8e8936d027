"""Draw one sentence with all its languages and layers as a PNG picture. Needs no display."""

import argparse
from pathlib import Path

from treeview.cli.inputs import FILES, add_language, print_notes
from treeview.drawing.columns import LAYERS
from treeview.drawing.look import FORMS, STYLES, TREE, TREEX
from treeview.errors import TreeviewError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=FILES)
    add_language(parser)
    parser.add_argument("--layers", default="", help=f"the rows to draw, such as a,p; there are {','.join(LAYERS)}")
    parser.add_argument("--style", choices=STYLES, default=TREEX, help="TrEd's conventions to follow (default: Treex)")
    parser.add_argument("--form", choices=FORMS, default=TREE, help="how to draw the trees (default: tree)")
    parser.add_argument("--alignment", action="store_true", help="draw it between the trees too, not only the words")
    parser.add_argument("--sentence", type=int, default=1, metavar="N", help="its number, from 1 (default: 1)")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.png", help="the picture to write")


def run(arguments: argparse.Namespace) -> int:
    from treeview.gui.rendering import render
    from treeview.io import load

    document, number = load(*arguments.files, language=arguments.language), arguments.sentence
    print_notes(document.notes)
    if not 1 <= number <= len(document):
        count = f"its sentences are 1 to {len(document)}" if document else "it has no sentences"
        raise TreeviewError(f"{arguments.files[0]}: there is no sentence {number}; {count}")
    render(
        document[number - 1], arguments.output, arguments.layers, arguments.style, arguments.form, arguments.alignment
    )
    return 0
