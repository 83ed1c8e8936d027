"""Weights in a text file: a first line that names the decoder and the version, then a name and a number a line."""

import math
from collections.abc import Collection, Mapping
from pathlib import Path

from treeview.io import FileError, read_lines

VERSION = 1


def weights_text(decoder: str, weights: Mapping[str, float], comment: str = "") -> str:
    lines = [f"treeview {decoder} weights {VERSION}", *(f"# {line}" for line in comment.splitlines())]
    return "\n".join([*lines, *(f"{name}\t{weight:.5g}" for name, weight in weights.items()), ""])


def read_weights(path: Path, decoder: str, required: Collection[str] = ()) -> dict[str, float]:
    """In the order of the file."""
    rows = [(number, words) for number, line in enumerate(read_lines(path), 1) if (words := line.split())]
    (_, heading), *rows = [row for row in rows if not row[1][0].startswith("#")] or [(1, [])]
    if heading[:-1] != ["treeview", decoder, "weights"]:
        raise FileError(path, 0, f"these are not weights for {decoder}, which start “treeview {decoder} weights”")
    if heading[-1] != str(VERSION):
        raise FileError(path, 0, f"the weights are of version {heading[-1]}; this program reads version {VERSION}")
    weights = {}
    for number, (*name, value) in rows:
        try:
            weights[" ".join(name)] = weight = float(value)
        except ValueError:
            weight = math.nan
        if not name or not math.isfinite(weight):
            raise FileError(path, number, "a line must have a feature's name and then a number")
    if missing := [name for name in required if name not in weights]:
        raise FileError(path, 0, f"there is no weight for {', '.join(missing)}")
    return weights
