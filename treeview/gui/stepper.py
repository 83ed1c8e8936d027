"""The panel that steps through a run: its stages and blocks, what the last block did, and Depfix's fixes."""

import re
from collections.abc import Sequence
from html import escape
from itertools import groupby

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QSplitter,
    QTextBrowser,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from treeview.gui.narration import Remark
from treeview.gui.painting import theme_of
from treeview.gui.stepping import Outcome, Stepping
from treeview.gui.widgets import NOTE, ElidedLabel, NoteDelegate, action_button
from treeview.gui.workspace import Workspace
from treeview.translate.scenario import Entry

POSITION, NODE = NOTE + 1, NOTE + 2  # where a click on an item leads
MOST_REMARKS = 80


def is_fix(entry: Entry) -> bool:
    return entry.name.startswith("depfix.")


class Stepper(QWidget):
    def __init__(self, moves: Sequence[QAction], endings: Sequence[QAction]) -> None:
        super().__init__()
        self.status = ElidedLabel(bold=True)
        self.fixes = QListWidget()
        self.fixes.setItemDelegate(NoteDelegate(self.fixes))
        self.fixes.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.fixes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.timeline = QTreeWidget(columnCount=2)
        self.timeline.setIndentation(14)
        self.timeline.setExpandsOnDoubleClick(False)
        self.timeline.setHeaderLabels(["Stage and block", "Changes"])
        self.timeline.header().setStretchLastSection(False)
        self.timeline.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.timeline.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.details = QTextBrowser(openLinks=False)
        self.blocks: list[QTreeWidgetItem] = []
        self._workspace: Workspace | None = None
        self._run: Stepping | None = None
        self._outcomes: list[Outcome] | None = None

        parts = QSplitter(Qt.Orientation.Vertical)
        for part in (self.fixes, self.timeline, self.details):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the trees
            parts.addWidget(part)
        parts.setSizes([330, 300, 290])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.setSpacing(3)
        layout.addLayout(_buttons(moves))
        layout.addWidget(self.status)
        layout.addWidget(parts, 1)
        layout.addLayout(_buttons(endings))
        self.timeline.itemClicked.connect(self._go_to_block)
        self.fixes.itemClicked.connect(self._go_to_fix)
        self.details.anchorClicked.connect(self._select)

    def refresh(self, workspace: Workspace) -> None:
        self._workspace, run = workspace, workspace.stepping
        if run is not self._run:
            self._run, self._outcomes = run, None
            self._list_blocks(run)
        self.fixes.setVisible(run is not None and any(map(is_fix, run.plan.scenario)))
        if run is None:
            self.status.show_text("Nothing is running")
            self.details.setHtml("<p>Type a sentence above, or translate or fix the one in view.</p>")
            return
        if run.outcomes != self._outcomes or not run.outcomes:
            self._outcomes = list(run.outcomes)
            self._count_changes(run)
            self._list_fixes(run)
        elsewhere = "" if workspace.run else f" (sentence {run.bundle.index + 1})"
        self.status.show_text(f"{run.title}: block {run.position} of {run.length}{elsewhere}")
        self._show_position(run)
        self.details.setHtml(_details(run, theme_of(self.palette())["error"]))

    def _list_blocks(self, run: Stepping | None) -> None:
        self.timeline.clear()
        self.blocks = []
        for stage, entries in groupby(run.plan.scenario if run else (), key=lambda entry: entry.stage):
            parent = QTreeWidgetItem(self.timeline, [stage])
            parent.setToolTip(0, f"<p>{escape(stage)}</p>")
            for entry in entries:
                self.blocks.append(QTreeWidgetItem(parent, [entry.block.title]))
                self.blocks[-1].setToolTip(0, f"<p>{_description(entry)}</p>")
                for item in (parent, self.blocks[-1]):
                    item.setData(0, POSITION, len(self.blocks))
                    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight)

    def _count_changes(self, run: Stepping) -> None:
        counts = [len(outcome.report.changes) for outcome in run.outcomes]
        for number, item in enumerate(self.blocks):
            failed = number == len(counts) and run.failure and run.failure.block
            item.setText(1, str(counts[number] or "–") if number < len(counts) else "failed" if failed else "")
        for stage, start, end in self._stages():
            stage.setText(1, str(sum(counts[start:end])) if start < len(counts) else "")

    def _stages(self) -> list[tuple[QTreeWidgetItem, int, int]]:
        stages = filter(None, map(self.timeline.topLevelItem, range(self.timeline.topLevelItemCount())))
        return [(stage, stage.data(0, POSITION) - stage.childCount(), stage.data(0, POSITION)) for stage in stages]

    def _show_position(self, run: Stepping) -> None:
        ahead, behind = QColor(theme_of(self.palette())["faint"]), self.palette().text().color()
        for number, item in enumerate(self.blocks):
            item.setForeground(0, behind if number < run.position else ahead)
        for stage, start, end in self._stages():
            stage.setForeground(0, behind if start < run.position else ahead)
            stage.setExpanded(start < max(run.position, 1) <= end)
        if run.position:
            self.timeline.setCurrentItem(self.blocks[run.position - 1])
            self.timeline.scrollToItem(self.blocks[run.position - 1], QTreeWidget.ScrollHint.PositionAtCenter)
        else:
            self.timeline.clearSelection()
            self.timeline.scrollToTop()
        for fix in map(self.fixes.item, range(self.fixes.count())):
            fix.setSelected(fix.data(POSITION) == run.position)

    def _list_fixes(self, run: Stepping) -> None:
        self.fixes.clear()
        fixes = [
            (outcome.index + 1, remark)
            for outcome in run.outcomes
            if is_fix(run.plan.scenario[outcome.index]) and outcome.report.changes
            for remark in outcome.report.reasons
        ]
        for number, (position, (id, subject, reason)) in enumerate(fixes, 1):
            item = QListWidgetItem(f"Fix {number}: {subject}", self.fixes)
            font = item.font()
            font.setBold(True)
            item.setFont(font)
            for role, value in ((NOTE, reason), (POSITION, position), (NODE, id)):
                item.setData(role, value)
        if not fixes and not run.failure:
            QListWidgetItem("Looking for errors…" if run.job else "Depfix found nothing to fix.", self.fixes)

    def _go_to_block(self, item: QTreeWidgetItem) -> None:
        assert self._workspace
        self._workspace.step_to(item.data(0, POSITION))

    def _go_to_fix(self, item: QListWidgetItem) -> None:
        position, id = item.data(POSITION), item.data(NODE)
        if self._workspace and position:
            self._workspace.step_to(position)
            self._workspace.select(id)

    def _select(self, link: QUrl) -> None:
        run = self._run
        if self._workspace and run and run.current:
            self._workspace.go_to(run.bundle.index)
            self._workspace.select((run.current.report.reasons + run.current.report.changes)[int(link.fragment())].item)


