"""A document's journal as the user knows it: a closed run is one step, and some state was the last to be saved."""

from collections.abc import Callable
from itertools import takewhile

from treeview.gui.debugger.stepping import Stepping
from treeview.model import Bundle, Journal, Step
from treeview.translate.debugging.edits import EDIT

MOST_SINCE_RUN = 50  # steps, after which a closed run stays closed


class History:
    def __init__(self, journal: Journal) -> None:
        self.open_run: Stepping | None = None
        self.saved: Step | None = None
        self._journal = journal
        self._closed: dict[Step, Stepping] = {}  # by each of their steps

    @property
    def last_change(self) -> Step | None:
        return next((step for step in reversed(self._journal.done) if step.changes), None)

    @property
    def has_own_edits(self) -> bool:
        """Whether anything was done that running blocks would not do again."""
        return any(step.changes and (step.author == EDIT or not self.run_of(step)) for step in self._journal.done)

    @property
    def to_undo(self) -> str:
        """What undo would take back; empty if there is nothing."""
        version = self.open_run.to_undo if self.open_run else None
        return version.title if version else self._describe(self._journal.done)

    @property
    def to_redo(self) -> str:
        version = self.open_run.to_redo if self.open_run else None
        return version.title if version else self._describe(self._journal.undone)

    def run_of(self, step: Step) -> Stepping | None:
        return self.open_run if self.open_run and step in self.open_run.applied else self._closed.get(step)

    def travel(self, steps: list[Step], move: Callable[[], Step]) -> None:
        """Undo or redo the last of the steps, with the rest of its run if that is closed."""
        closed = self._closed.get(move())
        while closed and steps and self._closed.get(steps[-1]) is closed:
            move()

    def close_run(self) -> None:
        assert self.open_run
        self.open_run.stop()
        self._closed.update(dict.fromkeys(self.open_run.applied, self.open_run))
        self.open_run = None

    def reopenable(self, bundle: Bundle, edit: Step | None) -> tuple[Stepping, list[Step]] | None:
        """The last run and the steps since, if it was on this sentence and nothing but `edit` has changed that."""
        done = self._journal.done
        since = list(takewhile(lambda step: step not in self._closed, reversed(done[-MOST_SINCE_RUN:])))[::-1]
        run = self._closed.get(last := done[-len(since) - 1]) if len(since) < len(done) else None
        if self.open_run or not run or run.bundle is not bundle or not run.current or run.current.step is not last:
            return None
        if any(step.renumbers or (step is not edit and run.concerns(step)) for step in since):
            return None
        return None if edit and not run.regenerates_after(edit) else (run, since)

    def reopen(self, run: Stepping, since: list[Step]) -> None:
        self._closed = {step: other for step, other in self._closed.items() if other is not run}
        self.open_run = run
        run.resume(since)

    def _describe(self, steps: list[Step]) -> str:
        if steps and self.open_run and (outcome := self.open_run.applied.get(steps[-1])):
            return self.open_run.plan.scenario[outcome.index].title
        return "" if not steps else self._closed[steps[-1]].title if steps[-1] in self._closed else steps[-1].author
