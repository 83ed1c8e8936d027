import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

import treeview
from tests.corpus.editing.story import saved_story
from treeview.drawing.labels import name
from treeview.gui.editing.prompt import Prompt

LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def story(tmp_path):
    return saved_story(tmp_path)


@pytest.fixture
def hand(user):
    return Hand(user)


class Hand:
    """The user's mouse and typing. A place is (zone, layer, word)."""

    def __init__(self, user):
        self.user, self._viewport = user, None

    @property
    def prompt(self):
        return next((one for one in self.user.window.findChildren(Prompt) if one.isVisible()), None)

    @property
    def offered(self):
        return [choice.text for choice in self.prompt.choices]

    @property
    def steps(self):
        return [step.author for step in self.user.workspace.document.journal.done]

    def write(self, text):
        self.user.qtbot.keyClicks(QApplication.focusWidget(), text)

    def on_screen(self, place):
        return self.user.pane(*place[:2]).view.viewport().mapToGlobal(self.user.point(*place))

    def click(self, place, keys):
        self.user.qtbot.mouseClick(self.user.pane(*place[:2]).view.viewport(), LEFT, keys, self.user.point(*place))

    def lift(self, place, keys=NO_KEY):
        self._viewport, self._keys = self.user.pane(*place[:2]).view.viewport(), keys
        self.user.qtbot.mousePress(self._viewport, LEFT, keys, self.user.point(*place))
        self._send(QEvent.Type.MouseMove, self.on_screen(place) + QPointF(0, 14).toPoint(), LEFT)

    def move(self, point):
        self._send(QEvent.Type.MouseMove, point, LEFT)

    def drop(self, point):
        self.move(point)
        self.user.qtbot.mouseRelease(self._viewport, LEFT, self._keys, self._viewport.mapFromGlobal(point))
        self.user.wait()

    def drag(self, place, target, keys=NO_KEY):
        self.lift(place, keys)
        self.drop(self.on_screen(target))

    def in_strip(self, text):
        strip = self.user.window.linking.strip
        return strip.mapToGlobal(next(word.rect.center() for word in strip.words if word.text == text))

    def dimmed(self, zone, layer):
        view = self.user.pane(zone, layer).view
        return [name(node) for node in view.tree.nodes if view.marks.has("dimmed", node.id)]

    def reopened(self):
        self.user.press("Ctrl+S")
        assert not self.user.window.isWindowModified()
        return treeview.load(*self.user.workspace.document.paths)

    def _send(self, kind, point, buttons):
        local = QPointF(self._viewport.mapFromGlobal(point))
        event = QMouseEvent(kind, local, QPointF(point), Qt.MouseButton.NoButton, buttons, self._keys)
        QApplication.sendEvent(self._viewport, event)
