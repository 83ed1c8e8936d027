"""The evaluation panel: scores with their intervals, the changed sentences, and the way into the debugger."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLabel,
    QTabBar,
    QWidget,
)

from treeview.cores import usable_cores
from treeview.gui.asking import tell_problems
from treeview.gui.documents.staging import TextTab, show_only
from treeview.gui.layouts import across, down, paged, split
from treeview.gui.panel import Panel
from treeview.gui.scoring.form import ScoreForm
from treeview.gui.scoring.scores import KEY, ScoreTable
from treeview.gui.scoring.sentences import SentenceTable, SentenceView
from treeview.gui.widgets import ElidedLabel, text_button
from treeview.translate.metrics import reports
from treeview.translate.metrics.evaluation import Evaluation, Options, evaluate
from treeview.translate.metrics.switching import Switch, add_line, evaluate_switch, run_setup

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

SETUP, SCORES, SENTENCES = range(3)


class ScorePanel(Panel):
    title = "Evaluation"
    lines = 15

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.evaluation: Evaluation | None = None
        self._switch: Switch | None = None  # what the evaluation is of, if not of files
        self._text: TextTab | None = None
        self.form, self.scores = ScoreForm(window, self.start), ScoreTable()
        self.table, self.details = SentenceTable(), SentenceView()
        self.tabs, self.summary, self._key = QTabBar(drawBase=False), ElidedLabel(), ElidedLabel()
        self.baseline, self.system = self._box("The baseline"), self._box("The system to compare with it")
        self._arrow = QLabel("→")
        self._debug = text_button(
            "Debug", "Open the sentence at the first step where the runs part (Enter)", self.debug
        )
        self._copy = text_button("Copy Report", "Copy the figures as text, for a commit message", self._copy_report)
        scores, sentences = QWidget(), split({self.table: 48, self.details: 52})
        scores.setLayout(down(self.scores, self._key))
        bar = self.tabs, self.baseline, self._arrow, self.system, self.summary, self._debug, self._copy
        pages = paged(self.tabs, {"Setup": self.form, "Scores": scores, "Sentences": sentences})
        self.stack(across(*bar, wide=self.summary), pages)

        self.tabs.currentChanged.connect(self._update)
        self.scores.opened.connect(self._show_system)
        self.table.moved.connect(self._update)
        self.table.opened.connect(self.debug)
        self._update()

    def choose(self, is_switch: bool) -> None:
        self.tabs.setCurrentIndex(SETUP)
        self.form.offer(is_switch)

    def start(self) -> None:
        form, texts = self.form, self.form.texts()
        switch = form.switch(texts) if form.is_switch else None
        if self._text:
            self._text.close()
        self.evaluation, self._switch, self._text = None, switch, None
        options = Options(
            surface=not form.sempos.isChecked(),
            vocabulary=form.paths["vocabulary"].path,
            choice=self.main.worker.choice,
            jobs=usable_cores(),
        )
        task = self.start_task("Scoring", evaluate_switch if switch else evaluate, switch or texts, options)
        task.found.connect(lambda evaluations: self._take(evaluations[-1]))
        task.then(lambda found: tell_problems(self, "These lines could not be finished:", found[-1].problems))
        self.summary.show_text("")
        self._update()

    def debug(self) -> None:
        """Of the two runs, the one in which the block is on, so that its changes and its reasons are in view."""
        sentence, switch = self.table.current, self._switch
        if not (self.evaluation and switch and sentence and (parting := self.evaluation.partings.get(sentence.number))):
            return
        if not self._text:
            self._text = TextTab(self.main, "Test set", switch.lines(), partial(add_line, switch.setup))
        workspace = self._text.go_to(sentence.number - 1)
        show_only(workspace, parting.layer if parting.layer in ("a", "t") else "at")  # room is short
        run = workspace.stepping
        if not run or parting.block not in (entry.name for entry in run.plan.scenario):
            run = workspace.start_run(switch.setup.recipe.name.capitalize(), run_setup(switch.setup, parting.run).plan)
        # The block has moved if the user has edited the run, or has kept the analysis of an earlier one.
        places = [at for at, entry in enumerate(run.plan.scenario, 1) if entry.name == parting.block]
        workspace.step_to(min(places, key=lambda at: abs(at - parting.position), default=0))
        workspace.select(parting.node)
        self.main.show_stepper()
        self.table.setFocus()

    def refresh(self, workspace: Workspace) -> None:
        self._update()  # the colours may have changed

    def _take(self, evaluation: Evaluation) -> None:
        """When SemPOS follows the other scores, the user stays where they are."""
        is_first, self.evaluation = self.evaluation is None, evaluation
        if is_first:
            for place, box in enumerate((self.baseline, self.system)):
                box.clear()
                box.addItems(evaluation.systems)
                box.setCurrentIndex(min(place, box.count() - 1))
        self._compare(line=self.table.current.number if self.table.current and not is_first else 0)
        if is_first:
            self.tabs.setCurrentIndex(SCORES)

    def _box(self, tip: str) -> QComboBox:
        box = QComboBox(minimumContentsLength=11)
        box.setToolTip(tip)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.activated.connect(lambda: self._compare())
        return box

    def _compare(self, line: int = 0) -> None:
        assert self.evaluation
        evaluation, baseline, system = self.evaluation, self.baseline.currentText(), self.system.currentText()
        self.scores.show_scores(evaluation, baseline)
        if baseline == system:
            rows, summary = evaluation.scored_sentences(system), ""
        else:
            comparison = evaluation.compare(baseline, system)
            rows, summary = comparison.changed, reports.changes(evaluation, comparison)
        self.summary.show_text(summary)
        self._key.show_text(f"{self._switch.title}. {KEY}" if self._switch else KEY)
        self.table.show_sentences(rows, list(evaluation.sentences[system]), baseline != system, line)
        self._update()

    def _show_system(self) -> None:
        if (row := self.scores.currentIndex().row()) < self.system.count():
            self.system.setCurrentIndex(row)
            self._compare()
            self.tabs.setCurrentIndex(SENTENCES)
            self.table.setFocus()

    def _copy_report(self) -> None:
        assert self.evaluation
        title = self._switch.title if self._switch else ""
        QApplication.clipboard().setText(reports.as_text(self.evaluation, self.baseline.currentText(), title))
        self.main.say("The report is on the clipboard")

    def _update(self) -> None:
        page, evaluation, sentence = self.tabs.currentIndex(), self.evaluation, self.table.current
        for results in (SCORES, SENTENCES):
            self.tabs.setTabEnabled(results, bool(evaluation))
        for widget in (self.baseline, self._arrow, self.system):
            widget.setVisible(page != SETUP and not self._switch and self.system.count() > 1)
        self._debug.setVisible(page == SENTENCES and bool(self._switch))
        self._debug.setEnabled(bool(sentence))
        self._copy.setEnabled(bool(evaluation))
        if evaluation and sentence:
            self.details.show_sentence(evaluation, self.baseline.currentText(), self.system.currentText(), sentence)
        else:
            self.details.setPlainText("No sentence changed.")
