"""Translation and post-editing of many lines, on several cores and in order."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.model import Document
from treeview.parallel import ordered_map
from treeview.translate import plans
from treeview.translate.models import BUNDLED, ModelChoice, chosen_models
from treeview.translate.runner import run_scenario


class Line(NamedTuple):
    number: int  # from 1
    english: str
    draft: str | None  # the machine translation to fix; None to translate


class Result(NamedTuple):
    text: str
    problem: str  # why the text is incomplete or unchanged
    trees: bytes  # a Treex bundle, if asked for


def texts(lines: list[Line], jobs: int) -> list[str]:
    """Just the sentences. A line that fails raises."""
    done = []
    for number, result in enumerate(process_lines(lines, jobs), 1):
        if result.problem:
            raise TreeviewError(f"Line {number}: {result.problem}")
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


def process_lines(
    lines: Iterable[Line], jobs: int = 1, trees: bool = False, choice: ModelChoice = BUNDLED
) -> Iterator[Result]:
    return ordered_map(partial(_process, trees=trees, choice=choice), lines, jobs)


def _process(line: Line, trees: bool, choice: ModelChoice) -> Result:
    bundle = Document(history=False).add_bundle(f"s{line.number}")
    bundle.add_zone(*plans.SOURCE, sentence=line.english)
    text, problem = line.draft or "", ""
    if line.draft is not None:
        bundle.add_zone(*plans.TARGET, sentence=line.draft)
    if line.english.strip() and (line.draft is None or line.draft.strip()):
        plan = plans.translation(bundle) if line.draft is None else plans.post_editing(bundle)
        failures = run_scenario(plan.scenario, bundle, chosen_models(choice), keep_going=True).failures
        target = bundle.zones.get(plan.target)
        text = (target["sentence"] if target else "") or text or line.english
        problem = f"{failures[0].message} (in {failures[0].block})" if failures else ""
    if not trees:
        return Result(text, problem, b"")
    from treeview.io import treex_bundle

    return Result(text, problem, treex_bundle(bundle))
