"""The confusion networks of the sentence in view."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QComboBox, QToolTip

from treeview.drawing.picture import Frame, Text
from treeview.gui.combining.picture import NetworkPicture, network_picture
from treeview.gui.facts import as_html
from treeview.gui.layouts import across
from treeview.gui.painting import measure, paint, theme_of
from treeview.gui.panel import Panel
from treeview.gui.widgets import ElidedLabel, action_button
from treeview.resources import glossary
from treeview.translate.combine.lattice import Arc, Lattice, Route, stored_lattice, stored_routes
from treeview.translate.combine.spelling import Speller

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

NO_PICTURE = NetworkPicture(0, 0, [], [], [])
NO_NETWORK = "This sentence has no network yet. Use Tools › Combine Translations, or step through the combination."
SCROLL_STEP = 40


class NetworkView(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.picture, self._lattice = NO_PICTURE, Lattice((), ())
        self._chances: Mapping[tuple[str, ...], float] = {}
        self.setAccessibleName("Confusion network")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.horizontalScrollBar().setSingleStep(SCROLL_STEP)
        self.verticalScrollBar().setSingleStep(SCROLL_STEP // 2)

    def show_picture(self, picture: NetworkPicture, lattice: Lattice) -> None:
        self.picture, self._lattice, self._chances = picture, lattice, lattice.ngram_chances()
        self._fit_bars()
        self.viewport().update()

    def tip(self, x: float, y: float) -> str:
        x, y = x + self.horizontalScrollBar().value(), y + self.verticalScrollBar().value()
        return next((self._describe(arc) for box, arc in self.picture.arcs if box.contains(x, y)), "")

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, left = theme_of(self.palette()), self.horizontalScrollBar().value()
        right = left + self.viewport().width()
        shapes = self.picture.shapes
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(theme["paper"]))
            painter.translate(-left, -self.verticalScrollBar().value())
            hidden = (
                isinstance(one, Text | Frame) and (one.box.right < left or one.box.left > right) for one in shapes
            )
            paint(painter, (shape for shape, is_hidden in zip(shapes, hidden, strict=True) if not is_hidden), theme)
            painter.translate(left, 0)
            paint(painter, self.picture.names, theme)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """With nothing to scroll downwards, the wheel goes along the sentence."""
        if self.verticalScrollBar().maximum():
            super().wheelEvent(event)
        else:
            self.horizontalScrollBar().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_bars()
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self.tip(event.x(), event.y()), self)
            return True
        return super().viewportEvent(event)

    def _fit_bars(self) -> None:
        for bar, size, room in (
            (self.horizontalScrollBar(), self.picture.width, self.viewport().width()),
            (self.verticalScrollBar(), self.picture.height, self.viewport().height()),
        ):
            bar.setRange(0, max(0, math.ceil(size) - room))
            bar.setPageStep(room)

    def _describe(self, arc: Arc) -> str:
        voters = ", ".join(sorted(self._lattice.outputs[system].system for system in arc.voters))
        lines = [
            f"{len(arc.voters)} of {len(self._lattice.outputs)} votes{'' if arc.words else ' for no word'}: {voters}"
        ]
        if (chance := self._chances.get((arc.key,))) is not None:
            lines.append(f"{chance:.0%} likely in a human translation")
        for lemma, tag in dict.fromkeys((word.lemma, word.tag) for word in arc.words):
            lines.append(f"{lemma}: {glossary.meaning('tag', tag, 'cs') or tag}")
        return "".join(f"<div>{as_html(line)}</div>" for line in lines)


class NetworkPanel(Panel):
    title = "Confusion Network"
    lines = 17

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.skeletons, self.sentence, self.view = QComboBox(), ElidedLabel(), NetworkView()
        self.skeletons.setAccessibleName("Network")
        self.skeletons.setToolTip("The networks of the lattice, by their skeleton, with the score of their best path")
        self.skeletons.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.skeletons.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.skeletons.activated.connect(self._draw)
        self._lattice, self._routes = Lattice((), ()), list[Route]()
        self._shown: object = None
        buttons = (action_button(window.commands[name]) for name in ("combine_this_sentence", "export_the_combination"))
        self.stack(across(self.skeletons, self.sentence, *buttons, wide=self.sentence), self.view)

    def refresh(self, workspace: Workspace) -> None:
        zones = [zone for zone in workspace.bundle.zones.values() if "networks" in zone]
        if workspace.run and workspace.run.plan.recipe and workspace.run.plan.recipe.start == "systems":
            zones = [zone for zone in zones if zone.name == workspace.run.plan.target]
        shown = [dict(zone.attributes) for zone in zones[-1:]]
        if shown == self._shown:
            return
        self._shown, self._lattice = shown, stored_lattice(zones[-1]) if zones else Lattice((), ())
        scored = stored_routes(zones[-1], self._lattice) if zones else []
        self._routes = [route for _, route in scored] or [Route(at, ()) for at in range(len(self._lattice.networks))]
        self.skeletons.clear()
        for at, route in enumerate(self._routes):
            system = self._lattice.skeleton(route).system
            note = "" if not scored else f", {scored[0][0] - scored[at][0]:.2f} behind" if at else ", chosen"
            self.skeletons.addItem(f"Skeleton {system}{note}")
        self.skeletons.setVisible(bool(zones))
        self.view.horizontalScrollBar().setValue(0)
        self._draw()

    def _draw(self) -> None:
        lattice, picture, text = self._lattice, NO_PICTURE, NO_NETWORK
        if self._routes:
            route = self._routes[self.skeletons.currentIndex()]
            picture = network_picture(lattice, lattice.networks[route.network], route.arcs, measure)
            text = Speller(lattice).text(route) if route.arcs else "No path is chosen yet. Numbers are votes."
        self.view.show_picture(picture, lattice)
        self.sentence.show_text(text)
