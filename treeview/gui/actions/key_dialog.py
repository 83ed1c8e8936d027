"""The dialog in which commands get other keys. Each change takes effect, and is remembered, at once."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QKeySequenceEdit,
    QLineEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from treeview.gui.actions.keys import KEYMAP, key_names
from treeview.gui.actions.registry import COMMANDS, MENUS
from treeview.gui.layouts import across
from treeview.gui.widgets import ElidedLabel, ask
from treeview.io import FileError

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

NAME = Qt.ItemDataRole.UserRole


class KeyDialog(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.setWindowTitle("Change Keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.filter = QLineEdit(placeholderText="Filter by command or key", clearButtonEnabled=True)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(["Command", "Keys", "Default, if changed"])
        self.table.header().setStretchLastSection(False)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.header().setDefaultSectionSize(190)
        self.description, self.conflict = ElidedLabel(lines=2), ElidedLabel(bold=True)
        self.key = QKeySequenceEdit(maximumSequenceLength=1)
        self.key.setFinishingKeyCombinations([])  # Tab is a key like any other here
        self.key.setAccessibleName("New key")
        self.rows: dict[str, QTreeWidgetItem] = {}
        for name, entry in sorted(COMMANDS.items(), key=lambda item: MENUS.index(item[1].menu.partition("/")[0])):
            self.rows[name] = QTreeWidgetItem(self.table, [entry.place])
            self.rows[name].setData(0, NAME, name)
        self.replace = self._button("&Replace", lambda: self._assign(keeps_others=False))
        self.add = self._button("&Add", lambda: self._assign(keeps_others=True))
        self.remove = self._button("&No Key", lambda: self._change(partial(KEYMAP.assign, self._name, [])))
        self.reset = self._button("Rese&t", self._reset)
        self.reset_all = self._button("Reset All", self._reset_all)
        self._arrange()
        self.filter.textChanged.connect(self._narrow)
        self.table.currentItemChanged.connect(self._show_command)
        self.table.itemActivated.connect(lambda: self.key.setFocus())
        self.key.keySequenceChanged.connect(self._show_conflict)
        self.key.editingFinished.connect(lambda: self.replace.setFocus())
        self.table.setCurrentItem(next(iter(self.rows.values())))
        self._show_keys()

    @property
    def _name(self) -> str:
        return str(self.table.currentIndex().siblingAtColumn(0).data(NAME))

    def _button(self, title: str, act: Callable[[], None]) -> QPushButton:
        button = QPushButton(title, autoDefault=False)
        button.clicked.connect(act)
        return button

    def _arrange(self) -> None:
        row = across("New key:", self.key, self.replace, self.add, self.remove, self.reset)
        buttons = QDialogButtonBox()
        buttons.addButton(self.reset_all, QDialogButtonBox.ButtonRole.ResetRole)
        buttons.addButton(self._button("Close", self.accept), QDialogButtonBox.ButtonRole.RejectRole)
        layout = QVBoxLayout(self)
        for widget in (self.filter, self.table, self.description):
            layout.addWidget(widget)
        layout.addLayout(row)
        layout.addWidget(self.conflict)
        layout.addWidget(buttons)
        self.resize(780, 560)

    def _narrow(self) -> None:
        terms = self.filter.text().casefold().split()
        for row in self.rows.values():
            row.setHidden(not all(term in f"{row.text(0)} {row.text(1)}".casefold() for term in terms))
        if first := next((row for row in self.rows.values() if not row.isHidden()), None):
            self.table.setCurrentItem(first)

    def _show_keys(self) -> None:
        for name, row in self.rows.items():
            row.setText(1, COMMANDS[name].key_names)
            row.setText(2, key_names(KEYMAP.defaults[name]) or "none" if KEYMAP.is_changed(name) else "")
        self._show_command()

    def _show_command(self) -> None:
        self.description.show_text(COMMANDS[self._name].description)
        self.remove.setEnabled(bool(KEYMAP.keys(self._name)))
        self.reset.setEnabled(KEYMAP.is_changed(self._name))
        self.key.clear()
        self._show_conflict()

    def _show_conflict(self) -> None:
        key = self.key.keySequence().toString()
        self.conflict.show_text(self._conflicts([key]))
        self.replace.setEnabled(bool(key))
        self.add.setEnabled(bool(key))

    def _conflicts(self, keys: list[str]) -> str:
        """Commands that share a key by default are never enabled together."""
        pairs = [(key, other) for key in keys for other in KEYMAP.holders(key) if other != self._name]
        return " ".join(
            f"{key_names([key])} belongs to {COMMANDS[other].place}."
            for key, other in pairs
            if key not in KEYMAP.defaults[self._name] or key not in KEYMAP.defaults[other]
        )

    def _assign(self, keeps_others: bool) -> None:
        key = self.key.keySequence().toString()
        keys = list(dict.fromkeys([*(KEYMAP.keys(self._name) if keeps_others else ()), key]))
        self._change(partial(KEYMAP.assign, self._name, keys), self._conflicts([key]))

    def _reset(self) -> None:
        self._change(partial(KEYMAP.reset, self._name), self._conflicts(KEYMAP.defaults[self._name]))

    def _reset_all(self) -> None:
        if ask(self, "Give every command its default keys back?", "Reset All"):
            self._change(KEYMAP.reset_all)

    def _change(self, change: Callable[[], None], conflicts: str = "") -> None:
        if conflicts and not ask(self, conflicts, "Take It from There"):
            return
        try:
            change()
        except FileError as error:
            ask(self, f"The keys will work until Treeview ends, but cannot be remembered: {error}")
        for name, action in self._window.commands.items():
            COMMANDS[name].bind(action)
        self._show_keys()
        self.table.setFocus()
