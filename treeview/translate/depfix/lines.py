"""Depfix on a whole text, firing by firing, in a form that lets any of them be taken back."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from treeview.errors import TreeviewError
from treeview.model import Bundle, Document, Record, Tree, Zone
from treeview.parallel import Progress, ordered_map
from treeview.translate import batch, plans
from treeview.translate.debugging.user_blocks import use_files
from treeview.translate.depfix.edits import Wording, replay, wording
from treeview.translate.depfix.firing import Firing, firings
from treeview.translate.metrics.surface import LENGTH_COLUMN, MATCH_COLUMNS, Statistics, sentence_statistics
from treeview.translate.models import chosen_models
from treeview.translate.runner import problems, run_scenario
from treeview.translate.scenario import Scenario

Given: TypeAlias = tuple[batch.Line, str | None]  # with its reference
COST_OF_A_WORD = 0.5  # in matches: a word that matches nothing lowers the precision


@dataclass
class FixedLine:
    number: int  # from 1
    source: str
    draft: str
    reference: str | None
    fixed: str
    firings: Sequence[Firing] = ()
    problems: tuple[str, ...] = ()
    words: Wording = ()  # of the draft
    english_words: Wording = ()
    valency: dict[str, list[Record]] = field(default_factory=dict)  # the model's probabilities, by the word's id
    _statistics: dict[frozenset[int], Statistics] = field(default_factory=dict, repr=False, compare=False)

    def tree(self, without: Collection[int] = ()) -> Tree:
        kept = (firing for at, firing in enumerate(self.firings) if at not in without)
        return replay(self.words, (edit for firing in kept for edit in firing.edits))

    def text(self, without: Collection[int] = ()) -> str:
        """The line without some firings, given by their positions and with their consequences."""
        if not without:
            return self.fixed
        return self.draft if len(without) == len(self.firings) else self.tree(without).text()

    def consequences(self, positions: Iterable[int]) -> frozenset[int]:
        """These firings and all that follow from them."""
        found = set(positions)
        for at, firing in enumerate(self.firings):
            if found.intersection(firing.causes):
                found.add(at)
        return frozenset(found)

    def causes(self, position: int) -> frozenset[int]:
        """This firing and all that it follows from."""
        found = {position}
        for at in range(position, 0, -1):
            if at in found:
                found.update(self.firings[at].causes)
        return frozenset(found)

    def of_rule(self, rule: str) -> list[int]:
        return [at for at, firing in enumerate(self.firings) if firing.rule == rule]

    def statistics(self, without: Iterable[int] = ()) -> Statistics:
        key = self.consequences(without)
        if key not in self._statistics:
            self._score([key])
        return self._statistics[key]

    def gain(self, position: int) -> float:
        """Above 0 if the reference sides with the firing, below if with the draft."""
        return gain(self.statistics([position]), self.statistics())

    def score_ahead(self) -> None:
        """Work out all that a scoreboard asks for until a firing is rejected."""
        positions = range(len(self.firings))
        asked = [(), positions, *([at] for at in positions), *(self.of_rule(firing.rule) for firing in self.firings)]
        self._score(list(set(map(self.consequences, asked))))

    def _score(self, keys: list[frozenset[int]]) -> None:
        rows = sentence_statistics(map(self.text, keys), self.reference or "")
        self._statistics.update(zip(keys, rows, strict=True))


def gain(before: Statistics, after: Statistics) -> float:
    """How many more n-grams of a sentence the reference confirms."""
    change = after - before
    return float(change[MATCH_COLUMNS].sum() - COST_OF_A_WORD * change[LENGTH_COLUMN])


def with_references(lines: list[batch.Line], references: Iterable[str] | None = None) -> list[Given]:
    if isinstance(references, str):
        raise TypeError("Pass a list of sentences, not one string")
    given: Sequence[str | None] = [None] * len(lines) if references is None else list(references)
    if len(given) != len(lines):
        raise TreeviewError(f"The source has {len(lines)} lines and the reference {len(given)}; they must match")
    return list(zip(lines, given, strict=True))


def fixed_lines(lines: list[Given], setup: batch.Setup, jobs: int) -> Iterator[FixedLine | Progress]:
    yield Progress(0, len(lines))
    for line in ordered_map(partial(_fix, setup=setup), lines, jobs):
        yield line
        yield Progress(line.number, len(lines))


def new_bundle(line: batch.Line, setup: batch.Setup) -> Bundle:
    bundle = Document(history=False).add_bundle(f"s{line.number}")
    batch.add_texts(bundle, setup.recipe, line.source, line.draft)
    return bundle


def first_fix(scenario: Scenario) -> int:
    """Where analysis ends."""
    return next((at for at, entry in enumerate(scenario) if entry.name.startswith("depfix.")), len(scenario))


def fix_bundle(bundle: Bundle, line: FixedLine, plan: plans.Plan, setup: batch.Setup) -> FixedLine:
    """Run the plan, and fill the line in with what it did."""
    use_files(setup.files)
    run = partial(run_scenario, bundle=bundle, models=chosen_models(setup.choice), keep_going=True)
    start = first_fix(plan.scenario)
    failures = run(plan.scenario[:start]).failures
    zone, source = bundle.zones[plan.target], bundle.zones[plan.source]
    words = _words(zone)
    line.problems = problems(failures + run(plan.scenario[start:]).failures)
    line.fixed, line.firings = zone["sentence"], firings(zone)
    if line.firings:
        line.words, line.english_words = words, _words(source)
        t_nodes = zone.trees["t"].nodes if "t" in zone.trees else ()
        line.valency = {node["a/lex.rf"]: node.records("valency") for node in t_nodes if "valency" in node}
    return line


def _words(zone: Zone) -> Wording:
    """A line that could not be tokenized has only a root."""
    return wording(zone.trees["a"]) if "a" in zone.trees else ((zone.id + "-root", {}),)


def _fix(given: Given, setup: batch.Setup) -> FixedLine:
    (number, source, draft), reference = given
    assert draft is not None
    line = FixedLine(number, source, draft, reference, draft)
    if source.strip() and draft.strip():
        bundle = new_bundle(given[0], setup)
        fix_bundle(bundle, line, setup.plan(bundle), setup)
    if reference is not None:
        line.score_ahead()
    return line
