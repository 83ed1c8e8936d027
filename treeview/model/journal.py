"""The one record of writes, which gives undo, stepping through blocks, and work in other processes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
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
    def renumbers(self) -> bool:
        """Whether it adds or removes a sentence, after which indices kept from before are out of date."""
        return any(change.key == BUNDLE for change in self.changes)


class Journal:
    def __init__(self, perform: Callable[[Change], None], history: bool = True) -> None:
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
            self._perform(change)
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
        self._perform_all(step.changes)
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
            self._perform_all(changes)

    def _revert(self, changes: list[Change]) -> None:
        self._perform_all(change.inverse() for change in reversed(changes))

    def _perform_all(self, changes: Iterable[Change]) -> None:
        for change in changes:
            self._perform(change)

    def _notify(self, step: Step) -> None:
        for listener in tuple(self.listeners):
            listener(step)
