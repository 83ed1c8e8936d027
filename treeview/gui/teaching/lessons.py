"""Lessons as they are written in resources/lessons, and the values that their texts quote from the live trees.

A node is named as `zone/layer/word`. The word is its form or lemma or, in a translation, that of its English source.
A text quotes a value as `{name arguments}`, where the name is that of a method of `Quotes`, and has *stress*.
"""

import re
import tomllib
from html import escape
from typing import NamedTuple

from treeview.drawing.labels import name
from treeview.gui.actions.keys import key_names
from treeview.gui.actions.registry import COMMANDS
from treeview.gui.debugger.narration import text_of
from treeview.gui.debugger.stepping import Stepping
from treeview.gui.workspace import Workspace
from treeview.model import Node, Tree, ZoneName
from treeview.resources import FOLDER, glossary
from treeview.translate.debugging.candidates import KINDS
from treeview.translate.syntax import words_of

LESSONS = FOLDER / "lessons"
FIRST_FIX, END = "first fix", "end"  # places in a run, besides the ends of its stages
MOST_CANDIDATES = 4


class Step(NamedTuple):
    text: str
    sentences: dict[str, str] | None = None  # by zone. They open a new document, which the next steps go on with
    scenario: str = ""  # to start on it
    layers: str = ""  # the rows to show from here on
    stage: str = ""  # where to run to: the last stage whose name starts so
    select: str = ""
    # What the student is asked to do, at most one of:
    click: str = ""
    reach: str = ""
    command: str = ""
    change: tuple[str, str, str] | None = None  # a node, its attribute, and a value to suggest. Any new one will do
    done: str = ""  # the text for afterwards


class Lesson(NamedTuple):
    title: str
    steps: list[Step]


def load_lesson(name: str) -> Lesson:
    stored = tomllib.loads((LESSONS / f"{name}.toml").read_text("utf-8"))
    return Lesson(stored["title"], [Step(**step) for step in stored["step"]])


class Quotes:
    """Raises LookupError where the trees or the run are not as a lesson needs them."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def plain(self, text: str) -> str:
        return re.sub(r"\{([^}]*)\}", lambda match: self._quote(match[1]), text)

    def html(self, text: str) -> str:
        stressed = re.sub(r"\*([^*]+)\*", r"<i>\1</i>", escape(text, quote=False))
        return re.sub(r"\{([^}]*)\}", lambda match: f"<b>{escape(self._quote(match[1]))}</b>", stressed)

    def node(self, place: str) -> Node:
        tree_name, _, word = place.rpartition("/")
        tree = self._tree(tree_name)
        for node in tree.nodes:
            deep = [node, *node.referrers("a/lex.rf")]
            sources = [source for one in deep for source in one.links("src_tnode.rf")]
            if any(word in (one["form"], one["lemma"], one["t_lemma"]) for one in (node, *sources)):
                return node
        raise LookupError(f"there is no node for “{word}”")

    def position(self, stage: str) -> int:
        run = self._run
        if stage == FIRST_FIX:
            places = [position for position, _ in run.version.fixes()[:1]]
        else:
            places = [one.end for one in run.version.stages() if one.name.startswith(stage) or stage == END]
        if not places or places[-1] > len(run.outcomes):
            raise LookupError(f"the run does not get to “{stage}”")
        return places[-1]

    def key(self, command: str) -> str:
        entry = COMMANDS[command]
        return key_names(entry.keys[:1]) or entry.place

    def word(self, place: str) -> str:
        return name(self.node(place))

    def value(self, place: str, key: str) -> str:
        return self.node(place)[key] or "none"

    def meaning(self, place: str, key: str) -> str:
        node = self.node(place)
        return glossary.meaning(key, node[key], node.tree.language) or self.value(place, key)

    def head(self, place: str) -> str:
        return name(self.node(place).parent)

    def words(self, place: str) -> str:
        node = self.node(place)
        return " ".join(map(name, words_of(node)))

    def count(self, tree: str) -> str:
        return str(len(self._tree(tree).nodes))

    def generated(self, tree: str) -> str:
        nodes = (node for node in self._tree(tree).nodes if node.flag("is_generated"))
        return ", ".join(f"{name(node)} ({node['functor']})" for node in nodes) or "none"

    def candidates(self, place: str, key: str) -> str:
        records = self.node(place).records(KINDS[key])[:MOST_CANDIDATES]
        return ", ".join(f"{one.text(key)} {2 ** float(one.text('logprob')):.0%}" for one in records) or "none"

    def rival(self, place: str, key: str) -> str:
        """The best candidate that was not chosen, and is not just the English word."""
        node = self.node(place)
        taken = [one[key] for one in (node, *node.links("src_tnode.rf"))]
        if rivals := [one.text(key) for one in node.records(KINDS[key]) if one.text(key) not in taken]:
            return rivals[0]
        raise LookupError(f"“{name(node)}” has no other candidate")

    def output(self) -> str:
        """As far as the run has got."""
        return self._run.outcomes[: self._run.position][-1].report.sentence

    def ending(self) -> str:
        return self._run.outcomes[self.position(END) - 1].report.sentence

    def former(self) -> str:
        """The ending before the last edit."""
        return text_of(former) if (former := self._run.version.former_ending) else self.ending()

    def fixes(self) -> str:
        """Those made so far, with their reasons."""
        made = (fix for position, fix in self._run.version.fixes() if position <= self._run.position)
        return "; ".join(f"{fix.subject}, as {fix.text}" for fix in made) or "none"

    @property
    def _run(self) -> Stepping:
        if not self._workspace.run:
            raise LookupError("the run has been closed")
        return self._workspace.run

    def _tree(self, tree: str) -> Tree:
        zone, _, layer = tree.partition("/")
        language, selector = ZoneName.parse(zone)
        return self._workspace.shown.tree(language, layer, selector)

    def _quote(self, call: str) -> str:
        method, *arguments = call.split()
        return str(getattr(self, method)(*arguments))
