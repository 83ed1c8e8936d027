"""One pane as plain geometry, and the four kinds of shape that everything is drawn with."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from treeview.drawing.layout import Box
from treeview.drawing.style import Font, Stroke

Point: TypeAlias = tuple[float, float]

MARGIN = 6.0
DOT = 8.0
NEAR = 150.0  # marks and notes reach no further from their node


class Span(NamedTuple):
    text: str
    colour: str
    font: Font
    key: str = ""  # the attribute that it shows


Line: TypeAlias = list[Span]


class Text(NamedTuple):
    box: Box
    span: Span


class Frame(NamedTuple):
    """A rectangle with round corners; a circle where the radius is half its side."""

    box: Box
    radius: float
    stroke: Stroke | None
    fill: str = ""
    opacity: float = 1.0  # of the fill


class Polyline(NamedTuple):
    points: Sequence[Point]
    stroke: Stroke | None
    fill: str = ""  # a filled one is closed


class Curve(NamedTuple):
    """Cubic Bézier segments: a start, then two control points and an end for each."""

    points: Sequence[Point]
    stroke: Stroke


Shape: TypeAlias = Text | Frame | Polyline | Curve


class Dot(NamedTuple):
    centre: Point
    colour: str
    square: bool = False  # a generated node
    ring: bool = False  # the head of a coordination


class Glyph(NamedTuple):
    """A node."""

    id: str
    box: Box
    texts: list[Text]  # the label of an arc lies outside the box
    dot: Dot | None = None


class Edge(NamedTuple):
    node: str  # the dependent, or the anaphor
    points: Sequence[Point]  # the ends of a straight line, or the points of a Curve
    stroke: Stroke
    is_arrow: bool = False
    is_dependency: bool = True


class Picture(NamedTuple):
    width: float = 0.0
    height: float = 0.0
    glyphs: Sequence[Glyph] = ()  # in word order
    edges: Sequence[Edge] = ()
    backdrop: Sequence[Shape] = ()  # what belongs to no node, such as the heading of a table

    def near(self, area: Box) -> "Picture":
        """Without most of what lies outside the area, which would only cost time to paint."""
        area = area.grown(NEAR, NEAR)
        if area.contains(0, 0) and area.contains(self.width, self.height):
            return self
        edges = [edge for edge in self.edges if area.overlaps(bounds(edge.points))]
        labelled = {edge.node for edge in edges if edge.is_arrow}
        glyphs = [glyph for glyph in self.glyphs if glyph.id in labelled or area.overlaps(glyph.box)]
        return self._replace(glyphs=glyphs, edges=edges)

    def glyph_at(self, x: float, y: float) -> Glyph | None:
        framed = next((glyph for glyph in self.glyphs if glyph.box.contains(x, y)), None)
        return framed or next((glyph for glyph in self.glyphs for box, _ in glyph.texts if box.contains(x, y)), None)


def bounds(points: Sequence[Point]) -> Box:
    across, down = zip(*points, strict=True)
    return Box(min(across), min(down), max(across) - min(across), max(down) - min(down))


def bowed(start: Point, bend: Point, end: Point) -> tuple[Point, ...]:
    """The points of a Curve that is pulled towards `bend`."""
    near, far = ((x / 3 + bend[0] * 2 / 3, y / 3 + bend[1] * 2 / 3) for x, y in (start, end))
    return start, near, far, end


def moved(shape: Shape, across: float, down: float) -> Shape:
    if isinstance(shape, Text | Frame):
        return shape._replace(box=shape.box._replace(left=shape.box.left + across, top=shape.box.top + down))
    return shape._replace(points=[(x + across, y + down) for x, y in shape.points])
