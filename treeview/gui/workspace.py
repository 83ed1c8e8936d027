"""One open document: where the user is in it, and the one way by which the window changes it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice, takewhile

from PySide6.QtCore import QObject, QTimer, Signal

from treeview.corpus import editing
from treeview.corpus.locating import Locator
from treeview.corpus.teaching import EXERCISE
from treeview.drawing.columns import usual_layers
from treeview.errors import TreeviewError
from treeview.gui.background.automatic import AutomaticLayers, adopt, supplies
from treeview.gui.background.worker import Worker
from treeview.gui.debugger.stepping import Stepping
from treeview.gui.panes.arrangement import Arrangement
from treeview.gui.panes.highlights import Highlights
from treeview.io import FileError
from treeview.io.languages import UNKNOWN
from treeview.io.recovery import RecoveryLog
from treeview.io.store import CONLLU, TEXT
from treeview.model import Bundle, Node, Step, Value
from treeview.resources import glossary
from treeview.translate.debugging.edits import EDIT
from treeview.translate.debugging.traces import Recording
from treeview.translate.plans import Plan
from treeview.translate.scenario import Scenario

IDLE_MILLISECONDS = 1500
CHECK_MILLISECONDS = 60
LINKS_AT_ONCE = 5  # sentences, which take about a millisecond
MOST_SINCE_RUN = 50  # steps, after which a closed run stays closed
NO_LANGUAGE = "The file does not name its language. English and Czech get automatic layers."


class _NothingChanged(Exception):
    pass


class Workspace(QObject):
    changed = Signal()
    selected = Signal()
    grew = Signal()  # indexing has found more sentences
    renumbered = Signal()  # sentences were split or joined; comes before `changed`
    failed = Signal(str)

    def __init__(self, log: RecoveryLog, worker: Worker, untitled: str = "") -> None:
        super().__init__()
        self.log = log
        self.document = document = log.document
        self.dismissed: set[str] = set()
        self.untitled = untitled  # the name of a document that has no file of its own
        self.index = 0
        self.selection = ""  # an id, so that it outlasts stepping back and recomputing
        self.also_selected: list[str] = []
        self.arrangement = Arrangement.recalled()
        self.locator = Locator(document)
        self.back: list[tuple[Bundle, str]] = []  # where jumps started; a bundle follows any renumbering
        self.forward: list[tuple[Bundle, str]] = []
        self.highlights = Highlights()
        self.stepping: Stepping | None = None
        self.automatic = AutomaticLayers(worker, self.changed.emit)
        self._worker = worker
        self._opens_with_exercise = EXERCISE in document[0]
        self._runs: dict[Step, Stepping] = {}  # the steps of runs that are closed; each run is undone as one
        self._saved: Step | None = None
        self._batching = self._edited = False
        self._checked: tuple[int, list[str]] = -1, []
        self._checker = QTimer(self, singleShot=True, interval=CHECK_MILLISECONDS)
        self._checker.timeout.connect(self._check_late)
        self._indexer = QTimer(self)
        self._indexer.timeout.connect(self._index_more)
        self._indexer.start()
        self._links = document.index_links()
        self._link_indexer = QTimer(self, interval=1)
        self._link_indexer.timeout.connect(self._index_links)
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
    def run(self) -> Stepping | None:
        """The open run, if it is on the current sentence."""
        return self.stepping if self.stepping and self.stepping.bundle.index == self.index else None

    @property
    def is_exercise(self) -> bool:
        return self._opens_with_exercise or EXERCISE in self.bundle

    def refuse_in_exercise(self) -> None:
        if self.is_exercise:
            raise TreeviewError("Nothing is analysed or translated in an exercise, since that would give answers away.")

    @property
    def notices(self) -> list[str]:
        """What the user should know about the files, and has not dismissed."""
        unlogged = [f"Edits could not be recovered after a crash: {self.log.error}"] if self.log.error else []
        is_nameless = self.document.format in (CONLLU, TEXT) and any(n.language == UNKNOWN for n in self.bundle.zones)
        notices = self.document.notes + unlogged + ([NO_LANGUAGE] if is_nameless else [])
        return [notice for notice in notices if notice not in self.dismissed]

    @property
    def faults(self) -> list[str]:
        """Why the sentence, or one of its parallel files, cannot be read; or else where it breaks its schema."""
        checked, found = self._checked
        if checked != self.index and (found or checked < 0):  # faults come in runs, and their strip should not flicker
            self._check()
        elif checked != self.index:
            self._checker.start()  # the trees are painted first
        return self.bundle.error.splitlines() or self._checked[1]

    def shows(self, layer: str) -> bool:
        return self.arrangement.layers.get(layer, layer in usual_layers(self.bundle))

    @property
    def modified(self) -> bool:
        """Whether closing would lose work. In an untitled document, what blocks did can be had again."""
        if self.untitled:
            done = self.document.journal.done
            return any(step.changes and (step.author == EDIT or not self._run_of(step)) for step in done)
        return self._last_change() is not self._saved

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Unless it raises, the state on entry counts as saved."""
        state = self._last_change()
        yield
        self._saved, self.untitled = state, ""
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

    @property
    def to_undo(self) -> str:
        """What undo would take back; empty if there is nothing."""
        version = self.stepping.to_undo if self.stepping else None
        return version.title if version else self._describe(self.document.journal.done)

    @property
    def to_redo(self) -> str:
        version = self.stepping.to_redo if self.stepping else None
        return version.title if version else self._describe(self.document.journal.undone)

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
            self.stepping = Stepping(title, make_plan(self.bundle), self.bundle, self._worker, self._continue_run)
            self.automatic.clear()
            self.arrangement.hidden_zones -= {self.stepping.plan.source.origin, self.stepping.plan.target}
            self.arrangement.maximized = None
        return self.stepping

    def step_to(self, position: int) -> None:
        assert self.stepping
        self._in_run(partial(self.stepping.go_to, position))

    def revise_run(self, scenario: Scenario, title: str, again_from: int | None = None) -> None:
        assert self.stepping
        self._in_run(partial(self.stepping.revise, scenario, title, again_from))

    def reopen_run(self, edit: Step | None = None) -> bool:
        """Open the last run again, if it was on this sentence and nothing but `edit` has changed that since."""
        done = self.document.journal.done
        since = list(takewhile(lambda step: step not in self._runs, reversed(done[-MOST_SINCE_RUN:])))[::-1]
        run = self._runs.get(last := done[-len(since) - 1]) if len(since) < len(done) else None
        if self.stepping or not run or run.bundle is not self.bundle or not run.current or run.current.step is not last:
            return False
        if any(step.renumbers or (step is not edit and run.concerns(step)) for step in since):
            return False
        if edit and not run.regenerates_after(edit):
            return False
        with self._batch():
            self._runs = {step: other for step, other in self._runs.items() if other is not run}
            self.stepping, self._edited = run, True
            run.resume(since)
        return True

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
        self._indexer.stop()
        self._link_indexer.stop()
        self._checker.stop()
        self.log.close()
        self.automatic.clear()
        if self.stepping:
            self.stepping.stop()

    def _check(self) -> None:
        found = [] if self.bundle.error else self.document.problems(self.index)
        self._checked = self.index, [f"{fault.file.name}:{fault.line}: {fault.cause}" for fault in found]

    def _check_late(self) -> None:
        self._check()
        if self._checked[1]:
            self.changed.emit()

    def _index_more(self) -> None:
        try:
            self.document.index_more()
        except FileError as error:
            self._indexer.stop()
            self.failed.emit(f"{error}\n\nThe first {len(self.document):,} sentences can be viewed, but not saved.")
        if self.document.indexed:
            self._indexer.stop()
            QTimer.singleShot(IDLE_MILLISECONDS, self, self.log.prepare)
            self._link_indexer.start()
        self.grew.emit()

    def _index_links(self) -> None:
        if not list(islice(self._links, LINKS_AT_ONCE)):
            self._link_indexer.stop()

    def _describe(self, steps: list[Step]) -> str:
        if steps and self.stepping and (outcome := self.stepping.applied.get(steps[-1])):
            return self.stepping.plan.scenario[outcome.index].title
        return "" if not steps else self._runs[steps[-1]].title if steps[-1] in self._runs else steps[-1].author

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
        assert self.stepping
        self.stepping.stop()
        self._runs.update(dict.fromkeys(self.stepping.applied, self.stepping))
        self.stepping, self._edited = None, True

    def _run_of(self, step: Step) -> Stepping | None:
        return self.stepping if self.stepping and step in self.stepping.applied else self._runs.get(step)

    def _travel(self, steps: list[Step], move: Callable[[], Step]) -> None:
        with self._batch():
            run = self._run_of(steps[-1])
            touched = [change.bundle for change in steps[-1].changes] or [self.index]
            self.go_to(run.bundle.index if run else min(touched) if steps[-1].renumbers else touched[0])
            closed = self._runs.get(move())
            while closed and steps and self._runs.get(steps[-1]) is closed:
                move()

    def _follow(self, step: Step) -> None:
        with self._batch():
            if step.renumbers:
                self._renumber()
            if self.stepping and not self.stepping.follow(step):
                self._close_run()
            elif not self.stepping and self._runs and self.document.journal.done[-1:] == [step]:
                self.reopen_run(step)
            if self.automatic.copy:
                self.automatic.compute(self.bundle, after=step)
            else:
                self._edited = True

    def _renumber(self) -> None:
        if self.stepping:
            self._close_run()
        self.index, self._checked = min(self.index, len(self.document) - 1), (-1, [])
        self.renumbered.emit()

    def _complete(self) -> None:
        if self.run or self.is_exercise:
            self.automatic.clear()
        else:
            self.automatic.compute(self.bundle)

    def _last_change(self) -> Step | None:
        return next((step for step in reversed(self.document.journal.done) if step.changes), None)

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
