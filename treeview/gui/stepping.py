"""A scenario that is being stepped through on one sentence.

The journal is the only record of where the run stands: the position follows from its notices, so undo and redo
move it just as the stepper's own keys do. Stepping back never passes a user's edit, which only undo takes back.
"""

from collections.abc import Callable
from dataclasses import dataclass

from treeview.gui.jobs import Request, Result
from treeview.gui.narration import Report
from treeview.gui.worker import Job, Worker
from treeview.model import Bundle, Step
from treeview.translate.plans import Plan
from treeview.translate.runner import Failure


@dataclass(eq=False)
class Outcome:
    """What one block does, given all that stands before it."""

    index: int
    step: Step
    report: Report


class Stepping:
    def __init__(self, title: str, plan: Plan, bundle: Bundle, worker: Worker, arrived: Callable[[], None]) -> None:
        self.title, self.plan, self.bundle = title, plan, bundle
        self.position = 0  # how many blocks are applied
        self.goal = 0  # ahead of the position while the blocks between are still being computed
        self.outcomes: list[Outcome] = []
        self.applied: dict[Step, Outcome] = {}  # every step that this run has put into the journal
        self.failure: Failure | None = None
        self.job: Job | None = None
        self._worker, self._arrived = worker, arrived
        self._applying: Outcome | None = None
        self._compute_rest()

    @property
    def length(self) -> int:
        return len(self.plan.scenario)

    @property
    def current(self) -> Outcome | None:
        """The block that was applied last."""
        return self.outcomes[self.position - 1] if self.position else None

    @property
    def is_behind_edit(self) -> bool:
        """Whether a step back would have to undo something that the user did."""
        return self.current is not None and self.bundle.journal.done[-1] is not self.current.step

    @property
    def is_unedited(self) -> bool:
        """Whether nothing but its own blocks has been done since the run began."""
        done = self.bundle.journal.done
        return done[len(done) - self.position :] == [outcome.step for outcome in self.outcomes[: self.position]]

    def go_to(self, goal: int) -> None:
        journal = self.bundle.journal
        while self.position > max(goal, 0) and not self.is_behind_edit:
            journal.undo()
        while self.position < min(goal, len(self.outcomes)):
            outcome = self.outcomes[self.position]
            if journal.undone and journal.undone[-1] is outcome.step:
                journal.redo()
            else:
                self._applying = outcome
                journal.apply(outcome.step)
        if goal > self.position and self.failure and not self.failure.block:
            self._compute_rest()  # it was cancelled, and is wanted after all
        self.goal = max(min(goal, self.length), self.position) if self.job else self.position

    def next_change(self) -> int:
        later = (outcome.index + 1 for outcome in self.outcomes[self.position :] if outcome.report.changes)
        return next(later, self.goal + 1 if self.job else self.length)

    def previous_change(self) -> int:
        earlier = self.outcomes[: max(self.position - 1, 0)]
        return next((outcome.index + 1 for outcome in reversed(earlier) if outcome.report.changes), 0)

    def follow(self, step: Step) -> None:
        """Take note of a step that the journal has just made, undone or redone."""
        if self._applying:
            self._applying.step, self.applied[step], self._applying = step, self._applying, None
        done = self.bundle.journal.done
        if outcome := self.applied.get(step):
            self.position = outcome.index + (1 if done and done[-1] is step else 0)
            if self.outcomes[outcome.index : outcome.index + 1] != [outcome]:
                # Redo has brought back a block from before the rest was last recomputed.
                self.outcomes[outcome.index :] = [outcome]
                self._compute_rest()
        elif any(change.bundle == self.bundle.index for change in step.changes):
            self._compute_rest()
        self.goal = self.position

    def stop(self) -> None:
        self._worker.drop(self.job)
        self.job = None

    def _compute_rest(self) -> None:
        self.stop()
        del self.outcomes[self.position :]
        self.failure = None
        if rest := self.plan.scenario[self.position :]:
            self.job = self._worker.submit(Request(rest, self.bundle.snapshot(), self.plan.target), self._receive)

    def _receive(self, result: Result) -> None:
        self.job, self.failure = None, result.failure
        for step, report in zip(result.steps, result.reports, strict=True):
            self.outcomes.append(Outcome(len(self.outcomes), step, report))
        self.goal = min(self.goal, len(self.outcomes))
        self._arrived()
