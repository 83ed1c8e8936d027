"""Fits the picture of a tree into a pane."""

from functools import cached_property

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
