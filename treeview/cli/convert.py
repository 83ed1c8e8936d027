"""Save a file under another name or in another format, and list what that format cannot carry.

examples:
  treeview convert sample.t.gz sample.treex.gz
  treeview convert en_pud.conllu cs_pud.conllu pud.treex
"""

import argparse
import sys

from treeview.cli.inputs import FILES, add_language, print_notes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="IN", help=FILES)
    parser.add_argument(
        "output", metavar="OUT", help="its suffix names the format: .treex, .conllu, .txt, also with .gz"
    )
    add_language(parser)
    parser.add_argument("--overwrite", action="store_true", help="replace different lower layers that lie beside OUT")


def run(arguments: argparse.Namespace) -> int:
    from treeview.io import load

    document = load(*arguments.inputs, language=arguments.language)
    print_notes(document.notes)
    if losses := document.export(arguments.output, arguments.overwrite):
        print(f"treeview: {arguments.output} was written without:", *losses, sep="\n  ", file=sys.stderr)
    return 0
