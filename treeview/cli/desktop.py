"""On Linux, add Treeview to your applications menu, and let it open Treex, CoNLL-U and PML files.

examples:
  treeview desktop
  treeview desktop --remove
"""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="take the entry away again")


def run(arguments: argparse.Namespace) -> int:
    from treeview.io.desktop import install

    for path in install(arguments.remove):
        print("Removed" if arguments.remove else "Wrote", path)
    return 0
