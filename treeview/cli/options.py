"""Options that several commands share."""

from __future__ import annotations

import argparse
import os
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from treeview.translate.models import ModelChoice


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="processes (default: one a core)")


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
        udpipe.append((code or language or udpipe_language(path), path))
    return checked(ModelChoice(arguments.models, tuple(udpipe), arguments.morphodita))
