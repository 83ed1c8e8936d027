"""One version of a run: its input, its scenario, and what each block did. Every edit leads to another version."""

from collections.abc import Set
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple, Self

from treeview.gui.debugger.narration import Narrator, Remark, Report, Word
from treeview.model import Document, Snapshot, Step
from treeview.translate.debugging.edits import Edit
from treeview.translate.debugging.timeline import Timeline, net
from treeview.translate.debugging.traces import Recording
from treeview.translate.plans import Plan
from treeview.translate.runner import Failure
from treeview.translate.scenario import Entry, Scenario


@dataclass(eq=False)
class Outcome:
    """What one block does, given all that stands before it."""

    index: int
    step: Step
    report: Report
    skipped: Failure | None = None  # in a trace, the batch went on without this block

    def watched(self, watches: Set[tuple[str, str]]) -> list[str]:
        """Those of the watched attributes that it changes."""
        changed = {change[1:3] for change in net(self.step.changes)} if watches else set()
        return sorted(key for _, key in watches & (changed | {(item, "") for item, _ in changed}))


class Stage(NamedTuple):
    name: str
    start: int  # a position is the number of blocks that have run
    end: int


@dataclass(eq=False)
class Version:
    start: Snapshot
    plan: Plan
    title: str = ""  # of the change that led to it
    outcomes: list[Outcome] = field(default_factory=list)
    failure: Failure | None = None  # without a block, the work was only interrupted
    before: "Version | None" = None  # the one to compare it with
    sunk: list[Step] = field(default_factory=list)  # the user's steps that went beneath the run for it

    @classmethod
    def recorded(cls, recording: Recording) -> Self:
        bundle = Document.restore(recording.start, history=False)
        narrator, failures = Narrator(bundle, recording.plan.target), {one.place: one for one in recording.failures}
        outcomes = [
            Outcome(index, step, narrator.report(bundle.journal.apply(step)), failures.get(index))
            for index, step in enumerate(recording.steps)
        ]
        return cls(recording.start, recording.plan, outcomes=outcomes)

    @property
    def timeline(self) -> Timeline:
        return Timeline(self.start, self.plan, [outcome.step for outcome in self.outcomes])

    @property
    def ending(self) -> list[Word] | None:
        """The output, if the run gets that far."""
        return self.outcomes[-1].report.words if 0 < len(self.outcomes) == len(self.plan.scenario) else None

    @property
    def former_ending(self) -> list[Word] | None:
        return self.before.ending if self.before else None

    def stages(self) -> list[Stage]:
        found: list[Stage] = []
        for name, entries in groupby(self.plan.scenario, key=lambda entry: entry.stage):
            start = found[-1].end if found else 0
            found.append(Stage(name, start, start + len(list(entries))))
        return found

    def stage_at(self, position: int) -> Stage | None:
        return next((stage for stage in self.stages() if stage.start < position <= stage.end), None)

    def changing(self) -> list[int]:
        """The positions that show a block which changes something."""
        return [outcome.index + 1 for outcome in self.outcomes if outcome.report.changes]

    def stops(self, blocks: Set[str], watches: Set[tuple[str, str]]) -> list[int]:
        """The positions that show one of these blocks, or a change that is watched."""
        scenario = self.plan.scenario
        return [one.index + 1 for one in self.outcomes if scenario[one.index].name in blocks or one.watched(watches)]

    def fixes(self) -> list[tuple[int, Remark]]:
        """The reasons of those Depfix rules that change the sentence, with their positions."""
        return [
            (outcome.index + 1, reason)
            for earlier, outcome in pairwise(self.outcomes)
            if is_fix(self.plan.scenario[outcome.index]) and outcome.report.sentence != earlier.report.sentence
            for reason in outcome.report.reasons
        ]

    def has_failed(self, index: int) -> bool:
        if index < len(self.outcomes):
            return self.outcomes[index].skipped is not None
        return index == len(self.outcomes) and bool(self.failure and self.failure.block)


def is_fix(entry: Entry) -> bool:
    return entry.name.startswith("depfix.")


def shared(ones: Scenario | list[Outcome], others: Scenario | list[Outcome]) -> int:
    """How many the two begin with alike."""
    pairs = enumerate(zip(ones, others, strict=False))
    return next((number for number, (one, other) in pairs if one != other), min(len(ones), len(others)))


def same_place(old: Scenario, position: int, new: Scenario) -> int:
    """After as many blocks as before, and after the edits that follow them. The end stays the end."""
    done = sum(not isinstance(entry, Edit) for entry in old[:position])
    blocks = [place for place, entry in enumerate(new) if not isinstance(entry, Edit)]
    return blocks[done] if position < len(old) and done < len(blocks) else len(new)
