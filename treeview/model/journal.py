"""The one record of writes, which gives undo, stepping through blocks, and work in other processes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from treeview.model.values import Value

# Structure is recorded as attributes too, under keys that no file format can use.
BUNDLE = "#bundle"  # on a bundle: "1" while it exists. The later bundles move by one place.
ZONE = "#zone"  # on a zone: its label while it exists
TREE = "#tree"  # on a root: "zone label/layer" while the tree exists
NODE = "#node"  # on any other node: its root's id while it exists
PARENT = "#parent"  # the parent's id
AFTER = "#after"  # the id of the previous node in word order; the root's for the first node


class Change(NamedTuple):
    bundle: int  # its index when the change was made
    item: str  # the id of a node, a zone or the bundle
    key: str
    old: Value
    new: Value

    def inverse(self) -> Change:
        bundle, item, key, old, new = self
        return Change(bundle, item, key, new, old)


class Explanation(NamedTuple):
    item: str
    reason: str


@dataclass(eq=False)
class Step:
    """Changes that are made and undone together. The author is a user's command or a block."""

    author: str
    changes: list[Change] = field(default_factory=list)
    explanations: list[Explanation] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def sentences(self) -> set[int]:
        """The indices of those that it changes."""
        return set(map(attrgetter("bundle"), self.changes))

    @property
    def renumbers(self) -> bool:
        """Whether it adds or removes a sentence, after which indices kept from before are out of date."""
        return BUNDLE in map(attrgetter("key"), self.changes)


class Journal:
    def __init__(self, perform: Callable[[int, str, str, Value], None], history: bool = True) -> None:
        """`perform` is given a change's bundle, item and key, and the value to put there."""
        self.history = history
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.listeners: list[Callable[[Step], None]] = []  # told once a step is made, undone or redone
        self._perform = perform
        self._open: Step | None = None

    @contextmanager
    def step(self, author: str) -> Iterator[Step]:
        """Group writes, all or nothing. Inside another step, they join that one."""
        outer = self._open
        step = self._open = outer or Step(author)
        changes, explanations = len(step.changes), len(step.explanations)
        try:
            yield step
        except BaseException:
            self._revert(step.changes[changes:])
            del step.changes[changes:], step.explanations[explanations:]
            raise
        finally:
            self._open = outer
        if outer is None:
            if self.history:
                self.done.append(step)
                self.undone.clear()
            self._notify(step)

    def write(self, change: Change) -> None:
        if self._open is None:
            with self.step(f"Set {change.key}"):
                self.write(change)
        else:
            bundle, item, key, _, new = change
            self._perform(bundle, item, key, new)
            self._open.changes.append(change)

    def apply(self, recorded: Step) -> Step:
        """Make a step that was recorded on a copy of the bundle, typically in another process."""
        with self.step(recorded.author) as step:
            for change in recorded.changes:
                self.write(change)
            step.explanations += recorded.explanations
            step.seconds += recorded.seconds
        return step

    def undo(self) -> Step:
        step = self.done.pop()
        self._revert(step.changes)
        self.undone.append(step)
        self._notify(step)
        return step

    def redo(self) -> Step:
        step = self.undone.pop()
        self._repeat(step.changes)
        self.done.append(step)
        self._notify(step)
        return step

    @contextmanager
    def before(self, changes: list[Change]) -> Iterator[None]:
        """Look at the document as it was before its latest changes. No listener is told."""
        self._revert(changes)
        try:
            yield
        finally:
            self._repeat(changes)

    def _revert(self, changes: list[Change]) -> None:
        for bundle, item, key, old, _ in reversed(changes):
            self._perform(bundle, item, key, old)

    def _repeat(self, changes: list[Change]) -> None:
        for bundle, item, key, _, new in changes:
            self._perform(bundle, item, key, new)

    def _notify(self, step: Step) -> None:
        for listener in tuple(self.listeners):
            listener(step)
