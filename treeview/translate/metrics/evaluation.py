"""Scores the outputs of several systems against a reference, and compares any two of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from treeview.errors import TreeviewError
from treeview.io.lines import read_lines, read_side_by_side
from treeview.parallel import Progress, ordered_map
from treeview.translate.combine.outputs import system_names
from treeview.translate.metrics import bootstrap, nist, sempos, surface, words
from treeview.translate.metrics.bootstrap import Difference, Estimate
from treeview.translate.models import BUNDLED, ModelChoice, chosen_models

BLEU, CHRF, NIST, SEMPOS, SEMPOS_BLEU = "BLEU", "chrF", "NIST", "SemPOS", "SemPOS+BLEU"
SURFACE_CHUNK = 500  # lines; fewer are not worth a process


class Texts(NamedTuple):
    """Line for line."""

    reference: list[str]
    systems: dict[str, list[str]]
    source: list[str] | None = None


class Options(NamedTuple):
    surface: bool = False  # leave out SemPOS, for which every output must be analysed
    seed: int = bootstrap.SEED
    vocabulary: Path | None = None  # a text whose words are the known ones
    choice: ModelChoice = BUNDLED
    jobs: int = 1


class Parting(NamedTuple):
    """The first step at which two runs on a sentence differ."""

    position: int  # the number of blocks run by then, that one included
    block: str
    title: str
    run: str  # the one in which that block is on
    node: str  # the id of the first item that it changes
    layer: str  # of that node; empty if it is none
    reason: str


class Sentence(NamedTuple):
    number: int  # from 1
    before: str
    after: str
    gains: dict[str, float]  # in the sentence's own chrF, BLEU and SemPOS

    @property
    def verdict(self) -> str:
        return "better" if self.gains[CHRF] > 0 else "worse" if self.gains[CHRF] < 0 else "same"


class Comparison(NamedTuple):
    baseline: str
    system: str
    differences: dict[str, Difference]  # by metric
    changed: list[Sentence]  # from the greatest loss in chrF to the greatest gain

    def share(self, verdict: str) -> float:
        """The percentage of the changed sentences that are "better", "worse" or the "same"."""
        return 100 * sum(sentence.verdict == verdict for sentence in self.changed) / max(len(self.changed), 1)


@dataclass
class Evaluation:
    texts: Texts
    seed: int
    resampled: dict[str, dict[str, np.ndarray]]  # by system and metric: the score, then that of each resample
    sentences: dict[str, dict[str, np.ndarray]]  # by system and metric: the score of each line
    unknown: dict[str, words.Unknown]  # by system
    unknown_in_reference: float
    problems: list[str] = field(default_factory=list)
    partings: dict[int, Parting] = field(default_factory=dict)  # by line number, where a block was switched

    @property
    def systems(self) -> list[str]:
        return list(self.texts.systems)

    @property
    def metrics(self) -> list[str]:
        return list(self.resampled[self.systems[0]])

    def scores(self, system: str) -> dict[str, Estimate]:
        return {metric: bootstrap.estimate(scores) for metric, scores in self.resampled[system].items()}

    def differences(self, baseline: str, system: str) -> dict[str, Difference]:
        changed = len(self._changed(baseline, system))
        return {
            metric: bootstrap.difference(scores, self.resampled[baseline][metric], changed)
            for metric, scores in self.resampled[system].items()
        }

    def compare(self, baseline: str, system: str) -> Comparison:
        old, new = self.scored_sentences(baseline), self.scored_sentences(system)
        changed = []
        for at in self._changed(baseline, system):
            gains = {metric: round(score - old[at].gains[metric], 9) for metric, score in new[at].gains.items()}
            changed.append(new[at]._replace(before=old[at].after, gains=gains))
        changed.sort(key=lambda sentence: sentence.gains[CHRF])
        return Comparison(baseline, system, self.differences(baseline, system), changed)

    def scored_sentences(self, system: str) -> list[Sentence]:
        """Compared with nothing, so their gains are their scores."""
        scores = {metric: values.tolist() for metric, values in self.sentences[system].items()}
        return [
            Sentence(at + 1, text, text, {metric: values[at] for metric, values in scores.items()})
            for at, text in enumerate(self.texts.systems[system])
        ]

    def _changed(self, baseline: str, system: str) -> list[int]:
        pairs = enumerate(zip(self.texts.systems[baseline], self.texts.systems[system], strict=True))
        return [at for at, (before, after) in pairs if before.strip() != after.strip()]


def paired_texts(
    reference: Iterable[str],
    systems: Mapping[str, Iterable[str]],
    source: Iterable[str] | None = None,
    reference_name: str = "the reference",
) -> Texts:
    if any(isinstance(lines, str) for lines in (reference, source, *systems.values())):
        raise TypeError("Pass a list of sentences, not one string")
    outputs = {name: list(lines) for name, lines in systems.items()}
    texts = Texts(list(reference), outputs, None if source is None else list(source))
    if not any(map(str.strip, texts.reference)):
        raise TreeviewError(f"{reference_name} has no text")
    for name, lines in (*outputs.items(), ("the source", texts.source)):
        if lines is not None and len(lines) != (size := len(texts.reference)):
            raise TreeviewError(f"{name} has {len(lines):,} lines and {reference_name} has {size:,}; they must match")
    return texts


def read_texts(reference: Path, systems: Sequence[Path], source: Path | None = None) -> Texts:
    own, *others = read_side_by_side([reference, *systems, *filter(None, [source])])
    outputs = dict(zip(system_names(systems), others, strict=False))
    return paired_texts(own, outputs, others[-1] if source else None, str(reference))


def evaluate(texts: Texts, options: Options) -> Iterator[Evaluation | Progress]:
    """The surface metrics come first, in an evaluation of their own, so that nobody waits for SemPOS to see them."""
    if not texts.systems:
        raise TreeviewError("there is no output to score")
    own = read_lines(options.vocabulary) if options.vocabulary else None
    knows, reference = words.vocabulary(chosen_models(options.choice), own), texts.reference
    lines = list(zip(reference, *texts.systems.values(), strict=True))
    information, rows = nist.Nist(reference), []
    for done, counts in enumerate(ordered_map(_surface_statistics, lines, options.jobs, SURFACE_CHUNK)):
        rows.append(np.hstack([counts, information.statistics(lines[done][1:], reference[done])]))
        yield Progress(done + 1, len(lines), "Scoring")
    statistics = np.array(rows).swapaxes(0, 1)  # by system, line and column
    unknown = {name: words.unknown(output, reference, texts.source, knows) for name, output in texts.systems.items()}
    usual = words.unknown(reference, reference, None, knows).oov
    result = Evaluation(texts, options.seed, {}, {}, unknown, usual)
    for name, own_rows, totals in zip(
        texts.systems, statistics, bootstrap.resampled_totals(list(statistics), options.seed), strict=True
    ):
        counts, weighed = np.hsplit(totals, [surface.COLUMNS])
        bleu, chrf = np.array([surface.scores(total) for total in counts.astype(np.int64)]).T
        result.resampled[name] = {BLEU: bleu, CHRF: chrf, NIST: nist.score(weighed)}
        bleu, chrf = np.array(
            [surface.sentence_scores(row) for row in own_rows[:, : surface.COLUMNS].astype(np.int64)]
        ).T
        result.sentences[name] = {CHRF: chrf, BLEU: bleu}
    yield result
    if not options.surface:
        yield from _add_sempos(result, options)


def final(events: Iterable[Evaluation | Progress]) -> Evaluation:
    return [event for event in events if isinstance(event, Evaluation)][-1]


def _add_sempos(result: Evaluation, options: Options) -> Iterator[Evaluation | Progress]:
    texts = result.texts
    numbers = {text: at for lines in (*texts.systems.values(), texts.reference) for at, text in enumerate(lines, 1)}
    bags: dict[str, sempos.Bag] = {}
    analysed = ordered_map(partial(_content_words, options.choice), numbers, options.jobs)
    for text, (bag, problem) in zip(numbers, analysed, strict=True):
        bags[text] = bag
        if problem:
            result.problems.append(f"Line {numbers[text]} counts as empty for SemPOS: {problem}")
        yield Progress(len(bags), len(numbers), "Analysing for SemPOS")
    statistics = [
        np.array(
            [sempos.overlap(bags[text], bags[wanted]) for text, wanted in zip(lines, texts.reference, strict=True)],
            float,
        )
        for lines in texts.systems.values()
    ]
    for name, rows, totals in zip(
        texts.systems, statistics, bootstrap.resampled_totals(statistics, options.seed), strict=True
    ):
        scores = result.resampled[name]
        scores[SEMPOS] = sempos.score(totals)
        scores[SEMPOS_BLEU] = sempos.with_bleu(scores[SEMPOS], scores[BLEU])
        result.sentences[name][SEMPOS] = sempos.score(rows)
    yield result


def _surface_statistics(line: tuple[str, ...]) -> np.ndarray:
    reference, *outputs = line
    distinct = list(dict.fromkeys(outputs))
    return surface.sentence_statistics(distinct, reference)[[distinct.index(output) for output in outputs]]


def _content_words(choice: ModelChoice, text: str) -> tuple[sempos.Bag, str]:
    try:
        return sempos.content_words(text, chosen_models(choice)), ""
    except TreeviewError as error:
        return Counter(), str(error)
