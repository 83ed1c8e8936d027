"""The Czech word and tag models: what their tokens are, and how they are loaded."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import TYPE_CHECKING

from treeview.model import Node, Tree
from treeview.translate.models import Models

if TYPE_CHECKING:
    from treeview.translate.ngrams.model import NgramModel

WORDS, TAGS = "word-ngrams", "tag-ngrams"  # their folders
PLAIN_PUNCTUATION = str.maketrans(dict.fromkeys("„“”«»", '"') | dict.fromkeys("‚‘’", "'") | dict.fromkeys("–—", "-"))
NUMBER = re.compile(r"\d\d+")


def word_model(models: Models) -> NgramModel:
    from treeview.translate.ngrams.model import NgramModel

    return models.load(NgramModel, WORDS)


def tag_model(models: Models) -> NgramModel:
    from treeview.translate.ngrams.model import NgramModel

    return models.load(NgramModel, TAGS)


@lru_cache(50_000)
def plain(form: str) -> str:
    """Without the differences of case, and of the shapes of quotes and dashes."""
    return unicodedata.normalize("NFC", form).lower().translate(PLAIN_PUNCTUATION)


@lru_cache(50_000)
def word_token(form: str) -> str:
    """Numbers of several digits are told apart by their length alone."""
    return NUMBER.sub(lambda number: "0" * len(number[0]), plain(form))


def tag_token(form: str, tag: str) -> str:
    """A positional tag without its variant. Punctuation and conjunctions stand for themselves."""
    return word_token(form) if tag.startswith(("Z", "J")) else tag[:12]


def written_words(tree: Tree) -> list[tuple[str, Node]]:
    """Each word as it is written, with its first node: *abych* is one word, though UD makes it two."""
    words, is_fused = [], False
    for node in tree.nodes:
        if not is_fused:
            words.append((node["fused_form"] or node["form"], node))
        is_fused = node.flag("fused_with_next")
    return words
