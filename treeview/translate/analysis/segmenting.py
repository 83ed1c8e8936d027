"""Running text into sentences."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from treeview.translate.models import BUNDLED, ModelChoice, chosen_models

PIECE = 5_000  # characters that are segmented at once, so that a book without blank lines streams too


def tidy(text: str) -> str:
    """With single spaces and composed accents, as CoNLL-U demands."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def segment(lines: Iterable[str], language: str, choice: ModelChoice = BUNDLED) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it opens a paragraph. Blank lines part paragraphs, and other line ends are spaces."""
    for _, paragraph in groupby(map(tidy, lines), key=bool):
        text, is_first, start, size = next(paragraph), True, 0, PIECE
        while start < len(text):
            while len(text) - start <= size and (line := next(paragraph, "")):
                text, start = f"{text[start:]} {line}", 0
            piece = text[start : start + size]
            found = chosen_models(choice).tokenizer(language).sentences(piece)
            # The last sentence of a piece may go on beyond it, and no sentence ends inside a run of characters.
            ends = [tokens[-1].end for tokens in found[:-1] if piece[tokens[-1].end] == " "]
            ends += [len(piece)] if start + size >= len(text) else []
            for begin, end in zip([0, *ends], ends, strict=False):
                yield piece[begin:end].strip(), is_first
                is_first = False
            start, size = (start + ends[-1], PIECE) if ends else (start, 2 * size)
