"""Prague-style parallel treebanks: viewing, editing, transfer and post-editing."""

from __future__ import annotations

__version__ = "0.1.0"

TYPE_CHECKING = False  # importing typing would cost more than all the rest of `import treeview`
if TYPE_CHECKING:
    from collections import Counter
    from collections.abc import Collection, Iterable, Iterator, Mapping
    from contextlib import AbstractContextManager
    from os import PathLike
    from typing import Any

    from treeview.corpus.checking.problem import Problem
    from treeview.corpus.comparing.documents import Compared
    from treeview.corpus.search.scanning import Hit
    from treeview.corpus.teaching.marking import Marking
    from treeview.corpus.teaching.setting import Made
    from treeview.corpus.unlikely import Finding
    from treeview.io import StoredDocument
    from treeview.model import Bundle
    from treeview.translate.combine.tuning import Report
    from treeview.translate.depfix.review import Review
    from treeview.translate.metrics.evaluation import Evaluation
    from treeview.translate.models import ModelChoice
    from treeview.translate.prediction.advice import Advice


def load(*paths: str | PathLike[str], language: str = "") -> StoredDocument:
    """Open a file, a folder or a file list. Several CoNLL-U or text files are one parallel document."""
    from treeview import io

    return io.load(*paths, language=language)


def check(*subjects: StoredDocument | str | PathLike[str]) -> list[Problem]:
    """The errors and warnings of files, each by itself, or of open documents with their unsaved edits."""
    from treeview.corpus.checking import checker

    return [problem for subject in subjects for problem in checker.check(subject)]


def search(query: str, document: StoredDocument, keys: Iterable[str] = ()) -> Iterator[Hit]:
    """The hits of a pattern or of plain words, in order. Each has the `values` of `keys` such as "V.lemma"."""
    from treeview.corpus.search.grammar import parse_query
    from treeview.corpus.search.scanning import Scanner

    return Scanner(document, parse_query(query), list(keys)).every_hit()


def replace(query: str, document: StoredDocument, values: Mapping[str, str], hits: Iterable[Hit] | None = None) -> int:
    """Set `{"V.upos": "AUX"}` on the given hits of a pattern, or on all, as one undo step. Returns on how many."""
    from treeview.corpus.search import results
    from treeview.corpus.search.grammar import parse_query

    return results.replace(document, parse_query(query), search(query, document) if hits is None else hits, values)


def divergences(document: StoredDocument, by: str = "formeme") -> Counter[tuple[str, ...]]:
    """How often each English value is aligned to each Czech one, by formeme, functor, number or tense."""
    from treeview.corpus.search.divergences import count_divergences
    from treeview.io import Portable

    return count_divergences(Portable.of(document), by).counts


def suggest(sentence: Bundle, models: ModelChoice | None = None) -> list[Advice]:
    """Values for the blanks of aligned t-nodes, and likelier ones for the rest. The sentence stays as it is."""
    from treeview.translate.choosing import checked
    from treeview.translate.models import BUNDLED, chosen_models
    from treeview.translate.prediction.advice import advise

    return advise(sentence, chosen_models(checked(models or BUNDLED)))


def unlikely(document: StoredDocument, models: ModelChoice | None = None) -> list[Finding]:
    """The values that are improbable beside those of the aligned t-nodes, each with its `advice`."""
    from treeview.corpus.unlikely import Finding, unlikely_values
    from treeview.io import Portable
    from treeview.translate.choosing import checked
    from treeview.translate.models import BUNDLED

    found = unlikely_values(Portable.of(document), checked(models or BUNDLED))
    return [one for one in found if isinstance(one, Finding)]


def compare(
    left: StoredDocument, right: StoredDocument | None = None, zones: str = ""
) -> tuple[list[Compared], dict[str, float]]:
    """The sentences in which two annotations differ, and their agreement. `zones` is such as "cs,cs_tst"."""
    from treeview.corpus.comparing.documents import comparison

    return comparison(left, left if right is None else right, zones)


def render(
    sentence: Bundle,
    output: str | PathLike[str],
    layers: str = "",
    style: str = "Treex",
    form: str = "tree",
    alignment: bool = False,
    **options: Any,
) -> list[str]:
    """Draw a sentence, such as `document[0]`, into a .png, .svg, .pdf, .tex or .tikz file. Needs no display.

    The `layers` are such as "a,p", the `style` "Treex" or "PDT", and the `form` "tree", "arcs" or "table".
    The options are those of `treeview render`: zones, panes, beside, prague, labels, highlight, counterparts,
    coreference, titles, sentences and greyscale. Returns what you must know to use the file, usually nothing.
    """
    from treeview.gui.figures import rendering

    return rendering.render(sentence, output, layers, style, form, alignment, **options)


