"""The answer to “Why?”: a value's chain back to the source words, a row for each change, with its block."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt

from treeview.drawing.labels import name
from treeview.gui.debugger.stepping import Stepping
from treeview.gui.debugger.versions import Version
from treeview.gui.facts import in_words
from treeview.gui.panel import Panel
from treeview.gui.tables import REST, Cell, Column, Table
from treeview.gui.widgets import ElidedLabel
from treeview.model.values import as_text
from treeview.resources import glossary
from treeview.translate.debugging.why import WORDS, Event, Link, why
from treeview.translate.scenario import Entry

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

COLUMNS = (
    Column("Link", 24),
    Column("Of", 14),
    Column("Value", 34),
    Column("Set by", 32),
    Column("Was", 14),
    Column("Reason", REST),
)


class Row(NamedTuple):
    cells: list[Cell]
    position: int
    node: str


class WhyPanel(Panel):
    """Follows the selection. The chain stays while its own rows move the timeline."""

    title = "Why?"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.heading = ElidedLabel()
        self.table = Table[Row](lambda row: row.cells, *COLUMNS)
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the trees
        self._question = "", ""
        self._answered: Version | None = None
        self._is_going = False
        self.stack(self.heading, self.table)
        self.table.clicked.connect(self._go)
        self.table.opened.connect(self._go)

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
        self.table.show_rows([])
        self._answered, (id, key) = None, self._question
        if run is None or run.job or not run.bundle.find(id):
            waiting = "Working…" if run and run.job else "Select a word or a node to see why it is so."
            self.heading.show_text(waiting if run else "Step through a scenario, then select a word or a node.")
            return
        self._answered = run.version
        names = {node.id: name(node) for tree in run.bundle.trees() for node in tree.nodes}
        for number, link in enumerate(why(run.version.timeline.until(run.position), id, key)):
            self.table.add_rows(list(_rows(run, link, names, opens=not number or link.opens_branch)))
        what = f"this {glossary.attribute(key).phrase}" if key else "what it is"
        self.heading.show_text(
            f"Why “{name(run.bundle.node(id))}” {'has' if key else 'is'} {what}: each row is made from the one below "
            "it, and a bold row starts another strand. Click a row to go to its block."
        )

    def _go(self) -> None:
        assert self.table.current
        (_, position, id), self._is_going = self.table.current, True
        try:
            self.main.workspace.step_to(position)
            self.main.workspace.select(id)
        finally:
            self._is_going = False


def _rows(run: Stepping, link: Link, names: dict[str, str], opens: bool) -> Iterator[Row]:
    """Its last change, and then the earlier ones in grey."""
    for number, event in enumerate(link.events or [Event(0, "", "", link.value, "")]):
        value, language, ink = event.new if number else link.value, link.zone.language, "faint" * bool(number)
        author = Cell("the input" if value else "no block", ink=ink)
        if event.position:
            author = Cell(_author(run.plan.scenario[event.position - 1]), ink="related")
        cells = [
            Cell("      earlier", ink=ink)
            if number
            else Cell(link.label if opens else f"← {link.label}", is_bold=opens),
            Cell("" if number else link.word),
            Cell(as_text(value) if link.key == WORDS else in_words(link.key, value, language, names), ink=ink),
            author,
            Cell(in_words(link.key, event.old, language, names).partition(" (")[0] if event.old else "", ink=ink),
            Cell(event.reason, ink=ink),
        ]
        yield Row(cells, event.position, link.node)


def _author(entry: Entry) -> str:
    """With its family, since transfer and synthesis both copy a tree."""
    family = entry.name.rpartition(".")[0]
    return f"{family.capitalize()}: {entry.title}" if family else entry.title
