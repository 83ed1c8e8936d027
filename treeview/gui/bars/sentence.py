"""Above the panes: the place in the document, what is shown of it, and the Czech sentence of a run."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QLabel,
    QMenu,
    QSpinBox,
    QToolButton,
    QWidget,
)

from treeview.drawing.columns import LAYERS, columns, zone_title
from treeview.gui.bars.notices import NoticeStrip
from treeview.gui.debugger.banner import Banner
from treeview.gui.layouts import across, down
from treeview.gui.widgets import ElidedLabel, action_button
from treeview.gui.workspace import Workspace
from treeview.model import ZoneName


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
        self.notices = NoticeStrip(actions["set_language"])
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
        back, on = (action_button(actions[name], flat=True) for name in ("previous_sentence", "next_sentence"))
        runs = (action_button(actions[name]) for name in ("translate_this_sentence", "depfix_this_sentence"))
        self.layers = {layer: action_button(actions[f"show_{layer}_layer"], flat=True) for layer in LAYERS}
        row = across(back, self.number, self.total, on, *runs, None, "Layers", *self.layers.values(), chooser)
        row.setSpacing(3)
        self.setLayout(layout := down(self.notices, row, self.faults, self.note, self.banner))
        layout.setContentsMargins(5, 3, 5, 3)
        layout.setSpacing(2)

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
        self.notices.refresh(workspace)
        self.total.setText(f"of {len(document):,}{'' if document.indexed else '…'}")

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
    faults, bundle = workspace.reading.faults(workspace.index), workspace.bundle
    if not faults or not bundle.zones:  # with nothing to draw, the panes' place has the message
        return ""
    what = "A part cannot be read, and is kept as it is" if bundle.error else "As opened, this breaks its schema"
    return f"⚠ {what}: {faults[0]}" + (f" (and {len(faults) - 1} more, in the inspector)" if faults[1:] else "")
