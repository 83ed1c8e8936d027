"""The strip that leads through a lesson. It drives the real window, and notices when the student has done a task."""

from __future__ import annotations

from functools import partial
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer

from treeview.gui.documents.staging import open_typed, show_only
from treeview.gui.layouts import across, down
from treeview.gui.painting import theme_of
from treeview.gui.panel import Panel
from treeview.gui.teaching.lessons import Lesson, Quotes, Step, load_lesson
from treeview.gui.widgets import ElidedLabel, TextView, text_button
from treeview.model import ZoneName
from treeview.translate.scenario import open_scenario

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

LINES = 4


class LessonPanel(Panel):
    title = "Lesson"
    area = Qt.DockWidgetArea.TopDockWidgetArea

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.lesson, self.number = Lesson("", []), 0
        self.is_ready = self.is_done = False  # the step has been set up; its task has been done
        self.heading, self.text = ElidedLabel(bold=True, lines=2), TextView()
        self.back = text_button("‹ Back", "The previous step", lambda: self._enter(self.number - 1, afresh=True))
        self.forward = text_button("Next ›", "The next step", self._go_on)
        self.show_me = text_button("Show Me", "Have the task done for you", self._do_task)
        self._workspace: Workspace | None = None
        self._is_fresh = self._was_commanded = False
        self._first_value = ""  # of what the student is asked to change
        self._later = QTimer(self, singleShot=True)  # a step changes the window, which must not happen in mid-redraw
        self._later.timeout.connect(self._catch_up)
        font = self.text.font()
        font.setPointSizeF(font.pointSizeF() * 1.1)
        self.text.setFont(font)
        self.text.setMinimumHeight(LINES * self.text.fontMetrics().lineSpacing() + 10)
        controls = down(self.heading, across(self.back, self.show_me, self.forward), None)
        self.stack(across(self.text, controls, wide=self.text))
        for name, action in window.commands.items():
            action.triggered.connect(partial(self._note_command, name))

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]

    def start(self, name: str) -> None:
        self.lesson = load_lesson(name)
        self.main.resizeDocks([self.main.panels[LessonPanel]], [1], Qt.Orientation.Vertical)
        self._enter(0)

    def refresh(self, workspace: Workspace) -> None:
        self._later.start()

    def show_selection(self, workspace: Workspace) -> None:
        self._later.start()

    def _go_on(self) -> None:
        if self.number + 1 < len(self.lesson.steps):
            self._enter(self.number + 1)
        else:
            self.main.panels[LessonPanel].close()

    def _enter(self, number: int, afresh: bool = False) -> None:
        self.number, self.is_ready, self.is_done, self._was_commanded = number, False, False, False
        self._is_fresh = afresh or bool(self.step.sentences) or self._workspace not in self.main.workspaces
        so_far = self.lesson.steps[number::-1]
        self.heading.show_text(f"{self.lesson.title}: {number + 1} of {len(self.lesson.steps)}")
        self.text.setPlainText("Working…")
        self.back.setEnabled(number > 0)
        self.show_me.setEnabled(False)
        self.forward.setText("Next ›" if number + 1 < len(self.lesson.steps) else "Finish")
        if self._is_fresh:
            self._open(next(step for step in so_far if step.sentences))
        assert self._workspace
        self.main.switch_to(self._workspace)
        show_only(self._workspace, next(step.layers for step in so_far if step.layers))
        self._later.start()

    def _open(self, step: Step) -> None:
        """In the place of the lesson's last sentence, unless the student has saved that."""
        window, former = self.main, self._workspace
        sentences = {ZoneName.parse(label): sentence for label, sentence in (step.sentences or {}).items()}
        open_typed(window, f"Lesson: {self.lesson.title}", sentences)
        self._workspace = window.workspace
        if former in window.workspaces and former.untitled:
            window.remove_tab(window.workspaces.index(former))
        if step.scenario:
            window.stepper.scenarios.start(open_scenario(step.scenario))

    def _catch_up(self) -> None:
        workspace = self._workspace
        if workspace is not self.main.workspace or workspace.automatic.job or (workspace.run and workspace.run.job):
            return
        try:
            if not self.is_ready:
                self._set_up(workspace)
            elif not self.is_done and self._is_task_done(workspace):
                done, green = Quotes(workspace).html(self.step.done), theme_of(self.palette())["found"]
                self.text.append(f"<b style='color: {green}'>✓ Done.</b> {done}")
                self.text.verticalScrollBar().setValue(self.text.verticalScrollBar().maximum())
                self.is_done = True
                self.show_me.setEnabled(False)
        except LookupError as error:
            if not self.is_ready and not self._is_fresh:  # the student has changed what the step builds on
                self._enter(self.number, afresh=True)
            elif not self.is_ready:
                self.text.setHtml(f"This step cannot be shown with the models in use: {escape(str(error))}.")

    def _set_up(self, workspace: Workspace) -> None:
        step, quotes = self.step, Quotes(workspace)
        if step.stage:
            workspace.step_to(quotes.position(step.stage))
        workspace.select(quotes.node(step.select).id if step.select else "")
        self._first_value = quotes.node(step.change[0])[step.change[1]] if step.change else ""
        self.text.setHtml(quotes.html(step.text))
        self.show_me.setEnabled(bool(step.done))
        self.main.grid.setFocus()
        self.is_ready = True

    def _is_task_done(self, workspace: Workspace) -> bool:
        step, quotes = self.step, Quotes(workspace)
        if step.click:
            return workspace.node is quotes.node(step.click)
        if step.reach:
            return bool(workspace.run and workspace.run.position >= quotes.position(step.reach))
        if step.change:
            return quotes.node(step.change[0])[step.change[1]] != self._first_value
        return self._was_commanded

    def _note_command(self, name: str, *_: object) -> None:
        if self.is_ready and name == self.step.command:
            self._was_commanded = True
            self._later.start()

    def _do_task(self) -> None:
        if not self._workspace or self._workspace is not self.main.workspace:
            self._enter(self.number)
            return
        step, workspace, quotes = self.step, self._workspace, Quotes(self._workspace)
        try:
            if step.click:
                workspace.select(quotes.node(step.click).id)
            elif step.reach:
                workspace.step_to(quotes.position(step.reach))
            elif step.change:
                place, key, value = step.change
                workspace.set_attribute(quotes.node(place).id, key, quotes.plain(value))
            else:
                self.main.commands[step.command].trigger()
        except LookupError:
            self._enter(self.number, afresh=True)
