"""Judging Depfix on a text: accepting, rejecting and marking firings, and a scoreboard for each rule."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from treeview.translate.depfix.firing import Firing
from treeview.translate.depfix.lines import FixedLine
from treeview.translate.depfix.marks import BETTER, MARKS, SAME, WORSE, Decision, Key, store, stored_decisions
from treeview.translate.metrics.surface import COLUMNS, Scores, Statistics, scores

Z = 1.96  # for a 95% interval
ALL = "all rules"


class Row(NamedTuple):
    """A firing in its line."""

    line: FixedLine
    position: int

    @property
    def firing(self) -> Firing:
        return self.line.firings[self.position]

    @property
    def verdict(self) -> str:
        """Better, worse or same, by the n-grams that the reference confirms; empty without one."""
        if self.line.reference is None:
            return ""
        gain = self.line.gain(self.position)
        return BETTER if gain > 0 else WORSE if gain < 0 else SAME

    @property
    def key(self) -> Key:
        line, firing = self.line, self.firing
        word = next((at for at, (id, _) in enumerate(line.words) if id == firing.word), 0)
        return Key(line.source, line.draft, firing.rule, word, firing.old, firing.new)


class Votes(NamedTuple):
    better: int
    worse: int
    same: int

    @property
    def precision(self) -> float | None:
        """The share of better ones among those that made a difference."""
        return self.better / (self.better + self.worse) if self.better or self.worse else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        count, share = self.better + self.worse, self.precision
        if share is None:
            return 0.0, 1.0
        middle = share + Z**2 / (2 * count)
        spread = Z * math.sqrt(share * (1 - share) / count + Z**2 / (4 * count**2))
        return max((middle - spread) / (1 + Z**2 / count), 0), min((middle + spread) / (1 + Z**2 / count), 1)


class RuleScore(NamedTuple):
    rule: str
    firings: int
    rejected: int
    marked: Votes  # by the user
    confirmed: Votes  # by the reference
    effect: Scores | None  # what would be lost by rejecting all its firings; None without a reference


class Review:
    """Every firing is accepted until it is rejected. Decisions are stored at once, and found again in later runs."""

    def __init__(self, lines: Iterable[FixedLine] = (), decisions: Mapping[Key, Decision] | None = None) -> None:
        self.lines: list[FixedLine] = []
        self.rows: list[Row] = []
        self._stored = stored_decisions() if decisions is None else decisions
        self._decisions: dict[int, list[Decision]] = {}
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._total: Statistics = np.zeros(COLUMNS, np.int64)
        self._effects: defaultdict[str, Statistics] = defaultdict(lambda: np.zeros(COLUMNS, np.int64))
        for line in lines:
            self.add(line)

    @property
    def has_reference(self) -> bool:
        return bool(self.lines) and self.lines[0].reference is not None

    def add(self, line: FixedLine) -> None:
        rows = [Row(line, at) for at in range(len(line.firings))]
        decisions = [self._stored.get(row.key, Decision()) for row in rows]
        rejected = line.consequences(at for at, decision in enumerate(decisions) if decision.rejected)
        self._decisions[line.number] = [Decision(at in rejected, d.mark) for at, d in enumerate(decisions)]
        self.lines.append(line)
        self.rows += rows
        self._count(line, 1)

    def decision(self, row: Row) -> Decision:
        return self._decisions[row.line.number][row.position]

    def rejected(self, line: FixedLine) -> list[int]:
        return [at for at, decision in enumerate(self._decisions[line.number]) if decision.rejected]

    def accept(self, *rows: Row) -> int:
        """With the firings that these follow from. Returns how many of those had been rejected."""
        return self._set_rejected(rows, [Row(line, at) for line, own in rows for at in line.causes(own)], False)

    def reject(self, *rows: Row) -> int:
        """With the firings that follow from these. Returns how many of those had been accepted."""
        return self._set_rejected(rows, [Row(line, at) for line, own in rows for at in line.consequences([own])], True)

    def mark(self, mark: str, *rows: Row) -> None:
        """As "better", "worse" or "same"; "" takes the mark off."""
        if mark not in (*MARKS, ""):
            raise ValueError(f"A mark is one of {', '.join(MARKS)}")
        self._decide([(row, self.decision(row)._replace(mark=mark)) for row in rows])

    def texts(self) -> Iterator[str]:
        """Each line with its accepted firings."""
        return (line.text(self.rejected(line)) for line in self.lines)

    def scores(self) -> tuple[Scores, Scores]:
        """Of the draft and of the accepted text."""
        return scores(self._total - self._effects[ALL]), scores(self._total)

    def scoreboard(self) -> list[RuleScore]:
        """All the rules together, then each that fired, the busiest first."""
        now = scores(self._total)
        found = []
        for rule, counts in sorted(self._counts.items(), key=lambda item: (-item[1]["firings"], item[0])):
            without = scores(self._total - self._effects[rule])
            effect = Scores(now.bleu - without.bleu, now.chrf - without.chrf) if self.has_reference else None
            marked, confirmed = (Votes(*(counts[f"{by} {mark}"] for mark in MARKS)) for by in ("user", "reference"))
            found.append(RuleScore(rule, counts["firings"], counts["rejected"], marked, confirmed, effect))
        return found

    def _set_rejected(self, asked: tuple[Row, ...], needed: list[Row], rejected: bool) -> int:
        changing = {(row.line.number, row.position): row for row in needed if self.decision(row).rejected != rejected}
        self._decide([(row, self.decision(row)._replace(rejected=rejected)) for row in changing.values()])
        return len(changing.keys() - {(row.line.number, row.position) for row in asked})

    def _decide(self, decisions: list[tuple[Row, Decision]]) -> None:
        store({row.key: decision for row, decision in decisions})
        for row, decision in decisions:
            self._count(row.line, -1)
            self._decisions[row.line.number][row.position] = decision
            self._count(row.line, 1)

    def _count(self, line: FixedLine, sign: int) -> None:
        """Add a line's share to the totals, or take it out, so that a decision costs only its own line."""
        for at, (firing, decision) in enumerate(zip(line.firings, self._decisions[line.number], strict=True)):
            found = ["firings", f"user {decision.mark}", f"reference {Row(line, at).verdict}"]
            for rule in (ALL, firing.rule):
                self._counts[rule].update(dict.fromkeys(found + ["rejected"] * decision.rejected, sign))
        if line.reference is not None:
            rejected = self.rejected(line)
            accepted = line.statistics(rejected)
            self._total += sign * accepted
            self._effects[ALL] += sign * (accepted - line.statistics(range(len(line.firings))))
            for rule in {firing.rule for firing in line.firings}:
                self._effects[rule] += sign * (accepted - line.statistics(rejected + line.of_rule(rule)))
