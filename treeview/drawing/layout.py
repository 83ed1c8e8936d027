"""A compact tree layout: one row a level, nodes in word order, and labels that never overlap."""

from collections.abc import Sequence
from typing import NamedTuple

WORD_GAP = 3.5  # between words in a row
FAN = 2.3  # a level with long edges gets up to so many times the room, so that they fan out
ROOT_GAP = 4.0
SLOPE = 0.08


class Spacing(NamedTuple):
    label: float  # between neighbours on one level
    order: float  # each node stands at least this far right of the one before it
    level: float


LOOSE, TIGHT = Spacing(7, 11, 13), Spacing(2, 6, 8.5)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    @property
    def centre(self) -> tuple[float, float]:
        return self.middle, self.top + self.height / 2

    def grown(self, across: float, down: float) -> "Box":
        """By so much on each side."""
        return Box(self.left - across, self.top - down, self.width + 2 * across, self.height + 2 * down)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.left + other.width and other.left < self.left + self.width
        return across and self.top < other.top + other.height and other.top < self.top + self.height

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


def lay_out(parents: Sequence[int], sizes: Sequence[tuple[float, float]], spacing: Spacing = LOOSE) -> list[Box]:
    """A box for each node, given its parent's position and its width and height. Node 0 is the root."""
    levels = _levels(parents)
    middles: list[float] = []
    free: dict[int, float] = {}
    for level, (width, _) in zip(levels, sizes, strict=True):
        middle = max(free.get(level, 0.0) + width / 2, middles[-1] + spacing.order if middles else 0.0)
        free[level] = middle + width / 2 + spacing.label
        middles.append(middle)
    return _in_rows(parents, sizes, levels, middles, ROOT_GAP, spacing.level)


def lay_out_phrases(
    parents: Sequence[int], sizes: Sequence[tuple[float, float]], spacing: Spacing = LOOSE
) -> list[Box]:
    """Like `lay_out`, but each phrase stands over the middle of its parts."""
    levels = _levels(parents)
    downwards = sorted(range(1, len(parents)), key=levels.__getitem__)
    below = [0.0] * len(parents)  # the width of a node's parts

    def room(node: int) -> float:
        return max(sizes[node][0] + spacing.label / 2, below[node])

    for node in reversed(downwards):
        below[parents[node]] += room(node)
    middles, free = [room(0) / 2] * len(parents), [(room(0) - below[0]) / 2] * len(parents)
    for node in downwards:
        middles[node] = free[parents[node]] + room(node) / 2
        free[parents[node]] += room(node)
        free[node] = middles[node] - below[node] / 2
    return _in_rows(parents, sizes, levels, middles, spacing.level, spacing.level)


def _in_rows(
    parents: Sequence[int],
    sizes: Sequence[tuple[float, float]],
    levels: list[int],
    middles: list[float],
    top: float,
    gap: float,
) -> list[Box]:
    heights, gaps = [0.0] * (max(levels) + 1), [top] + [gap] * max(levels)
    for node, (parent, level) in enumerate(zip(parents, levels, strict=True)):
        heights[level] = max(heights[level], sizes[node][1])
        if parent:
            wanted = min(abs(middles[node] - middles[parent]) * SLOPE, gap * FAN)
            gaps[level - 1] = max(gaps[level - 1], wanted)
    tops = [0.0]
    for height, below in zip(heights, gaps, strict=True):
        tops.append(tops[-1] + height + below)
    return [
        Box(middle - width / 2, tops[level], width, height)
        for middle, level, (width, height) in zip(middles, levels, sizes, strict=True)
    ]


def mirrored(boxes: list[Box], width: float = 0.0) -> list[Box]:
    """For a script that runs from right to left. The boxes end at `width`, if they fit into it."""
    width = max([width, *(box.right for box in boxes)])
    return [box._replace(left=width - box.right) for box in boxes]


def wrap(sizes: Sequence[tuple[float, float]], width: float) -> list[Box]:
    """Boxes set like words in a paragraph of that width."""
    boxes: list[Box] = []
    left = top = bottom = 0.0
    for size in sizes:
        if left and left + size[0] > width:
            left, top = 0.0, bottom + WORD_GAP
        boxes.append(Box(left, top, *size))
        left, bottom = boxes[-1].right + WORD_GAP, max(bottom, boxes[-1].bottom)
    return boxes


def storeys(spans: Sequence[tuple[int, int]]) -> list[int]:
    """For arcs over a row of words: each stands, counted from 1, above all shorter ones that it overlaps."""
    found, skyline = [0] * len(spans), [0] * max((max(span) for span in spans), default=0)
    for arc in sorted(range(len(spans)), key=lambda arc: abs(spans[arc][0] - spans[arc][1])):
        first, last = sorted(spans[arc])
        found[arc] = max(skyline[first:last]) + 1
        skyline[first:last] = [found[arc]] * (last - first)
    return found


def _levels(parents: Sequence[int]) -> list[int]:
    children: list[list[int]] = [[] for _ in parents]
    for node in range(1, len(parents)):
        children[parents[node]].append(node)
    levels, reached = [0] * len(parents), [0]
    for node in reached:
        for child in children[node]:
            levels[child] = levels[node] + 1
        reached += children[node]
    return levels
