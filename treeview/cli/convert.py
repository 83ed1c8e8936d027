"""Save a file under another name or in another format, and list what that format cannot carry."""

import argparse
import sys

from treeview.io import load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="IN", help="a file, folder or file list; or parallel files")
    parser.add_argument(
        "output", metavar="OUT", help="its suffix names the format: .treex, .conllu, .txt, also with .gz"
    )
    parser.add_argument("--language", default="", help="of CoNLL-U or text, such as cs, or en,cs for two files")
    parser.add_argument("--overwrite", action="store_true", help="replace different lower layers that lie beside OUT")


def run(arguments: argparse.Namespace) -> int:
    document = load(*arguments.inputs, language=arguments.language)
    for note in document.notes:
        print(f"treeview: {note}", file=sys.stderr)
    if losses := document.export(arguments.output, arguments.overwrite):
        print(f"treeview: {arguments.output} was written without:", *losses, sep="\n  ", file=sys.stderr)
    return 0
