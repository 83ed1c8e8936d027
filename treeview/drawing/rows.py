"""Shares the height of a window among its rows of panes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from treeview.drawing.columns import MAIN_LAYERS

SMALLEST_TREE_ROW = 120
CRAMPED = 125  # the mean height of a row below which no tree can be read
LOW = 185  # below this, only trees that show whole stay open together
ENOUGH = 320  # a row this high is worth no folding of the words
DENSEST = 0.6  # of the height that a tree wants: what it needs at the least to show whole
BUSY_SCALE = 0.87  # the size at which the row that a run works on should still fit
WORDS_SHARE = 0.24  # the most of the height that wrapped words take from the trees


class Demand(NamedTuple):
    layer: str
    height: float
    strip: float  # the height of its title alone
    is_empty: bool = False
    is_band: bool = False  # words in one line a language, which get all their height or none


@dataclass
class Attention:
    """What the user is looking at, and so gets the room."""

    busy: str = ""  # the layer that a run is working on
    favoured: str = ""  # the layer of the trees last worked with
    on_words: bool = False


def share_height(demands: Sequence[Demand], room: float, attention: Attention) -> list[int]:
    """The height of each row. Trees share what the others leave, and the layer that a run is busy with comes first.

    Where that is too little, the other trees fold to their titles for the favoured one, and then the words do.
    """
    heights = [demand.height for demand in demands]
    rows, layers = range(len(demands)), [demand.layer for demand in demands]
    trees = [row for row in rows if layers[row] != "m" and not demands[row].is_empty]
    has_words = bool(trees) and layers[0] == "m"
    if has_words and not demands[0].is_band:
        heights[0] = min(heights[0], max(room * WORDS_SHARE, room - sum(heights[row] for row in trees)))
    # A small further layer, such as the names, keeps its height.
    sharing = [row for row in trees if layers[row] in MAIN_LAYERS or heights[row] > SMALLEST_TREE_ROW]
    sharing = sharing or trees or [row for row in rows if layers[row] != "m"]
    sharing = sharing or [row for row in rows if not demands[row].is_band]

    def left() -> float:
        return room - sum(heights[row] for row in rows if row not in sharing)

    def wanted() -> float:
        return sum(heights[row] for row in sharing)

    if trees and left() < max(len(sharing) * CRAMPED, min(len(sharing) * LOW, wanted() * DENSEST)):
        sharing = [row for row in trees if layers[row] == attention.favoured] or sharing[-1:]
        for row in rows:
            heights[row] = heights[row] if row in sharing or layers[row] == "m" else demands[row].strip
    if has_words and not attention.on_words and left() < min(ENOUGH, wanted() * DENSEST):
        heights[0] = demands[0].strip
    for row, height in _divided(sharing, demands, max(left(), room / 2), attention.busy).items():
        heights[row] = height
    squeeze = min(room / max(sum(heights), 1), 1)
    return [int(height * squeeze + 0.01) for height in heights]


def _divided(rows: list[int], demands: Sequence[Demand], room: float, busy: str) -> dict[int, float]:
    """In proportion to what they want, but for the busy row."""
    wanted = sum(demands[row].height for row in rows)
    working = [row for row in rows if demands[row].layer == busy]
    if len(working) == 1 < len(rows) and wanted > room:
        own = demands[working[0]].height
        height = max(own * room / wanted, min(own * BUSY_SCALE, room - SMALLEST_TREE_ROW))
        return {working[0]: height} | _divided([row for row in rows if row not in working], demands, room - height, "")
    return {row: demands[row].height * room / wanted for row in rows}
