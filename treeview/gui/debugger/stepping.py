"""A scenario that is being stepped through on one sentence.

The worker computes all blocks ahead. Those up to the position are steps on top of the document's journal, so the
trees on show are the document's own. An edit lands above them as a loose step, and leads to a new version of the run:
what it changed in the run's trees becomes a step of the scenario, and the rest sinks beneath the run.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from treeview.gui.background.jobs import Request, Result
from treeview.gui.background.worker import Job, Worker
from treeview.gui.debugger.versions import Outcome, Version, same_place, shared
from treeview.model import Bundle, Step
from treeview.model.journal import NODE, TREE, ZONE
from treeview.translate.debugging.edits import Edit, revised
from treeview.translate.debugging.traces import Recording
from treeview.translate.plans import Plan
from treeview.translate.runner import Failure
from treeview.translate.scenario import Scenario


class Stepping:
    def __init__(
        self, title: str, what: Plan | Recording, bundle: Bundle, worker: Worker, arrived: Callable[[], None]
    ) -> None:
        self.title, self.bundle = title, bundle
        self.version = Version(bundle.snapshot(), what) if isinstance(what, Plan) else Version.recorded(what)
        self.first_plan = self.version.plan
        self.position = 0  # how many blocks are applied
        self.goal = 0  # where to be once the worker is done
        self.applied: dict[Step, Outcome] = {}  # every step that this run has put into the journal
        self.watches: set[tuple[str, str]] = set()  # node and attribute; an empty one for any
        self.job: Job | None = None
        self._worker, self._arrived = worker, arrived
        self._pending: Version | None = None  # takes over once it is computed
        self._earlier: list[Version] = []
        self._later: list[Version] = []
        self._loose: list[Step] = []
        self._is_moving = False
        self._compute(self.version)

    @property
    def plan(self) -> Plan:
        return self.version.plan

    @property
    def latest(self) -> Version:
        return self._pending or self.version

    @property
    def outcomes(self) -> list[Outcome]:
        return self.version.outcomes

    @property
    def failure(self) -> Failure | None:
        return self.version.failure

    @property
    def length(self) -> int:
        return len(self.plan.scenario)

    @property
    def current(self) -> Outcome | None:
        """The block that was applied last."""
        return self.outcomes[self.position - 1] if self.position else None

    @property
    def is_settled(self) -> bool:
        """Whether no edit is waiting for its consequences."""
        return self._pending is None

    @property
    def has_edits(self) -> bool:
        return any(isinstance(entry, Edit) for entry in self.latest.plan.scenario)

    @property
    def to_undo(self) -> Version | None:
        """Undo takes back the last edit or change of the scenario before it takes back any block."""
        return None if self._loose else self._pending or (self.version if self._earlier else None)

    @property
    def to_redo(self) -> Version | None:
        is_next = self._later and not (self._loose or self._pending or self.bundle.journal.undone)
        return self._later[-1] if is_next else None

    def go_to(self, goal: int) -> None:
        self.goal = goal = min(max(goal, 0), len(self.latest.plan.scenario))
        if self._pending and self.job:
            return
        if self._loose and not self._pending and goal != self.position:  # they are all in other sentences
            self._pending = replace(self.version, title=self._loose[-1].author, sunk=list(self._loose))
        if self._pending:
            self._earlier.append(self.version)
            self._later.clear()
            self._switch(self._pending, 0, self._pending.sunk)
        self._move(goal)
        if goal > self.position and not self.job and not (self.failure and self.failure.block):
            self._compute(self.version)  # it was interrupted, and is wanted after all
        self.goal = goal if self.job else self.position

    def revise(self, scenario: Scenario, title: str, again_from: int | None = None) -> None:
        """Run another scenario from where it differs, or from a block whose code has changed."""
        latest = self.latest
        self._begin(Version(latest.start, latest.plan._replace(scenario=scenario), title), again_from)
        self.latest.sunk = latest.sunk if latest is not self.version else list(self._loose)

    def undo(self) -> None:
        if self._pending:
            self._abandon()
        else:
            self._later.append(self.version)
            self._travel(self._earlier.pop(), len(self.version.sunk), [])

    def redo(self) -> None:
        self._earlier.append(self.version)
        self._travel(self._later[-1], 0, self._later.pop().sunk)

    def follow(self, step: Step) -> bool:
        """Take note of a step that the journal has just made, undone or redone. False if the run cannot go on."""
        if self._is_moving:
            return True
        done = self.bundle.journal.done
        is_done = bool(done) and done[-1] is step
        if outcome := self.applied.get(step):
            self.goal = self.position = outcome.index + is_done
            return True
        if any(change.key in (ZONE, TREE) and change.bundle == self.bundle.index for change in step.changes):
            return False  # its plan was made for other trees
        if self.position:
            self._loose = [*self._loose, step] if is_done else [one for one in self._loose if one is not step]
        else:  # nothing of the run is in the journal, so its earlier versions have no place to return to
            self._earlier, self._later = [], []
        if self.concerns(step):
            self._take_in(step.author)
        elif self._pending and self.position:
            self._take_in(self._pending.title)
        return True

    def concerns(self, step: Step) -> bool:
        return any(change.bundle == self.bundle.index for change in step.changes)

    def regenerates_after(self, edit: Step) -> bool:
        """Whether an edit changes a t-tree that this run made and then generated a sentence from."""
        zone = self.bundle.zones.get(self.plan.target)
        if edit in self.applied or any(change.key in (ZONE, TREE) for change in edit.changes):
            return False
        if not (zone and "a" in zone.trees and "t" in zone.trees):
            return False
        births, deep = self.version.timeline.births(), zone.trees["t"]
        ids = {node.id for node in (deep.root, *deep.nodes)}
        is_edited = any(item in ids or (key == NODE and old in ids) for _, item, key, old, _ in edit.changes)
        return is_edited and 0 < births.get(deep.root.id, 0) < births.get(zone.trees["a"].root.id, 0)

    def resume(self, since: list[Step]) -> None:
        """Open again after it was closed, with the steps that were made meanwhile."""
        self._loose, self.goal = since, self.position
        self._take_in(since[-1].author if since else "")

    def stop(self) -> None:
        self._worker.drop(self.job)
        self.job = self._pending = None

    def _take_in(self, title: str) -> None:
        if not self.position:
            undone = self.bundle.journal.undone
            undone[:] = [step for step in undone if step not in self.applied]  # they belong to the old version
            self.version = Version(self.bundle.snapshot(), self.latest.plan, title, before=self._comparable())
            self._pending = None
            self._compute(self.version)
            return
        index = self.bundle.index
        changes = [change for step in self._loose for change in step.changes if change.bundle == index]
        if not changes:
            self._abandon()
            return
        scenario, start, own = revised(self.version.timeline, self.position, changes)
        elsewhere = [Step(step.author, [c for c in step.changes if c.bundle != index]) for step in self._loose]
        sunk = [step for step in (*elsewhere, Step(title, own)) if step.changes]
        self._begin(Version(start, self.plan._replace(scenario=scenario), title, sunk=sunk))

    def _begin(self, version: Version, again_from: int | None = None) -> None:
        kept = shared(self.plan.scenario, version.plan.scenario) if version.start == self.version.start else 0
        version.outcomes, version.before = self.outcomes[:kept][:again_from], self._comparable()
        was_stopped = self.failure and self.goal == len(self.outcomes)
        self.goal = same_place(
            self.latest.plan.scenario, self.length if was_stopped else self.goal, version.plan.scenario
        )
        self._pending = version
        self._compute(version, always=True)

    def _comparable(self) -> Version | None:
        return self.version if self.version.ending else self.version.before

    def _abandon(self) -> None:
        self.stop()
        self.goal = self.position
        if not self.failure:
            self._compute(self.version)

    def _travel(self, version: Version, taken: int, put: list[Step]) -> None:
        goal = same_place(self.plan.scenario, self.goal, version.plan.scenario)
        self.stop()
        self._switch(version, taken, put)
        self.go_to(goal)

    def _switch(self, version: Version, taken: int, put: list[Step]) -> None:
        """Go back to where the versions part, or to the start if steps are to be `taken` from or `put` beneath."""
        journal, self._is_moving = self.bundle.journal, True
        for _ in self._loose:
            journal.undo()
        self._move(0 if taken or put else min(self.position, shared(self.outcomes, version.outcomes)))
        self._is_moving = True
        for _ in range(taken):
            journal.undo()
        for step in put:
            journal.apply(step)
        journal.undone.clear()
        self.version, self._pending, self._loose, self._is_moving = version, None, [], False

    def _move(self, goal: int) -> None:
        journal, self._is_moving = self.bundle.journal, True
        while self.position > goal:
            journal.undo()
            self.position -= 1
        for outcome in self.outcomes[self.position : goal]:
            if journal.undone and journal.undone[-1] is outcome.step:
                journal.redo()
            else:
                outcome.step = journal.apply(outcome.step)
                self.applied[outcome.step] = outcome
            self.position += 1
        self._is_moving = False

    def _compute(self, version: Version, always: bool = False) -> None:
        self._worker.drop(self.job)
        self.job = version.failure = None
        if (rest := version.plan.scenario[len(version.outcomes) :]) or always:
            request = Request(rest, version.timeline.bundle().snapshot(), version.plan.target)
            self.job = self._worker.submit(request, partial(self._receive, version))

    def _receive(self, version: Version, result: Result) -> None:
        self.job, version.failure = None, result.failure
        for step, report in zip(result.steps, result.reports, strict=True):
            version.outcomes.append(Outcome(len(version.outcomes), step, report))
        self.goal = min(self.goal, len(version.outcomes))
        self._arrived()
