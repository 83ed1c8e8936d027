"""The two-step models, as `treeview train` builds them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import log
from os.path import commonprefix
from pathlib import Path

from treeview.parallel import Progress
from treeview.translate.ngrams.estimation import NgramEstimator
from treeview.translate.phrases.middle import Middle, is_copied, middle_word
from treeview.translate.phrases.observation import Observed, observe
from treeview.translate.phrases.phrase_counts import PhraseCounts
from treeview.translate.phrases.table import Row, write_table
from treeview.translate.training.pairs import Pair
from treeview.translate.training.tally import Tally

STAGE = "Writing the two-step tables"
LEAST_SHARE = 0.001  # of a form among those of its word: rarer ones are mostly the tagger's errors
LEAST_ROLE_COUNT = 8


class TwoStepEstimator:
    def __init__(self) -> None:
        self._phrases = PhraseCounts()
        self._middle, self._kinds = NgramEstimator(order=4, most=950_000), NgramEstimator(order=6, most=150_000)
        self._forms: Tally[tuple[str, str, str]] = Tally()
        self._roles: Tally[tuple[str, str, str]] = Tally()

    @staticmethod
    def observe(pair: Pair) -> Observed:
        return observe(pair)

    def add(self, observed: Observed, weight: float) -> None:
        english, czech, links = observed
        if not all("".join(word).isprintable() for word in (*english, *czech)):
            return  # tabs and line breaks part the keys
        middle = [middle_word(word.lemma, word.tag) for word in czech]
        tokens, tags = [word.token for word in middle], [word.tag for word in czech]
        self._middle.add(tokens, weight)
        self._kinds.add([word.kind for word in middle], weight)
        self._forms.add(zip(tokens, (word.form for word in czech), tags, strict=True), weight)
        if links:
            self._phrases.add(english, middle, links, weight)
            content = ((english[left], right) for left, right in links if english[left].is_content)
            self._roles.add(
                [(role, middle[at].pattern, tags[at]) for word, at in content for role in (word.role, word.tag)], weight
            )

    def write(self, folder: Path) -> Iterator[Progress]:
        yield Progress(0, 3, STAGE)
        phrases, lemmas = self._phrases.tables()
        write_table(phrases, folder / "phrases")
        write_table(lemmas, folder / "lemmas")
        yield Progress(1, 3, STAGE)
        needed = {token for rows in phrases.values() for row in rows for token in row.texts}
        write_table(self._attested(needed), folder / "forms")
        tags: Tally[tuple[str, str]] = Tally()
        for (token, _, tag), count in self._forms.items():
            tags.add([(Middle.parse(token).pattern, tag)], count)
        write_table(_grouped(tags.items()), folder / "tags")
        write_table(_grouped(self._roles.items(), LEAST_ROLE_COUNT), folder / "roles")
        yield Progress(2, 3, STAGE)
        for name, estimator in (("middle-ngrams", self._middle), ("class-ngrams", self._kinds)):
            (folder / name).mkdir(exist_ok=True)
            yield from estimator.write(folder / name)

    def _attested(self, needed: set[str]) -> dict[str, list[Row]]:
        """A form is written as the number of letters to cut off the lemma, and the ending to add."""
        counts = []
        for (token, form, tag), count in self._forms.items():
            lemma = Middle.parse(token).lemma
            if (token in needed or count > 2) and not is_copied(lemma) and tag[:1] != "Z":
                kept = len(commonprefix([lemma, form]))  # noqa: RUF071 (these are words, not paths)
                counts.append(((token, f"{len(lemma) - kept} {form[kept:]}", tag), count))
        return _grouped(counts)


def _grouped(counts: Iterable[tuple[tuple[str, ...], float]], least_total: float = 0) -> dict[str, list[Row]]:
    """By the first text of each key, with the logarithms of the counts."""
    groups: dict[str, list[tuple[list[str], float]]] = defaultdict(list)
    for (key, *texts), count in counts:
        groups[key].append((texts, count))
    totals = {key: sum(count for _, count in group) for key, group in groups.items()}
    return {
        key: [Row(texts, (log(count),)) for texts, count in sorted(group) if count >= LEAST_SHARE * totals[key]]
        for key, group in groups.items()
        if totals[key] >= least_total
    }
