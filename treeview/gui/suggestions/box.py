"""The inspector's suggestions for the selected t-node."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget
from shiboken6 import isValid

from treeview.corpus import editing
from treeview.drawing.labels import name
from treeview.gui.actions.registry import COMMANDS
from treeview.gui.background.jobs import Result
from treeview.gui.background.worker import Job, Worker
from treeview.gui.layouts import down
from treeview.gui.suggestions.consultation import received, request
from treeview.gui.widgets import ElidedLabel, NoteList
from treeview.gui.workspace import Workspace
from treeview.model import Bundle, Node
from treeview.resources import glossary
from treeview.translate.prediction.advice import Advice
from treeview.translate.prediction.attributes import aligned_node

WARNING = "⚠ "
DELAY = 80  # milliseconds; the selection is painted first, and held keys ask nothing
MOST_LINES = 9


class Suggestions(QWidget):
    """The worker is asked once for each state of a sentence, and only when an aligned t-node is selected."""

    arrived = Signal()

    def __init__(self, worker: Worker) -> None:
        super().__init__(visible=False)
        self.offered: list[Advice] = []
        self.heading = ElidedLabel(bold=True)
        self.list = NoteList()
        self.hint = ElidedLabel(size=0.9, lines=2)
        self.timer = QTimer(self, singleShot=True, interval=DELAY)
        self._worker = worker
        self._workspace: Workspace | None = None
        self._job: Job | None = None
        self._asked: object = None  # the state of the sentence that the job is, or was, about
        self._advised: Bundle | None = None
        self._advice: list[Advice] = []
        self._problem = ""
        self.list.setSelectionMode(NoteList.SelectionMode.NoSelection)
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._layout = down(self.heading, self.list, self.hint)
        self.setLayout(self._layout)
        self.list.clicked.connect(lambda index: self.accept([self.offered[index.row()]]))
        self.timer.timeout.connect(self._ask)

    def refresh(self, workspace: Workspace) -> None:
        """After an edit, the advice on other values stays in view until the new one arrives."""
        self._workspace, node = workspace, _advisable(workspace)
        if node and self._asked != self._state(workspace):
            self.timer.start()
        else:
            self.timer.stop()
        advice = self._advice if self._advised is workspace.bundle else []
        self.offered = [one for one in advice if node and one.node == node.id and one.value == node[one.key]]
        self.setVisible(bool(node and (self.offered or self._problem)))
        if node and not self.isHidden():
            self._show(node)

    def accept(self, accepted: list[Advice]) -> None:
        assert self._workspace
        node, key = self._workspace.shown.node(accepted[0].node), accepted[0].key
        title = f"Set {glossary.attribute(key).phrase}" if len(accepted) == 1 else "Accept the suggestions"
        with self._workspace.edit(title, node, key=key) as nodes:
            for advice in accepted:
                editing.set_attribute(nodes, advice.key, advice.suggested)

    def _show(self, node: Node) -> None:
        self.heading.show_text(f"Suggested by “{name(aligned_node(node) or node)}”")
        keys = COMMANDS["accept_suggestion"].key_names
        self.hint.show_text(self._problem or f"Click one{f', or press {keys} for the first' * bool(keys)}.")
        self.list.clear()
        for advice in self.offered:
            self.list.add(WARNING * advice.is_unlikely + advice.change, advice.reason)
        self.list.setVisible(bool(self.offered))
        self._layout.activate()  # the rows' heights depend on their width
        height = sum(map(self.list.sizeHintForRow, range(self.list.count()))) + 2 * self.list.frameWidth()
        self.list.setFixedHeight(min(height, MOST_LINES * self.fontMetrics().lineSpacing()))

    def _state(self, workspace: Workspace) -> object:
        return workspace.shown, workspace.document.journal.done[-1:], self._worker.choice

    def _ask(self) -> None:
        assert self._workspace
        bundle, self._asked = self._workspace.bundle, self._state(self._workspace)

        def receive(result: Result) -> None:
            failure = result.failure
            self._advised, self._advice = bundle, received(result)
            self._problem = failure.message if failure and failure.block else ""  # not if it was only cancelled
            if isValid(self):  # the worker outlives a window that is closed
                self.arrived.emit()

        self._worker.drop(self._job)
        self._job = self._worker.submit(request(self._workspace.shown), receive)


def _advisable(workspace: Workspace) -> Node | None:
    """Not in an exercise, whose answers it would give away, nor on the half-built trees of a run."""
    node = workspace.node
    return node if node and not workspace.is_exercise and not workspace.run and aligned_node(node) else None
