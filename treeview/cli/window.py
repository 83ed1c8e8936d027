"""Open the window, on the given files or on a demo. Two CoNLL-U files are one parallel document."""

import argparse
import signal
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a treebank file")


def run(arguments: argparse.Namespace) -> int:
    from treeview.gui.startup import application

    started = application()
    from treeview.gui.window import run_window

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for Qt's loop to end
    return run_window(started, arguments.files)
