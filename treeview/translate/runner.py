"""Runs a scenario on a bundle, one journal step a block."""

import time
import traceback
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.model import Bundle, Record, Step
from treeview.translate.block import Run
from treeview.translate.models import Models, bundled_models
from treeview.translate.scenario import Entry, Scenario
from treeview.translate.syntax import word

NO_TREE = "the tree that it works on is missing"


class Failure(NamedTuple):
    block: str
    message: str
    traceback: str
    place: int = 0  # in the scenario, from 0


class Trace(NamedTuple):
    steps: list[Step]  # one for each block that ran, even if it changed nothing or is switched off
    failures: list[Failure]


def run_block(entry: Entry, bundle: Bundle, models: Models) -> Step:
    """Run one block as one step. If it raises, the bundle is left as it was."""
    block, started = entry.block, time.perf_counter()
    with bundle.journal.step(entry.name) as step:
        if entry.off:
            return step
        parameters = block.arguments(entry.parameters)
        zone = bundle.zones.get(entry.zone) or bundle.add_zone(*entry.zone)
        run = Run(zone, models, step)
        if block.layer:
            for node in zone.trees[block.layer].nodes:
                try:
                    if node.exists:
                        block.function(node, run, **parameters)
                except Exception as error:
                    error.add_note(f"It was working on node {node.ord}, {word(node)}.")
                    raise
        else:
            block.function(zone, run, **parameters)
        if not block.function.__module__.startswith("treeview."):
            _check_values(step)
        step.seconds += time.perf_counter() - started
    return step


def run_scenario(scenario: Scenario, bundle: Bundle, models: Models | None = None, keep_going: bool = False) -> Trace:
    """Stop on the last good state if a block raises or, with `keep_going`, skip that block."""
    trace = Trace([], [])
    for place, entry in enumerate(scenario):
        try:
            trace.steps.append(run_block(entry, bundle, models or bundled_models()))
        except (Exception, SystemExit) as error:
            trace.failures.append(Failure(entry.name, in_words(error), _traceback(error), place))
            if not keep_going:
                break
    return trace


def problems(failures: list[Failure]) -> tuple[str, ...]:
    """Every failure of a sentence. Blocks that failed alike, as all do after a lost tree, share a line."""
    alike: dict[str, list[str]] = {}
    for failure in failures:
        alike.setdefault(failure.message, []).append(failure.block)
    return tuple(f"{message} (in {', '.join(dict.fromkeys(names))})" for message, names in alike.items())


def in_words(error: BaseException) -> str:
    if isinstance(error, KeyError) and error.args in (("a",), ("t",)):
        return NO_TREE
    if isinstance(error, TreeviewError):
        return str(error)
    return " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")


def _traceback(error: BaseException) -> str:
    """From the block down: the runner's own frames are the same every time."""
    frames = error.__traceback__
    while frames and frames.tb_next and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames, limit=-12))


def _check_values(step: Step) -> None:
    """A number in a tree would fail only much later, on drawing or saving, far from the block that wrote it."""
    for change in step.changes:
        if not _is_value(change.new):
            raise TypeError(f"{change.key} must be text or a tuple, not {change.new!r}")
    if not all(isinstance(explanation.reason, str) for explanation in step.explanations):
        raise TypeError("a reason must be text")


def _is_value(value: object) -> bool:
    if not isinstance(value, tuple):
        return isinstance(value, str)
    return all(all(map(_is_value, one.values())) if isinstance(one, Record) else isinstance(one, str) for one in value)
