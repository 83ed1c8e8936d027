"""What the commands that open treebank files share."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from treeview.errors import TreeviewError

if TYPE_CHECKING:
    from treeview.io import StoredDocument
    from treeview.model import Bundle

FILES = "a file, folder or file list; parallel CoNLL-U files; or parallel texts, with or without their alignment"


def add_language(parser: argparse.ArgumentParser) -> None:
    help = "of files that do not name it: cs, or en,cs for two files"
    parser.add_argument("--language", "--lang", default="", type=_codes, metavar="LANG", help=help)


def _codes(text: str) -> str:
    """People also write Czech, EN or cz."""
    if not text:
        return ""
    from treeview.resources import mapping

    codes = {word.lower(): code for code, name in mapping("languages").items() for word in (code, name)} | {"cz": "cs"}
    return ",".join(codes.get(word.lower(), word) for word in text.replace(",", " ").split())


def check_texts(paths: Iterable[Path | None]) -> None:
    """For the commands that read a sentence a line, and would take markup for sentences."""
    from treeview.outputs import is_treebank

    for path in filter(is_treebank, filter(None, paths)):
        raise TreeviewError(f"{path}: this is a treebank, not a text; use treeview run, or convert it to .txt")


def add_sentence(parser: argparse.ArgumentParser, default: str | None = "1") -> None:
    help = "its number, from 1, or its id" + (f" (default: {default})" if default else "")
    parser.add_argument("--sentence", default=default, required=not default, metavar="N", help=help)


def add_picture_options(parser: argparse.ArgumentParser) -> None:
    from treeview.drawing.look import STYLES, TREEX

    add_sentence(parser)
    parser.add_argument("--style", choices=STYLES, default=TREEX, help="TrEd's conventions to follow (default: Treex)")
    parser.add_argument("--greyscale", "--grayscale", action="store_true", help="for print, with no distinction lost")


def opened(arguments: argparse.Namespace) -> StoredDocument:
    from treeview.io import load

    document = load(*arguments.files, language=arguments.language)
    print_notes(document.notes)
    return document


def chosen_sentence(document: StoredDocument, name: str) -> Bundle:
    from treeview.corpus.locating import Locator

    if re.fullmatch("[0-9]{1,18}", name):
        index = int(name) - 1
    else:
        index = next((place.sentence for place in Locator(document).with_id(name) if place), -1)
    if not 0 <= index < len(document):
        count = f"its sentences are 1 to {len(document)}" if document else "it has no sentences"
        raise TreeviewError(f"{document.paths[0]}: there is no sentence {name}; {count}")
    if document[index].error:
        raise TreeviewError(document[index].error)
    return document[index]


def save_copy(document: StoredDocument, output: Path, overwrite: bool = False, jobs: int = 1) -> None:
    """Another format may lose something, which is listed. In the file's own, an edit would be lost, and is refused."""
    from treeview.io import WouldLose

    job = document.prepare_export(output, overwrite, jobs)

    def refuse_losses(*_: object) -> None:
        if job.losses and not job.converts():
            raise WouldLose(document.format, job.losses)

    job.before_commit.append(refuse_losses)
    job.run()
    if job.losses:
        print_notes(["\n  ".join([f"{output} was written without:", *job.losses])])


def print_notes(notes: Iterable[str]) -> None:
    sys.stdout.flush()  # so that they come after the results, where both go to one file
    for note in notes:
        print(f"treeview: {note}", file=sys.stderr)
