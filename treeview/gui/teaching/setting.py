"""The teacher's panel: which sentences, what to blank in them, and how much a student is told."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit

from treeview.corpus.teaching.setting import Assignment, Made, chosen_nodes, set_exercise
from treeview.corpus.teaching.sheets import FUNCTOR, HEAD, KINDS, LEVELS, ExerciseError
from treeview.drawing.columns import short_title
from treeview.gui.asking import choose_output
from treeview.gui.layouts import across
from treeview.gui.panel import Panel
from treeview.gui.teaching.marking import remember_key
from treeview.gui.widgets import ElidedLabel, text_button
from treeview.io import Portable
from treeview.model import Tree

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

OWNER = "setting"
NODE_PICKS = re.compile(r":[0-9+]*")


class SettingPanel(Panel):
    title = "Set an Exercise"
    area = Qt.DockWidgetArea.LeftDockWidgetArea

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.kinds = {kind: QCheckBox(f"{kind.capitalize()}s") for kind in KINDS}
        self.kinds[FUNCTOR].setChecked(True)
        self.tree, self.feedback = QComboBox(), QComboBox()
        self.sentences = QLineEdit(placeholderText="All, or such as 1-5, 8")
        self.instructions = QLineEdit(placeholderText="Shown above each sentence")
        self.add_sentence = text_button("Add Sentence", "Blank every node of the sentence in view", self._add_sentence)
        self.add_nodes = text_button(
            "Add Selected Nodes", "Blank only these nodes. Ctrl+click selects several", self._add_nodes
        )
        self.write = text_button("Save Exercise…", "Write the students’ file and, beside it, your key", self._write)
        self.outcome = ElidedLabel(lines=6)
        self._workspace: Workspace | None = None
        for level, words in LEVELS.items():
            self.feedback.addItem(words, level)
        form = QFormLayout(self)
        form.setContentsMargins(4, 4, 4, 4)
        form.setVerticalSpacing(4)
        for choice in (self.tree, self.feedback):
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.feedback.view().setMinimumWidth(self.feedback.view().sizeHintForColumn(0) + 24)
        form.addRow("Tree", self.tree)
        form.addRow(across(*self.kinds.values()))
        form.addRow("Sentences", self.sentences)
        form.addRow(across(self.add_sentence, self.add_nodes, None))
        form.addRow("Feedback", self.feedback)
        form.addRow("Instructions", self.instructions)
        form.addRow(self.write)
        form.addRow(self.outcome)
        self.tree.activated.connect(self._change_tree)
        self.sentences.textChanged.connect(self._show_choice)

    def refresh(self, workspace: Workspace) -> None:
        if workspace is not self._workspace:  # the numbers belong to one document
            self._workspace = workspace
            self.tree.clear()
            self.sentences.clear()
        trees = [tree for tree in workspace.shown.trees() if tree.layer in ("a", "t")]
        for tree in sorted(trees, key=lambda tree: tree.layer != "t"):
            if self.tree.findData(_place(tree)) < 0:
                notes = ", automatic" * workspace.is_automatic(tree.root)
                self.tree.addItem(f"{short_title(tree.zone.name.origin)} {tree.layer}-tree{notes}", _place(tree))
        self._offer_kinds()
        self._show_choice()
        self.show_selection(workspace)

    def show_selection(self, workspace: Workspace) -> None:
        node = workspace.node
        self.add_nodes.setEnabled(bool(node and not node.is_root and node.tree.layer in ("a", "t")))

    def _offer_kinds(self) -> None:
        """An a-tree has only heads to blank."""
        is_deep = not (self.tree.currentData() or "").endswith("/a")
        for kind, box in self.kinds.items():
            box.setEnabled(is_deep)
            box.setChecked(box.isChecked() if is_deep else kind == HEAD)

    def _change_tree(self) -> None:
        self.sentences.setText(NODE_PICKS.sub("", self.sentences.text()))  # they counted the other tree's nodes
        self._offer_kinds()

    def _add(self, part: str) -> None:
        self.sentences.setText(", ".join(filter(None, [self.sentences.text().strip(" ,"), part])))

    def _add_sentence(self) -> None:
        self._add(str(self.main.workspace.index + 1))

    def _add_nodes(self) -> None:
        workspace = self.main.workspace
        tree = workspace.nodes[0].tree
        if _place(tree) != self.tree.currentData() and NODE_PICKS.search(self.sentences.text()):
            raise ExerciseError(
                f"An exercise is on one tree, and its nodes so far are in the {self.tree.currentText()}."
            )
        self.tree.setCurrentIndex(self.tree.findData(_place(tree)))
        self._offer_kinds()
        positions = sorted(node.ord for node in workspace.nodes if node.tree is tree and not node.is_root)
        self._add(f"{workspace.index + 1}:{'+'.join(map(str, positions))}")

    def _show_choice(self) -> None:
        """Outline the nodes that were picked one by one."""
        workspace = self.main.workspace
        picks = re.findall(rf"\b{workspace.index + 1}:([0-9+]*)", self.sentences.text())
        positions = {position for pick in picks for position in pick.split("+")}
        trees = (tree for tree in workspace.shown.trees() if _place(tree) == self.tree.currentData())
        workspace.highlights.outline(([n.id] for tree in trees for n in tree.nodes if str(n.ord) in positions), OWNER)

    def _write(self) -> None:
        workspace = self.main.workspace
        zone, _, layer = (self.tree.currentData() or "").rpartition("/")
        kinds = [kind for kind, box in self.kinds.items() if box.isChecked()]
        chosen = self.sentences.text(), self.feedback.currentData(), zone, layer, self.instructions.text()
        source = Portable.of(workspace.document)
        chosen_nodes(self.sentences.text(), source.length)  # before the question for a name
        if path := choose_output(self.main, "Save the Exercise", "exercise.treex", "Treex (*.treex)"):
            arguments = source, Assignment(kinds, *chosen), path, self.main.worker.choice
            self.outcome.show_text("")
            self.main.start_task("Setting the exercise", set_exercise, *arguments).then(self._report)

    def _report(self, results: list[Made]) -> None:
        remember_key(results[0].key)
        self.outcome.show_text(str(results[0]))


def _place(tree: Tree) -> str:
    return f"{tree.zone.name.label}/{tree.layer}"
