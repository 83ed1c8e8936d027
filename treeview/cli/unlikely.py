"""List the functors, formemes and grammatemes that are improbable beside those of the aligned t-node.

Each line has, parted by tabs: the sentence's number, the node's id, its t-lemma, the aligned node's, the attribute,
its value and that value's probability, and the suggested value with its probability.

examples:
  treeview unlikely czeng.treex.gz
  treeview unlikely czeng/ --models my-models
"""

import argparse
from pathlib import Path

from treeview.cli.inputs import print_notes
from treeview.cli.options import add_jobs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file or folder with aligned t-trees")
    parser.add_argument("--models", default="", metavar="FOLDER", help="made by treeview train")
    add_jobs(parser)


def run(arguments: argparse.Namespace) -> int:
    from treeview.cli.progress import followed
    from treeview.corpus.unlikely import Finding, Total, unlikely_values
    from treeview.io import Portable
    from treeview.translate.choosing import checked
    from treeview.translate.models import ModelChoice

    events = unlikely_values(Portable.at(arguments.file), checked(ModelChoice(arguments.models)), arguments.jobs)
    for one in followed(events, prints=True):
        if isinstance(one, Finding):
            advice = one.advice
            cells = [str(one.sentence + 1), advice.node, one.lemma, one.aligned_lemma, advice.key, advice.value]
            cells += [f"{advice.chance:.5f}", advice.suggested, f"{advice.suggested_chance:.3f}"]
            print(*(" ".join(cell.split()) for cell in cells), sep="\t")
    assert isinstance(one, Total)
    print_notes([*one.unread, one.message if one.nodes else f"{one.message} treeview analyse adds them."])
    return int(bool(one.unread) or not one.nodes)
