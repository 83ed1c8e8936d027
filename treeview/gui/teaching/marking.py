"""The marks of a class: a table of scores, and one of the commonest confusions."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import TYPE_CHECKING

from treeview.corpus.teaching.marking import Marking, exercise_in, find_key, mark_folder
from treeview.gui.asking import CSV_FILES, choose_file, choose_output
from treeview.gui.documents import files
from treeview.gui.documents.memory import remember
from treeview.gui.layouts import across, split
from treeview.gui.panel import Panel
from treeview.gui.tables import REST, Column, Table
from treeview.gui.widgets import ElidedLabel, ask, text_button
from treeview.io import settings

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

TOPIC = "exercises"
MOST_KEYS = 50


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
    if path := key or choose_file(window, "The Key", "Keys (*.treex *.treex.gz)", near=folder):

        def show(results: list[Marking]) -> None:
            remember_key(path)
            window.show_panel(MarksPanel).show_marking(results[0], folder)

        window.start_task("Marking", mark_folder, path, folder).then(show)


class MarksPanel(Panel):
    title = "Marks"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.summary = ElidedLabel()
        self.scores, self.confusions = Table(_cells), Table(_cells)
        self._marking: Marking | None = None
        self._folder = Path()
        self.export = text_button("Export…", "Save the scores and, beside them, the confusions as CSV", self._export)
        tables = split({self.scores: 60, self.confusions: 40})
        self.stack(across(self.summary, self.export, wide=self.summary), tables, tall=tables)
        self.scores.opened.connect(self._open)

    def show_marking(self, marking: Marking, folder: Path) -> None:
        self._marking, self._folder = marking, folder
        totals = [paper.right.total() for paper in marking.papers if paper.right is not None]
        troubled = sum(bool(paper.problem) for paper in marking.papers)
        parts = [f"“{marking.title}”: {len(totals)} of {len(marking.papers)} files marked"]
        parts += [f"on average {mean(totals):.1f} right of {marking.asked.total()}"] if totals else []
        parts += [f"⚠ {troubled} with a problem"] if troubled else []
        self.summary.show_text(", ".join(parts) + ". Double-click a student to open the file.")
        heading, *scores = marking.scores()
        for row, paper in zip(scores, marking.papers, strict=True):
            row[0] = f"{'⚠ ' * bool(paper.problem)}{paper.student}"
        _fill(self.scores, [heading, *scores])
        _fill(self.confusions, marking.confusions())

    def _open(self) -> None:
        assert self._marking
        files.open_paths(self.main, [self._marking.papers[self.scores.currentIndex().row()].path])

    def _export(self) -> None:
        assert self._marking
        name = self._folder.with_name(f"{self._folder.name}-scores.csv")
        if path := choose_output(self.main, "Export the Scores", name, CSV_FILES):
            self.main.say(f"Saved {path.name} and {self._marking.save(path).name}")


def _cells(row: list[object]) -> Iterator[str]:
    return map(str, row)


def _fill(table: Table[list[object]], rows: list[list[object]]) -> None:
    """The last column, which is text, takes the rest."""
    titles = [str(title).capitalize().replace("s right", "s") for title in rows[0]]
    columns = [
        Column(title, is_figure=any(not isinstance(row[at], str) for row in rows)) for at, title in enumerate(titles)
    ]
    table.show_rows(rows[1:], [*columns[:-1], Column(titles[-1], REST)])


def _known_keys() -> list[Path]:
    stored = settings.recall(TOPIC).get("keys")
    return [Path(str(path)) for path in stored] if isinstance(stored, list) else []
