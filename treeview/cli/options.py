"""Options that several commands share."""

from __future__ import annotations

import argparse
import os
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from treeview.cores import usable_cores

if TYPE_CHECKING:
    from treeview.translate.models import ModelChoice


def add_jobs(parser: argparse.ArgumentParser, cluster: bool = True) -> None:
    count, help = partial(whole_number, least=1), "processes (default: one a core)"
    parser.add_argument("-j", "--jobs", type=count, default=usable_cores(), metavar="N", help=help)
    if cluster:
        parser.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster, which you must trust")


def add_output(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("-o", "--output", type=_unless_dash, metavar="OUT", help=f"{help}; for folders, a folder")
    parser.add_argument("--suffix", default="", metavar=".EXT", help="added to the names in an output folder")


def _unless_dash(text: str) -> Path | None:
    return None if text == "-" else Path(text)


def whole_number(text: str, least: int = 0) -> int:
    if not re.fullmatch("[0-9]{1,18}", text) or int(text) < least:
        raise argparse.ArgumentTypeError(f"must be a whole number from {least} up, not {text}")
    return int(text)


def add_models(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("your own models")
    group.add_argument("--models", default="", metavar="FOLDER", help="made by treeview train")
    group.add_argument(
        "--udpipe", action="append", default=[], metavar="[LANG=]FILE", help="a UDPipe model, in place of the analyser"
    )
    group.add_argument("--morphodita", default="", metavar="FILE", help="a dictionary, in place of the generator")


def model_choice(arguments: argparse.Namespace, language: str = "") -> ModelChoice:
    """`language` is the input's, which a UDPipe model is taken to be for if nothing else says."""
    from treeview.translate.choosing import checked, udpipe_language
    from treeview.translate.models import ModelChoice

    udpipe = []
    for given in arguments.udpipe:
        code, _, path = given.partition("=") if re.match("[a-z]{2,3}=", given) else ("", "", given)
        udpipe.append((code or language or udpipe_language(path), _absolute(path)))
    return checked(ModelChoice(_absolute(arguments.models), tuple(udpipe), _absolute(arguments.morphodita)))


def _absolute(path: str) -> str:
    """The workers of a cluster have another working folder."""
    return path and os.path.abspath(path)
