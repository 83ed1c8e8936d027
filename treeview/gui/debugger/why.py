"""The answer to “Why?”: a value's chain back to the source words, a row for each change, with its block."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidgetItem, QVBoxLayout

from treeview.drawing.labels import name
from treeview.gui.debugger.stepping import Stepping, Version
from treeview.gui.debugger.timeline import POSITION, flat_table
from treeview.gui.facts import as_html, in_words
from treeview.gui.painting import theme_of
from treeview.gui.panel import Panel
from treeview.gui.widgets import ElidedLabel
from treeview.model.values import as_text
from treeview.resources import glossary
from treeview.translate.debugging.why import WORDS, Event, Link, why
from treeview.translate.scenario import Entry

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

NODE = POSITION + 1
COLUMNS = {"Link": 150, "Of": 90, "Value": 220, "Set by": 210, "Was": 124, "Reason": 200}


class WhyPanel(Panel):
    """Follows the selection. The chain stays while its own rows move the timeline."""

    title = "Why?"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.heading = ElidedLabel()
        self.table = flat_table()
        self.table.setHeaderLabels(list(COLUMNS))
        for column, width in enumerate(COLUMNS.values()):
            self.table.setColumnWidth(column, width)
        self._question = "", ""
        self._answered: Version | None = None
        self._is_going = False
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 0, 4, 2)
        layout.setSpacing(2)
        layout.addWidget(self.heading)
        layout.addWidget(self.table)
        self.table.itemClicked.connect(self._go)
        self.table.itemActivated.connect(self._go)

    def ask(self, id: str, key: str = "") -> None:
        self._question, self._answered = (id, key), None
        self.refresh(self.main.workspace)

    def show_selection(self, workspace: Workspace) -> None:
        if not self._is_going and workspace.selection:
            self.ask(workspace.selection)

    def refresh(self, workspace: Workspace) -> None:
        run = workspace.run
        if run and run.version is self._answered:
            return
        self.table.clear()
        self._answered, (id, key) = None, self._question
        if run is None or run.job or not run.bundle.find(id):
            waiting = "Working…" if run and run.job else "Select a word or a node to see why it is so."
            self.heading.show_text(waiting if run else "Step through a scenario, then select a word or a node.")
            return
        self._answered = run.version
        names = {node.id: name(node) for tree in run.bundle.trees() for node in tree.nodes}
        for number, link in enumerate(why(run.version.timeline.until(run.position), id, key)):
            self._add(run, link, names, is_first=not number)
        what = f"this {glossary.attribute(key).phrase}" if key else "what it is"
        self.heading.show_text(
            f"Why “{name(run.bundle.node(id))}” {'has' if key else 'is'} {what}: each row is made from the one below "
            "it, and a bold row starts another strand. Click a row to go to its block."
        )

    def _add(self, run: Stepping, link: Link, names: dict[str, str], is_first: bool) -> None:
        faint = QColor(theme_of(self.palette())["faint"])
        opens = is_first or link.opens_branch
        for number, event in enumerate(link.events or [Event(0, "", "", link.value, "")]):
            value = event.new if number else link.value
            texts = [
                "      earlier" if number else link.label if opens else f"← {link.label}",
                "" if number else link.word,
                as_text(value) if link.key == WORDS else in_words(link.key, value, link.zone.language, names),
                _author(run.plan.scenario[event.position - 1])
                if event.position
                else "the input"
                if value
                else "no block",
                in_words(link.key, event.old, link.zone.language, names).partition(" (")[0] if event.old else "",
                event.reason,
            ]
            item = QTreeWidgetItem(self.table, texts)
            item.setData(0, POSITION, event.position)
            item.setData(0, NODE, link.node)
            font = item.font(0)
            font.setBold(opens and not number)
            item.setFont(0, font)
            for column, text in enumerate(texts):
                item.setToolTip(column, f"<p>{as_html(text)}</p>" if text else "")
                if number:
                    item.setForeground(column, faint)
            if event.position:
                item.setForeground(3, self.palette().link())

    def _go(self, item: QTreeWidgetItem) -> None:
        position, id, workspace = item.data(0, POSITION), item.data(0, NODE), self.main.workspace
        self._is_going = True
        try:
            workspace.step_to(position)
            workspace.select(id)
        finally:
            self._is_going = False


def _author(entry: Entry) -> str:
    """With its family, since transfer and synthesis both copy a tree."""
    family = entry.name.rpartition(".")[0]
    return f"{family.capitalize()}: {entry.title}" if family else entry.title
