"""Turns a path into text. Capitals, spaces and the shape of quotes follow most of the systems."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from treeview.translate.combine.lattice import PAIRED, Arc, Lattice, Route, Word
from treeview.translate.ngrams.czech import plain

CLOSING, OPENING, ENDS = frozenset(",.;:!?)]}…"), frozenset("([{"), frozenset(".!?")
QUOTE = '"'
CLOSING_QUOTES = {"„": "“", "“": "”", "»": "«", "«": "»"}  # by the opening one


class Speller:
    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._after: dict[tuple[str, str], list[Word]] = {}  # each word, by the word before it and its own key
        self._openers: set[Word] = set()  # words whose capital may be due to their place
        self._glued: dict[Word, bool] = {}  # to the word after it
        first_quotes = []
        for _, words in lattice.outputs:
            keys = [plain(word.form) for word in words]
            for before, key, word in zip(["", *keys], keys, words, strict=False):
                self._after.setdefault((before, key), []).append(word)
                if not before or before in ENDS or before == QUOTE:
                    self._openers.add(word)
            self._glued |= {word: not following.has_space for word, following in pairwise(words)}
            first_quotes += [words[keys.index(QUOTE)].form] if QUOTE in keys else []
        self._quote = _commonest(first_quotes or [QUOTE])

    def text(self, route: Route) -> str:
        arcs = [arc for arc in route.arcs if arc.key]
        skeleton = self._lattice.skeleton(route).words
        quotes = iter(_opening_quotes([*skeleton]))
        first = next((word.form for word in skeleton if word.form[0].isalnum()), "")
        parts, before, opens, wants_capital = [], Arc("", (), ()), True, first[:1].isupper()
        for arc in arcs:
            seen = self._after.get((before.key, arc.key), ())
            if arc.key == QUOTE:
                is_opening = next(quotes)
                form = self._quote if is_opening else CLOSING_QUOTES.get(self._quote, self._quote)
                has_space = is_opening
            else:
                form = _commonest(word.form for word in seen) if seen else self._form(arc, before)
                has_space = self._has_space(before, arc, seen)
                is_opening = arc.key in OPENING
            if form[0].isalnum():
                form, wants_capital = form[0].upper() + form[1:] if wants_capital else form, False
            parts.append(" " * (has_space and not opens) + form)
            before, opens = arc, is_opening
        return "".join(parts)

    def _form(self, arc: Arc, before: Arc) -> str:
        """For a word that no system has after this one."""
        inside = [word.form for word in arc.words if word not in self._openers]
        form = _commonest(inside or (word.form for word in arc.words))
        followers = (
            [word.form for (key, _), words in self._after.items() if key == before.key for word in words]
            if before.key in ENDS
            else []
        )
        if followers and 2 * sum(one[0].isupper() for one in followers) > len(followers):
            return form[0].upper() + form[1:]
        is_common = not inside and form.istitle() and all(word.lemma[:1].islower() for word in arc.words)
        return form.lower() if is_common and before.key != QUOTE else form

    def _has_space(self, before: Arc, arc: Arc, seen: Iterable[Word]) -> bool:
        votes = [word.has_space for word in seen]
        if arc.key in CLOSING:
            return len(votes) > 1 and all(votes)  # one system's " ," is its own slip
        if votes and before.key not in PAIRED:
            return 2 * sum(votes) >= len(votes)
        if not arc.key[0].isalnum():
            return arc.key in OPENING or any(word.has_space for word in arc.words)
        is_joiner = before.key in ("-", "/", "'", "$", "#", "@")
        return not (is_joiner and all(self._glued.get(word) for word in before.words))


def _commonest(forms: Iterable[str]) -> str:
    """Ties go by the alphabet, not by the order of the systems."""
    counts = Counter(forms)
    return min(counts, key=lambda form: (-counts[form], form.swapcase()))


def _opening_quotes(words: list[Word]) -> list[bool]:
    """Whether each quote opens. Its spaces tell; if they do not, quotes take turns."""
    found: list[bool] = []
    for at, word in enumerate(words):
        if plain(word.form) == QUOTE:
            is_free_before = word.has_space or not at or words[at - 1].form in OPENING
            is_free_after = at + 1 == len(words) or words[at + 1].has_space or words[at + 1].form in (",", ".", ")")
            by_turn = at + 1 < len(words) and not (found and found[-1])
            found.append(by_turn if is_free_before == is_free_after else is_free_before)
    return found
