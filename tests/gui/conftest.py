"""Drives the real window by key and mouse, with the real worker process."""

import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QToolButton,
)

from treeview.drawing.labels import name
from treeview.gui.background.worker import Worker
from treeview.gui.window import open_window
from treeview.model import ZoneName

LEFT = Qt.MouseButton.LeftButton
ENGLISH = """\
# sent_id = 1
# text = The cat sat on the roof.
1	The	the	DET	DT	_	2	det	_	_
2	cat	cat	NOUN	NN	Number=Sing	3	nsubj	_	_
3	sat	sit	VERB	VBD	Tense=Past	0	root	_	_
4	on	on	ADP	IN	_	6	case	_	_
5	the	the	DET	DT	_	6	det	_	_
6	roof	roof	NOUN	NN	Number=Sing	3	obl	_	SpaceAfter=No
7	.	.	PUNCT	.	_	3	punct	_	_

# sent_id = 2
# text = Dogs bark.
1	Dogs	dog	NOUN	NNS	Number=Plur	2	nsubj	_	_
2	bark	bark	VERB	VBP	Tense=Pres	0	root	_	SpaceAfter=No
3	.	.	PUNCT	.	_	2	punct	_	_

"""
CZECH = """\
# sent_id = 1
# text = Kočka seděla na střeše.
1	Kočka	kočka	NOUN	NNFS1-----A----	Case=Nom	2	nsubj	_	_
2	seděla	sedět	VERB	VpQW---XR-AA---	Tense=Past	0	root	_	_
3	na	na	ADP	RR--6----------	Case=Loc	4	case	_	_
4	střeše	střecha	NOUN	NNFS6-----A----	Case=Loc	2	obl	_	SpaceAfter=No
5	.	.	PUNCT	Z:-------------	_	2	punct	_	_

# sent_id = 2
# text = Psi štěkají.
1	Psi	pes	NOUN	NNMP1-----A----	Case=Nom	2	nsubj	_	_
2	štěkají	štěkat	VERB	VB-P---3P-AA---	Tense=Pres	0	root	_	SpaceAfter=No
3	.	.	PUNCT	Z:-------------	_	2	punct	_	_

"""


@pytest.fixture
def pair(tmp_path):
    paths = [tmp_path / "en_pets.conllu", tmp_path / "cs_pets.conllu"]
    for path, text in zip(paths, (ENGLISH, CZECH), strict=True):
        path.write_bytes(text.encode())
    return paths


@pytest.fixture(scope="session")
def worker(qapp):
    worker = Worker()
    yield worker
    worker.cancel()


@pytest.fixture
def user(qtbot, worker, tmp_path, monkeypatch):
    monkeypatch.setenv("TREEVIEW_RECOVERY", str(tmp_path / "recovery"))
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    user = User(qtbot, worker)
    yield user
    user.leave()
    user.watch.stop()
    assert not user.unexpected, "a dialog appeared that the test did not expect"
    assert not user.answers, "a dialog that the test expected never appeared"
    assert not [
        widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QDialog) and widget.isVisible()
    ]


