"""Fits pictures into panes, and shares the height of a window among its rows."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from treeview.drawing.columns import MAIN_LAYERS
from treeview.drawing.labels import Written
from treeview.drawing.look import TABLE, TREE, WORDS, Setup
from treeview.drawing.page import picture_of
from treeview.drawing.picture import Picture
from treeview.drawing.trees import ROOMY, TreeLayout, densities
from treeview.drawing.words import WordsLayout
from treeview.model import Tree

LEGIBLE = 0.75  # fitting never shrinks further; the pane scrolls instead
COMFORTABLE = (0.85, 0.85, 0.8, LEGIBLE)  # by density: a tree that would have to be smaller tries the next one
LARGEST_FIT = 1.1
SMALLEST_WORDS, SMALLEST_TABLE = 0.8, 0.9  # these are read rather than surveyed
SCALE_STEP = 0.05  # letters are rasterized anew for each scale, so there are few

SMALLEST_TREE_ROW = 120
CRAMPED = 125  # the mean height of a row below which no tree can be read
BUSY_SCALE = 0.87  # the size at which the row that a run works on should still fit
WORDS_SHARE = 0.24  # the most of the height that wrapped words take from the trees


class Fitter:
    """The pictures of one tree. Each is made when first needed."""

    def __init__(self, tree: Tree, layer: str, setup: Setup) -> None:
        self._tree, self._setup, self._form = tree, setup, setup.look.form(layer)
        self._state = _state(tree)
        self._layouts: dict[int, TreeLayout] = {}
        self._written: Written = {}

    def still_fits(self, tree: Tree, setup: Setup) -> bool:
        """Whether these pictures would be made again. An edit or a block leaves most trees as they were."""
        return setup == self._setup and _state(tree) == self._state

    @cached_property
    def words(self) -> WordsLayout:
        return WordsLayout(self._tree, self._setup)

    def wanted_height(self, width: float) -> float:
        if self._form == WORDS:
            return self.words.wrapped(width / 0.9).height * 0.9
        size = self._layout(ROOMY) if self._form == TREE else self._picture
        return size.height * min(max(width / size.width, LEGIBLE), 1)

    def fit(self, width: float, height: float, zoom: float | None) -> tuple[Picture, float]:
        """The picture for this room, and its scale."""
        if self._form == WORDS:
            for scale in (zoom,) if zoom else (1, 0.9, SMALLEST_WORDS, LEGIBLE):
                if (picture := self.words.wrapped(width / scale)).height * scale <= height:
                    break
            return picture, scale
        if self._form == TABLE:
            return self._picture, zoom or stepped(width / self._picture.width, SMALLEST_TABLE, 1)
        picture = self._picture if self._form != TREE else self._best_layout(width, height, zoom).picture
        return picture, zoom or stepped(_fit(picture, width, height), LEGIBLE, LARGEST_FIT)

    @cached_property
    def _picture(self) -> Picture:
        return picture_of(self._tree, self._setup)

    def _layout(self, density: int) -> TreeLayout:
        if density not in self._layouts:
            self._layouts[density] = TreeLayout(self._tree, self._setup, density, self._written)
        return self._layouts[density]

    def _best_layout(self, width: float, height: float, zoom: float | None) -> TreeLayout:
        roomy = self._layout(ROOMY)
        if zoom or roomy.width * LEGIBLE > 3 * width:  # it will scroll in any case
            return roomy
        tried = []
        for density in densities(self._setup.look, self._tree.layer):
            tried.append(layout := self._layout(density))
            if _fit(layout, width, height) >= COMFORTABLE[density]:
                return layout
        return max(tried, key=lambda layout: _merit(layout, width, height))


def _state(tree: Tree) -> object:
    """Labels draw on the words, names and empty nodes of the tree's own language version."""
    origin = tree.zone.name.origin
    below = (other for other in tree.bundle.trees() if other.layer != "t" and other.zone.name.origin == origin)
    return tree.zone["sentence"], [one.rows() for one in dict.fromkeys((tree, *below))]


def stepped(scale: float, least: float, most: float) -> float:
    return min(max(round(scale // SCALE_STEP * SCALE_STEP, 2), least), most)


def _fit(size: Picture | TreeLayout, width: float, height: float) -> float:
    return min(width / size.width, height / size.height)


def _merit(layout: TreeLayout, width: float, height: float) -> tuple[float, float]:
    """How much of a tree is in view at the least legible size, and then how large it can be."""
    across, down = width / (layout.width * LEGIBLE), height / (layout.height * LEGIBLE)
    return min(across, 1) * min(down, 1), stepped(_fit(layout, width, height), LEGIBLE, LARGEST_FIT)


class Demand(NamedTuple):
    layer: str
    height: float
    strip: float  # the height of its title alone
    is_empty: bool


def share_height(demands: Sequence[Demand], room: float, busy: str = "", favoured: str = "") -> list[int]:
    """The height of each row. Trees share what the others leave, and the layer that a run is `busy` with comes first.

    Where no tree could be read, the `favoured` layer takes it all, and the others keep only their titles.
    """
    heights = [demand.height for demand in demands]
    rows, layers = range(len(demands)), [demand.layer for demand in demands]
    trees = [row for row in rows if layers[row] != "m" and not demands[row].is_empty]
    if trees and "m" in layers:
        heights[0] = min(heights[0], max(room * WORDS_SHARE, room - sum(heights[row] for row in trees)))
    # A small further layer, such as the names, keeps its height.
    sharing = [row for row in trees if layers[row] in MAIN_LAYERS or heights[row] > SMALLEST_TREE_ROW]
    sharing = sharing or trees or [row for row in rows if layers[row] != "m"] or list(rows)
    if trees and room - sum(heights[row] for row in rows if row not in sharing) < len(sharing) * CRAMPED:
        sharing = [row for row in trees if layers[row] == favoured] or sharing[-1:]
        for row in rows:
            heights[row] = heights[row] if row in sharing or layers[row] == "m" else demands[row].strip
    left = max(room - sum(heights[row] for row in rows if row not in sharing), room / 2)
    total = sum(heights[row] for row in sharing)
    working = [row for row in sharing if layers[row] == busy]
    if len(working) == 1 < len(sharing) and total > left:
        sharing.remove(row := working[0])
        heights[row] = max(heights[row] * left / total, min(heights[row] * BUSY_SCALE, left - SMALLEST_TREE_ROW))
        left, total = left - heights[row], sum(heights[row] for row in sharing)
    for row in sharing:
        heights[row] *= left / total
    squeeze = min(room / max(sum(heights), 1), 1)
    return [int(height * squeeze + 0.01) for height in heights]
