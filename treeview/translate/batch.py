"""Translation and post-editing of many lines, on several cores and in order."""

import multiprocessing
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.model import Document
from treeview.translate import plans
from treeview.translate.runner import run_scenario

CHUNK = 25  # lines that a worker takes at once; fewer than two chunks are not worth starting one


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


def process_lines(lines: list[Line], jobs: int = 1, trees: bool = False) -> Iterator[Result]:
    work: Callable[[Line], Result] = partial(_process, trees=trees)
    jobs = min(jobs, len(lines) // CHUNK)
    if jobs < 2:
        yield from map(work, lines)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(work, lines, chunksize=CHUNK)
    finally:
        pool.shutdown(cancel_futures=True)


def _process(line: Line, trees: bool) -> Result:
    bundle = Document(history=False).add_bundle(f"s{line.number}")
    bundle.add_zone(*plans.SOURCE, sentence=line.english)
    text, problem = line.draft or "", ""
    if line.draft is not None:
        bundle.add_zone(*plans.TARGET, sentence=line.draft)
    if line.english.strip() and (line.draft is None or line.draft.strip()):
        plan = plans.translation(bundle) if line.draft is None else plans.post_editing(bundle)
        failures = run_scenario(plan.scenario, bundle, keep_going=True).failures
        target = bundle.zones.get(plan.target)
        text = (target["sentence"] if target else "") or text or line.english
        problem = f"{failures[0].message} (in {failures[0].block})" if failures else ""
    if not trees:
        return Result(text, problem, b"")
    from treeview.io import treex_bundle

    return Result(text, problem, treex_bundle(bundle))
