"""Add the layers that are missing, and leave those that are there alone.

A .conllu output has UD trees. A .treex output has the m-, a- and t-layers, aligned where there are two languages.

examples:
  treeview analyse story.txt --lang cs -o story.treex.gz
  treeview analyse news.en news.cs --lines -o news.treex.gz
  treeview analyse en_ewt-ud-dev.conllu -o ewt.treex
  treeview analyse brief.txt --lang de --udpipe german-gsd.udpipe -o brief.conllu
"""

import argparse
import sys
from pathlib import Path

from treeview.cli.inputs import FILES, add_language
from treeview.cli.options import add_jobs, add_models, model_choice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", type=Path, metavar="IN", help=f"running text, or {FILES}")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help=".treex or .conllu, also .gz")
    add_language(parser)
    parser.add_argument("--lines", action="store_true", help="the text has a sentence a line")
    add_jobs(parser)
    add_models(parser)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from treeview.translate.analysis.documents import Note, analyse_files

    language, status = arguments.language, 0
    choice = model_choice(arguments, "" if "," in language else language)
    events = analyse_files(arguments.inputs, arguments.output, language, arguments.lines, arguments.jobs, choice)
    with tqdm(unit=" sentences", leave=False, disable=None) as bar:
        for event in events:
            if isinstance(event, Note):
                bar.write(f"treeview: {event.text}", file=sys.stderr)
                status |= event.is_failure
            else:
                bar.total = event.total or None
                bar.update()
    return status
