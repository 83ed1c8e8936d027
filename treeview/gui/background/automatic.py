"""The layers that a file lacks, computed for one sentence and shown on a copy of it."""

from collections.abc import Callable

from treeview.gui.background.jobs import Request, Result
from treeview.gui.background.worker import Job, Worker
from treeview.model import Bundle, Document, Node, Step
from treeview.translate.completion import completion
from treeview.translate.models import LANGUAGES


class AutomaticLayers:
    def __init__(self, worker: Worker, arrived: Callable[[], None]) -> None:
        self.copy: Bundle | None = None
        self.job: Job | None = None
        self.problem = ""
        self._worker, self._arrived = worker, arrived

    def clear(self) -> None:
        self._worker.drop(self.job)
        self.copy, self.job, self.problem = None, None, ""

    def compute(self, bundle: Bundle, after: Step | None = None) -> None:
        """After a plain edit, the old layers stay in view until the new ones arrive."""
        steps = self._steps()
        self.clear()
        languages = (*LANGUAGES, *dict(self._worker.choice.udpipe))
        if bundle.error or not (scenario := completion(bundle, languages)):
            return
        written = {(change.item, change.key) for step in steps for change in step.changes}
        if steps and after and not any(c.key.startswith("#") or (c.item, c.key) in written for c in after.changes):
            self.copy = with_steps(bundle, steps)

        def receive(result: Result) -> None:
            self.job = None
            self.problem = result.failure.message if result.failure else ""
            self.copy = None if result.failure else with_steps(bundle, result.steps)
            self._arrived()

        self.job = self._worker.submit(Request(scenario, bundle.snapshot()), receive)

    def _steps(self) -> list[Step]:
        return self.copy.journal.done if self.copy else []


def supplies(shown: Node, key: str, bundle: Bundle) -> bool:
    """Whether a node of a copy, or an attribute anywhere in its tree, is automatic and not the bundle's own."""
    own = bundle.find(shown.id)
    if own is None or own is shown:
        return own is None
    return any(node[key] != other[key] for node, other in zip(own.tree.nodes, shown.tree.nodes, strict=False))


def adopt(copy: Bundle, bundle: Bundle) -> None:
    for step in copy.journal.done:
        bundle.journal.apply(step)


def with_steps(bundle: Bundle, steps: list[Step]) -> Bundle:
    copy = Document.restore(bundle.snapshot())
    for step in steps:
        copy.journal.apply(step)
    return copy
