"""The scenario editor: switch blocks off, reorder and add them, and set their parameters. Each change reruns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import (
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
)

from treeview.gui.asking import pick
from treeview.gui.debugger.timeline import block_tip, given_parameters
from treeview.gui.layouts import across
from treeview.gui.panel import Panel
from treeview.gui.widgets import NOTE, ElidedLabel, action_button, text_button
from treeview.translate.block import blocks
from treeview.translate.debugging.edits import Edit
from treeview.translate.debugging.user_blocks import user_blocks
from treeview.translate.scenario import Entry, Scenario

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace


class ScenarioEditor(Panel):
    title = "Scenario"
    area = Qt.DockWidgetArea.RightDockWidgetArea
    beside = "Inspector"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.list = QListWidget()
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.about = ElidedLabel(lines=4)
        self.problem = ElidedLabel(lines=3, bold=True)
        self.fields: dict[str, QLineEdit] = {}
        self._form = QFormLayout()
        self._scenario: Scenario = ()
        self._blocks: object = None
        self._current = 0  # the entry that is selected
        moves = (
            text_button("Up", "Run the selected block earlier", partial(self._move, -1)),
            text_button("Down", "Run the selected block later", partial(self._move, 1)),
            text_button("Add…", "Put a block after the selected one", self._add),
            text_button("Remove", "Take the selected block out of the scenario", self._remove),
        )
        files = (action_button(window.commands[name]) for name in ("save_scenario", "load_blocks", "reload_blocks"))
        self.stack(
            self.list, self.about, self._form, self.problem, across(*moves, None), across(*files, None), tall=self.list
        )
        self.list.currentItemChanged.connect(self._select)
        for changed in (self.list.itemChanged, self.list.model().rowsMoved):
            changed.connect(partial(self._later, self._read_list))

    def item_of(self, index: int) -> QListWidgetItem:
        return next(item for item in self._items() if item.data(NOTE) == index)

    def refresh(self, workspace: Workspace) -> None:
        scenario = workspace.stepping.latest.plan.scenario if workspace.stepping else ()
        self.setEnabled(workspace.stepping is not None)
        if (scenario, user_blocks()) == (self._scenario, self._blocks):
            return
        self._scenario, self._blocks, scrolled = scenario, user_blocks(), self.list.verticalScrollBar().value()
        with QSignalBlocker(self.list):
            self.list.clear()
            for index, entry in enumerate(scenario):
                if not index or entry.stage != scenario[index - 1].stage:
                    heading = QListWidgetItem(entry.stage, self.list)
                    heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
                    heading.setBackground(self.palette().window())
                    font = heading.font()
                    font.setBold(True)
                    heading.setFont(font)
                item = QListWidgetItem(f"{entry.title}  {given_parameters(entry)}".strip(), self.list)
                item.setData(NOTE, index)
                item.setCheckState(Qt.CheckState.Unchecked if entry.off else Qt.CheckState.Checked)
                item.setToolTip(block_tip(entry))
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        self._select(None)
        self.choose(self._current)

    def choose(self, index: int) -> None:
        if self._scenario:
            self.list.setCurrentItem(self.item_of(min(max(index, 0), len(self._scenario) - 1)))
            self._later(
                lambda: self.list.scrollTo(self.list.currentIndex())
            )  # its description takes room from the list

    def _later(self, function: Callable[[], None], *_: object) -> None:
        """The list and the fields are built anew, which must not happen inside one of their own signals."""
        QTimer.singleShot(0, self, function)

    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(row) for row in range(self.list.count())]

    def _select(self, item: QListWidgetItem | None) -> None:
        if item and item.data(NOTE) is None:
            return
        for field in self.fields.values():
            field.blockSignals(True)  # losing the focus would commit it
        while self._form.rowCount():
            self._form.removeRow(0)
        self.fields = {}
        self.problem.hide()
        if item is None:
            self.about.show_text("" if self._scenario else "Start a run to edit its scenario.")
            return
        self._current = item.data(NOTE)
        entry = self._scenario[self._current]
        self.about.show_text(entry.block.description.replace("*", ""))
        for name, parameter in entry.block.parameters.items():
            field = self.fields[name] = QLineEdit(dict(entry.parameters).get(name, ""))
            field.setPlaceholderText(parameter.default_text)
            field.editingFinished.connect(partial(self._set_parameters, self._current))
            self._form.addRow(name, field)

    def _set_parameters(self, index: int) -> None:
        entry = self._scenario[index]
        typed = {name: field.text().strip().replace('"', "") for name, field in self.fields.items()}
        given = tuple((name, text) for name, text in typed.items() if text or (name, "") in entry.parameters)
        try:
            entry.block.arguments(given)
        except ValueError as error:
            self.problem.show_text(str(error))
            self.problem.show()
            return
        self.problem.hide()
        if dict(given) != dict(entry.parameters):
            scenario = (*self._scenario[:index], replace(entry, parameters=given), *self._scenario[index + 1 :])
            self._later(partial(self._apply, scenario, f"Set a parameter of {entry.title}"))

    def _read_list(self) -> None:
        """A block belongs to the stage whose heading is above it, and keeps its zone."""
        entries, stage, title = list[Entry](), self._scenario[0].stage, "Reorder the blocks"
        for item in self._items():
            if (index := item.data(NOTE)) is None:
                stage = item.text()
                continue
            entry, is_off = self._scenario[index], item.checkState() == Qt.CheckState.Unchecked
            if is_off != entry.off:
                title = f"Switch {'off' if is_off else 'on'}: {entry.title}"
            if is_off != entry.off or item is self.list.currentItem():
                self._current = len(entries)
            entries.append(replace(entry, stage=stage, off=is_off))
        self._apply(tuple(entries), title)

    def _move(self, offset: int) -> None:
        row = self.list.row(self.item_of(self._current)) if self._scenario else 0
        if 0 < row + offset < self.list.count():
            with QSignalBlocker(self.list):
                self.list.insertItem(row + offset, item := self.list.takeItem(row))
                self.list.setCurrentItem(item)
            self._read_list()

    def _add(self) -> None:
        run = self.main.workspace.stepping
        assert run
        names = [*user_blocks(), *sorted(blocks().keys() - user_blocks().keys())]
        if name := pick(self, "Add a Block", "After the selected one:", {name: name for name in names}):
            at, beside = self._current + 1, self._scenario[self._current : self._current + 1]
            stage, zone = (beside[0].stage, beside[0].zone) if beside else ("Blocks", run.plan.target)
            needed = [one.name for one in blocks()[name].parameters.values() if one.is_required]
            entry = Entry(stage, zone, name, tuple((one, run.plan.source.label * (one == "source")) for one in needed))
            self._current = at
            self._apply((*self._scenario[:at], entry, *self._scenario[at:]), f"Add {entry.title}")

    def _remove(self) -> None:
        if self._scenario:
            at = min(self._current, len(self._scenario) - 1)
            what = "an edit" if isinstance(self._scenario[at], Edit) else self._scenario[at].title
            self._apply(self._scenario[:at] + self._scenario[at + 1 :], f"Remove {what}")

    def _apply(self, scenario: Scenario, title: str) -> None:
        if scenario != self._scenario and self.main.workspace.stepping:
            self.main.workspace.revise_run(scenario, title)
