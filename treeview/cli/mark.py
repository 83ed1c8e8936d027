"""Mark a folder of answers. Writes the scores and, as NAME-confusions.csv, what the class confused most often.

A file that cannot be marked is reported, and makes the status 1. The others are marked all the same.

example:
  treeview mark homework.key.treex answers/ -o scores.csv
"""

import argparse
from pathlib import Path

import treeview
from treeview.cli.inputs import print_notes

MOST_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", type=Path, metavar="NAME.key.treex", help="written by treeview exercise")
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="with a file for each student")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="NAME.csv", help="the table of scores")


def run(arguments: argparse.Namespace) -> int:
    marking = treeview.mark(arguments.key, arguments.folder)
    confusions = marking.save(arguments.output)
    troubled = [paper for paper in marking.papers if paper.problem]
    print_notes(f"{paper.student}: {paper.problem}" for paper in troubled)
    marked = sum(paper.right is not None for paper in marking.papers)
    print(f"Marked {marked} of {len(marking.papers)} files into {arguments.output} and {confusions}")
    for kind, right, given, times, *_ in marking.confusions()[1 : MOST_SHOWN + 1]:
        print(f"{times:>5} × {kind}: {given} for {right}")
    return 1 if troubled else 0
