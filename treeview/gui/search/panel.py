"""The Search panel: a query, its hits, their counts, and replacing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLineEdit,
    QProgressDialog,
    QSplitter,
    QTableView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from treeview.corpus.search.grammar import parse_query
from treeview.corpus.search.query import Query, QueryError
from treeview.corpus.search.results import hit_rows, replace
from treeview.corpus.search.scanning import Hit, Unreadable, scan, split_key, split_keys
from treeview.errors import TreeviewError
from treeview.gui.background.tasks import Task
from treeview.gui.facts import as_html
from treeview.gui.navigation.places import jump
from treeview.gui.panel import Panel
from treeview.gui.search.field import QueryField
from treeview.gui.search.hits import HitTable
from treeview.gui.widgets import ElidedLabel, text_button
from treeview.io import Cancelled, Portable
from treeview.io.tables import write_csv
from treeview.resources import glossary

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

MOST_HITS = 500_000
MOST_GROUPS = 500
USUAL_KEYS = ("lemma", "form", "upos", "tag", "label", "t_lemma", "formeme", "functor")


class SearchPanel(Panel):
    title = "Search"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.field, self.status, self.hits = QueryField(), ElidedLabel(), HitTable()
        self.table, self.groups = QTableView(), QTreeWidget()
        self.group_by, self.key = QComboBox(editable=True), QComboBox(editable=True)
        self.value, self.all = QLineEdit(placeholderText="value"), QCheckBox("All")
        self.replace = text_button("Replace", "Set this value on the ticked hits in view, as one undo step")
        self.export = text_button("CSV…", "Save the ticked hits in view as a table")
        self.search = text_button("Search", "Enter searches too, and Shift+Enter starts a new line")
        self._query, self._keys = Query(), list[str]()
        self._searched: Workspace | None = None
        self._task: Task | None = None
        self._unreadable: list[str] = []
        self._by_sentence: dict[int, list[Hit]] = {}
        self._arrange()
        self.field.entered.connect(self.run)
        self.search.clicked.connect(lambda: self.run())
        self.group_by.activated.connect(lambda: self.run(keep_ticks=True))
        self.groups.currentItemChanged.connect(self._show_group)
        self.table.selectionModel().currentRowChanged.connect(self._show_hit)
        self.table.clicked.connect(self._show_hit)
        self.all.clicked.connect(lambda on: self.hits.tick(list(range(len(self.hits.rows))), on))
        self.value.returnPressed.connect(self._replace)
        self.replace.clicked.connect(self._replace)
        self.export.clicked.connect(self._export)
        for signal in (self.hits.dataChanged, self.hits.modelReset):
            signal.connect(self._show_status)
        QShortcut("Space", self.table, self._toggle, context=Qt.ShortcutContext.WidgetShortcut)
        QShortcut("Esc", self, window.grid.setFocus, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def sizeHint(self) -> QSize:
        return QSize(600, 190)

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
        self._clear()
        if not keep_ticks:
            self.hits.unticked.clear()
        self._query, self._keys, self._searched = query, keys, self.main.workspace
        self._searched.renumbered.connect(self._forget, Qt.ConnectionType.UniqueConnection)
        self._task = self.main.start_task("Searching", scan, Portable.of(self._searched.document), query, keys)
        self._task.found.connect(self._add)
        self._task.finished.connect(self._show_groups)
        self.hits.start(query.variables)
        self.groups.setHeaderLabels(["Hits", ", ".join(keys)])
        self.groups.setVisible(bool(keys))

    def step(self, by: int) -> None:
        """Go to the next hit or the previous one, round the ends."""
        if count := len(self.hits.rows):
            row = self.table.currentIndex().row()
            self.table.selectRow((row + by) % count if row >= 0 or by > 0 else count - 1)
            self._show_hit(self.table.currentIndex())

    def refresh(self, workspace: Workspace) -> None:
        if self._searched and self._searched not in self.main.workspaces:
            self._forget()
        own = self._by_sentence.get(workspace.index, ()) if workspace is self._searched else ()
        workspace.highlights.show("found", (id for hit in own for id in hit.nodes), "search")

    def _clear(self) -> None:
        if self._task:
            self._task.cancel()
        self._task, self._searched, self._unreadable, self._by_sentence = None, None, [], {}
        self.groups.clear()

    def _forget(self) -> None:
        """The hits no longer name the right sentences."""
        self._clear()
        self.hits.start([])

    def _add(self, results: list[Hit | Unreadable]) -> None:
        hits = [result for result in results if isinstance(result, Hit)]
        self._unreadable += [result.error for result in results if isinstance(result, Unreadable)]
        for hit in hits:
            self._by_sentence.setdefault(hit.sentence, []).append(hit)
        self.hits.add(hits)
        self.refresh(self.main.workspace)
        self._show_status()
        if self._task and len(self.hits.hits) >= MOST_HITS:
            self._task.cancel()

    def _show_status(self) -> None:
        count, running = len(self.hits.hits), self._task and self._task.is_running
        parts = [f"{count:,} {'hit' if count == 1 else 'hits'} in {len(self._by_sentence):,} of the sentences"]
        if not count and not running:
            parts = ["No hits" + (". Automatic layers are searched only once kept" if self._has_automatic() else "")]
        if self._task and (running or self._task.problem):
            parts.append("searching…" if running else "stopped early")
        elif (ticked := len(self.hits.ticked)) != count:
            parts.append(f"{ticked:,} ticked")
        if self._unreadable:
            parts.append(f"{len(self._unreadable):,} unreadable, such as {self._unreadable[0]}")
        self.status.show_text("; ".join(parts) if self._searched else "")
        self.all.setChecked(not self.hits.unticked or len(self.hits.ticked) == len(self.hits.rows))
        self.export.setEnabled(bool(count) and not running)
        self.replace.setEnabled(bool(count and self._query.variables) and not running)

    def _has_automatic(self) -> bool:
        return bool(self._searched and self._searched.automatic.copy and not self._query.words)

    def _show_groups(self) -> None:
        self.groups.clear()
        counts = self.hits.counts
        for values, count in [(None, counts.total()), *counts.most_common(MOST_GROUPS)] if self._keys else ():
            name = "All" if values is None else ", ".join(value or "(none)" for value in values)
            item = QTreeWidgetItem(self.groups, [f"{count:,}", name])
            item.setData(0, Qt.ItemDataRole.UserRole, values and list(values))
            names = (split_key(key, self._query)[1] for key in self._keys)
            if meanings := "; ".join(filter(None, map(glossary.meaning, names, values or ()))):
                item.setToolTip(1, f"<p>{as_html(meanings)}</p>")
        self.groups.resizeColumnToContents(0)
        self._show_status()

    def _show_group(self, item: QTreeWidgetItem | None) -> None:
        values = item.data(0, Qt.ItemDataRole.UserRole) if item else None
        self.hits.show_group(tuple(values) if values else None)

    def _show_hit(self, index: QModelIndex) -> None:
        if index.isValid() and self._searched in self.main.workspaces:
            hit = self.hits.rows[index.row()]
            self.main.tabs.setCurrentIndex(self.main.workspaces.index(self._searched))
            jump(self.main, hit.sentence, next(filter(self._searched.document[hit.sentence].find, hit.nodes), ""))
            self.table.setFocus()

    def _toggle(self) -> None:
        if rows := [index.row() for index in self.table.selectionModel().selectedRows()]:
            self.hits.tick(rows, not self.hits.is_ticked(rows[0]))

    def _replace(self) -> None:
        if not (self._searched and self.replace.isEnabled()):
            return
        hits, values = self.hits.ticked, {self.key.currentText(): self.value.text().strip()}
        dialog = QProgressDialog("Replacing…", "Cancel", 0, len(hits), self, minimumDuration=200)
        dialog.setWindowModality(Qt.WindowModality.WindowModal)

        def progress(done: int) -> None:
            dialog.setValue(done)
            if dialog.wasCanceled():
                raise Cancelled("Nothing was replaced")

        try:
            count = replace(self._searched.document, self._query, hits, values, progress)
            stale = f"; {len(hits) - count:,} no longer match and were left" if count < len(hits) else ""
            self.status.show_text(f"Replaced in {count:,} {'hit' if count == 1 else 'hits'}{stale}")
        except TreeviewError as error:
            self.status.show_text(str(error))
        finally:
            dialog.reset()
            dialog.deleteLater()

    def _export(self) -> None:
        if name := QFileDialog.getSaveFileName(self, "Save the Hits", "hits.csv", "CSV (*.csv)")[0]:
            write_csv(hit_rows(self.hits.ticked, self._query, self._keys), name)
            self.status.show_text(f"Saved {name}")

    def _offer_keys(self, query: Query) -> None:
        for box in (self.group_by, self.key):
            typed = box.currentText() if box.currentText().partition(".")[0] in query.variables else ""
            box.clear()
            box.addItems(["", *(f"{variable}.{key}" for variable in query.variables for key in USUAL_KEYS)])
            box.setEditText(typed)

    def _arrange(self) -> None:
        self.table.setModel(self.hits)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for box, name in ((self.group_by, "Group by"), (self.key, "Attribute to set")):
            box.setAccessibleName(name)
            box.setPlaceholderText("X.lemma")
            box.setMinimumWidth(110)
            box.setCompleter(None)  # type: ignore[arg-type]
        self.value.setMaximumWidth(110)
        lists, top, bottom, layout = QSplitter(), QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        lists.addWidget(self.table)
        lists.addWidget(self.groups)
        lists.setSizes([3000, 1000])
        self.groups.hide()
        self.groups.setRootIsDecorated(False)
        self.all.setToolTip("Tick or untick every hit in view")
        top.addWidget(self.field, 1)
        top.addWidget(self.search)
        top.addWidget(QLabel("Group by"))
        top.addWidget(self.group_by)
        bottom.addWidget(self.all)
        bottom.addWidget(self.status, 1)
        for widget in (QLabel("Set"), self.key, QLabel("to"), self.value, self.replace, self.export):
            bottom.addWidget(widget)
        layout.setContentsMargins(3, 0, 3, 0)
        layout.setSpacing(3)
        layout.addLayout(top)
        layout.addWidget(lists, 1)
        layout.addLayout(bottom)
        self._show_status()
