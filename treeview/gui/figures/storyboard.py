"""What each slide of a run says and shows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from treeview.drawing.columns import Column, columns, sentence_of, short_title
from treeview.drawing.figures.composing import compose
from treeview.drawing.figures.figure import Figure, Place
from treeview.drawing.figures.slide import BODY, REMARK, SENTENCE, Slide, slide
from treeview.drawing.look import Look, Measure
from treeview.drawing.marks import Marks
from treeview.drawing.picture import Line, Span
from treeview.gui.debugger.narration import Narrator, Remark, Report
from treeview.model import Document, Step, Tree
from treeview.translate.debugging.timeline import Timeline
from treeview.translate.scenario import Entry

STAGE, BLOCK = UNITS = ("stage", "block")
LEAST_SCALE = 0.7  # below it, a tree that only gives context is left out
MOST_NOTES = 5  # more would bury the tree, and the remarks say the same
EXTRA_LABELS = {"gram/": "grammatemes", "lemma": "lemma"}  # shown on the slides where they change


class Story(NamedTuple):
    timeline: Timeline
    title: str
    each: str = STAGE
    look: Look = Look()
    greyscale: bool = False
    failure: str = ""  # why the run ends early


class Storyboard:
    """Replays the run on a copy of its sentence."""

    def __init__(self, story: Story, measure: Measure) -> None:
        self._story, self._measure, self._plan = story, measure, story.timeline.plan
        self._bundle = Document.restore(story.timeline.start, history=False)
        self._births = story.timeline.births()
        self._last: list[Tree] = []  # those changed most recently
        self.position = 0

    def slides(self) -> Iterator[Slide]:
        story, plan, bundle = self._story, self._plan, self._bundle
        stages = enumerate((stage for stage, _ in groupby(entry.stage for entry in plan.scenario)), 1)
        contents = [[Span(f"{number}. {stage}", "lemma", REMARK)] for number, stage in stages]
        yield slide(story.title, list(self._inputs()), self._measure, contents)
        by_block, by_stage = Narrator(bundle, plan.target), Narrator(bundle, plan.target)
        for stage, pairs in groupby(zip(plan.scenario, story.timeline.steps, strict=False), lambda pair: pair[0].stage):
            whole, titles, reasons = Step(stage), [], []
            for entry, step in pairs:
                report = by_block.report(bundle.journal.apply(step))
                self.position += 1
                whole.changes += step.changes
                titles += [entry.title] if report.changes else []
                reasons += report.reasons
                if report.changes and story.each == BLOCK:
                    yield self._slide(entry.title, _described(entry), report, stage)
            if story.each == STAGE:
                done = [Span(" · ".join(dict.fromkeys(titles)) or "Nothing changes.", "lemma", BODY)]
                yield self._slide(stage, done, by_stage.report(whole)._replace(reasons=reasons), story.title)
        if story.failure:
            yield slide("The run stops here", [[Span(story.failure, "error", BODY)]], self._measure)

    def _inputs(self) -> Iterator[Line]:
        for column in columns(self._bundle):
            if column.sentence:
                yield [Span(f"{short_title(column.name)}: ", "faint", BODY), Span(column.sentence, "word", SENTENCE)]

    def _slide(self, title: str, description: Line, report: Report, section: str) -> Slide:
        remarks = list(_remarks(report.reasons or report.changes))
        footer = f"{section} · block {self.position} of {len(self._plan.scenario)}"
        paragraphs = [description, *self._sentences(report)]
        marked = (node.tree for node in map(self._bundle.find, report.marks) if node)
        self._last = list(dict.fromkeys(marked)) or [tree for tree in self._last if self._bundle.find(tree.root.id)]
        keys = set[str]().union(*report.marks.values())
        partners = [other for tree in self._last for other in self._partners(tree, "alignment" in keys)]
        for trees in ([*partners, *self._last], self._last):
            page = compose(self._bundle, self._figure(trees, report, keys), self._measure) if trees else None
            made = slide(title, paragraphs, self._measure, remarks, page, footer)
            if made.scale >= LEAST_SCALE or "alignment" in keys:
                break
        return made

    def _sentences(self, report: Report) -> Iterator[Line]:
        """The source, then the output as far as it has got, with its new words in bold."""
        source = self._bundle.zones.get(self._plan.source.origin)
        if source and source.name != self._plan.target.origin:
            yield [Span(sentence_of(source), "word", BODY if report.words else SENTENCE)]
        new = Span("", "changed", SENTENCE._replace(bold=True))
        yield [
            new._replace(text=word.text) if place in report.new_words else Span(word.text, "word", SENTENCE)
            for place, word in enumerate(report.words)
        ]

    def _partners(self, tree: Tree, is_aligning: bool) -> list[Tree]:
        """The tree that this one is made from or compared with."""
        own, ends = self._column(tree), (self._plan.source.origin, self._plan.target.origin)
        layers = [other for other in (own.tree("t"), own.tree("a", prague=True)) if other and other.layer != tree.layer]
        older = [one for one in layers if self._births.get(one.root.id, 0) < self._births.get(tree.root.id, 0)]
        if not is_aligning and (older or own.name != ends[1]):
            return older
        far = (column for column in columns(self._bundle) if column.name in ends and column.name != own.name)
        return [other for column in far if (other := column.tree(tree.layer, prague=True))]

    def _column(self, tree: Tree) -> Column:
        return next(column for column in columns(self._bundle) if tree.zone in (column.zone, column.derived))

    def _figure(self, trees: Sequence[Tree], report: Report, keys: set[str]) -> Figure:
        look = replace(self._story.look, all_alignment=self._story.look.all_alignment or "alignment" in keys)
        for layer in {tree.layer for tree in self._last}:
            shown = {field for line in look.lines(layer) for field in line}
            extra = {field for start, field in EXTRA_LABELS.items() if any(key.startswith(start) for key in keys)}
            look = look.with_lines(layer, (*look.lines(layer), *((field,) for field in sorted(extra - shown))))
        return Figure(
            {Place(self._column(tree).name, "m" if _is_flat(tree) else tree.layer) for tree in trees},
            look,
            marks=Marks(changed=report.marks, notes=report.notes if len(report.notes) <= MOST_NOTES else {}),
            prague={self._column(tree).name for tree in trees if tree.zone is self._column(tree).derived},
            sentences=False,
            beside=True,
        )


def _is_flat(tree: Tree) -> bool:
    return tree.layer == "a" and len(tree.nodes) > 1 and all(node.parent.is_root for node in tree.nodes)


def _described(entry: Entry) -> Line:
    """Examples stand between asterisks."""
    parts = re.split(r"\*([^*]+)\*", entry.block.description)
    return [Span(part, "lemma", BODY._replace(italic=bool(number % 2))) for number, part in enumerate(parts)]


def _remarks(remarks: Sequence[Remark]) -> Iterator[Line]:
    for (_, subject), group in groupby(remarks, key=lambda remark: remark[:2]):
        text = Span(" – " * bool(subject) + "; ".join(remark.text for remark in group), "word", REMARK)
        yield [Span(subject, "word", REMARK._replace(bold=True)), text]
