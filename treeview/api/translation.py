"""The calls that translate, fix, combine, score and train, and that run scenarios."""

from __future__ import annotations

from treeview.api import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Mapping
    from contextlib import AbstractContextManager
    from os import PathLike
    from typing import Any

    from treeview.io import StoredDocument
    from treeview.translate.combine.tuning import Report
    from treeview.translate.depfix.review import Review
    from treeview.translate.metrics.evaluation import Evaluation
    from treeview.translate.models import ModelChoice


def translate_lines(
    english: Iterable[str],
    jobs: int = 1,
    scenario: str | PathLike[str] = "translate",
    models: ModelChoice | None = None,
) -> list[str]:
    """A Czech sentence for each English one. With several jobs, guard the script with `if __name__ == ...`."""
    from treeview.translate import batch
    from treeview.translate.choosing import checked

    setup = batch.setup_for(scenario)
    return batch.texts(batch.paired(english), jobs, setup._replace(choice=checked(models)) if models else setup)


def train(
    *treebank: str | PathLike[str],
    output: str | PathLike[str],
    czech: Iterable[str | PathLike[str]] = (),
    in_domain: int = 0,
    jobs: int = 1,
) -> list[str]:
    """Build models from a parallel treebank, for `ModelChoice(output)`. Returns what had to be left out."""
    from pathlib import Path

    from treeview.translate.training import run

    events = run.train(list(map(Path, treebank)), Path(output), list(map(Path, czech)), in_domain, jobs)
    return [event.message for event in events if isinstance(event, run.Skipped)]


def depfix_lines(
    english: Iterable[str], drafts: Iterable[str], jobs: int = 1, scenario: str | PathLike[str] = "depfix"
) -> list[str]:
    """Each Czech machine translation, fixed with the help of its English source."""
    from treeview.translate import batch

    return batch.texts(batch.paired(english, drafts), jobs, batch.setup_for(scenario, "pair"))


def review_depfix(
    english: Iterable[str], drafts: Iterable[str], references: Iterable[str] | None = None, jobs: int = 1
) -> Review:
    """Depfix's firings, to list, reject, mark and score. It shares its decisions with the window."""
    from treeview.translate import batch
    from treeview.translate.depfix.lines import FixedLine, fixed_lines, with_references
    from treeview.translate.depfix.review import Review

    given, setup = with_references(batch.paired(english, drafts), references), batch.setup_for("depfix", "pair")
    return Review(line for line in fixed_lines(given, setup, jobs) if isinstance(line, FixedLine))


def combine_lines(
    systems: Mapping[str, Iterable[str]],
    weights: str | PathLike[str] | None = None,
    depfix: Iterable[str] | None = None,
    jobs: int = 1,
) -> list[str]:
    """One Czech sentence for each line of the named systems. Depfix follows if it is given the English lines."""
    from treeview.translate.combine import corpus, outputs

    return corpus.texts(outputs.paired_lines(systems, depfix), weights, depfix is not None, jobs)


def tune_combination(
    systems: Mapping[str, Iterable[str]],
    reference: Iterable[str],
    output: str | PathLike[str],
    metric: str = "bleu",
    jobs: int = 1,
) -> Report:
    """Fit the weights of `combine_lines` to a reference, by "bleu" or "sempos-bleu", and save them."""
    from treeview.outputs import check_product
    from treeview.translate.combine import outputs, tuning

    check_product(output, (getattr(lines, "name", None) for lines in (*systems.values(), reference)))  # open files
    return tuning.tuned(outputs.paired_lines(systems, reference=reference), output, metric, jobs)


def score(
    reference: Iterable[str], systems: Mapping[str, Iterable[str]], source: Iterable[str] | None = None, **options: Any
) -> Evaluation:
    """The named systems' `scores`, and the means to `compare` any two.

    The options are those of `treeview score`: surface, seed, vocabulary and jobs.
    """
    from treeview.translate.metrics.evaluation import Options, evaluate, final, paired_texts

    return final(evaluate(paired_texts(reference, systems, source), Options(**options)))


def score_switch(
    reference: Iterable[str],
    source: Iterable[str] | None,
    systems: Mapping[str, Iterable[str]] | None = None,
    off: Collection[str] = (),
    on: Collection[str] = (),
    scenario: str | PathLike[str] = "",
    **options: Any,
) -> Evaluation:
    """Like `score`, for a scenario "before" and "after" blocks are switched. It fixes or combines any `systems`."""
    from treeview.translate.batch import setup_for
    from treeview.translate.metrics import switching
    from treeview.translate.metrics.evaluation import Options, final, paired_texts

    texts = paired_texts(reference, systems or {}, source)
    usual, start = switching.usual_scenario(texts)
    switch = switching.checked_switch(setup_for(scenario or usual, start), texts, on, off)
    return final(switching.evaluate_switch(switch, Options(**options)))


def run(scenario: str | PathLike[str], document: StoredDocument, jobs: int = 1) -> list[str]:
    """Run a scenario on every sentence of a document, as one step to undo, and return what failed."""
    from treeview.translate.debugging.documents import run_document

    return run_document(document, scenario, jobs)


def load_blocks(*paths: str | PathLike[str]) -> list[str]:
    """Run your own Python files, or run them again, and return the names of the blocks that they define."""
    from treeview.translate.debugging import user_blocks

    return user_blocks.load_blocks(*paths)


def cluster(address: str) -> AbstractContextManager[None]:
    """In a `with` block, the calls that take `jobs` work on the Dask cluster at this address, which you must trust."""
    from treeview import parallel

    return parallel.cluster(address)
