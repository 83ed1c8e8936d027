"""Chooses the panes, labels and highlights of a figure beside a live preview, and copies or saves it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QWidget,
)

from treeview.drawing.columns import LAYERS, short_title
from treeview.drawing.figures import tikz
from treeview.drawing.figures.figure import Place, every_pane
from treeview.drawing.look import STYLES, forms_of
from treeview.drawing.marks import Marks
from treeview.gui.asking import choose_output
from treeview.gui.figures import clipboard
from treeview.gui.figures.preview import Preview
from treeview.gui.figures.rendering import save
from treeview.gui.figures.shown import page_of, remember_figure, shown_figure
from treeview.gui.layouts import across, down
from treeview.gui.panes.label_dialog import LabelTicks
from treeview.gui.widgets import ElidedLabel, attempt

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

SIZE, SIDE_WIDTH = QSize(1320, 860), 420
FILTERS = ("PDF (*.pdf)", "SVG (*.svg)", "PNG (*.png)", "TikZ, standalone (*.tex)", "TikZ, picture only (*.tikz)")
CENTIMETRES_A_POINT = 2.54 / 72


class FigureDialog(QDialog):
    """Nothing that is chosen here changes the window."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window, self._workspace = window, (workspace := window.workspace)
        self.figure = figure = shown_figure(window)
        self.panes = {place: QCheckBox() for place, _ in every_pane(workspace.shown)}
        self.forms: dict[str, QComboBox] = {}
        layers = [layer for layer in LAYERS if any(place.layer == layer for place in self.panes)]
        first = min((place.layer for place in figure.panes), key=lambda layer: -"mat".find(layer), default="")
        self.labels = LabelTicks(
            lambda: workspace, layers, first, lambda: self.figure.look, lambda look: self._set(look=look)
        )
        self.preview, self.status, self.fitted = Preview(), ElidedLabel(), QCheckBox("&Fit")
        self.fitted.setChecked(True)
        self._outputs = [self._button(f"Copy {kind}", partial(self._copy, kind)) for kind in clipboard.KINDS]
        self._outputs.append(self._button("&Save…", self._save))
        self._clear = self._button("Clear &Highlights", lambda: self._set(highlighted=frozenset()))
        self._arrange(layers)
        self.resize(SIZE.boundedTo(self.screen().availableSize() - QSize(40, 70)))
        self.preview.clicked.connect(lambda id: self._set(highlighted=self.figure.highlighted ^ {id}))
        self.fitted.toggled.connect(lambda: self._set())
        self.finished.connect(lambda: remember_figure(self.figure))
        self._set()

    def _arrange(self, layers: list[str]) -> None:
        options = QGridLayout()
        options.setVerticalSpacing(2)
        for number, option in enumerate(self._options()):
            options.addWidget(option, *divmod(number, 2))
        side = QWidget(minimumWidth=SIDE_WIDTH)
        side.setLayout(down(self._pane_table(layers), options, self.labels, tall=self.labels))
        above = across(self.status, self._clear, self.fitted, wide=self.status)
        below = across(None, *self._outputs, self._button("Close", self.reject))
        layout = QHBoxLayout(self)
        layout.addWidget(side)
        layout.addLayout(down(above, self.preview, below), 1)

    def _pane_table(self, layers: list[str]) -> QGridLayout:
        table, zones = QGridLayout(), list(dict.fromkeys(place.zone for place in self.panes))
        table.setVerticalSpacing(2)
        for number, zone in enumerate(zones, 1):
            heading = QLabel(short_title(zone), wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter)
            heading.setTextFormat(Qt.TextFormat.PlainText)
            table.addWidget(heading, 0, number)
        for number, layer in enumerate(layers, 1):
            table.addWidget(QLabel(LAYERS[layer]), number, 0)
            if len(forms_of(layer)) > 1:
                table.addWidget(self._form_choice(layer), number, len(zones) + 1)
        for place, box in self.panes.items():
            box.setAccessibleName(f"{short_title(place.zone)}, {LAYERS[place.layer]}")
            box.setChecked(place in self.figure.panes)
            box.toggled.connect(partial(self._toggle_pane, place))
            row, column = layers.index(place.layer) + 1, zones.index(place.zone) + 1
            table.addWidget(box, row, column, Qt.AlignmentFlag.AlignCenter)
        return table

    def _form_choice(self, layer: str) -> QComboBox:
        choice = self.forms[layer] = QComboBox()
        choice.setAccessibleName(f"Form of the {LAYERS[layer]}")
        choice.addItems([form.capitalize() for form in forms_of(layer)])
        choice.setCurrentText(self.figure.look.form(layer).capitalize())
        choice.currentTextChanged.connect(lambda form: self._set(look=self.figure.look.with_form(layer, form.lower())))
        return choice

    def _options(self) -> Iterator[QWidget]:
        figure = self.figure
        style = QComboBox()
        style.setAccessibleName("Style")
        style.addItems([f"{name} style" for name in STYLES])
        style.setCurrentIndex(STYLES.index(figure.look.style))
        style.currentIndexChanged.connect(lambda index: self._set_look(style=STYLES[index]))
        yield style
        yield self._option("&Greyscale", "greyscale")
        yield self._option("&Alignment of all nodes", "all_alignment")
        yield self._option("Co&reference", "coreference")
        yield self._option("&Titles", "titles")
        yield self._option("Se&ntences", "sentences")
        yield self._option("Layers side &by side", "beside")
        yield self._option("C&ounterparts of highlights", "counterparts")
        if figure.marks != Marks():
            marks = QCheckBox("Changes and other &marks")
            marks.setChecked(True)
            marks.toggled.connect(lambda is_on: self._set(marks=figure.marks if is_on else Marks()))
            yield marks

    def _option(self, title: str, key: str) -> QCheckBox:
        is_own = hasattr(self.figure, key)
        box, change = QCheckBox(title), self._set if is_own else self._set_look
        box.setChecked(getattr(self.figure if is_own else self.figure.look, key))
        box.toggled.connect(lambda is_on: change(**{key: is_on}))
        return box

    def _button(self, title: str, act: Callable[[], object]) -> QPushButton:
        button = QPushButton(title, autoDefault=False)
        button.clicked.connect(lambda: attempt(self, act))
        return button

    def _toggle_pane(self, place: Place, _is_on: bool) -> None:
        self._set(panes=self.figure.panes ^ {place})

    def _set_look(self, **changes: Any) -> None:
        self._set(look=replace(self.figure.look, **changes))
        self.labels.refresh()  # each style has its own usual labels

    def _set(self, **changes: Any) -> None:
        self.figure = replace(self.figure, **changes)
        page = page_of(self._workspace, self.figure)
        self.preview.show_page(page, self.figure.theme, self.fitted.isChecked())
        self._clear.setEnabled(bool(self.figure.highlighted))
        for button in self._outputs:
            button.setEnabled(page is not None)
        size = (f"{side * page.points * CENTIMETRES_A_POINT:.1f}" for side in page[:2]) if page else ()
        self.status.show_text(f"{' × '.join(size)} cm. Click a node to highlight it." if page else "")

    def _copy(self, kind: str) -> None:
        page = self.preview.page
        assert page
        clipboard.copy(page, self.figure.theme, kind)
        self.status.show_text(f"{kind} copied. {tikz.caveat(page) if kind == clipboard.TIKZ else ''}".strip())

    def _save(self) -> None:
        assert self.preview.page
        if path := choose_output(self._window, "Save the Figure", f"figure-{self._workspace.index + 1}", *FILTERS):
            caveat = save(self.preview.page, self.figure.theme, path)
            self.status.show_text(f"Saved {path.name}. {caveat}".strip())
