"""Align the words of two texts, line for line, and write the links in Pharaoh format: 0-0 1-2, counted from 0.

Without --tokenized, the numbers count the words as `treeview analyse --lines` splits them for CoNLL-U.

examples:
  treeview align news.en news.cs --tokenized -o links.txt
  treeview align system.cs reference.cs --lang cs,cs
"""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path

from treeview.cli.options import add_jobs, add_models, model_choice
from treeview.errors import TreeviewError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="EN", help="English text, a sentence a line")
    parser.add_argument("target", type=Path, metavar="CS", help="its Czech translation")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="(default: print the links)")
    parser.add_argument("--tokenized", action="store_true", help="words are parted by spaces already")
    parser.add_argument("--language", "--lang", default="en,cs", help="of the two texts: cs,cs for two Czech versions")
    add_jobs(parser)
    add_models(parser)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from treeview.io import atomic_output, read_lines
    from treeview.translate.analysis.texts import aligned_lines, pharaoh

    paths, output = (arguments.source, arguments.target), arguments.output
    left, right = map(read_lines, paths)
    if output and output.exists() and any(map(output.samefile, paths)):
        raise TreeviewError(f"{output}: the output would replace a text")
    links = aligned_lines(left, right, arguments.language, arguments.tokenized, arguments.jobs, model_choice(arguments))
    with atomic_output(output) if output else nullcontext(sys.stdout.buffer) as out:
        for line in tqdm(links, total=len(left), unit=" lines", leave=False, disable=None if output else True):
            out.write(f"{pharaoh(line)}\n".encode())
    return 0
