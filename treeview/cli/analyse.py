"""Add the layers that are missing, and leave those that are there alone.

A .conllu output has UD trees. A .treex output has the m-, a- and t-layers, aligned where there are two languages.

examples:
  treeview analyse story.txt --lang cs -o story.treex.gz
  treeview analyse news.en news.cs --lines -o news.treex.gz
  treeview analyse en_ewt-ud-dev.conllu -o ewt.treex
  treeview analyse brief.txt --lang de --udpipe german-gsd.udpipe -o brief.conllu
  echo 'Pes spí.' | treeview analyse --lang cs
  treeview analyse treebank/ -o analysed/ --suffix .treex.gz
"""

import argparse
from functools import partial
from pathlib import Path

from treeview.cli.inputs import FILES, add_language
from treeview.cli.options import add_jobs, add_models, add_output, model_choice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="*", type=Path, metavar="IN", help=f"running text (default: standard input), or {FILES}"
    )
    add_output(parser, ".treex or .conllu, also .gz (default: print CoNLL-U)")
    add_language(parser)
    parser.add_argument("--lines", action="store_true", help="the text has a sentence a line")
    add_jobs(parser)
    add_models(parser)


def run(arguments: argparse.Namespace) -> int:
    from treeview.cli.batches import perform
    from treeview.io.lines import STANDARD
    from treeview.translate.analysis.documents import analysis_job

    language = arguments.language
    choice = model_choice(arguments, "" if "," in language else language)
    options = {"language": language, "lines": arguments.lines, "choice": choice}
    job_for = partial(analysis_job, **options)
    return perform(
        arguments, arguments.inputs or [STANDARD], job_for, options, choice, treebanks=True, named=_as_treebank
    )


def _as_treebank(name: Path) -> Path:
    """Texts and PDT files have no room for the new layers."""
    from treeview.io.conversion import format_by_suffix
    from treeview.io.store import CONLLU, TREEX

    return name if format_by_suffix(name) in (TREEX, CONLLU) else name.with_name(f"{name.name}.treex.gz")
