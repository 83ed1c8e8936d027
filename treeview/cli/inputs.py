"""What the commands that open treebank files share."""

import argparse
import sys
from collections.abc import Iterable

FILES = "a file, folder or file list; parallel CoNLL-U files; or parallel texts, with or without their alignment"


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", "--lang", default="", help="of files that do not name it: cs, or en,cs for two files"
    )


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"treeview: {note}", file=sys.stderr)
