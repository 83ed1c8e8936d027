"""What a presentation shows, and where a key press leads: through the layers of sentences, or the stages of a run."""

from collections import Counter
from typing import NamedTuple

from treeview.drawing.columns import LAYERS, MAIN_LAYERS, columns, zone_title
from treeview.drawing.marks import Marks
from treeview.gui.debugger.stepping import Stepping
from treeview.gui.debugger.versions import Outcome
from treeview.gui.workspace import Workspace
from treeview.model import Tree
from treeview.translate.analysis.universal import is_marked

FEW = 4  # so many changes are marked, and explained, however small the tree


class Slide(NamedTuple):
    title: str
    place: str  # such as "2 of 3"
    sentence: str
    tree: Tree | None
    layer: str
    is_automatic: bool
    marks: Marks = Marks()
    remarks: tuple[str, ...] = ()


class Deck:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.by_block = False
        self._place = 0  # among the slides of a sentence

    @property
    def slide(self) -> Slide:
        if run := self.workspace.run:
            return self._of_run(run)
        slides = self._of_sentence()
        return slides[min(self._place, len(slides) - 1)]

    def move(self, offset: int) -> None:
        """One slide forwards (1) or back (-1). After the last layer comes the next sentence; a run has an end."""
        workspace = self.workspace
        if run := workspace.run:
            stops = [0, *(stage.end for stage in run.version.stages())]
            stops += run.version.changing() if self.by_block else []
            ahead = [stop for stop in stops if (stop - run.goal) * offset > 0]
            workspace.step_to(min(ahead, key=lambda stop: abs(stop - run.goal), default=run.goal))
            return
        count = len(self._of_sentence())
        place = min(self._place, count - 1) + offset
        if 0 <= place < count:
            self._place = place
        elif 0 <= workspace.index + offset < len(workspace.document):
            workspace.go_to(workspace.index + offset)
            self._place = 0 if offset > 0 else len(self._of_sentence()) - 1
        workspace.changed.emit()

    def _of_sentence(self) -> list[Slide]:
        workspace, slides = self.workspace, list[Slide]()
        every = columns(workspace.shown)
        for column in [one for one in every if one.name not in workspace.arrangement.hidden_zones] or every:
            trees = {layer: column.tree(layer, column.name in workspace.arrangement.prague) for layer in MAIN_LAYERS}
            layers = [layer for layer, tree in trees.items() if tree or workspace.automatic.job] or ["m"]
            for number, layer in enumerate(layers, 1):
                title, tree = f"{zone_title(column.name)} · {LAYERS[layer]}", trees[layer]
                count = f"Sentence {workspace.index + 1}, {number} of {len(layers)}"
                is_automatic = bool(tree and (workspace.is_automatic(tree.root) or is_marked(tree)))
                slides.append(Slide(title, count, column.sentence, tree, layer, is_automatic))
        return slides or [Slide(f"Sentence {workspace.index + 1}", "", workspace.bundle.error, None, "m", False)]

    def _of_run(self, run: Stepping) -> Slide:
        source = next((one for one in columns(run.bundle) if one.name == run.plan.source.origin), None)
        stage, every = run.version.stage_at(run.position), run.version.stages()
        done = run.outcomes[: run.position]
        shown = done[-1:] if self.by_block else done[stage.start if stage else 0 :]
        tree = _busiest(run, shown) or next(filter(None, (_busiest(run, [one]) for one in reversed(done))), None)
        tree = tree or (source.tree("t") or source.tree("a") if source else None)
        is_split = any(run.plan.scenario[one.index].name == "analysis.tokenize" for one in shown)
        is_words = tree and tree.layer == "a" and (is_split or all(node.parent.is_root for node in tree.nodes))
        given = {rows[0][0] for _, trees in run.version.start.zones.values() for rows in trees.values()}
        title, remarks = stage.name if stage else run.title, _reasons(shown)
        if stage and (self.by_block or run.position < stage.end):
            entry = run.plan.scenario[run.position - 1]
            title, remarks = f"{title} · {entry.title}", remarks or (entry.block.description.partition("\n\n")[0],)
        if shown and not any(outcome.report.changes for outcome in shown):
            remarks += ("Nothing to change here.",)
        if run.failure and run.position == len(run.outcomes):
            remarks = (f"The run stops here: {run.failure.message}",)
        return Slide(
            title,
            f"Stage {every.index(stage) + 1} of {len(every)}" if stage else "",
            source.sentence if source else "",
            tree,
            "m" if is_words or not tree else tree.layer,
            bool(tree and (tree.root.id not in given or is_marked(tree))),
            _marks(shown, tree) if tree else Marks(),
            tuple(remark.replace("*", "") for remark in remarks),
        )


def _busiest(run: Stepping, outcomes: list[Outcome]) -> Tree | None:
    nodes = (run.bundle.find(id) for outcome in outcomes for id in outcome.report.marks)
    counts = Counter(node.tree for node in nodes if node and node.tree.layer in MAIN_LAYERS)
    return max(counts, key=counts.__getitem__, default=None)


def _marks(outcomes: list[Outcome], tree: Tree) -> Marks:
    """Where nearly everything has changed, marking it says nothing."""
    changed: dict[str, set[str]] = {}
    for id, keys in (pair for outcome in outcomes for pair in outcome.report.marks.items()):
        changed[id] = keys | changed.get(id, set())
    notes = {id: note for outcome in reversed(outcomes) for id, note in outcome.report.notes.items()}
    marks = Marks(changed=changed, notes=notes).among({node.id for node in tree.nodes})
    return marks if len(marks.changed) <= max(len(tree.nodes) / 2, FEW if len(outcomes) == 1 else 2) else Marks()


def _reasons(outcomes: list[Outcome]) -> tuple[str, ...]:
    reasons = [
        one.text if not one.subject or one.text.startswith(f"“{one.subject}”") else f"{one.subject}: {one.text}"
        for outcome in outcomes
        for one in outcome.report.reasons
    ]
    return tuple(reasons) if len(reasons) <= FEW else ()
