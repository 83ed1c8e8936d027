import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication

from treeview.drawing.labels import name
from treeview.gui.teaching.presentation import Presentation

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def lecturer(user):
    return Lecturer(user)


def plain(label):
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText() if label.isVisible() else ""


class Lecturer:
    def __init__(self, user):
        self.user, self.screen = user, None

    @property
    def canvas(self):
        return self.screen.canvas

    def begin(self):
        self.user.press("F10", wait=False)
        [self.screen] = self.user.window.findChildren(Presentation)
        assert self.screen.isFullScreen()
        self.user.qtbot.waitUntil(self.screen.isActiveWindow)

    def press(self, *keys, watch=False):
        for key in keys:
            self.user.press(key, wait=False)
            self.user.qtbot.waitUntil(lambda: not self.user.worker.jobs, timeout=120_000)
            if not watch:
                self.canvas.animation.setCurrentTime(self.canvas.animation.duration())
            QApplication.processEvents()

    def node(self, word):
        return next(node for node in self.canvas.tree.nodes if name(node) == word)

    def hover(self, word, key, share=0.5):
        rect = self.canvas.rect_of(self.node(word).id, key)
        point = QPointF(QPoint(rect.left() + int(rect.width() * share), rect.center().y()))
        nothing = Qt.MouseButton.NoButton
        event = QMouseEvent(QEvent.Type.MouseMove, point, point, nothing, nothing, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.canvas.viewport(), event)
        return plain(self.canvas.tip)

    def click(self, word):
        self.user.qtbot.mouseClick(self.canvas.viewport(), LEFT, pos=self.canvas.rect_of(self.node(word).id).center())

    def stages(self):
        return [self.screen.stages.item(row).text() for row in range(self.screen.stages.count())]


def test_t2_explain_the_layers(user, lecturer, pair):
    user.launch(*pair)
    lecturer.begin()
    screen, canvas = lecturer.screen, lecturer.canvas
    assert plain(screen.title) == "English · m-layer: words" and not canvas.picture.edges
    lecturer.press("Space")
    assert "a-layer" in plain(screen.title) and len(canvas.picture.edges) == 7
    words = {node.id: name(node) for node in canvas.tree.nodes}
    lecturer.press("Space", watch=True)
    folds = {words[old]: name(user.workspace.shown.node(new)) for old, new in canvas.morph.folds.items()}
    assert folds == {"The": "cat", "on": "roof", "the": "roof"}
    user.qtbot.waitUntil(lambda: canvas.morph is None)
    assert plain(screen.title) == "English · t-layer: deep syntax · automatic"
    assert "actor" in lecturer.hover("cat", "functor") and "noun with “on”" in lecturer.hover("roof", "formeme")

    lecturer.press("PgDown")
    assert "6 – case: locative" in lecturer.hover("střeše", "tag", 0.01)
    assert canvas.tip.text().startswith("<b>1. N")
    lecturer.hover("střeše", "tag", 0.95)
    assert "<b>11. A" in canvas.tip.text()

    def sizes():
        return canvas.transform().m11(), *(
            one.font().pixelSize() for one in (screen.title, screen.sentence, canvas.tip)
        )

    small = sizes()
    lecturer.press("Ctrl++")
    assert all(after > before * 1.1 for before, after in zip(small, sizes(), strict=True))
    lecturer.press("Space", "Space", "Space")
    assert (user.workspace.index, plain(screen.sentence)) == (1, "Dogs bark.")
    lecturer.press("PgUp")
    assert user.workspace.index == 0 and plain(screen.title).startswith("Czech · t-layer")
    user.press("Esc")
    assert not user.workspace.modified and not [
        one for one in user.window.findChildren(Presentation) if one.isVisible()
    ]


def test_t3_translate_a_students_sentence_live(user, lecturer):
    user.launch()
    lecturer.begin()
    screen = lecturer.screen
    lecturer.press("S")
    user.qtbot.keyClicks(QApplication.focusWidget(), "The old dog sleeps.")
    lecturer.press("Return")
    stages = [text[2:] for text in lecturer.stages()]
    assert 8 <= len(stages) <= 14
    for stage in stages:
        lecturer.press("Space")
        assert plain(screen.title) == f"{stage} · automatic" and lecturer.canvas.picture.glyphs
    assert plain(screen.output) == "Starý pes spí."

    lecturer.click("pes")
    lecturer.press("N")
    assert (plain(screen.output), plain(screen.ending)) == ("Staří psi spí.", "Before the change: Starý pes spí.")
    lecturer.click("spí")
    lecturer.press("T", "T")
    assert plain(screen.output) == "Staří psi spali."

    lecturer.press("Return")
    assert len(lecturer.stages()) > len(stages) and plain(screen.title).startswith(f"{stages[-1]} · Word forms")
    lecturer.press("Space")
    assert user.run.current.report.changes and user.run.position < user.run.length

    lecturer.press("S")
    user.qtbot.keyClicks(QApplication.focusWidget(), "The dog ate a zlorptik.")
    lecturer.press("Return")
    last = screen.stages.item(screen.stages.count() - 1)
    user.click_item(screen.stages, last)
    [unknown] = (node for node in lecturer.canvas.tree.nodes if lecturer.canvas.marks.notes.get(node.id) == "unknown")
    assert name(unknown).startswith("zlorptik")
    user.press("Esc")
    assert user.pane("cs_tst", "a").view.marks.notes[unknown.id] == "unknown"


def test_depfix_is_presented_with_its_reasons_and_text_stays_text(user, lecturer):
    user.launch()
    user.type(user.window.entry_bar.english, "We talked about the garden. <b>")
    user.type(user.window.entry_bar.czech, "Mluvili jsme o zahrada. <b>")
    user.press("Return")
    lecturer.begin()
    lecturer.press("Space")
    for _ in range(user.run.length):
        if "zahrada" not in plain(lecturer.screen.output):
            break
        lecturer.press("Space")
    assert "zahrada → zahradě" in plain(lecturer.screen.remarks) and "<b>" in plain(lecturer.screen.sentence)
    user.press("Esc")
