"""Finding sentences by their words and nodes by their ids, without parsing the sentences that cannot match."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, zip_longest
from typing import NamedTuple

from treeview.io import FileError, StoredDocument
from treeview.io.store import Store, sentence_texts
from treeview.model import Bundle, Node

_MARKS = re.compile("[\u0300-\u036f]")
_UNSPACED = "\u0e00"  # from Thai on, many scripts put no spaces between words


class Place(NamedTuple):
    sentence: int  # from 0
    node: str = ""


def fold(text: str) -> str:
    """Without case and accents, so that `kocka` finds *Kočka*."""
    return _MARKS.sub("", unicodedata.normalize("NFD", text.casefold()))


class Locator:
    """Searches yield None for each sentence that they pass over, so that a caller can pause between any two."""

    def __init__(self, document: StoredDocument) -> None:
        self._document = document
        self._folded: dict[tuple[Store, int], str] = {}

    def texts(self, index: int) -> list[str]:
        if stored := self._unedited(index):
            return stored[0].texts(stored[1])
        return sentence_texts(self._document[index].snapshot())

    def with_words(self, words: str) -> Iterator[Place | None]:
        """The sentences that have, in any of their languages, words that start with each of these."""
        return (Place(index) if self.has_words(index, words) else None for index in self._indexes())

    def has_words(self, index: int, words: str) -> bool:
        text = self._text(index)
        return all(pattern.search(text) for pattern in _word_patterns(words))

    def seems_unreadable(self, index: int) -> bool:
        """It has no text, or one with bytes that are not UTF-8, so its words cannot be told."""
        text = self._text(index)
        return not text.strip() or "\ufffd" in text

    def with_id(self, id: str, near: int = 0) -> Iterator[Place | None]:
        """Nearest first. An id is a node's, a sentence's, or a sent_id with or without `#` and a word's number."""
        around = zip_longest(range(near, -1, -1), self._indexes(near + 1))
        for index in chain.from_iterable(around):
            if index is not None:
                stored = self._unedited(index)
                yield _named(self._document[index], id) if not stored or stored[0].may_hold(stored[1], id) else None

    def matching(self, query: str) -> Iterator[Place | None]:
        """What someone who types this wants to see, best first: a number, an id, the very phrase, its words."""
        query, seen = query.strip(), set()
        number = re.sub("[ ,]", "", query)
        if re.fullmatch("[0-9]{1,9}", number) and 0 < int(number) <= len(self._document):
            seen.add(int(number) - 1)
            yield Place(int(number) - 1)
        terms = fold(query).split()
        phrase = re.compile(_word_start(" ".join(terms)) + r"(?!\w)")
        by_phrase = (Place(index) if phrase.search(self._text(index)) else None for index in self._indexes())
        for place in chain(self.with_id(query), by_phrase, self.with_words(query)) if terms else ():
            if place and place.sentence not in seen:
                seen.add(place.sentence)
                yield place
            else:
                yield None

    def _indexes(self, start: int = 0) -> Iterator[int]:
        """To the very end, also of a document that is still being indexed."""
        with suppress(FileError):  # a damaged file is searched as far as it could be read
            while start < len(self._document) or not self._document.indexed:
                if start < len(self._document):
                    yield start
                    start += 1
                else:
                    self._document.index_more()

    def _unedited(self, index: int) -> tuple[Store, int] | None:
        return None if index in self._document.touched else self._document.stored_at(index)

    def _text(self, index: int) -> str:
        stored = self._unedited(index)
        if stored and stored in self._folded:
            return self._folded[stored]
        text = fold("\n".join(" ".join(text.split()) for text in self.texts(index)))
        if stored:
            self._folded[stored] = text
        return text


def typed_word(bundle: Bundle, query: str) -> Node | None:
    """The word of the sentence that is most like the longest word of the query."""
    term = max(re.findall(r"\w+", fold(query)), key=len, default="")
    words = (node for tree in bundle.trees() if tree.layer == "a" for node in tree.nodes)
    alike = (node for node in words if term and fold(node["form"]).startswith(term))
    return min(alike, key=lambda node: len(node["form"]), default=None)


@lru_cache(maxsize=8)
def _word_patterns(words: str) -> list[re.Pattern[str]]:
    return [re.compile(_word_start(term)) for term in fold(words).split()]


def _word_start(term: str) -> str:
    return (r"(?<!\w)" if term[:1].isalnum() and term < _UNSPACED else "") + re.escape(term)


def _named(bundle: Bundle, id: str) -> Place | None:
    if node := bundle.find(id):
        return Place(bundle.index, node.id)
    sentence, _, number = id.partition("#")
    for tree in bundle.trees():
        sent_id = tree.root["sent_id"]
        if sent_id and {id, sentence} & {sent_id, sent_id.partition("/")[0]}:
            return Place(bundle.index, next((word.id for word in tree.nodes if str(word.ord) == number), ""))
    return Place(bundle.index) if id == bundle.id else None
