"""Combines whole files, on several cores and in order."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.io.source import PathLike
from treeview.model import Bundle, Snapshot
from treeview.parallel import Progress, ordered_map
from treeview.translate import plans
from treeview.translate.batch import Result, Setup, run_sentence, setup_for
from treeview.translate.combine.lattice import COMBINATION
from treeview.translate.combine.outputs import Line
from treeview.translate.combine.weights import load_weights
from treeview.translate.scenario import STARTS, ScenarioError, open_scenario

SCENARIO = "combine"


class Shown(NamedTuple):
    """A line for the window: its texts and its networks, but no trees, which would take many times the room."""

    snapshot: Snapshot
    problems: tuple[str, ...]


def combining(
    systems: list[str], setup: Setup, weights: Path | None, depfix: bool, trees: bool = False
) -> Callable[[Line], Result]:
    """The work on each line of the named systems. One that fails keeps the first system's translation, and says why."""
    _check(systems, setup, weights)
    return partial(_result, setup, weights, depfix, trees)


def texts(lines: Sequence[Line], weights: PathLike | None, depfix: bool, jobs: int) -> list[str]:
    """Just the sentences. A line that fails raises."""
    work = combining(_systems(lines), setup_for(SCENARIO, "systems"), Path(weights) if weights else None, depfix)
    results = list(ordered_map(work, lines, jobs))
    for number, result in enumerate(results, 1):
        if result.problems:
            raise TreeviewError(f"Line {number}: {'; '.join(result.problems)}")
    return [result.text for result in results]


def shown(
    lines: Sequence[Line], setup: Setup, weights: Path | None, depfix: bool, jobs: int
) -> Iterator[Shown | Progress]:
    _check(_systems(lines), setup, weights)
    for done, line in enumerate(ordered_map(partial(_shown, setup, weights, depfix), lines, jobs), 1):
        yield line
        yield Progress(done, len(lines))


def _systems(lines: Sequence[Line]) -> list[str]:
    return list(lines[0].outputs) if lines else []


def _check(systems: list[str], setup: Setup, weights: Path | None) -> None:
    """What would fail on every line is raised once, before any work."""
    if setup.recipe.start != "systems":
        start = STARTS.get(setup.recipe.start, "the zones that it names")
        raise ScenarioError(f"The scenario {setup.recipe.name} starts from {start}, so it cannot combine")
    if systems:
        load_weights(weights).matched(systems)


def _run(setup: Setup, weights: Path | None, depfix: bool, line: Line) -> tuple[Bundle, Result]:
    bundle, result = line.bundle(), Result("")
    bundle["weights"] = str(weights.absolute()) if weights else ""  # so that stepping through it finds the same path
    given = [zone["sentence"] for zone in bundle.zones.values() if "system" in zone and zone["sentence"].strip()]
    if given:
        result, _ = run_sentence(setup, bundle, line.number)
    target = bundle.zones.get(plans.TARGET) or bundle.add_zone(*plans.TARGET)
    target.update({"sentence": result.text or "".join(given[:1]), COMBINATION: "1"})
    if depfix and given and line.source.strip():
        fixed, _ = run_sentence(setup._replace(recipe=open_scenario("depfix"), on=(), off=()), bundle, line.number)
        result = Result("", result.problems + fixed.problems, trace=result.trace + fixed.trace)
    return bundle, result._replace(text=target["sentence"])


def _result(setup: Setup, weights: Path | None, depfix: bool, trees: bool, line: Line) -> Result:
    from treeview.io import treex_bundle

    bundle, result = _run(setup, weights, depfix, line)
    return result._replace(trees=treex_bundle(bundle)) if trees else result


def _shown(setup: Setup, weights: Path | None, depfix: bool, line: Line) -> Shown:
    bundle, result = _run(setup, weights, depfix, line)
    snapshot = bundle.snapshot()
    for _, trees in snapshot.zones.values():
        trees.clear()
    zones = dict(sorted(snapshot.zones.items(), key=lambda zone: "system" in zone[1][0]))  # the result comes first
    return Shown(snapshot._replace(position=line.number - 1, zones=zones), result.problems)
