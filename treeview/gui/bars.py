"""The strips above the panes: sentences to type, the place in the document, and the Czech sentence of a run."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QProgressBar,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from treeview.drawing.columns import LAYERS, columns, zone_title
from treeview.gui.background.tasks import Task
from treeview.gui.background.worker import Worker
from treeview.gui.debugger.banner import Banner
from treeview.gui.widgets import ElidedLabel, action_button
from treeview.gui.workspace import NO_LANGUAGE, Workspace
from treeview.model import ZoneName


class EntryBar(QWidget):
    def __init__(self, translate: QAction, depfix: QAction) -> None:
        super().__init__()
        self.english = QLineEdit(placeholderText="Type an English sentence")
        self.czech = QLineEdit(placeholderText="…and a faulty Czech translation of it")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 0, 2, 0)
        for field, action in ((self.english, translate), (self.czech, depfix)):
            field.setClearButtonEnabled(True)
            field.setAccessibleName(field.placeholderText())
            field.returnPressed.connect(action.trigger)
            layout.addWidget(field)
            layout.addWidget(action_button(action))


class SentenceBar(QWidget):
    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.number = QSpinBox(minimum=1)
        self.number.setKeyboardTracking(False)
        self.number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.number.setAccessibleName("Sentence number")
        self.number.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.total = QLabel()
        self.zones = QMenu("&Columns", self)
        self.notice = ElidedLabel(lines=2)
        self.notice_strip = QFrame(frameShape=QFrame.Shape.StyledPanel)
        self.dismiss = QToolButton(autoRaise=True)
        self.dismiss.setText("Dismiss")
        self.dismiss.clicked.connect(self._dismiss)
        strip = QHBoxLayout(self.notice_strip)
        strip.setContentsMargins(4, 0, 0, 0)
        strip.addWidget(self.notice, 1)
        self.set_language = action_button(actions["set_language"])
        strip.addWidget(self.set_language)
        strip.addWidget(self.dismiss)
        self.faults = ElidedLabel(lines=2)
        self.note = ElidedLabel(lines=2)
        self.banner = Banner()
        self._workspace: Workspace | None = None
        self.number.valueChanged.connect(self._go)
        self.zones.aboutToShow.connect(self._list_zones)

        chooser = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup, autoRaise=True)
        chooser.setText("Columns ")
        chooser.setMenu(self.zones)
        chooser.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        row = QHBoxLayout()
        row.setSpacing(3)
        previous, following = (
            action_button(actions[name], flat=True) for name in ("previous_sentence", "next_sentence")
        )
        for widget in (previous, self.number, self.total, following):
            row.addWidget(widget)
        for name in ("translate_this_sentence", "depfix_this_sentence"):
            row.addWidget(action_button(actions[name]))
        row.addStretch()
        row.addWidget(QLabel("Layers"))
        self.layers = {layer: action_button(actions[f"show_{layer}_layer"], flat=True) for layer in LAYERS}
        for button in self.layers.values():
            row.addWidget(button)
        row.addWidget(chooser)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(5, 3, 5, 3)
        layout.setSpacing(2)
        layout.addWidget(self.notice_strip)
        layout.addLayout(row)
        for label in (self.faults, self.note, self.banner):
            layout.addWidget(label)

    def refresh(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.show_document(workspace)
        if self.number.value() != workspace.index + 1:
            with QSignalBlocker(self.number):
                self.number.setValue(workspace.index + 1)
        run, problem = workspace.run, workspace.automatic.problem
        note = f"No automatic layers: {problem}" if problem else "" if run else workspace.bundle["note"]
        workspace.arrangement.offered.update(tree.layer for tree in workspace.bundle.trees())
        for layer, button in self.layers.items():
            button.setVisible(layer in workspace.arrangement.offered)
        self.banner.refresh(run)
        for label, text in ((self.faults, _faults(workspace)), (self.note, note)):
            label.show_text(text)
            label.setVisible(bool(text))

    def show_document(self, workspace: Workspace) -> None:
        document = workspace.document
        if self.number.maximum() != len(document):
            with QSignalBlocker(self.number):
                self.number.setMaximum(len(document))
        self.notice.show_text(" ".join(workspace.notices))
        self.set_language.setVisible(NO_LANGUAGE in workspace.notices)
        self.notice_strip.setVisible(bool(workspace.notices))
        self.total.setText(f"of {len(document):,}{'' if document.indexed else '…'}")

    def _dismiss(self) -> None:
        assert self._workspace
        self._workspace.dismissed.update(self._workspace.notices)
        self.show_document(self._workspace)

    def _go(self, number: int) -> None:
        if self._workspace:
            self._workspace.go_to(number - 1)

    def _list_zones(self) -> None:
        assert self._workspace
        self.zones.clear()
        for column in columns(self._workspace.shown):
            action = self.zones.addAction(
                zone_title(column.name).replace("&", "&&"), partial(self._toggle, column.name)
            )
            action.setCheckable(True)
            action.setChecked(column.name not in self._workspace.arrangement.hidden_zones)

    def _toggle(self, name: ZoneName) -> None:
        assert self._workspace
        self._workspace.arrangement.hidden_zones ^= {name}
        self._workspace.changed.emit()


def _faults(workspace: Workspace) -> str:
    faults, bundle = workspace.faults, workspace.bundle
    if not faults or not bundle.zones:  # with nothing to draw, the panes' place has the message
        return ""
    what = "A part cannot be read, and is kept as it is" if bundle.error else "As opened, this breaks its schema"
    return f"⚠ {what}: {faults[0]}" + (f" (and {len(faults) - 1} more, in the inspector)" if faults[1:] else "")


class ProgressBar(QWidget):
    """Shown in the status bar while the worker has a job or a task is running."""

    def __init__(self, worker: Worker, tasks: list[Task], cancel: QAction) -> None:
        super().__init__()
        self.label = QLabel()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedSize(120, 10)
        self.cancel = action_button(cancel)
        self.cancel.setFixedHeight(self.label.sizeHint().height() + 4)
        self._worker, self._tasks = worker, tasks
        self.label.setTextFormat(Qt.TextFormat.PlainText)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.label, self.bar, self.cancel):
            layout.addWidget(widget)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the panes would jump
        self.setSizePolicy(policy)
        worker.progressed.connect(self.refresh)

    def refresh(self) -> None:
        job = next(iter(self._worker.jobs), None)
        self.setVisible(bool(job or self._tasks))
        self.cancel.defaultAction().setEnabled(bool(job or self._tasks))
        if self._tasks:
            done, total, stage = self._tasks[-1].progress
            self.label.setText(f"{stage or self._tasks[-1].title}…")
            self.bar.setRange(0, total)
            self.bar.setValue(done)
        elif job:
            scenario = job.request.scenario
            stage = scenario[min(job.blocks_done, len(scenario) - 1)].stage
            self.label.setText(f"{stage}…" if self._worker.ready else "Loading the models…")
            self.bar.setRange(0, len(scenario) if self._worker.ready else 0)
            self.bar.setValue(job.blocks_done)
