"""The review panel: run Depfix on a text, go through its firings, and export what is accepted."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QSplitter,
    QStackedWidget,
    QTabBar,
    QToolButton,
    QVBoxLayout,
)

from treeview.cores import usable_cores
from treeview.errors import TreeviewError
from treeview.gui.background.tasks import Task
from treeview.gui.depfix.details import Details
from treeview.gui.depfix.inputs import FileForm
from treeview.gui.depfix.tables import REFERENCE, FiringTable, Scoreboard, rule_title
from treeview.gui.depfix.trees import ReviewedText
from treeview.gui.panel import Panel
from treeview.gui.widgets import ElidedLabel, ask, text_button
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
    title = "Depfix review"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.review = Review(decisions={})
        self.is_complete = False
        self._paths: list[Path] = []
        self._task: Task | None = None
        self._text: ReviewedText | None = None
        actions: dict[str, tuple[str, Callable[[], None]]] = {
            "Accept": ("Keep the fix in the exported text", partial(self._accept, True)),
            "Reject": ("Leave the fix out of the exported text", partial(self._accept, False)),
            **{m.capitalize(): (f"Mark the fix as {m}, or unmark it", partial(self._mark, m)) for m in MARKS},
        }
        self.form, self.details, self.scoreboard = FileForm(), Details(), Scoreboard()
        self.table = FiringTable({ord(title[0]): action for title, (_, action) in actions.items()})
        self.tabs, self.rules, self.summary = QTabBar(drawBase=False), QComboBox(), ElidedLabel()
        self._buttons = [_button(title, f"{tip} ({title[0]})", action) for title, (tip, action) in actions.items()]
        self._export = _button("Export…", "Write the text with the accepted fixes", self._guarded(self.export))
        self._trees_timer = QTimer(self, singleShot=True, interval=TREES_DELAY)
        self._scores_timer = QTimer(self, singleShot=True, interval=SCORES_DELAY)
        self._arrange()

        self.form.submitted.connect(self._guarded(self.start))
        self.tabs.currentChanged.connect(self._update)
        self.rules.activated.connect(self._filter)
        self.table.firings.ticked.connect(lambda at, accepted: self._accept(accepted, self.table.firings.rows[at]))
        self.table.selectionModel().currentRowChanged.connect(self._move)
        self.scoreboard.cellActivated.connect(self._show_rule)
        self._trees_timer.timeout.connect(self._show_trees)
        self._scores_timer.timeout.connect(self._update)
        self._update()

    def sizeHint(self) -> QSize:
        return QSize(900, 250)

    @property
    def current(self) -> Row | None:
        index = self.table.currentIndex()
        return self.table.firings.rows[index.row()] if index.isValid() else None

    def choose_files(self) -> None:
        self.tabs.setCurrentIndex(FILES)
        self.form.fields["source"].setFocus()

    def start(self) -> None:
        paths = self.form.paths()
        source, draft, *reference = map(read_lines, paths)
        lines, setup = (
            batch.paired(source, draft),
            batch.setup_for("depfix", "pair")._replace(choice=self.main.worker.choice),
        )
        given, review = with_references(lines, *reference), Review()
        if not lines:
            raise TreeviewError(f"{paths[0]} has no lines")
        if self._task:
            self._task.cancel()
        if self._text:
            self._text.close()
        self.review, self._paths, self.is_complete = review, paths, False
        self._text = ReviewedText(self.main, paths[1].name, lines, setup)
        self._task = task = self.main.start_task("Depfix", fixed_lines, given, setup, usable_cores())
        task.found.connect(self._add)
        task.finished.connect(partial(self._finish, task))
        self.rules.clear()
        self.rules.addItem(rule_title(ALL), ALL)
        self.table.setColumnHidden(REFERENCE, not reference)
        self.tabs.setCurrentIndex(FIRINGS)
        self._filter()

    def export(self) -> None:
        draft = self._paths[1]
        name, _ = QFileDialog.getSaveFileName(
            self, "Export the Accepted Text", str(draft.with_stem(f"{draft.stem}.fixed"))
        )
        if not name:
            return
        if os.path.exists(name) and any(path.exists() and path.samefile(name) for path in self._paths):
            raise TreeviewError(f"{name} is one of the files under review; choose another name")
        with atomic_output(name) as file:
            file.write("".join(f"{text}\n" for text in self.review.texts()).encode())
        self.main.statusBar().showMessage(f"Wrote {len(self.review.lines):,} lines to {name}", 8000)

    def refresh(self, workspace: Workspace) -> None:
        if row := self.current:  # the colours may have changed
            self.details.show_row(self.review, row)

    def _add(self, lines: list[FixedLine]) -> None:
        known = len(self.review.rows)
        for line in lines:
            self.review.add(line)
        self.table.firings.extend(self.review.rows[known:])
        for rule in {row.firing.rule for row in self.review.rows[known:]}:
            if self.rules.findData(rule) < 0:
                earlier = sum(self.rules.itemText(at) < rule_title(rule) for at in range(1, self.rules.count()))
                self.rules.insertItem(earlier + 1, rule_title(rule), rule)
        if not self.current:
            self.table.selectRow(0)
        if not self._scores_timer.isActive():
            self._scores_timer.start()

    def _finish(self, task: Task) -> None:
        self._task, self.is_complete = None, not task.problem
        self._update()
        failed = [f"Line {line.number}: {problem}" for line in self.review.lines for problem in line.problems]
        if failed and self.is_complete:
            QTimer.singleShot(0, self, lambda: ask(self, "\n".join(["Depfix could not finish these lines:", *failed])))

    def _filter(self) -> None:
        self.table.firings.show(self.review, self.rules.currentData())
        self.details.clear()
        self.table.selectRow(0)
        self.table.setFocus()
        self._update()

    def _show_rule(self, row: int) -> None:
        item = self.scoreboard.item(row, 0)
        assert item
        self.rules.setCurrentIndex(self.rules.findData(item.data(Qt.ItemDataRole.UserRole)))
        self.tabs.setCurrentIndex(FIRINGS)
        self._filter()

    def _move(self) -> None:
        self._update()
        self._trees_timer.start()

    def _show_trees(self) -> None:
        if self._text and (row := self.current):
            had_focus = self.main.focusWidget() is self.table
            self._text.show(row)
            if had_focus:
                self.table.setFocus()

    def _accept(self, accepted: bool, ticked: Row | None = None) -> None:
        others = (self.review.accept if accepted else self.review.reject)(
            *([ticked] if ticked else self.table.chosen())
        )
        if others:
            what = "Accepted with it, as its cause" if accepted else "Rejected with it, as a consequence"
            self.main.statusBar().showMessage(f"{what}: {others} more", 8000)
        self._update()

    def _mark(self, mark: str) -> None:
        rows = self.table.chosen()
        is_marked = all(self.review.decision(row).mark == mark for row in rows)
        self.review.mark("" if is_marked else mark, *rows)
        if len(rows) == 1 and not is_marked:
            self.table.selectRow(self.table.currentIndex().row() + 1)
        self._update()

    def _update(self) -> None:
        page, row = self.tabs.currentIndex(), self.current
        self._pages.setCurrentIndex(page)
        for widget in (self.rules, *self._buttons):
            widget.setVisible(page == FIRINGS)
            widget.setEnabled(bool(self.review.rows))
        self._export.setEnabled(self.is_complete)
        state = "" if self.is_complete else "So far: " if self._task else "Stopped early: "
        self.summary.show_text(state + summary(self.review) if self.review.lines else "")
        self.table.viewport().update()
        if row:
            self.details.show_row(self.review, row)
        elif self.is_complete and not self.review.rows:
            self.details.setPlainText("Depfix found nothing to fix.")
        if page == SCOREBOARD:
            self.scoreboard.show_scores(self.review)

    def _guarded(self, action: Callable[[], None]) -> Callable[[], None]:
        def perform() -> None:
            try:
                action()
            except TreeviewError as error:
                ask(self, str(error))

        return perform

    def _arrange(self) -> None:
        firings, self._pages = QSplitter(), QStackedWidget()
        firings.addWidget(self.table)
        firings.addWidget(self.details)
        firings.setSizes([735, 365])
        for title, page in (("Files", self.form), ("Firings", firings), ("Scoreboard", self.scoreboard)):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.rules.setMinimumContentsLength(14)
        layout, bar = QVBoxLayout(self), QHBoxLayout()
        for widget in (self.tabs, self.rules, *self._buttons, self.summary, self._export):
            bar.addWidget(widget, widget is self.summary)
        layout.setContentsMargins(2, 0, 2, 0)
        layout.setSpacing(2)
        bar.setSpacing(5)
        layout.addLayout(bar)
        layout.addWidget(self._pages)


def _button(title: str, tip: str, action: Callable[[], None]) -> QToolButton:
    button = text_button(title, tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: action())
    return button
