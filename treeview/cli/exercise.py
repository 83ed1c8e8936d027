"""Blank functors, formemes or heads into an exercise file. Its key, NAME.key.treex, is written beside it.

examples:
  treeview exercise sample.t --blank functor --sentences 1-5 -o homework.treex
  treeview exercise czeng.treex.gz --zone en --blank formeme,head --sentences 3,8:2+4 --feedback answers -o two.treex
  treeview exercise cs_pud.conllu --blank head --sentences 1-10 --feedback nodes -o heads.treex
"""

import argparse
from pathlib import Path

import treeview
from treeview.cli.inputs import FILES, add_language, opened
from treeview.cli.options import add_models, model_choice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=FILES)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="NAME.treex", help="for students")
    parser.add_argument("--blank", required=True, metavar="KINDS", help="any of functor,formeme,head")
    parser.add_argument(
        "--sentences", default="", help="such as 1-5,8:2+4, where 8:2+4 is nodes 2 and 4 of sentence 8 (default: all)"
    )
    levels = "none", "score", "nodes", "answers"
    parser.add_argument("--feedback", default="none", choices=levels, help="what students may see (default: none)")
    parser.add_argument("--zone", default="", help="such as cs (default: the first)")
    parser.add_argument("--layer", default="", choices=("a", "t"), help="whose heads (default: t if the file has it)")
    parser.add_argument("--instructions", default="", metavar="TEXT", help="shown above each sentence")
    add_language(parser)
    add_models(parser)


def run(arguments: argparse.Namespace) -> int:
    document = opened(arguments)
    options = {name: getattr(arguments, name) for name in ("sentences", "feedback", "zone", "layer", "instructions")}
    models = model_choice(arguments, arguments.language)
    print(treeview.exercise(document, arguments.output, arguments.blank, models=models, **options))
    return 0
