"""Rows of panes that are placed, scrolled and zoomed together. The grid says what is in them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from treeview.drawing.rows import Attention
from treeview.gui.panes.arrangement import recall_look
from treeview.gui.panes.frames import ColumnView, Pane
from treeview.gui.panes.pane import PictureView
from treeview.gui.panes.placing import place_panes
from treeview.gui.panes.sheet import Sheet
from treeview.model import ZoneName


class Board(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.look = recall_look()
        self.columns: list[ColumnView] = []  # those that have a heading
        self.rows: list[list[Pane]] = []
        self.attention = Attention()
        self.message = QLabel(self, alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self.message.setTextFormat(Qt.TextFormat.PlainText)
        self._band = QFrame(self, frameShape=QFrame.Shape.StyledPanel)
        self.sheet = Sheet(self)
        self._panes: list[Pane] = []
        self._filters: list[QObject] = []
        self._is_moving = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(320, 240)

    def panes(self) -> list[Pane]:
        """Column by column."""
        return self._panes

    def set_panes(self, columns: list[ColumnView], rows: list[list[Pane]]) -> None:
        self.columns, self.rows = columns, rows
        order = {column.name: number for number, column in enumerate(columns)}
        self._panes = sorted((pane for row in rows for pane in row), key=lambda pane: order.get(pane.zone, len(order)))

    def pane(self, zone: ZoneName, layer: str) -> Pane | None:
        return next((pane for pane in self.panes() if (pane.zone, pane.view.layer) == (zone, layer)), None)

    def pane_at(self, on_screen: QPoint) -> Pane | None:
        return next((pane for pane in self.panes() if pane.geometry().contains(self.mapFromGlobal(on_screen))), None)

    def has_keyboard(self) -> bool:
        return self.isAncestorOf(self.window().focusWidget() or self.window())

    def watch(self, filter: QObject) -> None:
        """Filter the events of every view's viewport, present and future. The view is the viewport's parent."""
        self._filters.append(filter)
        for view in self.findChildren(PictureView):
            view.viewport().installEventFilter(filter)

    def zoom_by(self, steps: int) -> None:
        views = [pane.view for pane in self.panes()]
        with self._moving():
            for view in [*[view for view in views if view.row][:1], *(view for view in views if not view.row)]:
                view.zoom_by(steps)  # the rows of the band follow its first

    def open_row(self, layer: str) -> None:
        """Where the window is too low for all rows, this one gets its turn."""
        if layer == "m":
            self.attention.on_words = True
        else:
            self.attention.favoured = layer
        if folded := [pane for pane in self.panes() if pane.view.layer == layer and pane.is_folded]:
            with self._moving():
                self._place()
                for pane in folded:
                    pane.view.reveal_top()
                self._reveal_selection()

    def resizeEvent(self, event: QResizeEvent) -> None:
        with self._moving():
            self._place()
            self._reveal_selection()

    def _adopt(self, pane: Pane) -> None:
        pane.view.moved.connect(partial(self._follow_view, pane.view))
        pane.view.zoomed.connect(partial(self._follow_zoom, pane.view))
        pane.pressed.connect(partial(self._press_title, pane))
        for filter in self._filters:
            pane.view.viewport().installEventFilter(filter)
        self.sheet.raise_()

    def _press_title(self, pane: Pane) -> None:
        if pane.view.layer == "m" and not pane.is_folded:
            self.attention.on_words = False
            self._place()
        else:
            self.open_row(pane.view.layer)

    def _reveal_selection(self) -> None:
        views = [pane.view for pane in self.panes()]
        for view in views:
            view.reveal(view.marks.related)
        for view in views:  # afterwards, since the rows of the band scroll together
            view.reveal({view.marks.selected})

    def _in_band_with(self, view: PictureView) -> list[PictureView]:
        return [pane.view for pane in self.rows[0] if pane.view.row] if view.row and self.rows else []

    def _follow_view(self, view: PictureView) -> None:
        with self._moving():
            for other in self._in_band_with(view) if view.tree else ():
                other.horizontalScrollBar().setValue(view.horizontalScrollBar().value())

    def _follow_zoom(self, view: PictureView) -> None:
        for other in self._in_band_with(view):
            other.zoom = view.zoom
        self._place()

    def _place(self) -> None:
        for widget in (self.message, self.sheet):
            widget.setGeometry(self.rect())
        with self._moving():
            if self.columns:
                place_panes(self.rect(), self._band, self.columns, self.rows, self.attention)
            else:
                self._band.hide()

    @contextmanager
    def _moving(self) -> Iterator[None]:
        """Draws the lines between the panes once, when all have come to rest."""
        was_moving, self._is_moving = self._is_moving, True
        try:
            yield
        finally:
            self._is_moving = was_moving
        if not was_moving:
            rows = [[pane.view for pane in row] for row in self.rows if not row[0].is_folded]
            self.sheet.draw_alignment({row[0].layer: row for row in rows if row[1:]}, self.look.all_alignment)
