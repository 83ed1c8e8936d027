"""Estimates the bundled Czech word and tag models. They need no trees, so this is far quicker than `treeview train`."""

import argparse
import csv
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from training.treebanks import sentence_rows
from treeview.resources import MODELS
from treeview.translate.ngrams.czech import TAGS, WORDS, tag_token, word_token
from treeview.translate.ngrams.estimators import TagEstimator, WordEstimator

NEWS = ("flores", "general", "news", "ort", "cnec", "lingua")
PUBLIC_AFFAIRS = ("elitr", "europarl", "demagog", "parczech", "pirati", "president", "faktaoklimatu", "mucow")


def weighted_sentences(silver: Path) -> Iterator[tuple[list[tuple[str, str]], float]]:
    """Each sentence as forms and tags, with the weight of its part of the corpus."""
    with (silver / "sources.tsv").open(encoding="utf-8") as table:
        parts = list(csv.DictReader(table, delimiter="\t"))
    for name, own in groupby(parts, lambda part: part["file"]):
        sentences = _sentences(silver / f"{name}.cs.conllu.xz")
        for part in own:
            weight = 1 if part["part"].startswith(NEWS) else 0.6 if part["part"].startswith(PUBLIC_AFFAIRS) else 0.3
            for _ in range(int(part["first sentence"]), int(part["last sentence"]) + 1):
                yield next(sentences), weight


def _sentences(path: Path) -> Iterator[list[tuple[str, str]]]:
    for rows in sentence_rows(path):
        words, fused, last = [], "", 0
        for number, form, _, _, tag, *_ in rows:
            if "-" in number:
                fused, last = form, int(number.partition("-")[2])
            elif fused or int(number) > last:
                words.append((fused or form, tag))
                fused = ""
        yield words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    words, tags = WordEstimator(), TagEstimator()
    for sentence, weight in weighted_sentences(parser.parse_args().shared / "data" / "silver"):
        words.add([word_token(form) for form, _ in sentence], weight)
        tags.add([tag_token(*word) for word in sentence], weight)
    for name, estimator in ((WORDS, words), (TAGS, tags)):
        (MODELS / name).mkdir(exist_ok=True)
        list(estimator.write(MODELS / name))


if __name__ == "__main__":
    main()
