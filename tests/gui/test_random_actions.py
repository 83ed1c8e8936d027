"""A seeded monkey at the window: nothing may raise, and no edit may be lost."""

import os
import random
import shutil

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMessageBox

import treeview
from tests.corpus.editing.test_random_edits import annotation
from tests.io.helpers import snapshots
from treeview.gui.actions.registry import COMMANDS
from treeview.io import abandoned
from treeview.resources import DEMO

LEFT = Qt.MouseButton.LeftButton
SEEDS = int(os.environ.get("TREEVIEW_SEEDS", "2"))
ACTIONS = 120
RUNNING = (
    "translate_this_sentence depfix_this_sentence regenerate_this_sentence step_forward step_back next_change "
    "previous_change to_the_end to_the_start keep_the_result discard_the_run why show_candidates"
).split()
VALUES = ("", "PAT", "pl", "ant", "n:2", "nsubj", "a b", "<b>&", "Sb", "3")


class Monkey:
    def __init__(self, user, seed):
        self.user, self.window, self.chance, self.log = user, user.window, random.Random(seed), []
        user.watch.timeout.disconnect()
        user.watch.timeout.connect(self._answer)

    def act(self):
        kinds = {
            self._click: 5,
            self._drag: 2,
            self._save: 0.5,
            lambda: self._command(name for name, one in COMMANDS.items() if one.menu.startswith("Edit/")): 6,
            lambda: self._command(name for name, one in COMMANDS.items() if one.menu.startswith(("Go", "View"))): 2,
            lambda: self._command(RUNNING): 4,
            lambda: self._command(["undo", "undo", "redo"]): 3,
        }
        self.chance.choices(list(kinds), list(kinds.values()))[0]()
        self._finish_typing()
        if self.chance.random() < 0.8:  # the rest of the time, the next action meets the worker in mid-run
            self.user.wait()

    def _command(self, names):
        if enabled := [name for name in names if self.window.commands[name].isEnabled()]:
            self.log.append(name := self.chance.choice(enabled))
            self.window.commands[name].trigger()

    def _point(self):
        views = [pane.view for pane in self.window.grid.panes() if pane.view.picture.glyphs and pane.view.isVisible()]
        if not views:
            return None, None
        glyph = self.chance.choice((view := self.chance.choice(views)).picture.glyphs)
        view.reveal({glyph.id})
        return view.viewport(), view.mapFromScene(QPointF(glyph.box.middle, glyph.box.top + glyph.box.height / 2))

    def _click(self):
        widget, point = self._point()
        if widget:
            self.log.append("click")
            self.user.qtbot.mouseClick(widget, LEFT, pos=point)

    def _drag(self):
        (widget, start), (other, end) = self._point(), self._point()
        if widget:
            self.log.append("drag")
            end = widget.mapFromGlobal(other.mapToGlobal(end))
            self.user.qtbot.mousePress(widget, LEFT, pos=start)
            self.user.qtbot.mouseMove(widget, end)
            self.user.qtbot.mouseRelease(widget, LEFT, pos=end)

    def _finish_typing(self):
        QApplication.processEvents()
        if isinstance(field := QApplication.focusWidget(), QLineEdit):
            field.setText(self.chance.choice(VALUES))
            self.log.append(f"type {field.text()}")
            self.user.qtbot.keyClick(field, Qt.Key.Key_Return)
        for _ in range(2):
            if widget := QApplication.activePopupWidget() or QApplication.focusWidget():
                self.user.qtbot.keyClick(widget, Qt.Key.Key_Escape)
        for dialog in self.window.findChildren(QDialog):
            dialog.close()

    def _save(self):
        self.log.append("save")
        self.window.commands["save"].trigger()
        workspace = self.user.workspace
        if not workspace.modified:
            assert annotation(treeview.load(*workspace.document.paths)) == annotation(workspace.document)

    def _answer(self):
        """It saves when asked to, and declines all else."""
        if dialog := QApplication.activeModalWidget():
            buttons = (
                [one for one in dialog.buttons() if one.text() == "Save"] if isinstance(dialog, QMessageBox) else []
            )
            buttons[0].click() if buttons else dialog.reject()


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("kind", ["treex", "conllu"])
def test_random_actions_lose_no_edit(user, pair, tmp_path, kind, seed):
    paths = pair if kind == "conllu" else [tmp_path / "demo.treex.gz"]
    shutil.copy(DEMO, tmp_path / "demo.treex.gz")
    user.launch(*paths).setFixedHeight(450 if seed % 2 else 740)  # in a low window, rows fold
    document, monkey = user.workspace.document, Monkey(user, seed)
    before, steps = snapshots(document), []
    document.journal.listeners.append(steps.append)
    try:
        for _ in range(ACTIONS):
            monkey.act()
    finally:
        print(*monkey.log, sep="\n")
    user.wait()
    assert any(step.changes for step in steps)

    # Closing in mid-run either saves everything or is called off.
    user.window.commands["translate_this_sentence"].trigger()
    if user.window.close():
        assert annotation(treeview.load(*paths)) == annotation(document)
        assert not abandoned()
    else:
        assert user.workspace.modified
    document.journal.listeners.clear()
    while document.journal.done:
        document.journal.undo()
    assert snapshots(document) == before
