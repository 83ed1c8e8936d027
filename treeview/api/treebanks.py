"""The calls that open, analyse, check, search and compare treebanks."""

from __future__ import annotations

from treeview.api import TYPE_CHECKING

if TYPE_CHECKING:
    from collections import Counter
    from collections.abc import Iterable, Iterator, Mapping
    from os import PathLike

    from treeview.corpus.checking.problem import Problem
    from treeview.corpus.comparing.documents import Compared
    from treeview.corpus.search.scanning import Hit
    from treeview.corpus.unlikely import Finding
    from treeview.io import StoredDocument
    from treeview.model import Bundle
    from treeview.translate.models import ModelChoice
    from treeview.translate.prediction.advice import Advice


def load(*paths: str | PathLike[str], language: str = "") -> StoredDocument:
    """Open a file, a folder or a file list. Several CoNLL-U or text files are one parallel document."""
    from treeview import io

    return io.load(*paths, language=language)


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


def check(*subjects: StoredDocument | str | PathLike[str], jobs: int = 1) -> list[Problem]:
    """The errors and warnings of files, each by itself, or of open documents with their unsaved edits."""
    from treeview.corpus.checking import checker

    return [problem for subject in subjects for problem in checker.check(subject, jobs)]


def search(query: str, document: StoredDocument, keys: Iterable[str] = (), jobs: int = 1) -> Iterator[Hit]:
    """The hits of a pattern or of plain words, in order. Each has the `values` of `keys` such as "V.lemma"."""
    from treeview.corpus.search.grammar import parse_query
    from treeview.corpus.search.scanning import every_hit

    return every_hit(document, parse_query(query), list(keys), jobs)


def replace(query: str, document: StoredDocument, values: Mapping[str, str], hits: Iterable[Hit] | None = None) -> int:
    """Set `{"V.upos": "AUX"}` on the given hits of a pattern, or on all, as one undo step. Returns on how many."""
    from treeview.corpus.search import results
    from treeview.corpus.search.grammar import parse_query

    return results.replace(document, parse_query(query), search(query, document) if hits is None else hits, values)


def divergences(document: StoredDocument, by: str = "formeme", jobs: int = 1) -> Counter[tuple[str, ...]]:
    """How often each English value is aligned to each Czech one, by formeme, functor, number or tense."""
    from treeview.corpus.search.divergences import count_divergences
    from treeview.io import Portable

    return count_divergences(Portable.of(document), by, jobs).counts


def suggest(sentence: Bundle, models: ModelChoice | None = None) -> list[Advice]:
    """Values for the blanks of aligned t-nodes, and likelier ones for the rest. The sentence stays as it is."""
    from treeview.translate.choosing import checked
    from treeview.translate.models import BUNDLED, chosen_models
    from treeview.translate.prediction.advice import advise

    return advise(sentence, chosen_models(checked(models or BUNDLED)))


def unlikely(document: StoredDocument, models: ModelChoice | None = None, jobs: int = 1) -> list[Finding]:
    """The values that are improbable beside those of the aligned t-nodes, each with its `advice`."""
    from treeview.corpus.unlikely import Finding, unlikely_values
    from treeview.io import Portable
    from treeview.translate.choosing import checked
    from treeview.translate.models import BUNDLED

    found = unlikely_values(Portable.of(document), checked(models or BUNDLED), jobs)
    return [one for one in found if isinstance(one, Finding)]


def compare(
    left: StoredDocument, right: StoredDocument | None = None, zones: str = ""
) -> tuple[list[Compared], dict[str, float]]:
    """The sentences in which two annotations differ, and their agreement. `zones` is such as "cs,cs_tst"."""
    from treeview.corpus.comparing.documents import comparison

    return comparison(left, left if right is None else right, zones)
