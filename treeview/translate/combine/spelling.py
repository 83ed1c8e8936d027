"""Turns a path into text. Capitals, spaces and the shape of quotes follow the systems."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from treeview.translate.combine.lattice import PAIRED, Arc, Lattice, Route, Word
from treeview.translate.ngrams.czech import plain

QUOTE = '"'
CLOSING, OPENING = frozenset(",.;:!?)]}…"), frozenset("([{")
BREAKS = frozenset((".", "!", "?", ":", QUOTE, ""))  # a sentence may start after these
JOINERS = frozenset("-/'$#@")
CLOSING_QUOTES = {"„": "“", "“": "”", "»": "«", "«": "»"}  # by the opening one
START = Arc("", (), ())


class Speller:
    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._after: dict[str, dict[str, list[Word]]] = {}  # by the key of the word before, and then by their own
        self._openers: set[Word] = set()  # words whose capital may be due to their place
        self._glued: dict[Word, bool] = {}  # to the next word
        first_quotes = []
        for _, words in lattice.outputs:
            keys = [plain(word.form) for word in words]
            for before, key, word in zip(["", *keys], keys, words, strict=False):
                self._after.setdefault(before, {}).setdefault(key, []).append(word)
                if before in BREAKS:
                    self._openers.add(word)
            self._glued |= {word: not following.has_space for word, following in pairwise(words)}
            if marks := [word.form for word, key in zip(words, keys, strict=True) if key == QUOTE]:
                first_quotes.append("„" if marks[0] == "“" and "”" not in marks else marks[0])
        # A bare majority would change sides from line to line, whenever one system drops its quotes.
        self._quote = (
            QUOTE if 3 * first_quotes.count(QUOTE) > len(first_quotes) else _commonest(first_quotes or [QUOTE])
        )

    def text(self, route: Route) -> str:
        skeleton = self._lattice.skeleton(route).words
        quotes, text = iter(_opening_quotes(skeleton)), ""
        wants_capital = next((word.form[0].isupper() for word in skeleton if word.form[0].isalnum()), False)
        before, is_open, had_space = START, True, False
        for arc in (arc for arc in route.arcs if arc.key):
            seen = self._after.get(before.key, {}).get(arc.key, [])
            if arc.key == "," and not seen and (is_open or before.key == ","):
                continue  # what it set off is not on the path
            if arc.key == QUOTE:
                opens = has_space = next(quotes)
                form = self._quote if opens else CLOSING_QUOTES.get(self._quote, self._quote)
            else:
                opens, has_space = arc.key in OPENING, self._has_space(before, arc, seen, had_space)
                form = (
                    _commonest(word.form for word in seen) if seen and before.key in BREAKS else self._form(before, arc)
                )
            if wants_capital and form[0].isalnum():
                form, wants_capital = _capitalized(form), False
            text += " " * (has_space and not is_open) + form
            before, is_open, had_space = arc, opens, has_space
        return text

    def _form(self, before: Arc, arc: Arc) -> str:
        """Systems lose the capitals of names far more often than they invent them, so one is enough for a name."""
        inside = [word for word in arc.words if word not in self._openers]
        names = [word for word in arc.words if word.lemma[:1].isupper() and word.form[0].isupper()]
        form = _commonest(word.form for word in names or inside or arc.words)
        if before.key in BREAKS:
            starts = [word.form[0].isupper() for words in self._after.get(before.key, {}).values() for word in words]
            if before.key and 2 * sum(starts) > len(starts):
                return _capitalized(form)
        return form.lower() if form.istitle() and not (names or inside) else form

    def _has_space(self, before: Arc, arc: Arc, seen: Sequence[Word], had_space: bool) -> bool:
        votes = [word.has_space for word in seen]
        if arc.key in CLOSING:
            return len(votes) > 1 and all(votes)  # one system's " ," is its own slip
        if before.key == "-" and any(word.has_space != self._glued.get(word) for word in before.words):
            return had_space  # a hyphen has no spaces, and a dash has two
        if votes and before.key not in PAIRED:
            return 2 * sum(votes) >= len(votes)
        if not arc.key[0].isalnum():
            return arc.key in OPENING or any(word.has_space for word in arc.words)
        return not (before.key in JOINERS and all(self._glued.get(word) for word in before.words))


def _capitalized(form: str) -> str:
    return form[0].upper() + form[1:]


def _commonest(forms: Iterable[str]) -> str:
    """A tie goes to the capital and to the straight quote, whatever the order of the systems."""
    counts = Counter(forms)
    return min(counts, key=lambda form: (-counts[form], form))


def _opening_quotes(words: Sequence[Word]) -> list[bool]:
    """Whether each quote opens. Its spaces tell; if they do not, quotes take turns."""
    found: list[bool] = []
    for at, word in enumerate(words):
        if plain(word.form) == QUOTE:
            is_free_before = word.has_space or not at or words[at - 1].form in OPENING
            is_free_after = at + 1 == len(words) or words[at + 1].has_space or words[at + 1].form in (",", ".", ")")
            by_turn = at + 1 < len(words) and not (found and found[-1])
            found.append(by_turn if is_free_before == is_free_after else is_free_before)
    return found
