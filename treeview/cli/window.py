"""Open the window, on the given files or on a demo. CoNLL-U files, or texts, are one parallel document.

examples:
  treeview czeng.treex.gz
  treeview en_pud.conllu cs_pud.conllu
  treeview pdt/data/
"""

import argparse
import signal
from pathlib import Path

from treeview.cli.inputs import FILES, add_language


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help=FILES)
    add_language(parser)


def run(arguments: argparse.Namespace) -> int:
    from treeview.gui.startup import application

    started = application()
    from treeview.gui.window import run_window

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for Qt's loop to end
    return run_window(started, arguments.files, arguments.language)
