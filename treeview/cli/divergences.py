"""Count how the attributes of aligned English and Czech t-nodes correspond, commonest first.

examples:
  treeview divergences czeng.treex.gz --by tense
  treeview divergences czeng/ --by formeme --csv formemes.csv
"""

import argparse
from pathlib import Path

from treeview.cli.options import add_jobs
from treeview.errors import TreeviewError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file or folder with aligned t-trees")
    kinds = "formeme", "functor", "number", "tense"
    parser.add_argument("--by", default="formeme", choices=kinds, help="what to compare (default: formeme)")
    parser.add_argument("--csv", type=Path, metavar="OUT.csv", help="write a table, English down and Czech across")
    add_jobs(parser, cluster=False)


def run(arguments: argparse.Namespace) -> int:
    from treeview.corpus.search.divergences import count_divergences
    from treeview.io import Portable
    from treeview.io.tables import write_csv
    from treeview.outputs import check_product

    check_product(arguments.csv, [arguments.file])
    table = count_divergences(Portable.at(arguments.file), arguments.by, arguments.jobs)
    if not table.counts:
        raise TreeviewError(f"{arguments.file}: no aligned t-nodes have a {arguments.by}; treeview analyse adds them")
    if arguments.csv:
        write_csv(table.as_rows(), arguments.csv)
    else:
        for (source, target), count in table.counts.most_common():
            print(count, source, target, sep="\t")
    return 0
