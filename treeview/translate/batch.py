"""A scenario on many lines or sentences, on several cores and in order."""

import os
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from functools import partial
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.model import Bundle, Document, Step, ZoneName
from treeview.parallel import ordered_map
from treeview.translate import plans
from treeview.translate.debugging.traces import trace_lines
from treeview.translate.debugging.user_blocks import BlockFile, loaded_files, use_files
from treeview.translate.models import BUNDLED, ModelChoice, chosen_models
from treeview.translate.runner import problems, run_scenario
from treeview.translate.scenario import CZECH_STARTS, STARTS, Recipe, ScenarioError, open_scenario, switched

COMMANDS = {"english": "translate", "czech": "translate", "pair": "depfix", "systems": "combine"}


class Setup(NamedTuple):
    """All that decides what a run does, in a form that can be sent to another process."""

    recipe: Recipe
    choice: ModelChoice = BUNDLED
    files: tuple[BlockFile, ...] = ()
    on: tuple[str, ...] = ()  # blocks to switch on
    off: tuple[str, ...] = ()
    traced: bool = False

    @property
    def paths(self) -> list[str]:
        """Of the scenario and the user's blocks."""
        return [self.recipe.path, *(file.path for file in self.files)]

    def plan(self, bundle: Bundle) -> plans.Plan:
        plan = plans.plan(self.recipe, bundle)
        return plan._replace(scenario=switched(plan.scenario, self.on, self.off)) if self.on or self.off else plan


class Line(NamedTuple):
    number: int  # from 1
    source: str
    draft: str | None  # the machine translation to fix; None to translate


class Result(NamedTuple):
    text: str
    problems: tuple[str, ...] = ()  # why the text is incomplete or unchanged
    trees: bytes = b""  # a Treex bundle, if asked for
    trace: bytes = b""


def setup_for(scenario: str | os.PathLike[str], start: str = "english") -> Setup:
    """With the user's blocks that are loaded now. A mistake in the scenario is raised here, before any work."""
    recipe = open_scenario(scenario).starting_from(start)
    plans.sample(recipe)
    return Setup(recipe, files=loaded_files())


def texts(lines: list[Line], jobs: int, setup: Setup) -> list[str]:
    """Just the sentences. A line that fails raises."""
    done = []
    for number, result in enumerate(process_lines(lines, setup, jobs), 1):
        if result.problems:
            raise TreeviewError(f"Line {number}: {'; '.join(result.problems)}")
        done.append(result.text)
    return done


def paired(english: Iterable[str], drafts: Iterable[str] | None = None) -> list[Line]:
    if isinstance(english, str) or isinstance(drafts, str):
        raise TypeError("Pass a list of sentences, not one string")
    sources = list(english)
    targets = [None] * len(sources) if drafts is None else list(drafts)
    if len(sources) != len(targets):
        raise TreeviewError(f"The source has {len(sources)} lines and the translation {len(targets)}; they must match")
    return [Line(number, *pair) for number, pair in enumerate(zip(sources, targets, strict=True), 1)]


def process_lines(lines: list[Line], setup: Setup, jobs: int = 1) -> Iterator[Result]:
    return ordered_map(line_work(setup, lines[0].draft is not None), lines, jobs) if lines else iter(())


def line_work(setup: Setup, has_drafts: bool, trees: bool = False) -> Callable[[Line], Result]:
    name, start = setup.recipe.name, setup.recipe.start
    command = COMMANDS.get(start)
    if command not in (None, "depfix" if has_drafts else "translate"):
        raise ScenarioError(f"The scenario {name} starts from {STARTS[start]}, so it is for {command}")
    return partial(_process, setup=setup, trees=trees)


def run_sentence(setup: Setup, bundle: Bundle, number: int) -> tuple[Result, list[Step]]:
    """A block that fails costs only its own step."""
    use_files(setup.files)
    plan, start = setup.plan(bundle), bundle.snapshot() if setup.traced else None
    with redirect_stdout(sys.stderr):  # what a user's block prints is no part of the output
        trace = run_scenario(plan.scenario, bundle, chosen_models(setup.choice), keep_going=True)
    written = trace_lines(start, plan, trace, number) if start else b""
    return Result(plan.sentence(bundle), problems(trace.failures), trace=written), trace.steps


def add_texts(bundle: Bundle, recipe: Recipe, source: str, draft: str | None = None) -> None:
    """Put typed or read text into the zones where the scenario looks for it."""
    source = unicodedata.normalize("NFC", source)  # as the models know accents; a draft keeps its own spelling
    bundle.add_zone(*(ZoneName("cs") if recipe.start in CZECH_STARTS else plans.SOURCE), sentence=source)
    if draft is not None:
        bundle.add_zone(*plans.TARGET, sentence=draft)


def _process(line: Line, setup: Setup, trees: bool) -> Result:
    bundle = Document(history=False).add_bundle(f"s{line.number}")
    add_texts(bundle, setup.recipe, line.source, line.draft)
    result = Result(line.draft or "")
    if line.source.strip() and (line.draft is None or line.draft.strip()):
        result, _ = run_sentence(setup, bundle, line.number)
        result = result._replace(text=" ".join(result.text.split("\n")) or line.draft or line.source)
    if not trees:
        return result
    from treeview.io import treex_bundle

    return result._replace(trees=treex_bundle(bundle))
