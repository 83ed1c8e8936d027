"""The review panel: run Depfix on a text, go through its firings, and export what is accepted."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QTabBar,
    QToolButton,
)

from treeview.cores import usable_cores
from treeview.errors import TreeviewError
from treeview.gui.asking import choose_output, tell_problems
from treeview.gui.depfix.details import Details
from treeview.gui.depfix.form import FileForm
from treeview.gui.depfix.tables import (
    COLUMNS,
    REFERENCE,
    SCOREBOARD_COLUMNS,
    firing_cells,
    rule_title,
    scoreboard_cells,
)
from treeview.gui.depfix.trees import ReviewedText
from treeview.gui.layouts import across, paged, split
from treeview.gui.panel import Panel
from treeview.gui.tables import Table
from treeview.gui.widgets import ElidedLabel, text_button
from treeview.io import atomic_output, read_lines
from treeview.translate import batch
from treeview.translate.depfix.lines import FixedLine, fixed_lines, with_references
from treeview.translate.depfix.marks import MARKS
from treeview.translate.depfix.reports import summary
from treeview.translate.depfix.review import ALL, Review, Row

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

FILES, FIRINGS, SCOREBOARD = range(3)
TREES_DELAY, SCORES_DELAY = 150, 300  # milliseconds, so that a held key or a flood of lines is not slowed down


class ReviewPanel(Panel):
    title = "Depfix Review"
    lines = 17

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.review = Review(decisions={})
        self._paths: list[Path] = []
        self._text: ReviewedText | None = None
        self.form, self.details = FileForm(self.start), Details()
        self.table = Table[Row](lambda row: firing_cells(self.review, row), *COLUMNS)
        self.scoreboard = Table(scoreboard_cells, *SCOREBOARD_COLUMNS)
        self.tabs, self.summary = QTabBar(drawBase=False), ElidedLabel()
        self.rules = QComboBox(minimumContentsLength=14)
        self._buttons = [
            self._keyed("Accept", "Keep the fix in the exported text", partial(self._accept, True)),
            self._keyed("Reject", "Leave the fix out of the exported text", partial(self._accept, False)),
            *(self._keyed(m.capitalize(), f"Mark the fix as {m}, or unmark it", partial(self._mark, m)) for m in MARKS),
        ]
        self._export = text_button("Export…", "Write the text with the accepted fixes", self.export)
        self._trees_timer = QTimer(self, singleShot=True, interval=TREES_DELAY)
        self._scores_timer = QTimer(self, singleShot=True, interval=SCORES_DELAY)
        firings = split({self.table: 62, self.details: 38})
        self.stack(
            across(self.tabs, self.rules, *self._buttons, self.summary, self._export, wide=self.summary),
            paged(self.tabs, {"Files": self.form, "Firings": firings, "Scoreboard": self.scoreboard}),
        )
        self.table.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self.table.let_user_sort(0)

        self.tabs.currentChanged.connect(self._update)
        self.rules.activated.connect(self._filter)
        self.table.ticked.connect(lambda at, accepted: self._accept(accepted, self.table.rows[at]))
        self.table.moved.connect(self._update)
        self.table.moved.connect(self._trees_timer.start)
        self.scoreboard.opened.connect(self._show_rule)
        self._trees_timer.timeout.connect(self._show_trees)
        self._scores_timer.timeout.connect(self._update)
        self._update()

    def choose_files(self) -> None:
        self.tabs.setCurrentIndex(FILES)
        self.form.fields["source"].setFocus()

    def start(self) -> None:
        paths = self.form.paths()
        source, draft, *reference = map(read_lines, paths)
        lines = batch.paired(source, draft)
        setup = batch.setup_for("depfix", "pair")._replace(choice=self.main.worker.choice)
        given, review = with_references(lines, *reference), Review()
        if not lines:
            raise TreeviewError(f"{paths[0]} has no lines")
        if self._text:
            self._text.close()
        self.review, self._paths = review, paths
        self._text = ReviewedText(self.main, paths[1].name, lines, setup)
        task = self.start_task("Depfix", fixed_lines, given, setup, usable_cores())
        task.found.connect(self._add)
        task.finished.connect(self._finish)
        self.rules.clear()
        self.rules.addItem(rule_title(ALL), ALL)
        self.table.setColumnHidden(COLUMNS.index(REFERENCE), not reference)
        self._update()
        self.tabs.setCurrentIndex(FIRINGS)
        self._filter()

    def export(self) -> None:
        draft = self._paths[1]
        name = draft.with_stem(f"{draft.stem}.fixed")
        if path := choose_output(self.main, "Export the Accepted Text", name, inputs=self._paths):
            with atomic_output(path) as file:
                file.write("".join(f"{text}\n" for text in self.review.texts()).encode())
            self.main.say(f"Saved {path.name}")

    def _keyed(self, title: str, tip: str, act: Callable[[], None]) -> QToolButton:
        """A button whose initial does the same in the table."""
        self.table.keys[ord(title[0])] = act
        return text_button(title, f"{tip} ({title[0]})", act)

    def refresh(self, workspace: Workspace) -> None:
        if row := self.table.current:  # the colours may have changed
            self.details.show_row(self.review, row)

    def _add(self, lines: list[FixedLine]) -> None:
        known = len(self.review.rows)
        for line in lines:
            self.review.add(line)
        self.table.add_rows(self._of_chosen_rule(self.review.rows[known:]))
        for rule in {row.firing.rule for row in self.review.rows[known:]}:
            if self.rules.findData(rule) < 0:
                earlier = sum(self.rules.itemText(at) < rule_title(rule) for at in range(1, self.rules.count()))
                self.rules.insertItem(earlier + 1, rule_title(rule), rule)
        if not self.table.current:
            self.table.selectRow(0)
        if not self._scores_timer.isActive():
            self._scores_timer.start()

    def _finish(self) -> None:
        self._update()
        if self.task and not self.task.problem:
            failed = (f"Line {line.number}: {problem}" for line in self.review.lines for problem in line.problems)
            tell_problems(self, "Depfix could not finish these lines:", failed)

    def _of_chosen_rule(self, rows: list[Row]) -> list[Row]:
        rule = self.rules.currentData()
        return [row for row in rows if rule in (ALL, row.firing.rule)]

    def _filter(self) -> None:
        self.table.show_rows(self._of_chosen_rule(self.review.rows))
        self.details.clear()
        self.table.selectRow(0)
        self.table.setFocus()
        self._update()

    def _show_rule(self) -> None:
        assert self.scoreboard.current
        self.rules.setCurrentIndex(self.rules.findData(self.scoreboard.current.rule))
        self.tabs.setCurrentIndex(FIRINGS)
        self._filter()

    def _show_trees(self) -> None:
        if self._text and (row := self.table.current):
            had_focus = self.main.focusWidget() is self.table
            self._text.show(row)
            if had_focus:
                self.table.setFocus()

    def _accept(self, accepted: bool, ticked: Row | None = None) -> None:
        rows = [ticked] if ticked else self.table.chosen()
        others = (self.review.accept if accepted else self.review.reject)(*rows)
        if others:
            what = "Accepted with it, as its cause" if accepted else "Rejected with it, as a consequence"
            self.main.say(f"{what}: {others} more")
        self._update()

    def _mark(self, mark: str) -> None:
        rows = self.table.chosen()
        is_marked = all(self.review.decision(row).mark == mark for row in rows)
        self.review.mark("" if is_marked else mark, *rows)
        if len(rows) == 1 and not is_marked:
            self.table.selectRow(self.table.currentIndex().row() + 1)
        self._update()

    def _update(self) -> None:
        page, is_complete = self.tabs.currentIndex(), bool(self.task and not self.caveat)
        for results in (FIRINGS, SCOREBOARD):
            self.tabs.setTabEnabled(results, bool(self.task))
        for widget in (self.rules, *self._buttons):
            widget.setVisible(page == FIRINGS)
            widget.setEnabled(bool(self.review.rows))
        self._export.setEnabled(is_complete)
        self.summary.show_text(self.caveat + summary(self.review) if self.review.lines else "")
        self.table.redraw()
        if row := self.table.current:
            self.details.show_row(self.review, row)
        elif is_complete and not self.review.rows:
            self.details.setPlainText("Depfix found nothing to fix.")
        if page == SCOREBOARD:
            self.scoreboard.show_rows(self.review.scoreboard())
