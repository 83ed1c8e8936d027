import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def developer(user, no_user_blocks):
    return Developer(user)


class Developer:
    """The gestures that only the debugger has."""

    def __init__(self, user):
        self.user = user

    @property
    def banner(self):
        return self.user.window.sentence_bar.banner

    def panel(self, title):
        [dock] = (dock for kind, dock in self.user.window.panels.items() if kind.title == title)
        assert dock.isVisible()
        return dock.widget()

    def marked(self, view):
        return [word.text.strip() for place, word in enumerate(view.words) if place in view.marked]

    def click_word(self, text):
        view = self.banner.now
        box = next(box for word, box in zip(view.words, view.boxes, strict=True) if word.text.strip() == text)
        self.user.qtbot.mouseClick(view, LEFT, pos=box.center())
        self.user.wait()

    def right_click(self, view, point, entry):
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, view.viewport().mapToGlobal(point))
        QApplication.sendEvent(view.viewport(), event)
        self.user.choose(QApplication.activePopupWidget(), entry)
        self.user.wait()

    def edit(self, word, key, value, zone="cs_tst", wait=True):
        self.user.click(zone, "t", word)
        self.user.edit(key, value, wait)
        self.user.window.grid.setFocus()

    def menu(self, submenu, entry, *answers):
        self.user.expect(*answers)
        self.user.menu(f"Run/{submenu}".rstrip("/"), entry)
        self.user.wait()

    def choose_scenario(self, name, *answers):
        box = self.user.window.stepper.scenarios
        self.user.expect(*answers)
        self.user.window.show_stepper()
        self.user.qtbot.mouseClick(box, LEFT)
        box.view().setCurrentIndex(box.model().index(box.findText(name), 0))
        self.user.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        self.user.wait()
