"""The marks of a class: a table of scores, and one of the commonest confusions."""

from __future__ import annotations

from pathlib import Path
from statistics import mean
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QSplitter, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from treeview.corpus.teaching.marking import Marking, exercise_in, find_key, mark_folder
from treeview.gui.documents import files
from treeview.gui.facts import as_html
from treeview.gui.panel import Panel
from treeview.gui.panes.arrangement import remember
from treeview.gui.widgets import ElidedLabel, ask, text_button
from treeview.io import settings

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

TOPIC = "exercises"
MOST_KEYS = 50
WIDEST_COLUMN = 260


def remember_key(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *_known_keys()])
    remember(TOPIC, {"keys": list(map(str, paths))[:MOST_KEYS]})


def take_drop(window: MainWindow, paths: list[Path]) -> None:
    """A folder of answers is marked. Anything else is opened."""
    sheet = exercise_in(paths[0]) if len(paths) == 1 and paths[0].is_dir() else None
    choice = "Open"
    if sheet and find_key(sheet.exercise, paths[0], _known_keys()):
        choice = "Mark"
    elif sheet:
        choice = ask(window, f"This folder has answers to “{sheet.title}”. Marking needs its key.", "Mark", "Open")
    if choice == "Mark":
        mark(window, paths[0])
    elif choice:
        files.open_paths(window, paths)


def mark(window: MainWindow, folder: Path) -> None:
    sheet = exercise_in(folder)
    key = find_key(sheet.exercise, folder, _known_keys()) if sheet else None
    name = key or QFileDialog.getOpenFileName(window, "The Key", str(folder.parent), "Keys (*.treex *.treex.gz)")[0]
    if name:

        def show(results: list[Marking]) -> None:
            remember_key(Path(name))
            window.show_panel(MarksPanel).show_marking(results[0], folder)

        window.start_task("Marking", mark_folder, Path(name), folder).found.connect(show)


class MarksPanel(Panel):
    title = "Marks"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.summary = ElidedLabel()
        self.scores, self.confusions = QTreeWidget(), QTreeWidget()
        self.save = text_button("Save as CSV…", "Write the scores and, beside them, the confusions")
        self._marking: Marking | None = None
        self._folder = Path()
        heading, tables = QHBoxLayout(), QSplitter()
        heading.addWidget(self.summary, 1)
        heading.addWidget(self.save)
        for table in (self.scores, self.confusions):
            table.setRootIsDecorated(False)
            tables.addWidget(table)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 0, 4, 2)
        layout.addLayout(heading)
        layout.addWidget(tables, 1)
        self.scores.itemActivated.connect(self._open)
        self.save.clicked.connect(self._save)

    def show_marking(self, marking: Marking, folder: Path) -> None:
        self._marking, self._folder = marking, folder
        totals = [paper.right.total() for paper in marking.papers if paper.right is not None]
        troubled = sum(bool(paper.problem) for paper in marking.papers)
        parts = [f"“{marking.title}”: {len(totals)} of {len(marking.papers)} files marked"]
        parts += [f"on average {mean(totals):.1f} right of {marking.asked.total()}"] if totals else []
        parts += [f"⚠ {troubled} with a problem"] if troubled else []
        self.summary.show_text(", ".join(parts) + ". Double-click a student to open the file.")
        # A file that cannot be marked has its reason in place of its scores, where it is in view.
        _fill(self.scores, marking.scores())
        for number, paper in enumerate(marking.papers):
            if paper.right is None and (item := self.scores.topLevelItem(number)):
                item.setText(0, f"⚠ {paper.student}: {paper.problem}")
                item.setToolTip(0, f"<p>{as_html(paper.problem)}</p>")
                item.setFirstColumnSpanned(True)
        _fill(self.confusions, marking.confusions())

    def _open(self, item: QTreeWidgetItem) -> None:
        assert self._marking
        files.open_paths(self.main, [self._marking.papers[self.scores.indexOfTopLevelItem(item)].path])

    def _save(self) -> None:
        assert self._marking
        suggestion = str(self._folder.with_name(f"{self._folder.name}-scores.csv"))
        if name := QFileDialog.getSaveFileName(self, "Save the Scores", suggestion, "CSV (*.csv)")[0]:
            path = Path(name if Path(name).suffix else f"{name}.csv")
            self.main.statusBar().showMessage(f"Saved {path.name} and {self._marking.save(path).name}", 8000)


def _fill(table: QTreeWidget, rows: list[list[object]]) -> None:
    table.clear()
    table.setColumnCount(len(rows[0]))
    table.setHeaderLabels([str(title).capitalize().replace("s right", "s") for title in rows[0]])
    for row in rows[1:]:
        item = QTreeWidgetItem(table, list(map(str, row)))
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                item.setToolTip(column, f"<p>{as_html(cell)}</p>" if cell else "")
            else:
                item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    for column in range(table.columnCount()):
        table.resizeColumnToContents(column)
        table.setColumnWidth(column, min(table.columnWidth(column), WIDEST_COLUMN))


def _known_keys() -> list[Path]:
    stored = settings.recall(TOPIC).get("keys")
    return [Path(str(path)) for path in stored] if isinstance(stored, list) else []
