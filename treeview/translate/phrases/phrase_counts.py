"""Counts phrase pairs and word links, and turns them into the tables of phrases and of lemmas."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import groupby
from math import log
from typing import NamedTuple, TypeAlias

from treeview.resources import words
from treeview.translate.ngrams.czech import plain
from treeview.translate.phrases.english import English
from treeview.translate.phrases.extraction import LONGEST, phrase_spans
from treeview.translate.phrases.middle import Middle, is_copied
from treeview.translate.phrases.model import UNLINKED
from treeview.translate.phrases.table import Row
from treeview.translate.training.tally import Tally

Links: TypeAlias = Sequence[tuple[int, int]]

MOST_PAIRS = 500_000
MOST_TRANSLATIONS, MOST_LEMMAS = 16, 6
LEAST_SHARE = 0.004  # of a translation among those of its phrase
UNSEEN = 0.7  # added to each total, so that a pair seen once is not certain
USUALLY_IN_ORDER = 0.75
OPEN_CLASSES = ("NN", "V*", "Vs", "AA", "A!", "Dg", "D!", "Db")
LEAST_COUNTS = (0, 0.5, 0.9, 1.1)  # by the length of the English phrase
LENGTH_WORTHS = (4, 0, -0.5, -1)
NOTHING = ""  # what an unlinked word translates


class _Pair(NamedTuple):
    seen: float
    in_order: float
    links: str  # for each Czech word, the place of its English word


class PhraseCounts:
    """A phrase is its tokens, parted by tabs."""

    def __init__(self) -> None:
        self._pairs: Tally[bytes] = Tally()  # bytes take half the memory of Czech text
        self._links: Tally[tuple[str, str]] = Tally()
        self._lexemes: Tally[tuple[str, str]] = Tally()

    def add(self, english: Sequence[English], czech: Sequence[Middle], links: Links, weight: float) -> None:
        lefts, rights = {left for left, _ in links}, {right for _, right in links}
        tokens, lexemes = [word.token for word in english], [word.lexeme for word in english]
        pairs = [(lexemes[left], czech[right].lexeme) for left, right in links]
        pairs += [(lexeme, NOTHING) for at, lexeme in enumerate(lexemes) if at not in lefts]
        pairs += [(NOTHING, word.lexeme) for at, word in enumerate(czech) if at not in rights]
        self._links.add(pairs, weight)
        self._lexemes.add(zip(tokens, lexemes, strict=True), weight)
        self._pairs.add(_keys(english, czech, links), weight)

    def tables(self) -> tuple[dict[str, list[Row]], dict[str, list[Row]]]:
        """The phrases, and the lemmas that serve a word whose form is rare."""
        lexicon = _Lexicon(self._links, dict(sorted(self._lexemes, key=self._lexemes.__getitem__)))
        phrases: dict[str, list[Row]] = defaultdict(list)
        for _, source, row in nlargest(MOST_PAIRS, self._rows(lexicon)):
            phrases[source].append(row)
        return phrases, lexicon.table()

    def _rows(self, lexicon: "_Lexicon") -> Iterator[tuple[float, str, Row]]:
        """Each with its worth: pairs that are common, short and literal are the likeliest to be of use."""
        totals: dict[bytes, float] = defaultdict(float)
        for key, count in self._pairs.items():
            totals[key.split(b"\n")[1]] += count
        for source, pairs in self._by_source():
            total, tokens = sum(pair.seen for pair in pairs.values()), source.split("\t")
            least = max(LEAST_SHARE * total, LEAST_COUNTS[len(tokens) - 1])
            for target in nlargest(MOST_TRANSLATIONS, pairs, pairs.__getitem__):
                count, in_order, links = pairs[target]
                if count < least:
                    break
                czech = target.split("\t") if target else []
                lexical = lexicon.weights(tokens, czech, links)
                chances = count / (total + UNSEEN), count / (totals[target.encode()] + UNSEEN)
                odds = (in_order + USUALLY_IN_ORDER) / (count - in_order + 1 - USUALLY_IN_ORDER)
                logs = (*map(log, chances), *lexical, log(count), log(odds))
                worth = log(count) + sum(lexical) / 12 + LENGTH_WORTHS[len(tokens) - 1]
                yield worth, source, Row((links, *czech, *[""] * (LONGEST - len(czech))), logs)

    def _by_source(self) -> Iterator[tuple[str, dict[str, _Pair]]]:
        """A pair gets the links that it has most often."""
        for source, keys in groupby(sorted(self._pairs), lambda key: key[: key.index(b"\n")]):
            pairs: dict[str, _Pair] = {}
            for key in sorted(keys, key=self._pairs.__getitem__):
                _, target, links, is_in_order = key.decode().split("\n")
                count, (before, in_order, _) = self._pairs[key], pairs.get(target, (0, 0, ""))
                pairs[target] = _Pair(before + count, in_order + count * bool(is_in_order), links)
            yield source.decode(), pairs


class _Lexicon:
    """Translation probabilities of lemmas, which are seen far more often than their forms."""

    def __init__(self, links: dict[tuple[str, str], float], lexemes: dict[str, str]) -> None:
        self._links, self._lexemes = links, lexemes
        self._english: dict[str, float] = defaultdict(lambda: UNSEEN)
        self._czech: dict[str, float] = defaultdict(lambda: UNSEEN)
        for (english, czech), count in links.items():
            self._english[english] += count
            self._czech[czech] += count

    def weights(self, tokens: list[str], czech_tokens: list[str], links: str) -> tuple[float, float]:
        """How well the words of a phrase pair translate each other, in both directions."""
        english = [self._lexemes.get(token, token) for token in tokens]
        czech = [Middle.parse(token).lexeme for token in czech_tokens]
        sources = [NOTHING if link == UNLINKED else english[int(link)] for link in links]
        forward = (self._chance(left, right, self._english[left]) for left, right in zip(sources, czech, strict=True))
        backward = (
            max(self._chance(left, right, self._czech[right]) for right in (NOTHING, *czech)) for left in english
        )
        return sum(map(log, forward)), sum(map(log, backward))

    def table(self) -> dict[str, list[Row]]:
        found: dict[str, list[tuple[float, str]]] = defaultdict(list)
        for (english, czech), count in self._links.items():
            if english.endswith(("/NN", "/VB", "/JJ", "/RB")) and czech.startswith(OPEN_CLASSES):
                found[english].append((count, czech))
        return {
            english: [
                Row((czech,), (log(count / self._english[english]), log(count / self._czech[czech]), log(count)))
                for count, czech in nlargest(MOST_LEMMAS, own)
            ]
            for english, own in found.items()
        }

    def _chance(self, english: str, czech: str, total: float) -> float:
        return self._links.get((english, czech), 1e-3) / total


def _keys(english: Sequence[English], czech: Sequence[Middle], links: Links) -> Iterable[bytes]:
    """Numbers, quotes and brackets are copied, so a phrase must have them linked to their like, one to one."""
    tokens, czech_tokens = [word.token for word in english], [word.token for word in czech]
    sources = {right: left for left, right in sorted(links, key=lambda link: english[link[0]].is_content)}
    twins = {left: right for right, left in sources.items() if _are_twins(english[left], czech[right])}
    strays = {at for at, word in enumerate(english) if is_copied(word.form) and at not in twins}
    czech_strays = {at for at, word in enumerate(czech) if is_copied(word.lemma)} - set(twins.values())
    for start, end, czech_start, czech_end, is_in_order in phrase_spans(len(english), len(czech), links):
        places = range(czech_start, czech_end)
        is_omissible = (
            places or english[start].tag in words("omissible_tags") or english[start].lemma in words("omissible_verbs")
        )
        if is_omissible and strays.isdisjoint(range(start, end)) and czech_strays.isdisjoint(places):
            own = "".join([str(sources[at] - start) if at in sources else UNLINKED for at in places])
            sides = "\t".join(tokens[start:end]), "\t".join(czech_tokens[czech_start:czech_end])
            yield "\n".join((*sides, own, "1" * is_in_order)).encode()


def _are_twins(english: English, czech: Middle) -> bool:
    return is_copied(english.form) and plain(english.form) == czech.lemma
