"""Fix the grammar and the writing of a Czech machine translation, line for line.

examples:
  treeview depfix news.en machine.cs -o fixed.cs
  my-system < news.en | treeview depfix news.en -
  treeview depfix english/ machine/ -o fixed/
  treeview depfix news.en machine.cs -o fixed.cs --firings firings.tsv --scoreboard rules.tsv --reference human.cs
"""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

from treeview.cli.inputs import check_texts
from treeview.cli.lines import add_output_arguments, check_text_output, process, wants_trees
from treeview.cli.scenarios import chosen_setup
from treeview.errors import TreeviewError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SOURCE.en", help="English text, a sentence a line")
    parser.add_argument("translation", type=Path, metavar="MT.cs", help="its Czech translation, line for line")
    add_output_arguments(parser, "depfix")
    group = parser.add_argument_group("review")
    group.add_argument("--firings", type=Path, metavar="FILE.tsv", help="list every fix, with reason and confidence")
    group.add_argument("--scoreboard", type=Path, metavar="FILE.tsv", help="give each rule's precision and effect")
    group.add_argument("--reference", type=Path, metavar="REF.cs", help="a human translation, for BLEU and chrF")
    group.add_argument("--reviewed", action="store_true", help="use the marks and rejections made in the window")


def run(arguments: argparse.Namespace) -> int:
    if arguments.firings or arguments.scoreboard or arguments.reference or arguments.reviewed:
        return _review(arguments)
    return process(arguments, [arguments.source, arguments.translation])


def _review(arguments: argparse.Namespace) -> int:
    from treeview.cli.progress import followed, tell
    from treeview.io import atomic_output
    from treeview.io.lines import read_side_by_side
    from treeview.outputs import check_apart
    from treeview.translate.batch import paired
    from treeview.translate.depfix import reports
    from treeview.translate.depfix.lines import fixed_lines, with_references
    from treeview.translate.depfix.review import Review

    if arguments.trace or wants_trees(arguments.output):
        raise TreeviewError("a review writes text; ask for trees or a trace in a run of their own")
    setup = chosen_setup(arguments, "pair")
    paths = [path for path in (arguments.source, arguments.translation, arguments.reference) if path]
    check_texts(paths)
    outputs = arguments.output, arguments.firings, arguments.scoreboard
    check_apart(outputs, setup.paths)
    for output in outputs:
        check_text_output(output, paths)
    sources, drafts, *reference = read_side_by_side(paths)
    given = with_references(paired(sources, drafts), *reference)
    review = Review(decisions=None if arguments.reviewed else {})
    with ExitStack() as stack:  # opened first, so that a wrong path is told before the work
        text, firings, scoreboard = (stack.enter_context(atomic_output(path)) if path else None for path in outputs)
        for line in followed(fixed_lines(given, setup, arguments.jobs)):
            review.add(line)
            for problem in line.problems:
                tell(f"{arguments.translation}:{line.number}: {problem}")
        (text or sys.stdout.buffer).write("".join(f"{fixed}\n" for fixed in review.texts()).encode())
        if firings:
            firings.write(reports.as_tsv(reports.firing_rows(review)))
        if scoreboard:
            scoreboard.write(reports.as_tsv([reports.SCORE_COLUMNS, *map(reports.score_cells, review.scoreboard())]))
    print(reports.summary(review), file=sys.stderr)
    return int(any(line.problems for line in review.lines))