class User:
    def __init__(self, qtbot, worker):
        self.qtbot, self.worker, self.window = qtbot, worker, None
        self.answers, self.messages, self.unexpected = [], [], []
        self.watch = QTimer(interval=10)
        self.watch.timeout.connect(self._answer)
        self.watch.start()

    def launch(self, *paths, size=(1366, 740)):
        self.window = open_window(self.worker, paths)
        self.window.resize(*size)
        self.wait()
        return self.window

    def leave(self):
        if self.window:
            self.window.cancel_tasks()
            for workspace in self.window.workspaces:
                workspace.close()
            self.window.hide()
            self.window.deleteLater()
            self.window = None
            self.qtbot.wait(1)

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def run(self):
        return self.workspace.stepping

    @property
    def czech(self):
        """The sentence in the banner of a run."""
        return self.window.sentence_bar.banner.now.full_text

    def wait(self):
        self.qtbot.waitUntil(
            lambda: not (self.worker.jobs or self.window.tasks) and self.workspace.document.indexed, timeout=120_000
        )
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)
        QApplication.processEvents()

    def press(self, *keys, wait=True):
        for key in keys:
            combination = QKeySequence(key)[0]
            if not QApplication.activeWindow():  # a dialog has just closed, and Qt aborts on a key for no widget
                self.window.activateWindow()
                self.qtbot.waitUntil(lambda: bool(QApplication.activeWindow()))
            self.qtbot.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())
            if wait and self.window.isVisible():
                self.wait()

    def type(self, field, text):
        self.qtbot.mouseClick(field, LEFT)
        field.setText(text)  # QTest cannot type letters outside Latin-1

    def translate(self, english):
        self.type(self.window.entry_bar.english, english)
        self.press("Return")

    def button(self, text):
        [button] = (b for b in self.window.findChildren(QToolButton) if b.isVisible() and b.text() == text)
        self.qtbot.mouseClick(button, LEFT)
        self.wait()

    def menu(self, path, entry):
        menu = self.window.menuBar()
        for title in path.split("/"):
            [menu] = (
                one
                for one in self.window.findChildren(QMenu)
                if one.menuAction() in menu.actions() and one.title().replace("&", "") == title
            )
        self.choose(menu, entry)

    def choose(self, menu, entry):
        menu.popup(self.window.pos())
        [action] = (action for action in menu.actions() if action.text() == entry)
        self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        QApplication.processEvents()

    def pane(self, zone, layer):
        return self.window.grid.pane(ZoneName.parse(zone), layer)

    def node(self, zone, layer, word):
        return next(node for node in self.pane(zone, layer).view.tree.nodes if name(node) == word)

    def point(self, zone, layer, word):
        view, id = self.pane(zone, layer).view, self.node(zone, layer, word).id
        box = next(glyph.box for glyph in view.picture.glyphs if glyph.id == id)
        return view.mapFromScene(QPointF(box.middle, box.top + box.height / 2))

    def click(self, zone, layer, word):
        view = self.pane(zone, layer).view
        view.reveal({self.node(zone, layer, word).id})
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=self.point(zone, layer, word))

    def click_item(self, view, item):
        view.scrollToItem(item)
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=view.visualItemRect(item).center())

    def block(self, block_name):
        """Click the stage of a block, then the block."""
        number = next(n for n, entry in enumerate(self.run.plan.scenario) if entry.name == block_name)
        stepper = self.window.stepper
        for item in (stepper.blocks[number].parent(), stepper.blocks[number]):
            self.click_item(stepper.timeline, item)
        self.wait()
        return number + 1

    def lit(self, zone, layer):
        view = self.pane(zone, layer).view
        return [name(node) for node in view.tree.nodes if node.id in {view.marks.selected, *view.marks.related}]

    def facts(self):
        return {fact.label: (fact.value, fact.meaning) for fact in reversed(self.window.inspector.rows) if fact}

    def open_editor(self, key):
        inspector = self.window.inspector
        self.click_item(inspector.table, inspector.table.item(inspector.row_of(key), 1))
        return inspector.editor

    def edit(self, key, value, wait=True):
        self.enter(self.open_editor(key), value, wait)

    def enter(self, editor, value, wait=True):
        if isinstance(editor, QComboBox):
            self.qtbot.waitUntil(editor.view().isVisible)
            editor.view().setCurrentIndex(editor.model().index(editor.findData(value), 0))
            self.qtbot.keyClick(editor.view(), Qt.Key.Key_Return)
        else:
            editor.setText(value)
            self.qtbot.keyClick(editor, Qt.Key.Key_Return)
        QApplication.processEvents()
        if wait:
            self.wait()

    def expect(self, *answers):
        """The buttons to press, or the files to choose, in the next dialogs."""
        self.answers += answers

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QMessageBox | QFileDialog | QInputDialog):
            return
        self.messages.append(dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle())
        answer = self.answers.pop(0) if self.answers else None
        if isinstance(dialog, QFileDialog) and isinstance(answer, list):
            dialog.setDirectory(str(answer[0].parent))
            names = " ".join(f'"{path.name}"' for path in answer) if len(answer) > 1 else answer[0].name
            dialog.findChild(QLineEdit).setText(names)
            self.watch.start()  # or it could not fire again, to answer the question about replacing a file
            dialog.accept()
        elif isinstance(dialog, QInputDialog) and answer:
            dialog.setTextValue(answer)
            dialog.accept()
        elif isinstance(dialog, QMessageBox) and (buttons := [b for b in dialog.buttons() if b.text() == answer]):
            self.qtbot.mouseClick(buttons[0], LEFT)
        else:
            self.unexpected.append(self.messages[-1])
            dialog.reject()
