"""How aligned t-nodes of two languages differ, as a query for the whole table and one for each cell."""

from collections import Counter

from treeview.corpus.search.grammar import parse_query
from treeview.corpus.search.scanning import Hit, Unreadable, scan
from treeview.corpus.search.similar import quoted
from treeview.errors import TreeviewError
from treeview.io import Portable

ATTRIBUTES = {"formeme": "formeme", "functor": "functor", "number": "gram/number", "tense": "gram/tense"}


def divergence_query(by: str, cell: tuple[str, str] | None = None, languages: tuple[str, str] = ("en", "cs")) -> str:
    key = ATTRIBUTES.get(by, by)
    tests = [f"{key}={quoted(value)}" for value in cell] if cell else [key, key]
    left, right = (
        f"[layer=t, lang={quoted(language)}, {test}]" for language, test in zip(languages, tests, strict=True)
    )
    return f"pattern {{ S {left}; T {right}; S -[@align]-> T }}"


def divergence_keys(by: str) -> list[str]:
    return [f"{variable}.{ATTRIBUTES.get(by, by)}" for variable in "ST"]


class Divergences:
    """Counts of pairs of values, with the commonest row and column first."""

    def __init__(self, counts: Counter[tuple[str, ...]]) -> None:
        self.counts, self.totals, across = counts, Counter[str](), Counter[str]()
        for (source, target), count in counts.items():
            self.totals[source] += count
            across[target] += count
        self.rows, self.columns = ([value for value, _ in side.most_common()] for side in (self.totals, across))

    def as_rows(self) -> list[list[object]]:
        body: list[list[object]] = [[row, *(self.counts[row, other] for other in self.columns)] for row in self.rows]
        return [["", *self.columns], *body]


def count_divergences(portable: Portable, by: str, jobs: int = 1) -> Divergences:
    counts = Counter[tuple[str, ...]]()
    for found in scan(portable, parse_query(divergence_query(by)), divergence_keys(by), jobs):
        if isinstance(found, Unreadable):
            raise TreeviewError(found.error)
        if isinstance(found, Hit):
            counts[found.values] += 1
    return Divergences(counts)