def slides(
    scenario: str | PathLike[str],
    sentence: Bundle | str | tuple[str, str],
    output: str | PathLike[str],
    each: str = "stage",
    style: str = "Treex",
    greyscale: bool = False,
) -> list[str]:
    """Run a scenario on a sentence, a text, or a text and its draft, into a PDF. Returns what failed.

    There is a slide for `each` "stage", or for each "block" that changes something. The sentence stays as it is.
    """
    from treeview.gui.figures.slides import run_to_slides
    from treeview.translate.batch import setup_for

    setup = setup_for(scenario, "pair" if isinstance(sentence, tuple) else "english")
    return run_to_slides(setup, sentence, output, each, style, greyscale)


def analyse(
    *paths: str | PathLike[str],
    output: str | PathLike[str],
    language: str = "",
    lines: bool = False,
    jobs: int = 1,
    models: ModelChoice | None = None,
) -> list[str]:
    """Add the missing layers, into a .treex or .conllu file. Returns what failed, which is usually nothing."""
    from pathlib import Path

    from treeview.translate.analysis.documents import analyse_files
    from treeview.translate.jobs import Note
    from treeview.translate.models import BUNDLED

    events = analyse_files(list(map(Path, paths)), Path(output), language, lines, jobs, models or BUNDLED)
    return [event.text for event in events if isinstance(event, Note) and event.is_failure]


def align_lines(
    source: Iterable[str], target: Iterable[str], language: str = "en,cs", tokenized: bool = False, jobs: int = 1
) -> list[list[tuple[int, int]]]:
    """For each pair of sentences, the linked positions of words, from 0."""
    from treeview.translate.analysis.texts import aligned_lines

    return list(aligned_lines(list(source), list(target), language, tokenized, jobs))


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
    from treeview.translate.combine import outputs, tuning

    return tuning.tuned(outputs.paired_lines(systems, reference=reference), output, metric, jobs)


def review_depfix(
    english: Iterable[str], drafts: Iterable[str], references: Iterable[str] | None = None, jobs: int = 1
) -> Review:
    """Depfix's firings, to list, reject, mark and score. It shares its decisions with the window."""
    from treeview.translate import batch
    from treeview.translate.depfix.lines import FixedLine, fixed_lines, with_references
    from treeview.translate.depfix.review import Review

    given, setup = with_references(batch.paired(english, drafts), references), batch.setup_for("depfix", "pair")
    return Review(line for line in fixed_lines(given, setup, jobs) if isinstance(line, FixedLine))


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


def exercise(
    document: StoredDocument, output: str | PathLike[str], blank: str, models: ModelChoice | None = None, **options: str
) -> Made:
    """Blank any of "functor,formeme,head" into a Treex file for students, and write its key beside it.

    The options are those of `treeview exercise`: sentences, feedback, zone, layer and instructions.
    """
    from pathlib import Path

    from treeview.corpus.teaching.setting import Assignment, Made, set_exercise
    from treeview.translate.models import BUNDLED

    assignment = Assignment([kind.strip().removesuffix("s") for kind in blank.split(",")], **options)
    events = set_exercise(document, assignment, Path(output), models or BUNDLED)
    return next(event for event in events if isinstance(event, Made))


def mark(key: str | PathLike[str], folder: str | PathLike[str]) -> Marking:
    """Mark a folder of answers. The result has the tables `scores()` and `confusions()`, and can `save` them as CSV."""
    from pathlib import Path

    from treeview.corpus.teaching.marking import Marking, mark_folder

    return next(event for event in mark_folder(Path(key), Path(folder)) if isinstance(event, Marking))


def cluster(address: str) -> AbstractContextManager[None]:
    """In a `with` block, the calls that take `jobs` work on the Dask cluster at this address, which you must trust."""
    from treeview import parallel

    return parallel.cluster(address)


def load_blocks(*paths: str | PathLike[str]) -> list[str]:
    """Run your own Python files, or run them again, and return the names of the blocks that they define."""
    from treeview.translate.debugging import user_blocks

    return user_blocks.load_blocks(*paths)
