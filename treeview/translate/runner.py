"""Runs a scenario on a bundle, one journal step a block."""

import time
import traceback
from typing import NamedTuple

from treeview.model import Bundle, Step
from treeview.translate.block import Run
from treeview.translate.models import Models, bundled_models
from treeview.translate.scenario import Entry, Scenario


class Failure(NamedTuple):
    block: str
    message: str
    traceback: str


class Trace(NamedTuple):
    steps: list[Step]  # one for each block that ran, even if it changed nothing
    failures: list[Failure]


def run_block(entry: Entry, bundle: Bundle, models: Models) -> Step:
    """Run one block as one step. If it raises, the bundle is left as it was."""
    block, parameters, started = entry.block, dict(entry.parameters), time.perf_counter()
    with bundle.journal.step(entry.name) as step:
        zone = bundle.zones.get(entry.zone) or bundle.add_zone(*entry.zone)
        run = Run(zone, models, step)
        if block.layer:
            for node in bundle.tree(entry.zone.language, block.layer, entry.zone.selector).nodes:
                if node.exists:
                    block.function(node, run, **parameters)
        else:
            block.function(zone, run, **parameters)
        step.seconds += time.perf_counter() - started
    return step


def run_scenario(scenario: Scenario, bundle: Bundle, models: Models | None = None, keep_going: bool = False) -> Trace:
    """Stop on the last good state if a block raises or, with `keep_going`, skip that block."""
    trace = Trace([], [])
    for entry in scenario:
        try:
            trace.steps.append(run_block(entry, bundle, models or bundled_models()))
        except Exception as error:
            trace.failures.append(Failure(entry.name, str(error) or type(error).__name__, traceback.format_exc(-12)))
            if not keep_going:
                break
    return trace