def _buttons(actions: Sequence[QAction]) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(2)
    for action in actions:
        button = action_button(action)
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        row.addWidget(button)
    return row


def _description(entry: Entry) -> str:
    return re.sub(r"\*([^*]+)\*", r"<i>\1</i>", escape(entry.block.description))


def _details(run: Stepping, red: str) -> str:
    parts = []
    if run.failure:
        stopped = run.plan.scenario[len(run.outcomes)].block.title
        what = f"“{stopped}” failed, so the run stops before it" if run.failure.block else "Step forward to try again"
        parts.append(f"<p style='color: {red}'><b>{escape(run.failure.message.rstrip('.'))}.</b> {escape(what)}.</p>")
    if run.is_behind_edit:
        parts.append("<p><b>Your edit stands here.</b> Later blocks build on it. Undo it to step further back.</p>")
    if run.current is None:
        return "".join(parts) + (
            "<p>Press <b>]</b> to run a block and <b>[</b> to take it back. With <b>Shift</b> they skip blocks "
            "that change nothing. Click a stage or a block to go there.</p>"
        )
    entry, (changes, reasons, *_) = run.plan.scenario[run.current.index], run.current.report
    parts.append(f"<p><b>{escape(entry.block.title)}.</b> {_description(entry)}</p>")
    if reasons:
        parts.append(f"<p><b>Why</b><br>{_remarks(reasons, 0)}</p>")
    parts.append(f"<p><b>Changes</b><br>{_remarks(changes, len(reasons))}</p>" if changes else "<p>No changes.</p>")
    return "".join(parts)


def _remarks(remarks: list[Remark], first: int) -> str:
    lines = []
    for (item, subject), group in groupby(enumerate(remarks[:MOST_REMARKS], first), key=lambda pair: pair[1][:2]):
        numbers, members = zip(*group, strict=True)
        link = f"<a href='#{numbers[0]}'>{escape(subject)}</a> – " if subject and item else ""
        lines.append(link + escape("; ".join(remark.text for remark in members)))
    more = len(remarks) - MOST_REMARKS
    return "<br>".join(lines + ([f"and {more} more"] if more > 0 else []))
