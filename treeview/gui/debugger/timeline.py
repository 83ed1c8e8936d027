"""A run's stages, which open into their blocks, each with its number of changes and its time."""

import re
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from treeview.gui.debugger.stepping import Stepping
from treeview.gui.debugger.versions import Outcome
from treeview.gui.painting import theme_of
from treeview.gui.widgets import NOTE, as_tip
from treeview.translate.debugging.edits import Edit
from treeview.translate.scenario import Entry, parameter_text

POSITION = NOTE + 1  # where a click on an item leads
NUMBERS = {1: 58, 2: 34}  # the widths of the columns of changes and of time


def described(entry: Entry) -> str:
    """A block's description as HTML, with its examples in italics."""
    return re.sub(r"\*([^*]+)\*", r"<i>\1</i>", escape(entry.block.description))


def block_tip(entry: Entry) -> str:
    return f"<p><b>{escape(entry.title)}</b> ({escape(entry.name)})<br>{described(entry)}</p>"


def given_parameters(entry: Entry) -> str:
    return parameter_text(pair for pair in entry.parameters if pair[0] != "source")


class TimelineView(QTreeWidget):
    def __init__(self) -> None:
        super().__init__(columnCount=3)
        self.blocks: list[QTreeWidgetItem] = []
        self._stages: list[tuple[QTreeWidgetItem, int, int]] = []
        self._position: int | None = None
        self._failed: int | None = None  # the block that stopped the run
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the trees
        self.setIndentation(10)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setHeaderLabels(["Stage and block", "Changes", "ms"])
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column, width in NUMBERS.items():
            self.header().resizeSection(column, width)

    def list_blocks(self, run: Stepping | None, breakpoints: set[str]) -> None:
        self.clear()
        self.blocks, self._stages, self._position = [], [], None
        if run is None:
            return
        self._failed = len(run.outcomes) if run.version.has_failed(len(run.outcomes)) else None
        stops = set(run.version.stops(breakpoints, run.watches))
        for name, start, end in run.version.stages():
            parent, signs = QTreeWidgetItem(self), set()
            for index, entry in enumerate(run.plan.scenario[start:end], start):
                sign = "✎ " if isinstance(entry, Edit) else "● " * (index + 1 in stops or entry.name in breakpoints)
                signs.add(sign)
                self.blocks.append(item := QTreeWidgetItem(parent, [sign + entry.title]))
                item.setToolTip(0, block_tip(entry))
                _fill(item, index + 1, run.outcomes[index : index + 1])
                if entry.off:
                    item.setText(1, "off")
                elif run.version.has_failed(index):
                    for failed in (item, parent):
                        failed.setForeground(1, QColor(theme_of(self.palette())["error"]))
                    item.setText(1, "failed")
            parent.setText(0, "".join(sorted(signs)) + name)
            parent.setToolTip(0, as_tip(name))
            _fill(parent, end, run.outcomes[start:end])
            if any(map(run.version.has_failed, range(start, end))):
                parent.setText(1, "failed")
            self._stages.append((parent, start, end))

    def show_position(self, position: int) -> None:
        """Blocks that are still ahead are grey. A stage opens when the run enters it, and closes when it leaves."""
        if position == self._position:
            return
        former, self._position = self._position, position
        ahead = QBrush(QColor(theme_of(self.palette())["faint"]))
        for number in range(len(self.blocks)) if former is None else range(*sorted((former, position))):
            self.blocks[number].setData(0, Qt.ItemDataRole.ForegroundRole, None if number < position else ahead)
        for stage, start, end in self._stages:
            stage.setData(0, Qt.ItemDataRole.ForegroundRole, None if start < position else ahead)
            is_inside = start < max(position, 1) <= end
            if is_inside or (former is not None and start < max(former, 1) <= end):
                stage.setExpanded(is_inside)
        if position:
            self.setCurrentItem(self.blocks[position - 1])
            self.scrollToItem(self.blocks[position - 1])
        else:
            self.clearSelection()
            self.scrollToTop()
        if position == self._failed:
            self.scrollToItem(self.blocks[position])  # which opens its stage


def _fill(item: QTreeWidgetItem, position: int, outcomes: list[Outcome]) -> None:
    item.setData(0, POSITION, position)
    if outcomes:
        milliseconds = 1000 * sum(outcome.step.seconds for outcome in outcomes)
        item.setText(1, str(sum(len(outcome.report.changes) for outcome in outcomes) or "–"))
        item.setText(2, f"{milliseconds:.{0 if milliseconds >= 9.95 else 1}f}" if milliseconds else "")
    for column in NUMBERS:
        item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
