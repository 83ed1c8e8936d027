"""Prague-style parallel treebanks: viewing, editing, transfer and post-editing."""

from treeview.api.teaching import exercise, mark, render, slides
from treeview.api.translation import (
    cluster,
    combine_lines,
    depfix_lines,
    load_blocks,
    review_depfix,
    run,
    score,
    score_switch,
    train,
    translate_lines,
    tune_combination,
)
from treeview.api.treebanks import (
    align_lines,
    analyse,
    check,
    compare,
    divergences,
    load,
    replace,
    search,
    suggest,
    unlikely,
)

__version__ = "0.1.0"
__all__ = [
    "align_lines",
    "analyse",
    "check",
    "cluster",
    "combine_lines",
    "compare",
    "depfix_lines",
    "divergences",
    "exercise",
    "load",
    "load_blocks",
    "mark",
    "render",
    "replace",
    "review_depfix",
    "run",
    "score",
    "score_switch",
    "search",
    "slides",
    "suggest",
    "train",
    "translate_lines",
    "tune_combination",
    "unlikely",
]
