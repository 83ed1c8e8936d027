"""A view with its name and its buttons, and the column that holds one for each layer."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPalette
from PySide6.QtWidgets import QFrame, QLabel, QMenu, QToolButton, QWidget

from treeview.gui.layouts import across
from treeview.gui.panes.pane import PictureView, Row
from treeview.gui.widgets import ElidedLabel
from treeview.model import Node, ZoneName

TITLE_MARGINS = 8


class Pane(QFrame):
    pressed = Signal()  # on its title

    def __init__(self, board: QWidget, layer: str, explain: Callable[[Node], str]) -> None:
        super().__init__(board)
        self.zone = ZoneName("")
        self.is_folded = False  # to its title, for lack of room
        self._titles = "", ""  # in full, and for a narrow pane
        self.view = PictureView(layer, explain)
        self.view.setParent(self)
        self.title = ElidedLabel(size=0.85)
        self.switch = self._button("Switch between the UD tree and the Prague a-tree made from it")
        self.options = self._button("Tree, arcs or table; labels; hiding and maximizing")
        self.menu = QMenu(self)
        self.options.clicked.connect(
            lambda: self.menu.popup(self.options.mapToGlobal(self.options.rect().bottomLeft()))
        )
        self.maximize = self._button("Fill the window with this pane, or bring the others back")
        self.caption = QLabel(self, alignment=Qt.AlignmentFlag.AlignTop)
        self.caption.setContentsMargins(5, 0, 0, 0)
        self.caption.setFont(self.title.font())
        self.caption.setAutoFillBackground(True)
        self.caption.setTextFormat(Qt.TextFormat.PlainText)
        self.caption.setBackgroundRole(QPalette.ColorRole.Base)
        self.caption.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.strip = QWidget(self)
        self.strip_height = self.maximize.height()
        self.strip.setLayout(strip := across(self.title, self.switch, self.options, self.maximize, wide=self.title))
        strip.setContentsMargins(5, 0, 0, 0)
        strip.setSpacing(0)

    def set_title(self, name: str, *notes: str) -> None:
        """A narrow pane leaves out what follows the name's colon."""
        full, short = (" · ".join(filter(None, [start, *notes])) for start in (name, name.partition(":")[0]))
        self._titles = full, short

    def place(self, box: QRect, row: Row | None = None, has_strip: bool = True, indent: int = 0) -> None:
        """As one `row` of a band, it has no frame of its own, and a caption that is `indent` wide."""
        self.view.row = row
        self.setFrameShape(QFrame.Shape.NoFrame if row else QFrame.Shape.StyledPanel)
        self.setGeometry(box)
        inside, top = self.contentsRect(), self.strip_height * has_strip
        self.strip.setGeometry(inside.x(), inside.y(), inside.width(), top)
        self.caption.setGeometry(inside.x(), inside.y() + top, indent, inside.height() - top)
        if row:
            self.caption.setContentsMargins(5, round((row.above + 6) * row.scale) if self.view.tree else 0, 0, 0)
        self.view.setGeometry(inside.adjusted(indent, top, 0, 0))
        self.view.fit()
        self._show_title()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed.emit()

    def _show_title(self) -> None:
        if self.is_folded != bool(self.strip.toolTip()):
            self.strip.setToolTip("Click to open this row. The window is too low for all of them." * self.is_folded)
            self.strip.setCursor(Qt.CursorShape.PointingHandCursor if self.is_folded else Qt.CursorShape.ArrowCursor)
        full, short = ("▸ " * self.is_folded + title for title in self._titles)
        buttons = (button for button in (self.switch, self.options, self.maximize) if not button.isHidden())
        room = self.width() - sum(button.sizeHint().width() for button in buttons) - TITLE_MARGINS
        self.title.show_text(full if self.title.fontMetrics().horizontalAdvance(full) <= room else short)

    def _button(self, tip: str) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setToolTip(tip)
        button.setFont(self.title.font())
        button.setFixedHeight(self.title.sizeHint().height() + 4)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button


class SentenceLabel(ElidedLabel):
    double_clicked = Signal()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()


class ColumnView:
    def __init__(self, board: QWidget) -> None:
        self.name = ZoneName("")
        self.title = ElidedLabel(bold=True)
        self.sentence = SentenceLabel(lines=2)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.panes: dict[str, Pane] = {}  # by layer; each is made when first shown
        for label in (self.title, self.sentence):
            label.setParent(board)

    def widgets(self) -> list[QWidget]:
        return [self.title, self.sentence, *self.panes.values()]
