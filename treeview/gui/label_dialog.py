"""Ticks what the labels of a layer show, line by line. The panes follow at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from treeview.drawing import labels
from treeview.drawing.columns import LAYERS

if TYPE_CHECKING:
    from treeview.gui.grid import PaneGrid

LINES = 4
FIELD = Qt.ItemDataRole.UserRole
TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class LabelDialog(QDialog):
    def __init__(self, grid: PaneGrid, layer: str) -> None:
        super().__init__(grid.window())
        self.setWindowTitle("Labels")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._grid = grid
        self.layers = QComboBox()
        self.layers.setAccessibleName("Layer")
        for one, title in LAYERS.items():
            if one == layer or one in grid.workspace.arrangement.offered:
                self.layers.addItem(title, one)
        self.layers.setCurrentIndex(self.layers.findData(layer))
        self.fields = QTreeWidget()
        self.fields.setRootIsDecorated(False)
        self.fields.setAlternatingRowColors(True)
        self.fields.setHeaderLabels(["Show", *(f"Line {line + 1}" for line in range(LINES))])
        self.fields.setSelectionBehavior(QTreeWidget.SelectionBehavior.SelectItems)
        header = self.fields.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.RestoreDefaults | kinds.Close)
        layout = QVBoxLayout(self)
        for widget in (self.layers, self.fields, buttons):
            layout.addWidget(widget)
        self.resize(520, 520)
        self._fill()
        self.layers.currentIndexChanged.connect(self._fill)
        self.fields.itemChanged.connect(self._tick)
        buttons.rejected.connect(self.reject)
        buttons.button(kinds.RestoreDefaults).clicked.connect(self._restore)

    def _fill(self) -> None:
        layer = self.layers.currentData()
        lines = self._lines()
        offered = labels.offered(layer, self._grid.workspace.shown)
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
        return [*self._grid.look.lines(self.layers.currentData()), *[()] * LINES][:LINES]

    def _tick(self, item: QTreeWidgetItem, column: int) -> None:
        """A field joins the end of its line."""
        lines, field = self._lines(), item.data(0, FIELD)
        kept = tuple(other for other in lines[column - 1] if other != field)
        lines[column - 1] = (*kept, field) if item.checkState(column) == TICKS[True] else kept
        self._grid.set_look(self._grid.look.with_lines(self.layers.currentData(), tuple(lines)))

    def _restore(self) -> None:
        look, layer = self._grid.look, self.layers.currentData()
        self._grid.set_look(look.with_lines(layer, look.usual_lines(layer)))
        self._fill()
