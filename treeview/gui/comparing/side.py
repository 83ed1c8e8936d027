"""One annotation's tree, with its differences from the other marked."""

from PySide6.QtWidgets import QFrame

from treeview.corpus.comparing.differences import HEAD, STRUCTURE, Difference
from treeview.drawing.look import Look, Setup
from treeview.drawing.marks import Highlight, Marks
from treeview.gui.layouts import down
from treeview.gui.painting import measure
from treeview.gui.panes.pane import PictureView
from treeview.gui.panes.tooltips import explanation
from treeview.gui.widgets import ElidedLabel
from treeview.gui.workspace import Workspace
from treeview.model import Zone


class Side(QFrame):
    def __init__(self, workspace: Workspace, number: int, look: Look) -> None:
        super().__init__()
        self.workspace, self._number, self._setup = workspace, number, Setup(measure, look)
        self.title, self.sentence = ElidedLabel(bold=True), ElidedLabel(lines=2)
        self.views = {
            layer: PictureView(layer, lambda node: explanation(node, self._setup, workspace)) for layer in "at"
        }
        self.setLayout(down(self.title, self.sentence, *self.views.values()))
        self.views["t"].hide()
        self.title.show_text(workspace.title)

    def show_zone(self, zone: Zone, layer: str, differences: list[Difference], current: Difference | None) -> None:
        unsaved = " (unsaved)" if self.workspace.modified else ""
        self.title.show_text(
            f"{self.workspace.title}{unsaved} · {zone.name.label} · sentence {zone.bundle.index + 1:,}"
        )
        self.sentence.show_text(zone["sentence"])
        for own, view in self.views.items():
            view.setVisible(own == layer)
        view, chosen = self.views[layer], current.ids[self._number] if current else ()
        view.show_tree(zone.trees.get(layer), self._setup, "None")
        view.fit()
        keys: dict[str, set[str]] = {}
        notes = {}
        for one in differences:
            for id in one.ids[self._number] if one.sentences[self._number] == zone.bundle.index else ():
                keys.setdefault(id, set()).update(() if one.kind in STRUCTURE else [one.kind])
                if one.kind == HEAD and id in chosen:
                    notes[id] = f"other side: under “{one.values[1 - self._number]}”"
        underlined = {id: own for id, own in keys.items() if own}
        highlights: dict[Highlight, set[str]] = {"different": set(keys), "also selected": set(chosen[1:])}
        view.mark(Marks(next(iter(chosen), ""), changed=underlined, highlights=highlights, notes=notes))
        view.reveal(set(chosen))
