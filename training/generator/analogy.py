"""Which paradigms go with which endings."""

from collections import Counter, defaultdict

from treeview.translate.morphology.lexicon import ending_keys, letters_cut

SMOOTHING = 3.0  # how many words the shorter ending counts for
KEPT = 24
KIND_WEIGHT = 20  # a wrong gender is worse than any number of wrong slots


class Analogy:
    def __init__(self) -> None:
        self._votes: dict[str, Counter[str]] = defaultdict(Counter)
        self._chances: dict[str, dict[str, float]] = {}

    def add(self, lemma: str, group: str, paradigm: str) -> None:
        """A word votes under those of its endings that hold every letter its paradigm changes."""
        changed = max((letters_cut(edit) for edit in paradigm.split("\t")[1:] if edit), default=0)
        for key in ending_keys(lemma, group)[changed:]:
            self._votes[key][paradigm] += 1
        self._chances.clear()

    def chances(self, lemma: str, group: str) -> dict[str, float]:
        """The likeliest paradigms of a lemma, best first."""
        return self._under(ending_keys(lemma, group)[-1])

    def best_by_ending(self) -> dict[str, str]:
        """The best paradigm of each ending, where it is not that of the ending one letter shorter."""
        best = {key: consensus(self._under(key)) for key in self._votes}
        return {key: paradigm for key, paradigm in best.items() if _is_empty(key) or best.get(key[:-1]) != paradigm}

    def _under(self, key: str) -> dict[str, float]:
        if key not in self._chances:
            shorter = {} if _is_empty(key) else self._under(key[:-1])
            votes = self._votes.get(key)
            if not votes:
                return shorter
            mass = votes.total() + SMOOTHING
            chances = {p: (votes[p] + SMOOTHING * shorter.get(p, 0)) / mass for p in [*votes, *shorter]}
            self._chances[key] = dict(sorted(chances.items(), key=lambda item: -item[1])[:KEPT])
        return self._chances[key]


def consensus(chances: dict[str, float]) -> str:
    """The paradigm with the most slots likely to be right: near-identical paradigms pool their votes."""
    parts = {p: list(enumerate(p.split("\t"))) for p, chance in chances.items() if chance * 30 > max(chances.values())}
    support: dict[tuple[int, str], float] = defaultdict(float)
    for paradigm, edits in parts.items():
        for edit in edits:
            support[edit] += chances[paradigm] * (1 if edit[0] else KIND_WEIGHT)
    return max(parts, key=lambda paradigm: sum(support[edit] for edit in parts[paradigm]))


def _is_empty(key: str) -> bool:
    return key[-1] in "^:"
