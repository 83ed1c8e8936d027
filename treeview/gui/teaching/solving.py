"""The student's panel: the blanks of the sentence in view, and as much feedback as the teacher allows."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel

from treeview.corpus.teaching.feedback import Verdict, explanation, verdicts, word
from treeview.corpus.teaching.sheets import (
    ANSWERS,
    FORMEME,
    FUNCTOR,
    HEAD,
    NODES,
    NONE,
    Blank,
    ExerciseError,
    Sheet,
    answer,
    sheet_of,
)
from treeview.gui.actions.registry import COMMANDS
from treeview.gui.documents.staging import show_only
from treeview.gui.layouts import across
from treeview.gui.painting import theme_of
from treeview.gui.panel import Panel
from treeview.gui.widgets import NOTE, NoteList, action_button
from treeview.model import Bundle, Document

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

OWNER = "exercise"
NODE = NOTE + 1
COMMAND_FOR = {FUNCTOR: "edit_relation", FORMEME: "edit_form", HEAD: "rehang_node"}


def begin(window: MainWindow) -> None:
    """For an exercise that has just been opened: only the words and the tree in question, and the panel."""
    workspace, panel = window.workspace, window.show_panel(SolvingPanel)
    # The marks on the trees must follow the answers even while the panel is behind another.
    workspace.changed.connect(lambda: None if panel.is_shown else panel.refresh(workspace))
    show_only(workspace, "mt" if any(tree.layer == "t" for tree in workspace.bundle.trees()) else "ma")


class SolvingPanel(Panel):
    title = "Exercise"
    area = Qt.DockWidgetArea.LeftDockWidgetArea
    beside = "Steps"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.instructions, self.score = (QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText) for _ in range(2))
        self.blanks = NoteList()
        self._checked: WeakKeyDictionary[Workspace, dict[Blank, Verdict]] = WeakKeyDictionary()
        buttons = (action_button(window.commands[name]) for name in ("next_blank", "check_answers", "save"))
        self.stack(self.instructions, self.blanks, self.score, across(*buttons), tall=self.blanks)
        window.tabs.currentChanged.connect(self._follow_tab)
        self.blanks.itemClicked.connect(lambda item: self._select(item.data(NODE)))

    def refresh(self, workspace: Workspace) -> None:
        scrolled = self.blanks.verticalScrollBar().value()
        self.blanks.clear()
        self.score.clear()
        try:
            sheet = sheet_of(workspace.bundle)
        except ExerciseError as error:
            self.instructions.setText(f"This cannot be shown as an exercise: {error}.")
            return
        self.instructions.setText(_task(sheet) if sheet else "This sentence is not part of an exercise.")
        if sheet:
            self._list(workspace, sheet)
            self.score.setText(self._standing(workspace, sheet))
            self.blanks.verticalScrollBar().setValue(scrolled)
            self.show_selection(workspace)

    def show_selection(self, workspace: Workspace) -> None:
        items = map(self.blanks.item, range(self.blanks.count()))
        self.blanks.setCurrentRow(next((n for n, i in enumerate(items) if i.data(NODE) == workspace.selection), -1))

    def check(self) -> None:
        """Judge every sentence. A verdict is shown for as long as its answer stands."""
        workspace = self.main.workspace
        judged = (verdict for bundle, sheet in _sheets(workspace.document) for verdict in verdicts(bundle, sheet))
        self._checked[workspace] = {verdict.blank: verdict for verdict in judged}
        self.refresh(workspace)

    def go_to_next_blank(self) -> None:
        """The next node that has an open blank, in any sentence, and after the last the first."""
        workspace = self.main.workspace
        places = sorted(
            (bundle.index, node.ord, id)
            for bundle, sheet in _sheets(workspace.document)
            for id, kind in sheet.blanks
            if (node := bundle.find(id)) and not answer(node, kind)
        )
        here = workspace.index, workspace.node.ord if workspace.node else 0
        for index, _, id in ([place for place in places if place[:2] > here] or places)[:1]:
            workspace.go_to(index)
            self._select(id)
        if not places:
            self.main.say("Every blank is filled in.")

    def _follow_tab(self) -> None:
        """The panel belongs to the tabs of exercises."""
        if self.main.workspace.is_exercise:
            self.main.show_panel(SolvingPanel)
        elif not (dock := self.main.panels[SolvingPanel]).isHidden():
            dock.hide()
            (self.main.stepper_dock if self.main.workspace.stepping else self.main.sentence_dock).raise_()

    def _select(self, id: str) -> None:
        self.main.workspace.select(id)
        self.main.grid.setFocus()

    def _list(self, workspace: Workspace, sheet: Sheet) -> None:
        bundle, theme = workspace.bundle, theme_of(self.palette())
        checked = self._checked.get(workspace, {}) if sheet.feedback in (NODES, ANSWERS) else {}
        states: dict[str, set[bool | None]] = {}  # right, wrong, or not judged
        for blank in sheet.blanks:
            given, verdict = answer(bundle.find(blank.node), blank.kind), checked.get(blank)
            verdict = verdict if verdict and given and verdict.given == given else None
            shown = word(bundle, given) if given and blank.kind == HEAD else given or "?"
            sign = "" if not verdict else "✓ " if verdict.is_right else "✗ "
            item = self.blanks.add(f"{sign}{word(bundle, blank.node)}, {blank.kind}: {shown}")
            item.setData(NODE, blank.node)
            if verdict:
                item.setBackground(QColor(theme["found fill" if verdict.is_right else "selected fill"]))
                item.setData(NOTE, explanation(bundle, verdict) if sheet.feedback == ANSWERS else "")
            states.setdefault(blank.node, set()).add(verdict.is_right if verdict else None)
        waiting = {id for id, kind in sheet.blanks if sheet.is_key or not answer(bundle.find(id), kind)}
        wrong = {id for id, own in states.items() if False in own}
        workspace.highlights.outline(([id] for id in sorted(waiting - wrong)), OWNER)
        workspace.highlights.show("found", (id for id, own in states.items() if own == {True}), OWNER)
        workspace.highlights.show("problem", wrong, OWNER)
        workspace.highlights.show("different", wrong, OWNER)

    def _standing(self, workspace: Workspace, sheet: Sheet) -> str:
        if sheet.is_key:
            return ""
        bundle = workspace.bundle
        filled = sum(bool(answer(bundle.find(id), kind)) for id, kind in sheet.blanks)
        lines = [f"Filled in here: {filled} of {len(sheet.blanks)}"]
        if checked := self._checked.get(workspace):
            right = Counter(verdict.is_right for verdict in checked.values())[True]
            here = sum(checked[blank].is_right for blank in sheet.blanks if blank in checked)
            lines.append(f"Right at the last check: {here} here, and {right} of {len(checked)} in all")
        return "\n".join(lines)


def _task(sheet: Sheet) -> str:
    if sheet.is_key:
        return f"The key of “{sheet.title}”. Do not hand it out. What you correct and save here counts in marking."
    kinds = dict.fromkeys(blank.kind for blank in sheet.blanks)
    keys = ", ".join(f"{COMMANDS[COMMAND_FOR[kind]].key_names} for its {kind}" for kind in kinds)
    dragging = " You can also drag it onto its head." * (HEAD in kinds)
    how = f"Select an outlined node and press {keys}.{dragging}" if kinds else "This sentence has no blanks."
    return how + " There is no feedback: save the file and hand it in." * (sheet.feedback == NONE)


def _sheets(document: Document) -> list[tuple[Bundle, Sheet]]:
    return [(bundle, sheet) for bundle in document if (sheet := sheet_of(bundle))]
