"""The output of a run, always in view above the trees: as it stands, and as it ends with and without an edit."""

from collections.abc import Set

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from treeview.gui.debugger.narration import Word, differing, output_words, text_of
from treeview.gui.debugger.stepping import Stepping
from treeview.gui.layouts import down
from treeview.gui.painting import theme_of
from treeview.gui.widgets import ElidedLabel, as_tip

LINES = 3
SIZES = (1.0, 0.85, 0.72)  # a long sentence gets smaller before it gets cut


class SentenceView(QWidget):
    """Marked words are underlined on a coloured ground. A click on a word tells its node's id."""

    clicked = Signal(str)

    def __init__(self, size: float = 1.0, bold: bool = False) -> None:
        super().__init__()
        self.words: list[Word] = []
        self.marked: Set[int] = set()
        self.boxes: list[QRect] = []
        self._label, self._size = "", self.font().pointSizeF() * size
        font = self.font()
        font.setBold(bold)
        self.setFont(font)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMouseTracking(True)

    @property
    def full_text(self) -> str:
        return text_of(self.words)

    def show_words(self, words: list[Word], marked: Set[int] = frozenset(), label: str = "") -> None:
        if (words, marked, label) != (self.words, self.marked, self._label):
            self.words, self.marked, self._label = words, marked, label
            self.setAccessibleName(label + self.full_text)
            self._flow()

    def sizeHint(self) -> QSize:
        bottom = self.boxes[-1].bottom() + 1 if self.boxes else self.fontMetrics().lineSpacing()
        return QSize(0, min(bottom, (LINES + 1) * self.fontMetrics().lineSpacing()) + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = theme_of(self.palette())
        with QPainter(self) as painter:
            painter.setPen(QColor(theme["faint"]))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignTop, self._label)
            for place, (word, box) in enumerate(zip(self.words, self.boxes, strict=True)):
                if place in self.marked:
                    painter.fillRect(box, QColor(theme["changed fill"]))
                    painter.fillRect(box.left(), box.bottom() - 1, box.width(), 2, QColor(theme["changed"]))
                painter.setPen(self.palette().text().color())
                painter.drawText(box, Qt.TextFlag.TextDontClip, word.text.strip())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._flow()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._id_at(event) else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if id := self._id_at(event):
            self.clicked.emit(id)

    def _id_at(self, event: QMouseEvent) -> str:
        point = event.position().toPoint()
        return next((word.id for word, box in zip(self.words, self.boxes, strict=True) if box.contains(point)), "")

    def _flow(self) -> None:
        font = self.font()
        for share in SIZES:
            font.setPointSizeF(self._size * share)
            self.setFont(font)
            metrics, self.boxes = self.fontMetrics(), []
            left, line, height = metrics.horizontalAdvance(self._label), 0, metrics.lineSpacing()
            for word in self.words:
                width = metrics.horizontalAdvance(word.text.strip())
                if left and left + width > self.width():
                    left, line = 0, line + 1
                self.boxes.append(QRect(left, line * height, width, height))
                left += metrics.horizontalAdvance(word.text)
            if line < LINES:
                break
        self.setToolTip(as_tip(self.full_text) if line > LINES else "Click a word to see why it is so")
        self.updateGeometry()
        self.update()


class Banner(QWidget):
    asked = Signal(str, bool)  # why this word: its id, and whether it is one of the ending

    def __init__(self) -> None:
        super().__init__()
        self.now = SentenceView(size=1.3, bold=True)
        self.result = ElidedLabel(lines=2)
        self.before, self.after = SentenceView(), SentenceView()
        pair = QHBoxLayout()
        pair.setSpacing(16)
        for view in (self.before, self.after):
            pair.addWidget(view, 1, Qt.AlignmentFlag.AlignTop)
        self.setLayout(down(self.now, self.result, pair, None))
        self._shape: object = None  # for as long as it stays the same, the banner only grows
        self.now.clicked.connect(lambda id: self.asked.emit(id, False))
        self.after.clicked.connect(lambda id: self.asked.emit(id, True))

    def refresh(self, run: Stepping | None) -> None:
        self.setVisible(run is not None)
        if run is None:
            self.now.show_words([])
            return
        words = run.current.report.words if run.current else output_words(run.bundle, run.plan.target)
        self.now.show_words(
            words, run.current.report.new_words if run.current else set(), "" if words else "No output yet"
        )
        ending, former = run.version.ending, run.version.former_ending
        is_compared = bool(ending and former)
        if ending and former:
            former = [word._replace(id="") for word in former]
            self.before.show_words(former, differing(former, ending), "Before: ")
            is_same = text_of(former) == text_of(ending)
            self.after.show_words(ending, differing(ending, former), "After, the same: " if is_same else "After: ")
        else:
            self.result.show_text(_ending(run))
        for widget in (self.before, self.after, self.result):
            widget.setVisible(is_compared != (widget is self.result))
        shape, self._shape = self._shape, (run, is_compared, self.width())
        # Or the trees would jump whenever a block makes the sentence a line shorter.
        self.setMinimumHeight(max(self.minimumHeight() if shape == self._shape else 0, self.sizeHint().height()))


def _ending(run: Stepping) -> str:
    if run.version.ending is None:
        return "Working…" if run.job else "The run has stopped early." if run.length else "There is nothing to do."
    end = text_of(run.version.ending)
    if run.position < run.length:
        return f"At the end: {end}"
    # A translation starts with no output; Depfix starts with the sentence that it fixes.
    draft = run.version.start.zones.get(run.plan.target, ({}, {}))[0].get("sentence") or run.outcomes[0].report.sentence
    is_pair = run.plan.recipe is not None and run.plan.recipe.start == "pair"
    return (
        f"The result. It was: {draft}" if is_pair and draft not in ("", end) else "The result. Click a word to see why."
    )
