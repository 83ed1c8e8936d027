"""What a figure shows. The dialog, the command line and the slides all make one of these."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from treeview.drawing.columns import LAYERS, columns
from treeview.drawing.look import Look
from treeview.drawing.marks import Marks
from treeview.drawing.related import related
from treeview.drawing.style import GREY, LIGHT, Theme
from treeview.model import Bundle, Tree, ZoneName
from treeview.translate.analysis.universal import is_marked


class Place(NamedTuple):
    """Names a pane."""

    zone: ZoneName
    layer: str


@dataclass(frozen=True)
class Figure:
    panes: Set[Place]
    look: Look = field(default_factory=Look)
    highlighted: Set[str] = frozenset()  # ids, like the two below
    folded: Set[str] = frozenset()
    automatic: Set[str] = frozenset()  # the roots of the trees that Treeview has computed
    marks: Marks = field(default_factory=Marks)  # any others, such as what a block changed
    prague: Set[ZoneName] = frozenset()  # these show the Prague a-tree, not the UD one
    counterparts: bool = False  # of the highlighted nodes, lit as a selection's are
    titles: bool = True
    sentences: bool = True
    beside: bool = False  # the trees of all layers stand in one row
    greyscale: bool = False

    @property
    def theme(self) -> Theme:
        return GREY if self.greyscale else LIGHT

    def trees(self, bundle: Bundle) -> dict[Place, Tree]:
        return {place: tree for place, tree in every_pane(bundle, self.prague) if place in self.panes}

    def all_marks(self, bundle: Bundle) -> Marks:
        nodes = filter(None, map(bundle.find, self.highlighted)) if self.counterparts else ()
        lit = {other.id for node in nodes for other in related(node)}
        return replace(self.marks, related=lit, highlights={**self.marks.highlights, "highlighted": self.highlighted})


def every_pane(bundle: Bundle, prague: Set[ZoneName] = frozenset()) -> Iterator[tuple[Place, Tree]]:
    for column in columns(bundle):
        for layer in LAYERS:
            if tree := column.tree(layer, column.name in prague):
                yield Place(column.name, layer), tree


def automatic_roots(shown: Bundle, own: Bundle) -> set[str]:
    """`shown` is a sentence, or a copy of it with the layers that it lacks."""
    return {tree.root.id for tree in shown.trees() if is_marked(tree) or not own.find(tree.root.id)}
