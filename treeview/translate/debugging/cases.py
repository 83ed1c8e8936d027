"""Test cases: a sentence, a scenario and the output that it should give, in a JSON file that can be replayed."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.io import FileError, atomic_output, read_lines
from treeview.io.source import PathLike
from treeview.model import Bundle, Change, Document, Snapshot, ZoneName
from treeview.parallel import Progress, ordered_map
from treeview.translate import plans
from treeview.translate.debugging.edits import without_edits
from treeview.translate.debugging.timeline import Timeline
from treeview.translate.debugging.traces import FAULTS, building, read_value, write_checked
from treeview.translate.debugging.user_blocks import BlockFile, use_files
from treeview.translate.models import BUNDLED, ModelChoice, chosen_models
from treeview.translate.runner import Failure, problems, run_scenario
from treeview.translate.scenario import Recipe, read_scenario

VERSION = 1
SUFFIX = ".case.json"
LABELS = ("lemma", "tag", "afun", "deprel", "functor", "formeme")


class Case(NamedTuple):
    start: Snapshot
    recipe: Recipe
    expected: str
    is_of_trees: bool


class Verdict(NamedTuple):
    path: Path
    problems: tuple[str, ...]  # none if it passes

    def __str__(self) -> str:
        return "\n  ".join([f"{'FAIL' if self.problems else 'ok'} {self.path}", *self.problems])


def output_of(timeline: Timeline) -> str:
    """The sentence or, for a scenario that only builds and changes trees, those trees with a node a line."""
    return _output(timeline.plan, timeline.bundle(), _gives_trees(timeline))


def _gives_trees(timeline: Timeline) -> bool:
    if start := timeline.plan.recipe.start if timeline.plan.recipe else "":
        return start == "any"
    return all(change[1:3] != (f"@{timeline.plan.target.label}", "sentence") for _, change in timeline.changes())


def _output(plan: plans.Plan, bundle: Bundle, is_of_trees: bool) -> str:
    if not is_of_trees:
        return plan.sentence(bundle)
    zones = dict.fromkeys(entry.zone for entry in plan.scenario if entry.zone in bundle.zones)
    lines = []
    for zone in (bundle.zones[name] for name in zones):
        lines.append(f"{zone.name.label}: {zone['sentence']}")
        for layer, node in ((layer, node) for layer, tree in zone.trees.items() for node in tree.nodes):
            labels = " ".join(filter(None, (node[key] for key in ("form", "t_lemma", *LABELS))))
            lines.append(f"{layer}{node.ord} under {node.parent.ord}: {labels}")
    return "\n".join(lines)


def save_case(path: PathLike, timeline: Timeline, expected: str, failure: Failure | None = None) -> None:
    """Edits and pins are left out: the scenario should reach `expected` by itself.

    A bundled scenario that was not changed is named rather than copied, so that the case follows its development.
    """
    start, plan = timeline.start, timeline.plan
    plan = plan._replace(scenario=without_edits(plan.scenario))
    recipe = plan.recipe
    is_standard = recipe and recipe.is_bundled and plans.plan(recipe, Document.restore(start)).scenario == plan.scenario
    case: dict[str, object] = {
        "version": VERSION,
        "input": {name.label: attributes.get("sentence", "") for name, (attributes, _) in start.zones.items()},
        "scenario": [f"include {recipe.name}"] if recipe and is_standard else plan.text().splitlines(),
        "output": "trees" if _gives_trees(timeline) else "sentence",
        "expected": expected.splitlines() if "\n" in expected else expected,
    }
    if failure:
        case["failure"] = {"block": failure.block, "traceback": failure.traceback.splitlines()}
    if any(trees for _, trees in start.zones.values()):
        case["trees"] = {"id": start.id, "changes": [change[1:] for change in building(start)]}
    with atomic_output(path) as file:
        file.write(json.dumps(case, default=dict, ensure_ascii=False, indent=1).encode() + b"\n")


def read_case(path: PathLike) -> Case:
    path = Path(path)
    try:
        case = json.loads("\n".join(read_lines(path)))
        if case["version"] != VERSION:
            raise ValueError(f"it has version {case['version']}, and this Treeview reads version {VERSION}")
        bundle = Document(history=False).add_bundle(str(case["trees"]["id"]) if "trees" in case else "")
        if "trees" in case:
            for item, key, old, new in case["trees"]["changes"]:
                write_checked(bundle, Change(0, str(item), str(key), read_value(old), read_value(new)))
        else:
            for label, sentence in case["input"].items():
                bundle.add_zone(*ZoneName.parse(label), sentence=_text(sentence))
        scenario, expected = _text(case["scenario"]), _text(case["expected"])
    except json.JSONDecodeError as error:
        raise FileError(path, error.lineno, f"this is not JSON: {error.msg}") from error
    except FAULTS as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise FileError(path, 0, f"this is not a test case: {cause}") from error
    recipe = read_scenario(scenario, f"the scenario of {path.name}", path.parent)
    return Case(
        bundle.snapshot(), recipe._replace(name=path.name.removesuffix(SUFFIX)), expected, case.get("output") == "trees"
    )


def find_cases(*paths: PathLike) -> list[Path]:
    """The files themselves, and the cases anywhere in the folders."""
    found = []
    for path in map(Path, paths):
        inside = sorted(one for one in path.rglob("*") if one.name.lower().endswith(SUFFIX))
        if path.is_dir() and not inside:
            raise FileError(path, 0, f"this folder has no test cases (*{SUFFIX})")
        found += inside or [path]
    return found


def run_case(path: PathLike, choice: ModelChoice = BUNDLED) -> Verdict:
    try:
        start, recipe, expected, is_of_trees = read_case(path)
        bundle = Document.restore(start, history=False)
        plan = plans.plan(recipe, bundle)
    except TreeviewError as error:
        return Verdict(Path(path), (str(error),))
    found = problems(run_scenario(plan.scenario, bundle, chosen_models(choice), keep_going=True).failures)
    wanted, got = expected.splitlines(), _output(plan, bundle, is_of_trees).splitlines()
    if wanted and wanted != got:  # the report of a crash need not know the right output
        pair = next(((one, other) for one, other in zip([*wanted, ""], [*got, ""], strict=False) if one != other), None)
        found += (f"expected: {pair[0]}", f"got:      {pair[1]}") if pair else ("the number of lines differs",)
    return Verdict(Path(path), found)


def run_cases(paths: list[Path], files: tuple[BlockFile, ...], choice: ModelChoice) -> Iterator[Verdict | Progress]:
    for number, verdict in enumerate(ordered_map(partial(_run_with, files, choice), paths, 1, chunk=1), 1):
        yield verdict
        yield Progress(number, len(paths))


def _run_with(files: tuple[BlockFile, ...], choice: ModelChoice, path: Path) -> Verdict:
    use_files(files)
    return run_case(path, choice)


def _text(value: str | list[str]) -> str:
    return value if isinstance(value, str) else "\n".join(value)
