"""The Search panel: a query, its hits, their counts, and replacing."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
)

from treeview.cores import usable_cores
from treeview.corpus.search.grammar import parse_query
from treeview.corpus.search.query import Query, QueryError
from treeview.corpus.search.results import hit_rows, replace
from treeview.corpus.search.scanning import Hit, Unreadable, scan, split_key, split_keys
from treeview.errors import TreeviewError
from treeview.gui.asking import CSV_FILES, choose_output, waiting
from treeview.gui.layouts import across, split
from treeview.gui.navigation.places import jump
from treeview.gui.panel import Panel
from treeview.gui.search.field import QueryField
from treeview.gui.search.hits import Group, HitTable
from treeview.gui.tables import REST, Cell, Column, Table
from treeview.gui.widgets import ElidedLabel, counted, text_button
from treeview.io import Portable
from treeview.io.tables import write_csv
from treeview.resources import glossary

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

MOST_HITS = 500_000
MOST_GROUPS = 500
FIELD_WIDTH = 110
USUAL_KEYS = ("lemma", "form", "upos", "tag", "label", "t_lemma", "formeme", "functor")


class SearchPanel(Panel):
    title = "Search"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.field, self.status, self.table = QueryField(), ElidedLabel(), HitTable()
        self.groups = Table(self._group_cells)
        self.group_by, self.key = _key_box("Group by"), _key_box("Attribute to set")
        self.value = QLineEdit(placeholderText="value")
        self.value.setMaximumWidth(FIELD_WIDTH)
        self.all = QCheckBox("All")
        self.all.setToolTip("Tick or untick every hit in view")
        self.replace = text_button("Replace", "Set this value on the ticked hits in view, as one undo step", self._set)
        self.export = text_button("Export…", "Save the ticked hits in view as CSV", self._export)
        self._query, self._keys = Query(), list[str]()
        self._searched: Workspace | None = None
        self._unreadable: list[str] = []
        self._by_sentence: dict[int, list[Hit]] = {}
        self.search = text_button("Search", "Enter searches too, and Shift+Enter starts a new line", self.run)
        self.stack(
            across(self.field, self.search, "Group by", self.group_by, wide=self.field),
            lists := split({self.table: 75, self.groups: 25}),
            across(
                self.all, self.status, "Set", self.key, "to", self.value, self.replace, self.export, wide=self.status
            ),
            tall=lists,
        )
        self.groups.hide()
        self.field.entered.connect(self.run)
        self.group_by.activated.connect(lambda: self.run(keep_ticks=True))
        self.groups.moved.connect(lambda: self.table.show_group(group[0] if (group := self.groups.current) else None))
        self.table.moved.connect(self._show_hit)
        self.table.clicked.connect(self._show_hit)
        self.table.changed.connect(self._show_status)
        self.all.clicked.connect(lambda is_on: self.table.tick(self.table.rows, is_on))
        self.value.returnPressed.connect(self.replace.click)
        QShortcut("Esc", self, window.grid.setFocus, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._show_status()

    def look_for(self, query: str) -> None:
        self.field.setPlainText(query)
        self.group_by.setEditText("")
        self.run()

    def run(self, keep_ticks: bool = False) -> None:
        try:
            query = parse_query(self.field.toPlainText())
            if query.variables != self._query.variables and not keep_ticks:
                self._offer_keys(query)
            keys = split_keys(self.group_by.currentText(), query)
        except TreeviewError as error:
            self.status.show_text(str(error)[0].upper() + str(error)[1:])
            if isinstance(error, QueryError):
                self.field.point_at(error.line, error.column)
            return
        self._forget()
        self._query, self._keys, self._searched = query, keys, self.main.workspace
        self._searched.renumbered.connect(self._forget, Qt.ConnectionType.UniqueConnection)
        task = self.start_task("Searching", scan, Portable.of(self._searched.document), query, keys, usable_cores())
        task.found.connect(self._add)
        task.finished.connect(self._show_groups)
        self.table.start(query.variables, keep_ticks)
        self.groups.setVisible(bool(keys))

    def step(self, by: int) -> None:
        self.table.step(by)
        self._show_hit()  # also if it is the only one

    def refresh(self, workspace: Workspace) -> None:
        if self._searched and self._searched not in self.main.workspaces:
            self._forget()
        own = self._by_sentence.get(workspace.index, ()) if workspace is self._searched else ()
        workspace.highlights.show("found", (id for hit in own for id in hit.nodes), "search")

    def _forget(self) -> None:
        self.drop_task()
        self._searched, self._unreadable, self._by_sentence = None, [], {}
        self.groups.show_rows([])
        self.table.start([], keep_ticks=True)

    def _add(self, results: list[Hit | Unreadable]) -> None:
        hits = [result for result in results if isinstance(result, Hit)]
        self._unreadable += [result.error for result in results if isinstance(result, Unreadable)]
        for hit in hits:
            self._by_sentence.setdefault(hit.sentence, []).append(hit)
        self.table.add(hits)
        self.refresh(self.main.workspace)
        if self.task and len(self.table.hits) >= MOST_HITS:
            self.task.cancel()

    def _show_status(self) -> None:
        table, count, running = self.table, len(self.table.hits), self.task and self.task.is_running
        parts = [f"{self.caveat}{counted(count, 'hit')} in {counted(len(self._by_sentence), 'sentence')}"]
        if not count and not self.caveat:
            parts = ["No hits" + (". Automatic layers are searched only once kept" if self._has_automatic() else "")]
        if not running and (ticked := len(table.ticked_hits)) != count:
            parts.append(f"{ticked:,} ticked")
        if self._unreadable:
            parts.append(f"{len(self._unreadable):,} unreadable, such as {self._unreadable[0]}")
        self.status.show_text("; ".join(parts) if self._searched else "")
        self.all.setChecked(not table.unticked or len(table.ticked_hits) == len(table.rows))
        self.export.setEnabled(bool(count) and not running)
        self.replace.setEnabled(bool(count and self._query.variables) and not running)

    def _has_automatic(self) -> bool:
        return bool(self._searched and self._searched.automatic.copy and not self._query.words)

    def _show_groups(self) -> None:
        counts = Counter(hit.values for hit in self.table.hits)
        columns = Column("Hits", is_figure=True), Column(", ".join(self._keys), REST)
        self.groups.show_rows([(None, counts.total()), *counts.most_common(MOST_GROUPS)], columns)
        self._show_status()

    def _group_cells(self, group: tuple[Group, int]) -> tuple[str, Cell]:
        values, count = group
        names = (split_key(key, self._query)[1] for key in self._keys)
        meanings = "; ".join(filter(None, map(glossary.meaning, names, values or ())))
        return f"{count:,}", Cell("All" if values is None else ", ".join(one or "(none)" for one in values), meanings)

    def _show_hit(self) -> None:
        if (hit := self.table.current) and self._searched in self.main.workspaces:
            self.main.switch_to(self._searched)
            jump(self.main, hit.sentence, next(filter(self._searched.document[hit.sentence].find, hit.nodes), ""))
            self.table.setFocus()

    def _set(self) -> None:
        assert self._searched
        hits, values = self.table.ticked_hits, {self.key.currentText(): self.value.text().strip()}
        try:
            with waiting(self, "Replacing…", len(hits)) as report:
                count = replace(self._searched.document, self._query, hits, values, report)
            stale = f"; {len(hits) - count:,} no longer match and were left" if count < len(hits) else ""
            self.status.show_text(f"Replaced in {counted(count, 'hit')}{stale}")
        except TreeviewError as error:
            self.status.show_text(str(error))

    def _export(self) -> None:
        if path := choose_output(self.main, "Export the Hits", "hits.csv", CSV_FILES):
            write_csv(hit_rows(self.table.ticked_hits, self._query, self._keys), path)
            self.main.say(f"Saved {path.name}")

    def _offer_keys(self, query: Query) -> None:
        for box in (self.group_by, self.key):
            typed = box.currentText() if box.currentText().partition(".")[0] in query.variables else ""
            box.clear()
            box.addItems(["", *(f"{variable}.{key}" for variable in query.variables for key in USUAL_KEYS)])
            box.setEditText(typed)


def _key_box(name: str) -> QComboBox:
    box = QComboBox(editable=True)
    box.setAccessibleName(name)
    box.setMinimumWidth(FIELD_WIDTH)
    box.setCompleter(None)  # type: ignore[arg-type]
    if field := box.lineEdit():
        field.setPlaceholderText("X.lemma")
    return box
