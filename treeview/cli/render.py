"""Draw one sentence as a PNG, SVG or PDF picture, or as TikZ. Needs no display.

examples:
  treeview render corpus.treex.gz --sentence 5 -o five.png
  treeview render corpus.treex.gz --layers t --alignment --labels word,functor+formeme --greyscale -o pair.pdf
  treeview render en_pud.conllu --panes en:a,en:t --beside --highlight t:power --counterparts -o layers.tex
"""

import argparse
from pathlib import Path

import treeview
from treeview.cli.inputs import FILES, add_language, add_picture_options, chosen_sentence, opened, print_notes
from treeview.drawing.columns import LAYERS
from treeview.drawing.look import FORMS, TREE

OWN = ("run", "files", "language", "sentence")  # the others are the arguments of `treeview.render`


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=FILES)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="a .png, .svg, .pdf, .tex or .tikz file"
    )
    add_language(parser)
    add_picture_options(parser)
    add = parser.add_argument_group("panes").add_argument
    add("--layers", default="", help=f"the rows to draw, such as a,p; there are {','.join(LAYERS)}")
    add("--zones", default="", help="the columns to draw, such as en,cs_tst")
    add("--panes", default="", help="single panes, in place of layers and zones, such as en:a,cs:t")
    add("--form", default=TREE, help=f"one of {', '.join(FORMS)}, or by layer, such as a=arcs,t=table")
    add("--beside", action="store_true", help="put the trees of all layers side by side")
    add("--prague", action="store_true", help="draw the Prague a-tree in place of a UD tree")
    add = parser.add_argument_group("contents").add_argument
    lines = "such as t=word,functor+formeme: a comma starts a line; without the layer, for all"
    add("--labels", action="append", default=[], metavar="[LAYER=]LINES", help=lines)
    nodes = "a word, an id, or a place in word order; en:t:power or cs:a:3 names its pane too"
    add("--highlight", action="append", default=[], metavar="NODE", help=nodes)
    add("--counterparts", action="store_true", help="light up what belongs to the highlighted nodes")
    add("--alignment", action="store_true", help="draw it between the trees too, not only the words")
    add("--no-coreference", dest="coreference", action="store_false", help="leave out the arrows between nodes")
    add("--no-titles", dest="titles", action="store_false", help="leave out the names of zones and layers")
    add("--no-sentences", dest="sentences", action="store_false", help="leave out the text above the panes")


def run(arguments: argparse.Namespace) -> int:
    options = {key: value for key, value in vars(arguments).items() if key not in OWN}
    print_notes(treeview.render(chosen_sentence(opened(arguments), arguments.sentence), **options))
    return 0
