"""Level 2 of CoNLL-U: how a sentence fits among the others of its file."""

from collections.abc import Iterator
from typing import NamedTuple

from treeview.corpus.checking.conllu_comments import Comments, has_id
from treeview.corpus.checking.conllu_lines import Fault
from treeview.corpus.checking.problem import quoted
from treeview.io.conllu.reader import NO_SPACE


class Bearing(NamedTuple):
    """All that one sentence means to the others. Lines count from its first."""

    first: int
    ids: list[tuple[str, str, int]]  # sent_id or parallel_id, its value and its line
    variant: tuple[str, int, int]  # the parallel id taken apart: its sentence, alternative and part
    opening: tuple[int, bool] | None  # the line of a newdoc or newpar, and whether it has an id
    is_glued: bool  # to the next sentence
    has_graph: bool


def bearing_of(comments: Comments) -> Bearing:
    lines, found = comments.lines, comments.found
    parallel = found["parallel_id"][1] if "parallel_id" in found else None
    opening = found.get("newdoc") or found.get("newpar")
    return Bearing(
        lines.first,
        [(name, found[name][1][1], found[name][0]) for name in ("sent_id", "parallel_id") if name in found],
        (parallel[2], int(parallel[3] or 0), int(parallel[4] or 0)) if parallel else ("", 0, 0),
        (opening[0], has_id(opening[1])) if opening else None,
        lines.tokens[-1].is_glued,
        lines.has_graph,
    )


class Predecessors:
    """What the earlier sentences of a file demand of the next one."""

    def __init__(self) -> None:
        self._lines_of_ids: dict[tuple[str, str], int] = {}
        self._variants: dict[str, tuple[int, int]] = {}  # by parallel id, its last alternative and part
        self._graphs: bool | None = None  # None again once a difference has been reported
        self._is_first = True
        self._is_glued = False

    def admit(self, sentence: Bearing, start: int) -> Iterator[Fault]:
        """`start` is the number of the sentence's first line."""
        for name, id, at in sentence.ids:
            if earlier := self._lines_of_ids.get((name, id)):
                yield Fault(at, f"repeated-{name}", f"the {name} {quoted(id)} is already used on line {earlier}")
                continue
            self._lines_of_ids[name, id] = start + at
            if name == "parallel_id":
                yield from self._next_variant(at, *sentence.variant)
        if self._is_glued and sentence.opening:
            cause = f"a paragraph or document cannot start after a sentence whose last token has {NO_SPACE}"
            yield Fault(sentence.opening[0], "space-before-paragraph", cause, is_warning=sentence.opening[1])
        self._is_glued = sentence.is_glued
        if self._is_first:
            self._graphs, self._is_first = sentence.has_graph, False
        elif self._graphs is not None and self._graphs != sentence.has_graph:
            this, others = ("no", "one") if self._graphs else ("an", "none")
            cause = f"this sentence has {this} enhanced graph, but the earlier ones have {others}"
            yield Fault(sentence.first, "enhanced-only-sometimes", cause)
            self._graphs = None

    def _next_variant(self, at: int, id: str, alternative: int, part: int) -> Iterator[Fault]:
        last = self._variants.get(id)
        self._variants[id] = alternative, part
        if last is None:
            follows = alternative <= 1 and part <= 1
        else:
            is_next_part = alternative == last[0] and last[1] and part == last[1] + 1
            follows = bool(is_next_part or (last[0] and alternative == last[0] + 1 and part == min(last[1], 1)))
        if not follows:
            cause = f"the sentences of {quoted(id)} must be numbered alt1, alt2… or part1, part2…, in that order"
            yield Fault(at, "parallel-order", cause)
