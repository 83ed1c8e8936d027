"""What the commands that open treebank files share."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from treeview.errors import TreeviewError

if TYPE_CHECKING:
    from treeview.model import Bundle

FILES = "a file, folder or file list; parallel CoNLL-U files; or parallel texts, with or without their alignment"


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", "--lang", default="", help="of files that do not name it: cs, or en,cs for two files"
    )


def add_picture_options(parser: argparse.ArgumentParser) -> None:
    from treeview.drawing.look import STYLES, TREEX

    parser.add_argument("--sentence", type=int, default=1, metavar="N", help="its number, from 1 (default: 1)")
    parser.add_argument("--style", choices=STYLES, default=TREEX, help="TrEd's conventions to follow (default: Treex)")
    parser.add_argument("--greyscale", "--grayscale", action="store_true", help="for print, with no distinction lost")


def chosen_sentence(arguments: argparse.Namespace) -> Bundle:
    from treeview.io import load

    document, number = load(*arguments.files, language=arguments.language), arguments.sentence
    print_notes(document.notes)
    if not 1 <= number <= len(document):
        count = f"its sentences are 1 to {len(document)}" if document else "it has no sentences"
        raise TreeviewError(f"{arguments.files[0]}: there is no sentence {number}; {count}")
    return document[int(number) - 1]


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"treeview: {note}", file=sys.stderr)
