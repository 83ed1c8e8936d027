"""Save a file under another name or in another format, and list what that format cannot carry.

examples:
  treeview convert sample.t.gz sample.treex.gz
  treeview convert en_pud.conllu cs_pud.conllu -o pud.treex
"""

import argparse
from pathlib import Path

from treeview.cli.inputs import FILES, add_language, opened, save_copy
from treeview.cli.options import add_jobs
from treeview.errors import TreeviewError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="IN", help=FILES)
    formats = "its suffix names the format: .treex, .conllu, .txt, also with .gz (default: the last name given)"
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=formats)
    add_language(parser)
    parser.add_argument("--overwrite", action="store_true", help="replace different lower layers that lie beside OUT")
    add_jobs(parser, cluster=False)


def run(arguments: argparse.Namespace) -> int:
    output = arguments.output or arguments.files.pop()
    if not arguments.files:
        raise TreeviewError("name the file to write too, as in treeview convert IN -o OUT")
    save_copy(opened(arguments), output, arguments.overwrite, arguments.jobs)
    return 0
