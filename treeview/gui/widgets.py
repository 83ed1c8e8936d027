"""Small widgets that keep users' text as text."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from typing import TypeAlias

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QLabel,
    QListView,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTextBrowser,
    QToolButton,
    QWidget,
)

from treeview.drawing.roles import runs_right_to_left
from treeview.drawing.style import Theme
from treeview.errors import TreeviewError
from treeview.gui.facts import as_html
from treeview.gui.painting import theme_of

Index: TypeAlias = QModelIndex | QPersistentModelIndex
NOTE = Qt.ItemDataRole.UserRole
RIGHT_TO_LEFT = "\N{RIGHT-TO-LEFT MARK}"
MESSAGE_LINES = 16


class ElidedLabel(QLabel):
    """Never widens the window. What does not fit on its lines is in the tooltip."""

    def __init__(self, size: float = 1.0, bold: bool = False, lines: int = 1) -> None:
        super().__init__()
        self.full_text = ""
        self._lines = lines
        self._shown = "", 0  # the text, and the width that it was broken for
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * size)
        font.setBold(bold)
        self.setFont(font)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_text(self, text: str) -> None:
        if (text, self.width()) == self._shown:
            return
        self.full_text, self._shown = text, (text, self.width())
        lines: list[str] = []
        metrics, words = self.fontMetrics(), text.split()
        while len(lines) < self._lines - 1 and words:
            counts = range(1, len(words) + 1)
            count = (
                bisect_right(counts, self.width(), key=lambda n: metrics.horizontalAdvance(" ".join(words[:n]))) or 1
            )
            lines.append(" ".join(words[:count]))
            del words[:count]
        lines += [" ".join(words)] if words or not lines else []
        shown = [metrics.elidedText(line, Qt.TextElideMode.ElideRight, self.width() + 1) for line in lines]
        # Qt goes by the first letter, which may belong to a foreign name.
        mark = RIGHT_TO_LEFT if runs_right_to_left(text) else ""
        self.setText("\n".join(mark + line for line in shown))
        self.setToolTip("" if shown == lines else as_tip(text))

    def sizeHint(self) -> QSize:
        return QSize(0, (self.text().count("\n") + 1) * self.fontMetrics().lineSpacing() + 1)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_text(self.full_text)


class TextView(QTextBrowser):
    """Its links are numbers, and a click on one leaves the keys with the trees."""

    followed = Signal(int)

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.anchorClicked.connect(lambda link: self.followed.emit(int(link.fragment())))


class NoteList(QListWidget):
    """A narrow list whose items wrap, each with a note below it. A click leaves the keys with the trees."""

    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(NoteDelegate(self))
        self.setWordWrap(True)  # so that the rows are measured anew when a scroll bar comes
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def add(self, text: str, note: str = "", is_bold: bool = False) -> QListWidgetItem:
        item, font = QListWidgetItem(text, self), self.font()
        font.setBold(is_bold)
        item.setFont(font)
        item.setData(NOTE, note)
        return item


class NoteDelegate(QStyledItemDelegate):
    """Paints an item's text with its NOTE below it in grey, both wrapped."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self.initStyleOption(option, index)
        theme = theme_of(option.widget.palette())
        painter.save()
        selected = option.state & QStyle.StateFlag.State_Selected
        painter.fillRect(option.rect, QColor(theme["related fill"]) if selected else option.backgroundBrush)
        painter.setPen(option.palette.text().color())
        painter.setFont(option.font)
        area = option.rect.adjusted(3, 2, -3, 0)
        if text := index.data():
            flags = _wrapping(text, option.fontMetrics, area.width())
            area.setTop(area.top() + painter.drawText(area, flags, text).height())
        if note := index.data(NOTE):
            painter.setPen(QColor(theme["faint"]))
            painter.setFont(option.widget.font())
            painter.drawText(area, _wrapping(note, painter.fontMetrics(), area.width()), note)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        self.initStyleOption(option, index)
        view = option.widget
        width = (view.viewport().width() if isinstance(view, QListView) else option.rect.width()) - 8
        height = sum(
            metrics.boundingRect(QRect(0, 0, width, 0), _wrapping(text, metrics, width), text).height()
            for text, metrics in ((index.data(), option.fontMetrics), (index.data(NOTE), view.fontMetrics()))
            if text
        )
        return QSize(width, height + 4)


def _wrapping(text: str, metrics: QFontMetrics, width: int) -> int:
    too_long = metrics.horizontalAdvance(max(text.split(), key=len, default="")) > width
    return int(Qt.TextFlag.TextWrapAnywhere if too_long else Qt.TextFlag.TextWordWrap)


def action_button(action: QAction, flat: bool = False) -> QToolButton:
    button = QToolButton(autoRaise=flat)
    button.setDefaultAction(action)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


def text_button(text: str, tip: str, act: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setToolTip(tip)
    button.clicked.connect(lambda: attempt(button, act))
    return button


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def as_tip(text: str) -> str:
    """As rich text, which wraps."""
    return f"<p>{as_html(text)}</p>" if text else ""


def labelled(rows: Mapping[str, str], theme: Theme) -> str:
    """Pieces of HTML, one under another, each after its grey label. Empty ones are left out."""
    cells = (
        f"<tr><td style='color: {theme['faint']}'><nobr>{as_html(label)}&nbsp;</nobr></td><td>{html}</td></tr>"
        for label, html in rows.items()
        if html
    )
    return f"<table cellspacing='3'>{''.join(cells)}</table>"


def attempt(parent: QWidget, act: Callable[[], object]) -> None:
    """Do what the user has asked for, or tell them why it cannot be done."""
    try:
        act()
    except TreeviewError as error:
        ask(parent, str(error))


def ask(parent: QWidget, text: str, *answers: str, details: str = "") -> str:
    """Show a message, and return the answer that was chosen, or "" for Cancel. The first answer is the default."""
    box = QMessageBox(QMessageBox.Icon.Question if answers else QMessageBox.Icon.Warning, "Treeview", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    if len(lines := text.split("\n")) > MESSAGE_LINES and not details:  # or the buttons would leave the screen
        more = f"  …and {len(lines) - MESSAGE_LINES + 1} more, under Show Details"
        text, details = "\n".join([*lines[: MESSAGE_LINES - 1], more]), text
    box.setText(text)
    box.setDetailedText(details)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    buttons.append(box.addButton(QMessageBox.StandardButton.Cancel if answers else QMessageBox.StandardButton.Ok))
    box.setDefaultButton(buttons[0])
    box.exec()
    chosen = next(
        (answer for answer, button in zip(answers, buttons, strict=False) if button is box.clickedButton()), ""
    )
    box.deleteLater()
    return chosen
