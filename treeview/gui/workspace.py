"""One open document: where the user is in it, and the one way by which the window changes it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from PySide6.QtCore import QObject, Signal

from treeview.corpus import editing
from treeview.corpus.locating import Locator
from treeview.corpus.teaching import EXERCISE
from treeview.drawing.columns import usual_layers
from treeview.errors import TreeviewError
from treeview.gui.background.automatic import AutomaticLayers, adopt, supplies
from treeview.gui.background.worker import Worker
from treeview.gui.debugger.stepping import Stepping
from treeview.gui.documents.history import History
from treeview.gui.documents.reading import Reading
from treeview.gui.panes.arrangement import Arrangement
from treeview.gui.panes.highlights import Highlights
from treeview.io.recovery import RecoveryLog
from treeview.model import Bundle, Node, Step, Value
from treeview.resources import glossary
from treeview.translate.debugging.traces import Recording
from treeview.translate.plans import Plan
from treeview.translate.scenario import Scenario


class _NothingChanged(Exception):
    pass


class Workspace(QObject):
    changed = Signal()
    selected = Signal()
    renumbered = Signal()  # sentences were split or joined; comes before `changed`

    def __init__(self, log: RecoveryLog, worker: Worker, untitled: str = "") -> None:
        super().__init__()
        self.log = log
        self.document = document = log.document
        self.untitled = untitled  # the name of a document that has no file of its own
        self.index = 0
        self.selection = ""  # an id, so that it outlasts stepping back and recomputing
        self.also_selected: list[str] = []
        self.arrangement = Arrangement.recalled()
        self.locator = Locator(document)
        self.back: list[tuple[Bundle, str]] = []  # where jumps started; a bundle follows any renumbering
        self.forward: list[tuple[Bundle, str]] = []
        self.highlights = Highlights()
        self.history = History(document.journal)
        self.reading = Reading(log)
        self.reading.found_faults.connect(self.changed)
        self.automatic = AutomaticLayers(worker, self.changed.emit)
        self._worker = worker
        self._opens_with_exercise = EXERCISE in document[0]
        self._batching = self._edited = False
        document.journal.listeners.append(self._follow)
        self._complete()

    @property
    def title(self) -> str:
        return self.untitled or " + ".join(path.name for path in self.document.paths)

    @property
    def bundle(self) -> Bundle:
        return self.document[self.index]

    @property
    def shown(self) -> Bundle:
        """The sentence with its automatic layers. Never write to it: use `edit`."""
        return self.automatic.copy or self.bundle

    @property
    def node(self) -> Node | None:
        return self.shown.find(self.selection)

    @property
    def nodes(self) -> list[Node]:
        """All the selected nodes; `node` comes first."""
        return [node for node in map(self.shown.find, (self.selection, *self.also_selected)) if node]

    @property
    def alike(self) -> list[Node]:
        """The selected nodes that are of the same layer as the first."""
        nodes = self.nodes
        return [node for node in nodes if node.tree.layer == nodes[0].tree.layer]

    @property
    def stepping(self) -> Stepping | None:
        """The open run, on whichever sentence."""
        return self.history.open_run

    @property
    def run(self) -> Stepping | None:
        """The open run, if it is on the current sentence."""
        return self.stepping if self.stepping and self.stepping.bundle.index == self.index else None

    @property
    def is_exercise(self) -> bool:
        return self._opens_with_exercise or EXERCISE in self.bundle

    def refuse_in_exercise(self) -> None:
        if self.is_exercise:
            raise TreeviewError("Nothing is analysed or translated in an exercise, since that would give answers away.")

    def shows(self, layer: str) -> bool:
        return self.arrangement.layers.get(layer, layer in usual_layers(self.bundle, bool(self.run)))

    @property
    def modified(self) -> bool:
        """Whether closing would lose work. In an untitled document, what blocks did can be had again."""
        return self.history.has_own_edits if self.untitled else self.history.last_change is not self.history.saved

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Unless it raises, the state on entry counts as saved."""
        state = self.history.last_change
        yield
        self.history.saved, self.untitled = state, ""
        self.changed.emit()

    def is_automatic(self, node: Node) -> bool:
        return self.bundle.find(node.id) is None

    def go_to(self, index: int) -> None:
        index = min(max(index, 0), len(self.document) - 1)
        if index != self.index:
            self.index, self.selection, self.also_selected = index, "", []
            self.highlights.clear()
            self._complete()
            self.changed.emit()

    def select(self, id: str, *others: str) -> None:
        self.selection, self.also_selected = id, [other for other in dict.fromkeys(others) if other != id]
        self.highlights.show("also selected", self.also_selected)
        self.selected.emit()

    @contextmanager
    def edit(self, title: str, *nodes: Node, key: str = "") -> Iterator[list[Node]]:
        """One undo step and one redraw; no step if nothing changes. Gives the document's own nodes for shown ones.

        The step first adopts a sentence's automatic layers if they supply one of the nodes, or `key` in their trees.
        """
        with self._batch(), suppress(_NothingChanged), self.document.journal.step(title) as step:
            for node in nodes:
                if supplies(node, key, own := self.document[node.bundle.index]):
                    adopt(node.bundle, own)
            adopted = len(step.changes)
            yield [self.document[node.bundle.index].node(node.id) for node in nodes]
            if len(step.changes) == adopted:
                raise _NothingChanged

    def set_attribute(self, id: str, key: str, value: Value) -> None:
        """On the selected node, it goes for the others that are selected with it."""
        shown = self.alike if id == self.selection else [self.shown.node(id)]
        with self.edit(f"Set {glossary.attribute(key).phrase}", *shown, key=key) as nodes:
            editing.set_attribute(nodes, key, value)

    def keep_automatic_layers(self) -> None:
        with self.edit("Keep automatic layers"):
            if self.automatic.copy:
                adopt(self.automatic.copy, self.bundle)

    def undo(self) -> None:
        if self.stepping and self.stepping.to_undo:
            self._in_run(self.stepping.undo)
        else:
            self._travel(self.document.journal.done, self.document.journal.undo)

    def redo(self) -> None:
        if self.stepping and self.stepping.to_redo:
            self._in_run(self.stepping.redo)
        else:
            self._travel(self.document.journal.undone, self.document.journal.redo)

    def start_run(self, title: str, make_plan: Callable[[Bundle], Plan | Recording]) -> Stepping:
        self.refuse_in_exercise()
        with self._batch():
            self.end_run()
            run = Stepping(title, make_plan(self.bundle), self.bundle, self._worker, self._continue_run)
            self.history.open_run = run
            self.automatic.clear()
            self.arrangement.hidden_zones -= {run.plan.source.origin, run.plan.target}
            self.arrangement.maximized = None
        return run

    def step_to(self, position: int) -> None:
        assert self.stepping
        self._in_run(partial(self.stepping.go_to, position))

    def revise_run(self, scenario: Scenario, title: str, again_from: int | None = None) -> None:
        assert self.stepping
        self._in_run(partial(self.stepping.revise, scenario, title, again_from))

    def reopen_run(self, edit: Step | None = None) -> bool:
        """Open the last run again, if it was on this sentence and nothing but `edit` has changed that since."""
        if found := self.history.reopenable(self.bundle, edit):
            with self._batch():
                self._edited = True
                self.history.reopen(*found)
        return bool(found)

    def end_run(self) -> None:
        """Close any open run, and leave no half-built trees behind."""
        if self.stepping:
            self.finish_run(keep=self.stepping.position > 0)

    def finish_run(self, keep: bool) -> None:
        """Close the run at its end, or else at its start."""
        assert self.stepping
        with self._batch():
            self.stepping.go_to(len(self.stepping.outcomes) if keep else 0)
            self._close_run()

    def close(self) -> None:
        self.reading.stop()
        self.log.close()
        self.automatic.clear()
        if self.stepping:
            self.stepping.stop()

    def _in_run(self, act: Callable[[], None]) -> None:
        assert self.stepping
        with self._batch():
            self.go_to(self.stepping.bundle.index)
            act()

    def _continue_run(self) -> None:
        assert self.stepping
        with self._batch():
            self.stepping.go_to(self.stepping.goal)

    def _close_run(self) -> None:
        self.history.close_run()
        self._edited = True

    def _travel(self, steps: list[Step], move: Callable[[], Step]) -> None:
        with self._batch():
            run = self.history.run_of(step := steps[-1])
            first = min(step.sentences) if step.renumbers else step.changes[0].bundle if step.changes else self.index
            self.go_to(run.bundle.index if run else first)
            self.history.travel(steps, move)

    def _follow(self, step: Step) -> None:
        with self._batch():
            if step.renumbers:
                self._renumber()
            if self.stepping and not self.stepping.follow(step):
                self._close_run()
            elif not self.stepping and self.document.journal.done[-1:] == [step]:
                self.reopen_run(step)
            if self.automatic.copy:
                self.automatic.compute(self.bundle, after=step)
            else:
                self._edited = True

    def _renumber(self) -> None:
        if self.stepping:
            self._close_run()
        self.index = min(self.index, len(self.document) - 1)
        self.reading.forget_faults()
        self.renumbered.emit()

    def _complete(self) -> None:
        if self.run or self.is_exercise:
            self.automatic.clear()
        else:
            self.automatic.compute(self.bundle)

    @contextmanager
    def _batch(self) -> Iterator[None]:
        """Redraw once, however many steps are made."""
        outer, self._batching = self._batching, True
        try:
            yield
        finally:
            self._batching = outer
            if not outer:
                if self._edited:
                    self._edited = False
                    self._complete()
                self.changed.emit()
