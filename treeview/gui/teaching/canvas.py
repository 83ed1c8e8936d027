"""One tree, as large as the screen allows. It turns into the next one, and explains the label under the pointer."""

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QTransform
from PySide6.QtWidgets import QLabel

from treeview.drawing.look import Setup
from treeview.drawing.marks import Marks
from treeview.drawing.morph import Film, Morph, Scene
from treeview.drawing.picture import Picture
from treeview.drawing.shapes import shapes
from treeview.drawing.trees import TreeLayout, densities
from treeview.drawing.words import WordsLayout
from treeview.gui.facts import as_html, tooltip
from treeview.gui.painting import measure, paint, theme_of
from treeview.gui.panes.pane import SLACK, Label, PictureView
from treeview.model import Tree
from treeview.resources import glossary

SMALLEST, READABLE, LARGEST = 1.0, 1.3, 2.6  # scales, on a screen of the usual height; a larger tree is dragged
MILLISECONDS = 200  # for a share of an animation's time
TIP_OFFSET = 22
BELOW = 8.0  # room for a note under the lowest node


class Canvas(PictureView):
    def __init__(self) -> None:
        super().__init__("a", tooltip)
        self.morph: Morph | None = None
        self.animation = QVariantAnimation(self)
        self.animation.setStartValue(0.0)
        self.animation.setEndValue(1.0)
        self.tip = QLabel(self, margin=8, textFormat=Qt.TextFormat.RichText)
        self.tip.setFrameShape(QLabel.Shape.Box)
        self.tip.hide()
        self.tip.setAutoFillBackground(True)
        self.tip.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.unit = 1.0  # the screen's height, in usual ones
        self.enlargement = 1.0
        self._room = QSize()  # what it has while nothing is enlarged, since larger type takes some away
        self._setup, self._film = Setup(measure), Film(1, 1, 1, [])
        self._scene: Scene | None = None
        self._is_current = True
        self._scales = 1.0, 1.0  # before and after
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.animation.valueChanged.connect(self.show_frame)
        self.animation.finished.connect(self._rest)

    def let_go(self) -> None:
        """Until the next `present`. Its tree may have changed, and resizing must not draw that over the old picture."""
        self._is_current = False

    def present(self, tree: Tree | None, layer: str, setup: Setup, marks: Marks, is_animated: bool) -> None:
        before, scale = self._scene, self._scales[1]
        is_new, self._is_current = (tree, layer) != (self.tree, self.layer), True
        self.tree, self.layer, self._setup, self.marks = tree, layer, setup, marks
        self._lay_out()
        if before and self.picture == before.picture and self.morph:
            return  # such as a click while it plays
        self.tip.hide()
        self.animation.stop()
        self.morph = Morph(before, self.picture, tree) if before and tree and is_animated else None
        if self.morph and self.morph.length:
            self._scales = scale, self._scales[1]
            self.animation.setDuration(self.morph.length * MILLISECONDS)
            self.animation.start()
            self.show_frame(0.0)
        else:
            self._rest()
            if is_new:
                self.reveal_top()

    def fit(self) -> None:
        if self._is_current and not self.morph:
            self._lay_out()
            self._rest()

    def zoom_by(self, steps: float) -> None:
        """The presentation enlarges everything together."""

    def reveal_top(self) -> None:
        self.centerOn(self.picture.width / 2 if self.layer != "m" else 0, 0)

    def show_frame(self, time: float) -> None:
        if self.morph:
            film, (before, after) = self.morph.at(time), self._scales
            self._show(film, before + (after - before) * film.moved)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        theme = theme_of(self.palette())
        painter.fillRect(rect, QColor(theme["paper"]))
        for opacity, picture in self._film.layers:
            painter.setOpacity(opacity)
            paint(painter, shapes(picture, Marks() if self.morph else self.marks, measure), theme)
        painter.setOpacity(1)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        point = event.position().toPoint()
        label = None if self.morph or event.buttons() else self.label_at(point)
        self.tip.setText(self._explanation(label, point) if label else "")
        self.tip.adjustSize()
        left = max(min(point.x() + TIP_OFFSET, self.width() - self.tip.width()), 0)
        top = point.y() + TIP_OFFSET
        is_low = top + self.tip.height() > self.height()
        self.tip.move(left, max(point.y() - TIP_OFFSET - self.tip.height(), 0) if is_low else top)
        self.tip.setVisible(bool(self.tip.text()))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.tip.hide()
        return event.type() == QEvent.Type.ToolTip or super().viewportEvent(event)  # Qt's own is too small to read

    def _explanation(self, label: Label, point: QPoint) -> str:
        node, key = label.node, label.key
        if key == "tag" and (positions := glossary.tag_positions(node[key], node.tree.language)):
            share = (point.x() - label.rect.left()) / label.rect.width()
            font = next(span.font for _, span in self._glyphs[node.id].texts if span.key == key)
            ends = (measure(label.text[:count], font) for count in range(1, len(label.text)))
            letter = sum(end < share * measure(label.text, font) for end in ends)
            shown = [n for n, code in enumerate(node[key], 1) if code != "-" or node[key].startswith(label.text)]
            lines = {
                number: as_html(f"{number}. {code} – {name.lower()}: {words}")
                for number, code, name, words in positions
            }
            return "<br>".join(f"<b>{line}</b>" if n == shown[letter] else line for n, line in lines.items())
        meaning = glossary.meaning(key, node[key], node.tree.language) if key else ""
        if meaning:
            return f"{as_html(glossary.attribute(key).name)} <b>{as_html(node[key])}</b>: {as_html(meaning)}"
        grammatemes = (glossary.meaning(key, node[key]) for key in node.attributes if key.startswith("gram/"))
        return as_html(", ".join(filter(None, grammatemes))) if key == "t_lemma" else ""

    def _lay_out(self) -> None:
        if self.enlargement == 1 or not self._room.isValid():
            self._room = self.maximumViewportSize()
        width, height = self._room.width() - SLACK, self._room.height() - SLACK
        least, most = SMALLEST * self.unit, LARGEST * self.unit
        picture, scale = Picture(), most
        if self.tree and self.layer == "m":
            words = WordsLayout(self.tree, self._setup)
            while (words.wrapped(width / scale).height + BELOW) * scale > height and scale > least:
                scale *= 0.9
            picture = words.wrapped((width - self.verticalScrollBar().sizeHint().width()) / scale / self.enlargement)
        elif self.tree:
            layouts = [TreeLayout(self.tree, self._setup, one) for one in densities(self._setup.look, self.layer)]
            fits = [min(width / layout.width, height / (layout.height + BELOW)) for layout in layouts]
            best = next((n for n, fit in enumerate(fits) if fit >= READABLE * self.unit), fits.index(max(fits)))
            picture, scale = layouts[best].picture, min(max(fits[best], least), most)
        self.picture, self._glyphs = picture, {glyph.id: glyph for glyph in picture.glyphs}
        self._scene = Scene.of(self.tree, picture) if self.tree else None
        self._scales = self._scales[0], scale * self.enlargement

    def _rest(self) -> None:
        self.morph = None
        self._show(Film(self.picture.width, self.picture.height, 1, [(1, self.picture)]), self._scales[1])

    def _show(self, film: Film, scale: float) -> None:
        self._film = film
        self.setSceneRect(0, 0, max(film.width, 1), film.height + BELOW)
        self.setTransform(QTransform.fromScale(scale, scale))
        self.viewport().update()
