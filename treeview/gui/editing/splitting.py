"""Asks where the other languages of a sentence are to be split."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLabel

from treeview.corpus import editing
from treeview.corpus.editing.cuts import forms
from treeview.corpus.editing.sentences import parted_links
from treeview.corpus.editing.text import starts
from treeview.drawing.columns import zone_title
from treeview.errors import TreeviewError
from treeview.gui.widgets import ask
from treeview.model import Node, ZoneName

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

CONTEXT = 5  # words on either side of a cut


def make_way(window: MainWindow) -> None:
    """Work under way knows its sentences by their numbers, which are about to change."""
    if window.tasks:
        raise editing.EditError(f"Wait until “{window.tasks[0].title}” has finished, or cancel it.")
    if run := window.workspace.stepping:
        window.workspace.finish_run(keep=run.position > 0)


def split_before(window: MainWindow, word: Node) -> None:
    make_way(window)
    workspace = window.workspace
    bundle = workspace.bundle
    cuts = editing.suggest_cuts(workspace.shown.find(word.id) or word)  # with the help of any automatic alignment
    for name, zone in bundle.zones.items():
        if name in cuts and not zone.trees:  # the cut was counted in automatic tokens, which are not kept
            offset = starts(zone["sentence"], forms(workspace.shown.zones[name]))[cuts[name]]
            cuts[name] = len(zone["sentence"][:offset].split())
    if len(cuts) > 1 or parted_links(bundle, cuts):
        SplitDialog(window, cuts).open()
    else:
        _split(window, cuts)


def _split(window: MainWindow, cuts: dict[ZoneName, int]) -> None:
    with window.workspace.edit("Split sentence"):
        editing.split_sentence(window.workspace.bundle, cuts)


class SplitDialog(QDialog):
    def __init__(self, window: MainWindow, cuts: dict[ZoneName, int]) -> None:
        super().__init__(window)
        self.setWindowTitle("Split Sentence")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.boxes: dict[ZoneName, QComboBox] = {}
        self.parted = QLabel(wordWrap=True)
        self._window, self._cuts = window, cuts
        layout = QFormLayout(self)
        layout.addRow(QLabel("The second sentence starts at ‖."))
        for name, cut in cuts.items():
            words = forms(window.workspace.bundle.zones[name])
            box = self.boxes[name] = QComboBox(maxVisibleItems=15)
            for at in range(1, max(len(words), cut + 1)):
                box.addItem(" ".join([*words[max(at - CONTEXT, 0) : at], " ‖ ", *words[at : at + CONTEXT]]))
            box.setCurrentIndex(cut - 1)
            box.currentIndexChanged.connect(self._count)
            layout.addRow(QLabel(zone_title(name), textFormat=Qt.TextFormat.PlainText), box)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout.addRow(self.parted)
        layout.addRow(buttons)
        buttons.addButton("Split", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        self._count()

    def accept(self) -> None:
        try:
            _split(self._window, self._cuts)
        except TreeviewError as error:
            ask(self, str(error))
        else:
            super().accept()

    def _count(self) -> None:
        self._cuts = {name: box.currentIndex() + 1 for name, box in self.boxes.items()}
        count = len(parted_links(self._window.workspace.bundle, self._cuts))
        links = "1 link crosses the cut" if count == 1 else f"{count} links cross the cut"
        self.parted.setText(f"{links}, and will be removed. Coreference stays." if count else "No link is lost.")
