"""Runs a query over a document, giving hits as they are found."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from treeview.corpus.locating import Locator, typed_word
from treeview.corpus.search.matching import Match, Matcher
from treeview.corpus.search.query import SENTENCE, Query
from treeview.corpus.search.reading import reader, sentence_values
from treeview.corpus.search.sieve import Sieve
from treeview.corpus.sharing import file_by_file, in_shares
from treeview.errors import TreeviewError
from treeview.io import FileError, Portable, StoredDocument, load
from treeview.model import Bundle, Node
from treeview.parallel import Progress


class Hit(NamedTuple):
    sentence: int  # from 0
    sentence_id: str
    nodes: tuple[str, ...]  # ids, in the order of the query's variables
    words: tuple[str, ...]
    text: str
    values: tuple[str, ...]  # of the attributes that were asked for


class Unreadable(NamedTuple):
    """A sentence that could not be searched."""

    error: str


class Scanner:
    """`keys` such as `V.lemma` are read off each match."""

    def __init__(self, document: StoredDocument, query: Query, keys: Sequence[str] = ()) -> None:
        self._document, self._query, self._locator = document, query, Locator(document)
        self._matcher, self._variables = Matcher(query), query.variables
        self._readers = [key_reader(key, query) for key in keys]
        self._sieve = Sieve(query)

    def scan(self, indexes: range) -> Iterator[Hit | Unreadable]:
        for index in indexes:
            if self._may_match(index):
                bundle = self._document.in_passing(index)
                yield from map(Unreadable, bundle.error.splitlines())
                yield from self._hits(bundle)
            elif self._query.words and self._locator.seems_unreadable(index):
                yield from map(Unreadable, self._document[index].error.splitlines())

    def _hits(self, bundle: Bundle) -> Iterator[Hit]:
        if self._query.words:
            words = (typed_word(bundle, term) for term in self._query.words.split())
            yield self._hit(bundle, {}, list(dict.fromkeys(filter(None, words))))
        else:
            for match in self._matcher.matches(bundle):
                yield self._hit(bundle, match, [match[name] for name in self._variables])

    def _hit(self, bundle: Bundle, match: Match, nodes: list[Node]) -> Hit:
        zones = dict.fromkeys(node.tree.zone for node in nodes if node.bundle is bundle) or bundle.zones.values()
        texts = (zone["sentence"] or (zone.trees["a"].text() if "a" in zone.trees else "") for zone in zones)
        return Hit(
            bundle.index,
            sentence_values(bundle, "sent_id")[0],
            tuple(node.id for node in nodes),
            tuple(node["t_lemma"] or node["form"] or node["lemma"] or node["phrase"] for node in nodes),
            " | ".join(dict.fromkeys(filter(None, texts))),
            tuple(read(match, bundle) for read in self._readers),
        )

    def _may_match(self, index: int) -> bool:
        if self._query.words:
            return self._locator.has_words(index, self._query.words)
        stored = None if index in self._document.touched else self._document.stored_at(index)
        return not stored or self._sieve.passes(*stored)


def key_reader(key: str, query: Query) -> Callable[[Match, Bundle], str]:
    variable, name = split_key(key, query)
    if variable == SENTENCE:
        return lambda _, bundle: next(filter(None, sentence_values(bundle, name)), "")
    read = reader(name)
    return lambda match, _: read(match[variable])


def split_key(key: str, query: Query) -> tuple[str, str]:
    """`V.lemma` as its variable and its attribute. An edge stands for its dependent."""
    variable, _, name = key.strip().partition(".")
    variable = dict(query.edges).get(variable, variable)
    if not name or variable not in (*query.variables, SENTENCE):
        example = f", as in {query.variables[0]}.lemma" if query.variables else ""
        raise TreeviewError(f"“{key}” must be a variable of the pattern, a dot and an attribute{example}")
    return variable, name


def split_keys(text: str, query: Query) -> list[str]:
    """Keys parted by commas, each checked."""
    keys = text.replace(",", " ").split()
    for key in keys:
        split_key(key, query)
    return keys


def scan(
    portable: Portable, query: Query, keys: Sequence[str] = (), jobs: int = 1
) -> Iterator[Hit | Unreadable | Progress]:
    """In the order of the document. The first hits do not wait for the files to be indexed."""
    for share, found in in_shares(partial(_scanning, query, keys), portable.growing(), lambda: portable, jobs):
        yield from found
        yield Progress(share.stop, portable.length, "Searching")


def every_hit(document: StoredDocument, query: Query, keys: Sequence[str], jobs: int) -> Iterator[Hit]:
    """Passing over the sentences that cannot be read."""
    document.index_all()
    if jobs == 1:  # one by one, so that each hit's sentence is still at hand
        found = Scanner(document, query, keys).scan(range(len(document)))
    else:
        shares = in_shares(partial(_scanning, query, keys), [document], partial(Portable.of, document), jobs)
        found = (each for _, share in shares for each in share)
    return (each for each in found if isinstance(each, Hit))


def _scanning(query: Query, keys: Sequence[str], document: StoredDocument) -> Callable[[range], list[Hit | Unreadable]]:
    scanner = Scanner(document, query, keys)
    return lambda share: list(scanner.scan(share))


def scan_files(
    paths: Sequence[Path], language: str, query: Query, keys: Sequence[str], jobs: int
) -> Iterator[tuple[Path, Hit | Unreadable] | Progress]:
    for done, (path, found) in enumerate(file_by_file(partial(_scan_file, language, query, keys), paths, jobs), 1):
        yield from ((path, each) for each in found)
        yield Progress(done, len(paths), "Searching files")


def _scan_file(language: str, query: Query, keys: Sequence[str], path: Path) -> list[Hit | Unreadable]:
    try:
        document = load(path, language=language)
    except FileError as error:
        return [Unreadable(str(error))]
    return list(Scanner(document, query, keys).scan(range(len(document))))


def tally(
    portable: Portable, query: Query, keys: Sequence[str], jobs: int = 1
) -> Iterator[Counter[tuple[str, ...]] | Unreadable | Progress]:
    """The same, but with the hits only counted, by their values. The counts come in instalments."""
    counts = Counter[tuple[str, ...]]()
    for event in scan(portable, query, keys, jobs):
        if isinstance(event, Hit):
            counts[event.values] += 1
            continue
        yield event
        if counts:
            yield counts
            counts = Counter()
    yield counts
