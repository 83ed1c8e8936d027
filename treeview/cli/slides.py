"""Step through a scenario on one sentence, into a PDF of slides. Needs no display.

examples:
  treeview slides translate --text "The cat sat on the roof." -o cat.pdf
  treeview slides depfix --text "He saw a garden." --draft "Viděl zahrada." --each block -o fixes.pdf
  treeview slides mine.scen corpus.treex.gz --sentence 5 --blocks mine.py -o five.pdf
"""

import argparse
from pathlib import Path

from treeview.cli.inputs import FILES, add_language, add_picture_options, chosen_sentence, opened, print_notes
from treeview.cli.options import add_models
from treeview.cli.scenarios import SCENARIO, add_debugging, chosen_setup
from treeview.errors import TreeviewError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help=SCENARIO)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help=FILES)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.pdf", help="the slides to write")
    parser.add_argument("--text", help="the sentence to start from, in place of a file")
    parser.add_argument("--draft", help="its machine translation, for Depfix")
    parser.add_argument(
        "--each", choices=("stage", "block"), default="stage", help="a slide for each stage (default), or each change"
    )
    add_language(parser)
    add_picture_options(parser)
    add_debugging(parser, traces=False)
    add_models(parser)


def run(arguments: argparse.Namespace) -> int:
    from treeview.parallel import ordered_map

    [status] = ordered_map(_make, [arguments], 1)  # with --blocks, that is in another process
    return status


def _make(arguments: argparse.Namespace) -> int:
    from treeview.gui.figures.slides import run_to_slides
    from treeview.outputs import check_product

    text, draft = arguments.text, arguments.draft
    if bool(arguments.files) == (text is not None) or (arguments.files and draft is not None):
        raise TreeviewError("give either a FILE, or --text with or without --draft")
    check_product(arguments.output, arguments.files)
    setup = chosen_setup(arguments, "english" if draft is None else "pair")
    typed = text if draft is None else (text, draft)
    sentence = chosen_sentence(opened(arguments), arguments.sentence) if arguments.files else typed
    problems = run_to_slides(setup, sentence, arguments.output, arguments.each, arguments.style, arguments.greyscale)
    print_notes(f"the run stopped early: {problem}" for problem in problems)
    return int(bool(problems))
