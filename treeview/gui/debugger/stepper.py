"""The panel that steps through a run: its scenario, its stages and blocks, and what the last block did."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QSizePolicy,
    QSlider,
    QTreeWidgetItem,
    QWidget,
)

from treeview.gui.debugger.narration import Remark
from treeview.gui.debugger.scenarios import ScenarioChoice
from treeview.gui.debugger.stepping import Stepping
from treeview.gui.debugger.timeline import POSITION, TimelineView, described, given_parameters
from treeview.gui.debugger.versions import is_fix
from treeview.gui.layouts import across, down, split
from treeview.gui.painting import theme_of
from treeview.gui.widgets import ElidedLabel, NoteList, TextView, action_button
from treeview.resources import glossary
from treeview.translate.debugging.edits import Edit

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

NODE = POSITION + 1
MOST_REMARKS = 80
MOVES = ("to_the_start", "previous_change", "step_back", "step_forward", "next_change", "to_the_end")
QUESTIONS = ("why", "show_candidates", "continue_run")
ENDINGS = ("keep_the_result", "discard_the_run", "save_as_test")
WELCOME = """<p>Press <b>]</b> to run a block and <b>[</b> to take it back. With <b>Shift</b> they skip blocks that
change nothing. Click a block, or drag the slider, to go there.</p><p>Click a word of the output to see why it is so.
Edit any node, at any step, to see what would follow.</p>"""


class Stepper(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.main = window
        self.breakpoints: set[str] = set()  # blocks, by name: they hold for every run
        self.scenarios = ScenarioChoice(window)
        self.status = ElidedLabel(bold=True)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Place in the run")
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the trees
        self.fixes, self.timeline, self.details = NoteList(), TimelineView(), TextView()
        self._listed: object = ()
        parts = split({self.fixes: 26, self.timeline: 39, self.details: 35}, vertical=True)
        heading = across(self.scenarios, action_button(window.commands["edit_scenario"]), wide=self.scenarios)
        moves, questions, endings = map(self._buttons, (MOVES, QUESTIONS, ENDINGS))
        self.setLayout(layout := down(heading, moves, self.slider, self.status, parts, questions, endings, tall=parts))
        layout.setContentsMargins(4, 4, 4, 4)
        self.timeline.itemClicked.connect(lambda item: self._go(item.data(0, POSITION)))
        self.timeline.customContextMenuRequested.connect(self._offer)
        self.slider.valueChanged.connect(self._go)
        self.fixes.itemClicked.connect(lambda item: self._go(item.data(POSITION), item.data(NODE)))
        self.details.followed.connect(self._select)

    @property
    def blocks(self) -> list[QTreeWidgetItem]:
        return self.timeline.blocks

    def refresh(self, workspace: Workspace) -> None:
        run = workspace.stepping
        if run is None and self._listed is None:
            return
        listed = run and (run.version, len(run.outcomes), run.failure, run.job, {*self.breakpoints}, {*run.watches})
        if listed != self._listed:
            self._listed = listed
            self.scenarios.follow(run)
            self.timeline.list_blocks(run, self.breakpoints)
            self._list_fixes(run)
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, run.length if run else 0)
            if not self.slider.isSliderDown():
                self.slider.setValue(run.position if run else 0)
        self.slider.setEnabled(run is not None)
        self.fixes.setVisible(self.fixes.count() > 0)
        if run is None:
            self.status.show_text("Nothing is running")
            self.details.setHtml("<p>Type a sentence above, or choose a scenario for the one in view.</p>")
            return
        elsewhere = "" if workspace.run else f" (sentence {run.bundle.index + 1})"
        self.status.show_text(f"{run.title}: block {run.position} of {run.length}{elsewhere}")
        self.timeline.show_position(run.position)
        for fix in map(self.fixes.item, range(self.fixes.count())):
            fix.setSelected(fix.data(POSITION) == run.position)
        red = theme_of(self.palette())["error"]
        self.details.setHtml(_failure(run, red) + _stops(run, self.breakpoints) + _details(run, red))

    def toggle_breakpoint(self, index: int) -> None:
        run = self.main.workspace.stepping
        assert run
        self.breakpoints ^= {run.plan.scenario[index].name}
        self.main.refresh()

    def _list_fixes(self, run: Stepping | None) -> None:
        self.fixes.clear()
        if run is None or not any(map(is_fix, run.plan.scenario)):
            return
        for number, (position, (id, subject, reason)) in enumerate(fixes := run.version.fixes(), 1):
            item = self.fixes.add(f"Fix {number}: {subject}", reason, is_bold=True)
            item.setData(POSITION, position)
            item.setData(NODE, id)
        if not fixes and not run.failure:
            self.fixes.add("Looking for errors…" if run.job else "Depfix found nothing to fix.")

    def _go(self, position: int | None, node: str = "") -> None:
        if position is not None and self.main.workspace.stepping:
            self.main.inspector.commit()
            self.main.workspace.step_to(position)
            if node:
                self.main.workspace.select(node)

    def _select(self, number: int) -> None:
        workspace = self.main.workspace
        if (run := workspace.stepping) and run.current:
            workspace.go_to(run.bundle.index)
            workspace.select((run.current.report.reasons + run.current.report.changes)[number].item)

    def _offer(self, point: QPoint) -> None:
        item, workspace = self.timeline.itemAt(point), self.main.workspace
        if not (item and item.parent() and (run := workspace.stepping)) or run.job:
            return
        index, scenario, menu = item.data(0, POSITION) - 1, run.plan.scenario, QMenu(self)
        entry = scenario[index]
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction("Run to Here", partial(self._go, index + 1))
        if isinstance(entry, Edit):
            rest = tuple(one for one in scenario if not (isinstance(one, Edit) and one.changes == entry.changes))
            menu.addAction("Remove This Edit", partial(workspace.revise_run, rest, "Remove an edit"))
        else:
            verb = "Remove" if entry.name in self.breakpoints else "Set"
            menu.addAction(f"{verb} Breakpoint", partial(self.toggle_breakpoint, index))
            flipped = (*scenario[:index], replace(entry, off=not entry.off), *scenario[index + 1 :])
            title = "Switch On" if entry.off else "Switch Off"
            menu.addAction(title, partial(workspace.revise_run, flipped, f"{title.capitalize()}: {entry.title}"))
        menu.popup(self.timeline.viewport().mapToGlobal(point))

    def _buttons(self, names: tuple[str, ...]) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(2)
        for name in names:
            button = action_button(self.main.commands[name])
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            row.addWidget(button)
        return row


def _failure(run: Stepping, red: str) -> str:
    if not run.failure or len(run.outcomes) == run.length:
        return ""
    block, message, traceback, _ = run.failure
    title = run.plan.scenario[len(run.outcomes)].title
    what = f"Step forward to go on with “{title}”"
    if block:
        what = f"“{title}” failed, so the run stops before it. Mend it and reload, or right-click it to switch it off"
    text = f"<p style='color: {red}'><b>{escape(message.rstrip('.'))}.</b> {escape(what)}.</p>"
    if traceback and run.position == len(run.outcomes):
        lines = "<br>".join(escape(line) for line in traceback.splitlines() if not re.fullmatch(r"[\s^~]*", line))
        text += f"<p style='white-space: pre-wrap; font-family: monospace; font-size: small'>{lines}</p>"
    return text


def _stops(run: Stepping, breakpoints: set[str]) -> str:
    if not run.current:
        return ""
    hits = ["this block"] * (run.plan.scenario[run.current.index].name in breakpoints)
    hits += [f"a change of {glossary.attribute(key).phrase or 'the node'}" for key in run.current.watched(run.watches)]
    return f"<p><b>● Breakpoint</b> on {escape(' and '.join(hits))}.</p>" if hits else ""


def _details(run: Stepping, red: str) -> str:
    if run.current is None:
        return WELCOME
    entry, report = run.plan.scenario[run.current.index], run.current.report
    parameters = given_parameters(entry)
    parts = [f"<p><b>{escape(entry.title)}.</b> {described(entry)} <code>{escape(parameters)}</code></p>"]
    if run.current.skipped:
        parts.append(f"<p style='color: {red}'>It failed: {escape(run.current.skipped.message)}</p>")
    if report.reasons:
        parts.append(f"<p><b>Why</b><br>{_remarks(report.reasons, 0)}</p>")
    if report.changes:
        parts.append(f"<p><b>Changes</b><br>{_remarks(report.changes, len(report.reasons))}</p>")
    else:
        parts.append("<p>It is switched off.</p>" if entry.off else "<p>No changes.</p>")
    return "".join(parts)


def _remarks(remarks: list[Remark], first: int) -> str:
    lines = []
    for (item, subject), group in groupby(enumerate(remarks[:MOST_REMARKS], first), key=lambda pair: pair[1][:2]):
        numbers, members = zip(*group, strict=True)
        link = f"<a href='#{numbers[0]}'>{escape(subject)}</a> – " if subject and item else ""
        lines.append(link + escape("; ".join(remark.text for remark in members)))
    more = len(remarks) - MOST_REMARKS
    return "<br>".join(lines + ([f"and {more} more"] if more > 0 else []))
