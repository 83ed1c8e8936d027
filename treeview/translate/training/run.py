"""One pass over a treebank feeds every estimator."""

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from treeview.errors import TreeviewError
from treeview.io import FileError, as_documents, load
from treeview.io.batches import are_plain_texts, copies, each_file, text_sentences
from treeview.io.errors import blaming
from treeview.io.lines import side_by_side
from treeview.io.store import Sentence
from treeview.model import Document, Snapshot
from treeview.parallel import Progress, ordered_map
from treeview.translate.training.estimators import ESTIMATORS
from treeview.translate.training.pairs import aligned_pair

OTHER_DOMAIN = 0.4  # the weight of a pair that is not of the user's domain
UNFINISHED = ".unfinished"
READING = "Reading the treebank"


class Skipped(NamedTuple):
    """A file or sentence that training had to do without."""

    message: str


class Trained(NamedTuple):
    pairs: int
    czech_only: int
    folder: Path

    @property
    def message(self) -> str:
        more = f" and {self.czech_only:,} more Czech sentences" * bool(self.czech_only)
        return f"The models in {self.folder} have learned from {self.pairs:,} sentence pairs{more}"


class _Sentence(NamedTuple):
    place: str
    snapshot: Snapshot
    weight: float


class _Observed(NamedTuple):
    by_model: dict[str, Any]
    weight: float
    is_pair: bool


def train(
    treebank: Sequence[Path], folder: Path, czech: Sequence[Path] = (), in_domain: int = 0, jobs: int = 1
) -> Iterator[Progress | Skipped | Trained]:
    """Build the models in `folder`, which changes only once they are all done.

    `czech` is more text for the Czech models. If `in_domain` is given, pairs after so many weigh less.
    """
    for path in (*treebank, *czech):  # now, and not hours later when its turn comes
        with blaming(path):
            path.stat()
    unfinished, is_new = folder / UNFINISHED, not os.path.exists(folder)
    with blaming(folder):
        unfinished.mkdir(parents=True, exist_ok=True)
    try:
        estimators, pairs, czech_only = {name: kind() for name, kind in ESTIMATORS.items()}, 0, 0
        for item in ordered_map(_observe, _sentences(treebank, czech, in_domain), jobs):
            if not isinstance(item, _Observed):
                yield item
                continue
            pairs, czech_only = pairs + item.is_pair, czech_only + (not item.is_pair)
            for name, observed in item.by_model.items():
                estimators[name].add(observed, item.weight)
        if not pairs:
            raise TreeviewError(f"{treebank[0]}: there is no English sentence with a Czech translation to learn from")
        with blaming(folder):
            for name in ESTIMATORS:
                (unfinished / name).mkdir(parents=True, exist_ok=True)
                yield from estimators.pop(name).write(unfinished / name)
            for file in [path for path in unfinished.rglob("*") if path.is_file()]:
                (folder / file.parent.relative_to(unfinished)).mkdir(parents=True, exist_ok=True)
                file.replace(folder / file.relative_to(unfinished))
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
        if is_new and not any(folder.iterdir()):
            folder.rmdir()
    yield Trained(pairs, czech_only, folder)


def _documents(paths: Sequence[Path]) -> list[list[Path]]:
    """A folder's files are opened one at a time, since a corpus of them may not fit in memory."""
    groups = as_documents(paths)
    return [own for group in groups for own in ([group] if group[1:] else ([file] for file in each_file(group[0])))]


def _read(paths: list[Path], language: str) -> tuple[Iterator[Sentence], int]:
    if are_plain_texts(paths):
        rows = side_by_side(paths, is_lenient=True)
        return text_sentences(paths, rows, language), rows.total
    document = load(*paths, language=language)
    return copies(document), len(document)


def _sentences(
    treebank: Sequence[Path], czech: Sequence[Path], in_domain: int
) -> Iterator[_Sentence | Progress | Skipped]:
    documents = [(paths, "") for paths in _documents(treebank)]
    documents += [(paths, "cs") for path in czech for paths in _documents([path])]
    done = 0
    for number, (paths, language) in enumerate(documents):
        try:
            sentences, length = _read(paths, language)
        except FileError as error:
            if paths[0] in (*treebank, *czech):
                raise
            yield Skipped(str(error))
            continue
        # The files still to come are taken to be as long as those so far.
        total = (done + length) * len(documents) // (number + 1)
        for snapshot, fault in sentences:
            place, done = f"{paths[0]}, sentence {snapshot.position + 1}", done + 1
            weight = OTHER_DOMAIN if 0 < in_domain < done and not language else 1
            yield Skipped(fault) if fault else _Sentence(place, snapshot, weight)
            yield Progress(done, total, READING)


def _observe(item: _Sentence | Progress | Skipped) -> _Observed | Progress | Skipped:
    """Progress and problems travel with the sentences, so that they arrive in order."""
    if not isinstance(item, _Sentence):
        return item
    try:
        pair = aligned_pair(Document.restore(item.snapshot, history=False))
    except TreeviewError as error:
        return Skipped(f"{item.place}: {error}")
    if not all("a" in zone.trees for zone in (pair.english, pair.czech)):
        return Skipped(f"{item.place}: it has a t-tree but no a-tree, and the models learn from the words too")
    return _Observed({name: kind.observe(pair) for name, kind in ESTIMATORS.items()}, item.weight, bool(pair.links))
