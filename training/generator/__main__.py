"""Builds the generator's lexicon: python -m training.generator [DATA]."""

import argparse
from pathlib import Path

from training.generator.build import Builder
from training.generator.evidence import collect
from training.generator.plin import Plin
from treeview.resources import MODELS

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"), help="the folder that holds data/")
parser.add_argument("-o", "--output", type=Path, default=MODELS / "generator")
arguments = parser.parse_args()
data = arguments.shared / "data"
Builder(collect(data), Plin(data / "morph/plin-slovnik.tar.xz")).save(arguments.output)
