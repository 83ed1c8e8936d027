"""A scenario before and after blocks are switched off or on. The two runs are one until a switched block acts."""

import sys
from collections.abc import Collection, Iterator
from contextlib import redirect_stdout
from functools import partial
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.model import Bundle, Document
from treeview.parallel import Progress, ordered_map
from treeview.translate import plans
from treeview.translate.batch import Result, Setup, add_texts
from treeview.translate.combine.outputs import Line, paired_lines
from treeview.translate.debugging.timeline import net
from treeview.translate.debugging.user_blocks import use_files
from treeview.translate.metrics.evaluation import Evaluation, Options, Parting, Texts, evaluate
from treeview.translate.models import Models, chosen_models
from treeview.translate.runner import Failure, problems, run_scenario
from treeview.translate.scenario import STARTS, Scenario

BEFORE, AFTER = "before", "after"
USUAL_SCENARIOS = (("translate", "english"), ("depfix", "pair"), ("combine", "systems"))  # by the translations given
# What each start takes: how many translations, and that in words.
INPUTS = {
    "english": (range(1), "the source and no translation"),
    "czech": (range(1), "the Czech text as its source, and no translation"),
    "pair": (range(1, 2), "the source and one translation"),
    "systems": (range(2, sys.maxsize), "two or more translations"),
}
ANY_INPUT = range(2), "the source, and at most one translation"


class Switch(NamedTuple):
    """The setup names the blocks to switch. The systems of the texts are what the scenario works on, if anything."""

    setup: Setup
    texts: Texts

    @property
    def title(self) -> str:
        blocks = [f"{name} off" for name in self.setup.off] + [f"{name} on" for name in self.setup.on]
        return f"{self.setup.recipe.name} with {', '.join(blocks)}"

    def lines(self) -> list[Line]:
        reference, systems, source = self.texts
        if self.setup.recipe.start == "systems":
            return paired_lines(systems, source)
        drafts = [{name: lines[at] for name, lines in systems.items()} for at in range(len(reference))]
        return [Line(at + 1, drafts[at], text) for at, text in enumerate(source or ())]


class Branch(NamedTuple):
    """One of the two runs on a sentence."""

    scenario: Scenario
    bundle: Bundle
    failures: list[Failure]


def usual_scenario(texts: Texts) -> tuple[str, str]:
    """Its name, and what it starts from."""
    return USUAL_SCENARIOS[min(len(texts.systems), 2)]


def checked_switch(setup: Setup, texts: Texts, on: Collection[str], off: Collection[str]) -> Switch:
    """What would make the two runs the same, or fail on every line, is raised here."""
    recipe = setup.recipe
    counts, wanted = INPUTS.get(recipe.start, ANY_INPUT)
    if len(texts.systems) not in counts or (texts.source is None and recipe.start != "systems"):
        start = STARTS.get(recipe.start, "the zones that it names")
        raise TreeviewError(f"the scenario {recipe.name} starts from {start}, so it takes {wanted}")
    if isinstance(on, str) or isinstance(off, str):
        raise TypeError("Pass a list of blocks, not one string")
    if not (on or off):
        raise TreeviewError("name a block to switch off or on")
    scenario = plans.sample(recipe).scenario
    for name in (*on, *off):
        states = {entry.off for entry in scenario if entry.name == name}
        if not states:
            raise TreeviewError(f"the scenario {recipe.name} has no block {name}")
        if name in on and name in off:
            raise TreeviewError(f"{name} cannot be switched both on and off")
        if states == {name in off}:
            raise TreeviewError(f"{name} is {'off' if name in off else 'on'} in the scenario {recipe.name} already")
    return Switch(setup._replace(on=tuple(on), off=tuple(off)), texts)


def evaluate_switch(switch: Switch, options: Options) -> Iterator[Evaluation | Progress]:
    """The systems of the evaluation are "before" and "after"."""
    lines, failed, partings = switch.lines(), [], {}
    outputs: dict[str, list[str]] = {BEFORE: [], AFTER: []}
    runs = ordered_map(partial(both_runs, switch.setup), lines, options.jobs)
    for line, (results, parting) in zip(lines, runs, strict=True):
        for run, result in results.items():
            outputs[run].append(result.text)
            failed += [f"Line {line.number}, {run}: {problem}" for problem in result.problems]
        if parting:
            partings[line.number] = parting
        yield Progress(line.number, len(lines), "Running both ways")
    for event in evaluate(switch.texts._replace(systems=outputs), options):
        if isinstance(event, Evaluation) and event.partings is not partings:
            event.partings, event.problems[:0] = partings, failed
        yield event


def run_setup(setup: Setup, run: str) -> Setup:
    return setup if run == AFTER else setup._replace(on=(), off=())


def add_line(setup: Setup, bundle: Bundle, line: Line) -> None:
    """Put its texts where the scenario looks for them."""
    if setup.recipe.start != "systems":
        add_texts(bundle, setup.recipe, line.source, *line.outputs.values())
        return
    for name, zone in line.bundle().zones.items():
        bundle.add_zone(*name).update(zone.attributes)


def both_runs(setup: Setup, line: Line) -> tuple[dict[str, Result], Parting | None]:
    """Each result is what the scenario's own command writes for the line."""
    drafts = list(line.outputs.values())
    given = next(filter(str.strip, drafts), "")
    is_blank = not given if setup.recipe.start == "systems" else not all(map(str.strip, (line.source, *drafts)))
    if is_blank:
        return dict.fromkeys((BEFORE, AFTER), Result(given)), None
    use_files(setup.files)
    add_line(setup, bundle := Document(history=False).add_bundle(f"s{line.number}"), line)
    old, new = (run_setup(setup, run).plan(bundle) for run in (BEFORE, AFTER))
    with redirect_stdout(sys.stderr):  # what a user's block prints is no part of the report
        runs, parting = _forked(old.scenario, new.scenario, bundle, chosen_models(setup.choice))
    results = {}
    for name, run in runs.items():
        text = new.sentence(run.bundle)
        results[name] = Result(" ".join(text.split("\n")) or given or line.source, problems(run.failures))
    return results, parting


def _forked(old: Scenario, new: Scenario, bundle: Bundle, models: Models) -> tuple[dict[str, Branch], Parting | None]:
    """The runs share one bundle, and each block runs once, until a block that only one of them has changes it."""
    runs = {BEFORE: Branch(old, bundle, []), AFTER: Branch(new, bundle, [])}
    for position, (before, after) in enumerate(zip(old, new, strict=True), 1):
        acting, resting = (AFTER, BEFORE) if before.off else (BEFORE, AFTER)
        fork = bundle.snapshot() if before != after else None
        steps, failures = run_scenario((after if before.off else before,), bundle, models)
        for name in (acting,) if fork else runs:
            runs[name].failures.extend(failures)
        if fork and steps and (changes := net(steps[0].changes)):
            runs[resting] = runs[resting]._replace(bundle=Document.restore(fork, history=False))
            id, reason = next(iter(steps[0].explanations), (changes[0].item, ""))
            node = bundle.find(id) or runs[resting].bundle.find(id)
            layer = node.tree.layer if node else ""
            for run in runs.values():
                run.failures.extend(run_scenario(run.scenario[position:], run.bundle, models, keep_going=True).failures)
            return runs, Parting(position, before.name, before.title, acting, id, layer, reason)
    return runs, None
