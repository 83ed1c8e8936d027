"""What the worker process does. It never imports Qt, as the window never imports the models."""

import gc
from contextlib import suppress
from typing import NamedTuple

from treeview.gui.debugger.narration import Narrator, Report
from treeview.model import Document, Snapshot, Step, ZoneName
from treeview.processes import Channel
from treeview.translate.debugging.user_blocks import BlockFile, BlockFileError, use_files
from treeview.translate.models import BUNDLED, ModelChoice, chosen_models, warm_up
from treeview.translate.runner import Failure, run_scenario
from treeview.translate.scenario import Scenario


class Request(NamedTuple):
    scenario: Scenario
    snapshot: Snapshot
    target: ZoneName | None = None  # the zone whose sentence is followed; without it there are no reports
    choice: ModelChoice = BUNDLED
    files: tuple[BlockFile, ...] = ()


class Result(NamedTuple):
    steps: list[Step]
    reports: list[Report]
    failure: Failure | None


class Ran(NamedTuple):
    step: Step
    report: Report | None


def serve(channel: Channel) -> None:
    """Send None when ready. For each request, send each block's work as it is done, then a result with no steps.

    So the window has the last good state even if a block hangs, or takes the process down.
    """
    with suppress(Exception):  # a model that cannot load fails again in the block that needs it, where it is shown
        warm_up()
    gc.freeze()
    with suppress(EOFError, OSError):  # the window has gone
        channel.send(None)
        while isinstance(request := channel.recv(), Request):
            channel.send(Result([], [], _work(request, channel)))


def _work(request: Request, channel: Channel) -> Failure | None:
    try:
        use_files(request.files)
    except BlockFileError as error:
        return Failure("", str(error), "")
    bundle = Document.restore(request.snapshot, history=False)
    narrator = Narrator(bundle, request.target) if request.target else None
    bundle.journal.listeners.append(lambda step: channel.send(Ran(step, narrator.report(step) if narrator else None)))
    return next(iter(run_scenario(request.scenario, bundle, chosen_models(request.choice)).failures), None)
