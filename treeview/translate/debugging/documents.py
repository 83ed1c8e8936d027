"""A scenario on every sentence of a document, in worker processes, as one step of its journal."""

import os
import pickle
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from treeview.io import Portable
from treeview.io.batches import copies
from treeview.io.store import Sentence
from treeview.model import Bundle, Change, Document, Step
from treeview.parallel import Progress, ordered_map
from treeview.translate.batch import Result, Setup, run_sentence, setup_for
from treeview.translate.scenario import ScenarioError


class Done(NamedTuple):
    """What the scenario did to one sentence."""

    position: int
    result: Result
    packed: bytes  # by our own worker: thousands of changes cost nothing until they are needed

    def step(self) -> Step:
        rows = pickle.loads(zlib.decompress(self.packed))
        return Step("", [Change(at, id, sys.intern(key), old, new) for at, id, key, old, new in rows])

    def problems(self) -> list[str]:
        return [f"sentence {self.position + 1}: {problem}" for problem in self.result.problems]


def run_document(document: Document, scenario: str | os.PathLike[str], jobs: int = 1) -> list[str]:
    """Run a scenario on each sentence, as one step to undo, and return what failed."""
    setup, problems = setup_for(scenario), []
    with document.journal.step(f"Run {setup.recipe.name}"):
        for done in each_sentence(setup, document, jobs):
            document.journal.apply(done.step())
            problems += done.problems()
    return problems


def each_sentence(setup: Setup, bundles: Iterable[Bundle], jobs: int) -> Iterator[Done]:
    """Works on copies, and changes nothing."""
    return ordered_map(partial(run_on_copy, setup, _changes), copies(bundles), jobs)


def with_progress(setup: Setup, portable: Portable, jobs: int) -> Iterator[Done | Progress]:
    for done in each_sentence(setup, portable.bundles(), jobs):
        yield done
        yield Progress(done.position + 1, portable.length)


def run_on_copy(setup: Setup, pack: Callable[[Bundle, list[Step]], bytes], sentence: Sentence) -> Done:
    """`pack` gives what the caller wants of the finished sentence."""
    snapshot, error = sentence
    bundle, result, steps = Document.restore(snapshot, history=False), Result(""), list[Step]()
    if error:
        result = Result("", (f"it cannot be read: {error.splitlines()[0]}",))
    elif any(tree.nodes for tree in bundle.trees()) or any(zone["sentence"].strip() for zone in bundle.zones.values()):
        try:
            result, steps = run_sentence(setup, bundle, snapshot.position + 1)
        except ScenarioError as refusal:
            result = Result("", (str(refusal).replace(f"Sentence {snapshot.position + 1} ", "it ", 1),))
    return Done(snapshot.position, result, pack(bundle, steps))


def _changes(bundle: Bundle, steps: list[Step]) -> bytes:
    return zlib.compress(pickle.dumps([tuple(change) for step in steps for change in step.changes]), 1)
