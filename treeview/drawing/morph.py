"""One picture turning into the next, as plain interpolation.

From an a-tree to its t-tree, the function words first fold into their content word. Then the content words move to
their places, and last the generated nodes grow out of their parents.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from treeview.drawing.picture import DOT, Edge, Glyph, Picture, Point
from treeview.drawing.related import in_both_trees
from treeview.model import Node, Tree

FOLDING, MOVING, GROWING = 4, 3, 2  # how the time is shared among the phases that have something to show
FADING = 0.4  # of a folding word's way: its edges fade over the first part, and the word itself over the last


class Scene(NamedTuple):
    """What must be kept of a tree once it has changed."""

    picture: Picture
    parents: Mapping[str, str]

    @classmethod
    def of(cls, tree: Tree, picture: Picture) -> Self:
        return cls(picture, {node.id: node.parent.id for node in tree.nodes})


class Film(NamedTuple):
    """One frame: pictures to lay over one another, each with its opacity."""

    width: float
    height: float
    moved: float  # how far the size has gone from that of the first picture to that of the second
    layers: list[tuple[float, Picture]]


class Morph:
    def __init__(self, before: Scene, picture: Picture, tree: Tree) -> None:
        self._before, self._after = before, Scene.of(tree, picture)
        self._starts, self._ends = (_anchors(one.glyphs) for one in (before.picture, picture))
        self.becomes: dict[str, str] = {}  # old ids to new
        self.folds: dict[str, str] = {}
        for node in filter(None, map(tree.bundle.find, self._starts)):
            words = in_both_trees(node) if node.tree.layer == "a" else [node]
            heirs = [*words, *_referrers(words, "a/lex.rf"), *node.referrers("src_tnode.rf"), *node.links("a/lex.rf")]
            heirs += [tree.root] if node.is_root else []
            heirs.sort(key=lambda heir: heir.flag("is_generated"))  # a copy has the same word as its original
            for found, candidates in ((self.becomes, heirs), (self.folds, _referrers(words, "a/aux.rf"))):
                if id := next((one.id for one in candidates if one.id in self._ends), ""):
                    found[node.id] = id
                    break
        self._origins = {new: old for old, new in self.becomes.items()}
        self.born = self._ends.keys() - self._origins.keys()
        self._shares = FOLDING * bool(self._starts.keys() - self.becomes.keys()), MOVING, GROWING * bool(self.born)

    @property
    def length(self) -> int:
        """In shares of time; 0 if there is nothing to see, or the two pictures have no word in common."""
        is_related = any(id in self._after.parents for id in self._origins)
        return sum(self._shares) if is_related and self._before.picture != self._after.picture else 0

    def at(self, time: float) -> Film:
        """From 0, which is the first picture, to 1, which is the second."""
        elapsed = time * sum(self._shares)
        folded, moved, grown = (
            _eased((elapsed - sum(self._shares[:phase])) / share) if share else 1.0
            for phase, share in enumerate(self._shares)
        )
        new = {id: _between(self._starts[old], self._ends[id], moved) for id, old in self._origins.items()}
        for id in self.born:
            above = id
            while above in self.born and above in self._after.parents:
                above = self._after.parents[above]
            new[id] = _between(self._ends.get(above, self._ends[id]), self._ends[id], grown)  # bare words have no root
        old = {id: new[self.becomes[id]] if id in self.becomes else start for id, start in self._starts.items()}
        for id, host in self.folds.items():
            old[id] = _between(old[id], new[host], folded)
        leaving = self._starts.keys() - self.becomes.keys()
        before, after = self._before.picture, self._after.picture
        staying, going = (_part(self._before, ids, old) for ids in (self.becomes.keys(), leaving))
        # An edge to or from a folding word would be dragged across the labels.
        lost = [edge for edge in staying.edges if self._before.parents[edge.node] in leaving]
        words = [_folding(glyph) if folded and glyph.id in self.folds else glyph for glyph in going.glyphs]
        layers = [
            (max(1 - folded / FADING, 0), Picture(edges=[*lost, *going.edges])),
            (1 - moved, staying._replace(edges=[edge for edge in staying.edges if edge not in lost])),
            (min((1 - folded) / FADING, 1), Picture(glyphs=words)),
            (moved, _part(self._after, self._origins.keys(), new)),
            (grown * (moved == 1), _part(self._after, self.born, new)),
        ]
        width, height = _between((before.width, before.height), (after.width, after.height), moved)
        return Film(width, height, moved, [(opacity, part) for opacity, part in layers if opacity])


def _referrers(words: list[Node], key: str) -> list[Node]:
    return [node for word in words for node in word.referrers(key)]


def _anchors(glyphs: Iterable[Glyph]) -> dict[str, Point]:
    return {glyph.id: glyph.dot.centre if glyph.dot else (glyph.box.middle, glyph.box.top - DOT) for glyph in glyphs}


def _eased(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] * (1 - share) + end[0] * share, start[1] * (1 - share) + end[1] * share


def _part(scene: Scene, ids: Iterable[str], places: Mapping[str, Point]) -> Picture:
    """Some nodes of a picture at other places, with the edges that lead to them."""
    homes, wanted = _anchors(scene.picture.glyphs), set(ids)
    shifts = {id: (places[id][0] - x, places[id][1] - y) for id, (x, y) in homes.items()}

    def stretched(edge: Edge) -> Edge:
        near, far, last = shifts[scene.parents[edge.node]], shifts[edge.node], len(edge.points) - 1
        steps = (_between(near, far, number / last) if edge.is_dependency else far for number in range(last + 1))
        return edge._replace(points=[(x + dx, y + dy) for (x, y), (dx, dy) in zip(edge.points, steps, strict=True)])

    glyphs = [_shifted(glyph, *shifts[glyph.id]) for glyph in scene.picture.glyphs if glyph.id in wanted]
    edges = [stretched(edge) for edge in scene.picture.edges if edge.node in wanted]
    return Picture(glyphs=glyphs, edges=edges)


def _folding(glyph: Glyph) -> Glyph:
    """Only the word, in the colour that it will have under its t-node."""
    texts = [text._replace(span=text.span._replace(colour="function word")) for text in glyph.texts[:1]]
    return glyph._replace(texts=texts, dot=glyph.dot and glyph.dot._replace(colour="function word"))


def _shifted(glyph: Glyph, across: float, down: float) -> Glyph:
    box, *boxes = (
        one._replace(left=one.left + across, top=one.top + down) for one in (glyph.box, *(t.box for t in glyph.texts))
    )
    texts = [text._replace(box=own) for text, own in zip(glyph.texts, boxes, strict=True)]
    dot = glyph.dot and glyph.dot._replace(centre=(glyph.dot.centre[0] + across, glyph.dot.centre[1] + down))
    return Glyph(glyph.id, box, texts, dot)
