"""What the worker process does. It never imports Qt, as the window never imports the models."""

import signal
from contextlib import suppress
from typing import NamedTuple, Protocol

from treeview.gui.narration import Narrator, Report
from treeview.model import Document, Snapshot, Step, ZoneName
from treeview.translate.models import BUNDLED, ModelChoice, chosen_models, warm_up
from treeview.translate.runner import Failure, run_scenario
from treeview.translate.scenario import Scenario


class Channel(Protocol):
    """An end of a pipe, whose class differs between systems."""

    def send(self, obj: object) -> None: ...
    def recv(self) -> object: ...
    def poll(self) -> bool: ...
    def close(self) -> None: ...


class Request(NamedTuple):
    scenario: Scenario
    snapshot: Snapshot
    target: ZoneName | None = None  # the zone whose sentence is followed; without it there are no reports
    choice: ModelChoice = BUNDLED


class Result(NamedTuple):
    steps: list[Step]
    reports: list[Report]
    failure: Failure | None


def serve(channel: Channel) -> None:
    """Send None when ready. For each request, send the number of blocks done after each one, then the result."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(Exception):  # a model that cannot load fails again in the block that needs it, where it is shown
        warm_up()
    with suppress(EOFError, OSError):  # the window has gone
        channel.send(None)
        while isinstance(request := channel.recv(), Request):
            channel.send(_work(request, channel))


def _work(request: Request, channel: Channel) -> Result:
    bundle = Document.restore(request.snapshot)
    journal, reports = bundle.journal, []
    journal.listeners.append(lambda _: channel.send(len(journal.done)))
    if request.target:
        narrator = Narrator(bundle, request.target)
        journal.listeners.append(lambda step: reports.append(narrator.report(step)))
    trace = run_scenario(request.scenario, bundle, chosen_models(request.choice))
    return Result(trace.steps, reports, next(iter(trace.failures), None))
