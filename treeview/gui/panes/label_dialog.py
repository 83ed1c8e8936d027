"""Ticks what the labels of a layer show, line by line. The panes follow at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from treeview.drawing import labels
from treeview.drawing.columns import LAYERS
from treeview.drawing.look import Look
from treeview.gui.layouts import across, down

if TYPE_CHECKING:
    from treeview.gui.panes.grid import PaneGrid
    from treeview.gui.workspace import Workspace

LINES = 4
FIELD = Qt.ItemDataRole.UserRole
TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class LabelDialog(QDialog):
    def __init__(self, grid: PaneGrid, layer: str) -> None:
        super().__init__(grid.window())
        self.setWindowTitle("Labels")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        layers = [one for one in LAYERS if one == layer or one in grid.workspace.arrangement.offered]
        ticks = LabelTicks(lambda: grid.workspace, layers, layer, lambda: grid.look, grid.set_look)
        self.fields = ticks.fields
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(ticks)
        layout.addWidget(buttons)
        self.resize(520, 520)


class LabelTicks(QWidget):
    """Works on the window's look, or on a figure's."""

    def __init__(
        self,
        workspace: Callable[[], Workspace],
        layers: Iterable[str],
        first: str,
        look: Callable[[], Look],
        set_look: Callable[[Look], None],
    ) -> None:
        super().__init__()
        self._workspace, self._look, self._set_look = workspace, look, set_look
        self.layers = QComboBox()
        self.layers.setAccessibleName("Layer")
        for layer in layers:
            self.layers.addItem(f"Labels of the {LAYERS[layer].lower()}", layer)
        self.layers.setCurrentIndex(max(self.layers.findData(first), 0))
        self.fields = QTreeWidget()
        self.fields.setRootIsDecorated(False)
        self.fields.setAlternatingRowColors(True)
        self.fields.setHeaderLabels(["Show", *(f"Line {line + 1}" for line in range(LINES))])
        self.fields.setSelectionBehavior(QTreeWidget.SelectionBehavior.SelectItems)
        header = self.fields.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        restore = QPushButton("Restore Defaults", autoDefault=False)
        self.setLayout(down(across(self.layers, restore, wide=self.layers), self.fields))
        self.refresh()
        self.layers.currentIndexChanged.connect(self.refresh)
        self.fields.itemChanged.connect(self._tick)
        restore.clicked.connect(self._restore)

    def refresh(self) -> None:
        layer = self.layers.currentData()
        lines = self._lines()
        offered = labels.offered(layer, self._workspace().shown)
        with QSignalBlocker(self.fields):
            self.fields.clear()
            for field in dict.fromkeys([*offered, *(field for line in lines for field in line)]):
                title = labels.title(field)
                item = QTreeWidgetItem(
                    self.fields, [title if field in (*labels.FIELDS, title) else f"{title} ({field})"]
                )
                item.setData(0, FIELD, field)
                for number, line in enumerate(lines, 1):
                    item.setCheckState(number, TICKS[field in line])

    def _lines(self) -> list[tuple[str, ...]]:
        return [*self._look().lines(self.layers.currentData()), *[()] * LINES][:LINES]

    def _tick(self, item: QTreeWidgetItem, column: int) -> None:
        """A field joins the end of its line."""
        lines, field = self._lines(), item.data(0, FIELD)
        kept = tuple(other for other in lines[column - 1] if other != field)
        lines[column - 1] = (*kept, field) if item.checkState(column) == TICKS[True] else kept
        self._set_look(self._look().with_lines(self.layers.currentData(), tuple(lines)))

    def _restore(self) -> None:
        look, layer = self._look(), self.layers.currentData()
        self._set_look(look.with_lines(layer, look.usual_lines(layer)))
        self.refresh()
