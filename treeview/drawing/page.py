"""A page of shapes, and the picture of a tree in its chosen form."""

from collections.abc import Sequence
from typing import NamedTuple

from treeview.drawing.arcs import arcs_picture
from treeview.drawing.layout import Box
from treeview.drawing.look import ARCS, TABLE, Setup
from treeview.drawing.picture import Picture, Shape
from treeview.drawing.style import Font
from treeview.drawing.table import table_picture
from treeview.drawing.trees import TreeLayout
from treeview.model import Tree

TITLE = Font(13, bold=True)
POINTS = 0.75  # in a unit, which is the pixel of CSS
LONGEST_SIDE = 14_000  # points; PDF readers stop at 14,400 and TeX at 16,322


class Page(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]
    nodes: Sequence[tuple[str, Box]] = ()  # by id; a word may stand in two panes

    @property
    def points(self) -> float:
        """The length of a unit in print."""
        return min(POINTS, LONGEST_SIDE / max(self.width, self.height))


def picture_of(tree: Tree, setup: Setup) -> Picture:
    """In the form that is chosen for its layer."""
    form = setup.look.form(tree.layer)
    if form == ARCS:
        return arcs_picture(tree, setup)
    return table_picture(tree, setup) if form == TABLE else TreeLayout(tree, setup).picture
