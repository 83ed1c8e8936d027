"""A view with its name and its buttons, and the column that holds one for each layer."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPalette
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QMenu, QToolButton, QWidget

from treeview.gui.panes.pane import PictureView, Row
from treeview.gui.widgets import ElidedLabel
from treeview.model import Node, ZoneName


class Pane(QFrame):
    pressed = Signal()  # on its title

    def __init__(self, grid: QWidget, layer: str, explain: Callable[[Node], str]) -> None:
        super().__init__(grid)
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
        self.caption = QLabel(self, indent=5)
        self.caption.setFont(self.title.font())
        self.caption.setAutoFillBackground(True)
        self.caption.setTextFormat(Qt.TextFormat.PlainText)
        self.caption.setBackgroundRole(QPalette.ColorRole.Base)
        self.caption.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.strip = QWidget(self)
        self.strip_height = self.maximize.height()
        strip = QHBoxLayout(self.strip)
        strip.setContentsMargins(5, 0, 0, 0)
        strip.setSpacing(0)
        strip.addWidget(self.title, 1)
        for button in (self.switch, self.options, self.maximize):
            strip.addWidget(button)

    def place(self, box: QRect, row: Row | None = None, has_strip: bool = True, indent: int = 0) -> None:
        """As one `row` of a band, it has no frame of its own, and a caption that is `indent` wide."""
        self.view.row = row
        self.setFrameShape(QFrame.Shape.NoFrame if row else QFrame.Shape.StyledPanel)
        self.setGeometry(box)
        inside, top = self.contentsRect(), self.strip_height * has_strip
        self.strip.setGeometry(inside.x(), inside.y(), inside.width(), top)
        self.caption.setGeometry(inside.x(), inside.y() + top, indent, inside.height() - top)
        if row:
            self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
            self.caption.setContentsMargins(0, round((row.above + 4) * row.scale), 0, 0)
        self.view.setGeometry(inside.adjusted(indent, top, 0, 0))
        self.view.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed.emit()

    def _button(self, tip: str) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setToolTip(tip)
        button.setFont(self.title.font())
        button.setFixedHeight(self.title.sizeHint().height() + 4)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button


class ColumnView:
    def __init__(self, grid: QWidget) -> None:
        self.name = ZoneName("")
        self.title = ElidedLabel(bold=True)
        self.sentence = ElidedLabel(lines=2)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.panes: dict[str, Pane] = {}  # by layer; each is made when first shown
        for label in (self.title, self.sentence):
            label.setParent(grid)

    def widgets(self) -> list[QWidget]:
        return [self.title, self.sentence, *self.panes.values()]
