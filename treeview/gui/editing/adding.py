"""The fields that ask what to add: a generated t-node, a word, an empty node, a multiword token, an enhanced edge."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from treeview.corpus import editing
from treeview.corpus.editing import completion, enhanced
from treeview.corpus.editing.completion import Choice
from treeview.corpus.editing.refusal import quoted
from treeview.corpus.editing.structure import generated_nodes
from treeview.drawing import roles
from treeview.gui.editing.prompt import Prompt
from treeview.gui.editing.values import LearningPrompt
from treeview.io.conllu.reader import EMPTY
from treeview.model import Node
from treeview.resources import glossary

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def ask_for_node(window: MainWindow, node: Node, as_sibling: bool = False) -> None:
    if node.tree.layer == "t":
        parent = node.parent if as_sibling else node
        GeneratedPrompt(window, parent, f"A generated node below {quoted(parent)}: t-lemma, functor").open()
    elif node.tree.layer == EMPTY:
        ask_for_empty_node(window, node)
    else:
        WordPrompt(window, node, as_sibling).open()


def ask_for_empty_node(window: MainWindow, after: Node) -> None:
    EmptyNodePrompt(window, after, f"The form of an empty node after {quoted(after)}, if it has one").open()


class GeneratedPrompt(Prompt):
    def offer(self, typed: str) -> Sequence[Choice]:
        usual = [Choice(f"{t_lemma}, {functor}", meaning) for t_lemma, functor, meaning in generated_nodes()]
        found = completion.matching(usual, typed)
        lemma, _, functor = (part.strip() for part in typed.partition(","))
        if not lemma:
            return found
        lemmas = [Choice(one) for one in glossary.choices("t_lemma")] if lemma.startswith("#") else []
        lemma = next(iter(completion.matching(lemmas, lemma)), Choice(lemma)).text
        functors = completion.matching([Choice(*pair) for pair in glossary.choices("functor").items()], functor)
        others = [Choice(f"{lemma}, {one.text}", one.meaning) for one in functors]
        return found + [one for one in others if one.text not in {choice.text for choice in found}]

    def take(self) -> None:
        if not self.chosen:
            raise editing.EditError("Type a t-lemma, a comma and a functor.")
        t_lemma, _, functor = self.chosen.text.rpartition(", ")
        with self.workspace.edit(f"Add {t_lemma}", self.node) as [parent]:
            added = editing.add_generated_node(parent, t_lemma, functor)
        self.workspace.select(added.id)


class WordPrompt(Prompt):
    def __init__(self, window: MainWindow, node: Node, as_sibling: bool) -> None:
        model = node.parent if as_sibling and node.tree.layer == "p" else node  # a new node there is a phrase
        alike = (roles.first(one, roles.WORD) or roles.category_key(one) for one in (model, *node.tree.nodes))
        self._key = next(filter(None, alike), "form")
        self._as_sibling = as_sibling
        where = "beside" if as_sibling else "below"
        super().__init__(window, node, f"{glossary.attribute(self._key).name} of a new node {where} {quoted(node)}")

    def take(self) -> None:
        if not (text := self.typed):
            raise editing.EditError("Type the new node's text.")
        with self.workspace.edit("Add node", self.node) as [node]:
            lemma = {"lemma": text} if self._key == "form" and any("lemma" in one for one in node.tree.nodes) else {}
            added = editing.add_node(node.parent if self._as_sibling else node, {self._key: text, **lemma}, node)
        self.workspace.select(added.id)


class EmptyNodePrompt(Prompt):
    def take(self) -> None:
        with self.workspace.edit("Add empty node", self.node) as [node]:
            added = editing.add_empty_node(node, {"form": self.typed or "_"})
        if not self.main.grid.view_of(added.id):
            self.main.grid.uncover(self.workspace.shown.node(added.id))
        self.workspace.select(added.id)


class MultiwordPrompt(Prompt):
    def __init__(self, window: MainWindow, words: list[Node]) -> None:
        self._ids, forms = [word.id for word in words], [word["form"] for word in words]
        super().__init__(window, words[0], f"How the text spells {' + '.join(forms)}", "".join(forms))

    def take(self) -> None:
        with self.workspace.edit("Make multiword token", *map(self.workspace.shown.node, self._ids)) as words:
            editing.make_multiword_token(words, self.typed)


class EdgePrompt(LearningPrompt):
    def __init__(self, window: MainWindow, node: Node, head: Node) -> None:
        self._head = head.id
        self._former = dict(enhanced.edges(node)).get(head.id, "")
        title = f"Relation of the enhanced edge from {quoted(head)} to {quoted(node)}"
        super().__init__(window, node, title, self._former or node["deprel"])

    def offer(self, typed: str) -> Sequence[Choice]:
        offered = completion.choices(self.node, "deprel", self.vocabulary)
        found = completion.matching(offered, typed) if self.field.isModified() else offered
        texts = [choice.text for choice in found]
        own = [Choice(typed, "(new)")] if typed and typed not in texts else []
        removal = [Choice("", "(remove the edge)")] if self._former else []
        is_completed = texts and texts[0].startswith(typed)
        return [*found, *own, *removal] if typed and is_completed else [*own, *removal, *found]

    def take(self) -> None:
        with self.workspace.edit("Set enhanced edge", self.node, self.workspace.shown.node(self._head)) as [node, head]:
            editing.set_edge(node, head, self.chosen.text if self.chosen else "")
