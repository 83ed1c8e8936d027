"""What the commands that open treebank files share."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable
from pathlib import Path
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


def check_output(output: Path | None, inputs: Iterable[Path]) -> None:
    """A table or a picture must replace no input, nor a treebank, which a folder or an upper layer may lead to."""
    from treeview.io.lines import opening_bytes
    from treeview.io.opening import format_by_content
    from treeview.io.store import TEXT

    if not (output and os.path.isfile(output)):
        return
    if any(os.path.exists(path) and output.samefile(path) for path in inputs):
        raise TreeviewError(f"{output}: the output would replace an input")
    try:
        format = format_by_content(output, opening_bytes(output))
    except TreeviewError:  # such as an earlier picture
        return
    if format != TEXT and output.suffix.lower() != ".svg":
        raise TreeviewError(f"{output}: the output would replace a treebank")


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"treeview: {note}", file=sys.stderr)
