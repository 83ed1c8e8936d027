"""CoNLL-U as bare columns: training reads millions of words, and needs no trees made of them."""

import lzma
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path


def sentence_rows(path: Path) -> Iterator[list[list[str]]]:
    """The lines of each sentence, less the comments. The file may be packed by xz."""
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        for is_blank, own in groupby(lines, str.isspace):
            if not is_blank:
                yield [line.rstrip("\n").split("\t") for line in own if line[0] != "#"]


def word_rows(path: Path) -> Iterator[list[list[str]]]:
    """Without multiword tokens and empty nodes."""
    return ([row for row in rows if row[0].isdigit()] for rows in sentence_rows(path))
