"""The preceding sentences, laid over the panes while an antecedent is being chosen."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from treeview.drawing.labels import name
from treeview.gui.background.automatic import AutomaticLayers
from treeview.gui.painting import theme_of
from treeview.model import Node, Zone

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

SENTENCES, MOST_LINES, MARGIN, INDENT = 3, 7, 6, 44


class Word(NamedTuple):
    text: str
    node: Node | None  # the t-node that it stands for or belongs to
    rect: QRect


class AntecedentStrip(QWidget):
    chosen = Signal(Node)

    def __init__(self, window: MainWindow, anaphor: Node) -> None:
        super().__init__(window.grid)
        self.words: list[Word] = []
        self._window, self._zone = window, anaphor.tree.zone.name
        self._hovered: Node | None = None
        self._end = self._last = anaphor.bundle.index  # the sentences shown come before `_end`
        self._automatic: dict[int, AutomaticLayers] = {}
        view = window.grid.view_of(anaphor.id)
        box = view and view.rect_of(anaphor.id)
        self._anaphor_top = view.viewport().mapTo(window.grid, box.topLeft()).y() if view and box else 0
        self.setMouseTracking(True)
        self._lay_out()
        self.show()
        window.grid.sheet.raise_()

    def node_at(self, on_screen: QPoint) -> Node | None:
        point = self.mapFromGlobal(on_screen)
        return next((word.node for word in self.words if word.rect.contains(point)), None)

    def holds(self, on_screen: QPoint) -> bool:
        return self.rect().contains(self.mapFromGlobal(on_screen))

    def hover(self, node: Node | None) -> None:
        self._hovered = node
        self.update()

    def scroll_by(self, event: QWheelEvent) -> None:
        self._end = min(max(self._end - (1 if event.angleDelta().y() > 0 else -1), 1), self._last)
        self._lay_out()

    def dismiss(self) -> None:
        for layers in self._automatic.values():
            layers.clear()
        self.hide()
        self.deleteLater()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.hover(self.node_at(event.globalPosition().toPoint()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if node := self.node_at(event.globalPosition().toPoint()):
            self.chosen.emit(node)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroll_by(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = theme_of(self.palette())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme["band"]))
            painter.setPen(QColor(theme["textual coreference"]))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            for text, node, rect in self.words:
                if node and node is self._hovered:
                    painter.fillRect(rect, QColor(theme["related fill"]))
                    painter.setPen(QColor(theme["related"]))
                    painter.drawRect(rect.adjusted(0, 0, -1, -1))
                painter.setPen(QColor(theme["word" if node else "faint"]))
                painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)

    def _lay_out(self) -> None:
        grid, line = self._window.grid, self.fontMetrics().lineSpacing() + 4
        lines: list[list[Word]] = []
        for index in reversed(range(max(self._end - SENTENCES, 0), self._end)):
            own = self._wrap(index, grid.width())
            if lines and len(lines) + len(own) > MOST_LINES:
                break
            lines = own + lines
        title = "Preceding sentences. The mouse wheel goes further back."
        lines.insert(0, [Word(title, None, QRect(MARGIN, 0, self.fontMetrics().horizontalAdvance(title) + 6, 0))])
        self.words = [
            word._replace(rect=QRect(word.rect.left(), MARGIN + number * line, word.rect.width(), line))
            for number, words in enumerate(lines)
            for word in words
        ]
        height = len(lines) * line + 2 * MARGIN
        self.setGeometry(0, 0 if self._anaphor_top > height else grid.height() - height, grid.width(), height)
        self.update()

    def _wrap(self, index: int, width: int) -> list[list[Word]]:
        lines, left = [[Word(str(index + 1), None, QRect(MARGIN, 0, INDENT - MARGIN, 0))]], INDENT
        for text, node in self._words_of(index):
            size = self.fontMetrics().horizontalAdvance(text) + 8
            if left + size > width - MARGIN:
                lines.append([])
                left = INDENT
            lines[-1].append(Word(text, node, QRect(left, 0, size, 0)))
            left += size
        return lines

    def _words_of(self, index: int) -> list[tuple[str, Node | None]]:
        bundle = self._window.workspace.document[index]
        if not _has_t_tree(bundle.zones.get(self._zone)) and index not in self._automatic:
            self._automatic[index] = AutomaticLayers(self._window.worker, self._lay_out)
            self._automatic[index].compute(bundle)
        layers = self._automatic.get(index)
        zone = (layers.copy or bundle if layers else bundle).zones.get(self._zone)
        if not (zone and _has_t_tree(zone)):
            return [("Analysing…" if layers and layers.job else "This sentence has no t-tree.", None)]
        return _words(zone)


def _has_t_tree(zone: Zone | None) -> bool:
    return zone is not None and "t" in zone.trees


def _words(zone: Zone) -> list[tuple[str, Node | None]]:
    """The words in their order, with each node that has no word of its own in brackets before the next one's."""
    found: list[tuple[float, str, Node | None]] = []
    position = float("inf")
    for node in reversed(zone.trees["t"].nodes):
        word = None if node.flag("is_generated") else node.link("a/lex.rf")
        position = word.ord if word else position - 0.01
        if not word:
            found.insert(0, (position, f"[{name(node)}]" if "a" in zone.trees else name(node), node))
    for word in zone.trees["a"].nodes if "a" in zone.trees else ():
        hosts = sorted(word.referrers("a/lex.rf"), key=lambda host: host.flag("is_generated")) or word.referrers(
            "a/aux.rf"
        )
        found.append((word.ord, name(word), next((host for host in hosts if not host.is_root), None)))
    return [(text, node) for _, text, node in sorted(found, key=lambda entry: entry[0])]
