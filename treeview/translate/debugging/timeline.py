"""A run that has been computed: what each block did, and the sentence as it stood at any place."""

from collections.abc import Iterator
from typing import NamedTuple

from treeview.model import Bundle, Change, Document, Snapshot, Step
from treeview.model.journal import NODE, TREE
from treeview.translate.models import Models
from treeview.translate.plans import Plan
from treeview.translate.runner import run_scenario


class Timeline(NamedTuple):
    """A position is the number of blocks that have run, so position 3 shows what the third block did."""

    start: Snapshot
    plan: Plan
    steps: list[Step]  # fewer than the blocks, if one failed

    def until(self, position: int) -> "Timeline":
        return self._replace(steps=self.steps[:position])

    def bundle(self) -> Bundle:
        """A copy of the sentence after the last step."""
        bundle = Document.restore(self.start, history=False)
        bundle.journal.apply(Step("", [change for step in self.steps for change in step.changes]))
        return bundle

    @property
    def sentence(self) -> str:
        return self.plan.sentence(self.bundle())

    def changes(self) -> Iterator[tuple[int, Change]]:
        """Each with the position that shows it."""
        return ((position, change) for position, step in enumerate(self.steps, 1) for change in step.changes)

    def births(self) -> dict[str, int]:
        """The position at which each node or root was added. What the sentence started with is not listed."""
        return {change.item: at for at, change in self.changes() if change.key in (NODE, TREE) and change.new}


def net(changes: list[Change]) -> list[Change]:
    """One change for each value, from what it was before them to what it is after."""
    first: dict[tuple[str, str], Change] = {}
    for change in changes:
        earlier = first.get(place := change[1:3])
        first[place] = change._replace(old=earlier.old) if earlier else change
    return [change for change in first.values() if change.old != change.new]


def record(plan: Plan, start: Snapshot, models: Models | None = None) -> Timeline:
    """Run a plan on a copy of a sentence, such as `bundle.snapshot()`. It ends early if a block raises."""
    return Timeline(start, plan, run_scenario(plan.scenario, Document.restore(start), models).steps)
