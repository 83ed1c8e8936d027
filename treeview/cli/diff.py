"""Compare two annotations of one text: list their differences, then their agreement. The status is 1 if they differ.

examples:
  treeview diff anna.conllu boris.conllu
  treeview diff gold.t parsed.treex --scores
  treeview diff both.treex --zones cs,cs_tst
"""

import argparse
from pathlib import Path

from treeview.cli.inputs import add_language, print_notes
from treeview.errors import TreeviewError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("left", type=Path, metavar="A", help="a file or folder")
    parser.add_argument("right", type=Path, metavar="B", nargs="?", help="another; without it, two zones of A")
    parser.add_argument(
        "--zones", default="", metavar="Z1,Z2", help="the zone to take from each side, such as cs,cs_tst"
    )
    parser.add_argument("--scores", action="store_true", help="print only the agreement")
    add_language(parser)


def run(arguments: argparse.Namespace) -> int:
    from treeview.corpus.comparing.differences import Agreement
    from treeview.corpus.comparing.documents import Compared, Skipped, compare_documents, zone_pair
    from treeview.io import load

    if not (arguments.right or "," in arguments.zones):
        raise TreeviewError("Name a second file, or two zones of this one, as in --zones cs,cs_tst")
    zones, left = zone_pair(arguments.zones), load(arguments.left, language=arguments.language)
    right = load(arguments.right, language=arguments.language) if arguments.right else left
    agreement, status = Agreement(), 0
    for found in compare_documents(left, right, zones):
        if isinstance(found, Skipped):
            print_notes([f"not compared: {found.why}"])
            status = 1
        elif isinstance(found, Compared):
            agreement.add(found.agreement)
            status |= bool(found.differences)
            for one in () if arguments.scores else found.differences:
                place = f"{one.sentences[0] + 1}\t{found.zones[0].label}\t{one.layer}"
                print(place, one.word, one.title, *(value or "_" for value in one.values), sep="\t")
    for score in agreement.scores():
        kappa = "" if score.kappa is None else f", kappa {score.kappa:.3f}"
        print(f"# {score.name}: {score.share:.2%} ({score.agreed:,} of {score.left:,} and {score.right:,}){kappa}")
    return status
