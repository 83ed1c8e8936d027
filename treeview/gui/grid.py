"""The panes of the current sentence: a column for each language version, a row for each layer."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from treeview.drawing.columns import LAYERS, MAIN_LAYERS, Column, columns
from treeview.drawing.marks import Marks
from treeview.drawing.related import related
from treeview.gui.pane import Pane, PictureView
from treeview.gui.sheet import Sheet
from treeview.gui.widgets import ElidedLabel
from treeview.gui.workspace import Workspace
from treeview.model import Node, ZoneName

GAP = 3
STRIP = 24  # what a pane needs besides its picture
SMALLEST_ROW = 44
SMALLEST_TREE_ROW = 120
BUSY_SCALE = 0.87  # the size at which the row that a run works on should still fit
WORDS_SHARE = 0.24  # the most of the height that the m-layer takes from the trees
EMPTY_COLUMN = 0.4  # of the width of a full one


class ColumnView:
    def __init__(self, grid: QWidget) -> None:
        self.name = ZoneName("")
        self.title = ElidedLabel(bold=True)
        self.sentence = ElidedLabel(lines=2)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.panes = {layer: Pane(layer) for layer in LAYERS}
        for widget in self.widgets():
            widget.setParent(grid)

    def widgets(self) -> list[QWidget]:
        return [self.title, self.sentence, *self.panes.values()]


class PaneGrid(QWidget):
    """Places its children itself, since a row's height depends on the pictures and on the columns' widths."""

    activated = Signal()
    menu_asked = Signal(QPoint)  # for the selected node, at a point on the screen

    def __init__(self) -> None:
        super().__init__()
        self.message = QLabel(self, alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self.message.setTextFormat(Qt.TextFormat.PlainText)
        self.sheet = Sheet(self)
        self._filters: list[QObject] = []
        self._pool: list[ColumnView] = []
        self._columns: list[ColumnView] = []
        self._layers: list[str] = []
        self._workspace: Workspace | None = None
        self._subject: object = None  # what was shown last, to tell a new sentence from a redraw
        self._step: object = None
        self._busy_layer = ""  # where the run is working; that row gets room first
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(320, 240)

    def panes(self) -> Iterator[Pane]:
        return (column.panes[layer] for column in self._columns for layer in self._layers)

    def pane(self, zone: ZoneName, layer: str) -> Pane | None:
        return next((c.panes[layer] for c in self._columns if c.name == zone and layer in self._layers), None)

    def current(self) -> tuple[ZoneName, str] | None:
        """The pane with the selection, or else the one that has the keyboard, or else the first t-tree."""
        node = self._workspace.node if self._workspace else None
        places = {(column.name, layer): column.panes[layer].view for column in self._columns for layer in self._layers}
        focused = [place for place, view in places.items() if view is self.window().focusWidget()]
        holding = [place for place in (*focused, *reversed(places)) if node and places[place].tree is node.tree]
        deepest = sorted((place for place in places if places[place].tree), key=lambda place: -"mat".find(place[1]))
        return next(iter(holding + focused + deepest), None)

    def current_view(self) -> PictureView | None:
        pane = self.pane(*place) if (place := self.current()) else None
        return pane.view if pane else None

    def view_of(self, id: str) -> PictureView | None:
        """A view that draws this node: the current one, if it does."""
        views = (self.current_view(), *reversed([pane.view for pane in self.panes()]))
        return next((view for view in views if view and view.glyph(id)), None)

    def view_at(self, on_screen: QPoint) -> PictureView | None:
        views = (pane.view for pane in self.panes())
        return next((v for v in views if v.viewport().rect().contains(v.viewport().mapFromGlobal(on_screen))), None)

    def watch(self, filter: QObject) -> None:
        """Filter the events of every view's viewport, present and future. The view is the viewport's parent."""
        self._filters.append(filter)
        for pane in (pane for column in self._pool for pane in column.panes.values()):
            pane.view.viewport().installEventFilter(filter)

    def has_keyboard(self) -> bool:
        return self.isAncestorOf(self.window().focusWidget() or self.window())

    def refresh(self, workspace: Workspace) -> None:
        self._workspace = workspace
        subject, step = (workspace, workspace.index), workspace.run.current if workspace.run else None
        is_new, stepped, self._subject, self._step = subject != self._subject, step is not self._step, subject, step
        if stepped:
            self._follow_step(workspace)
        had_trees = {pane for pane in self.panes() if pane.view.picture.glyphs and not is_new}
        had_focus = self.has_keyboard()

        shown = self._choose(workspace)
        while len(self._pool) < len(shown):
            self._pool.append(self._new_column())
        self._columns = self._pool[: len(shown)]
        for view, column in zip(self._columns, shown, strict=False):
            self._fill(view, column, workspace)
        visible = {*self.panes(), *(label for view in self._columns for label in (view.title, view.sentence))}
        for widget in (widget for view in self._pool for widget in view.widgets()):
            widget.setVisible(widget in visible)
        if had_focus and not self.has_keyboard():
            self.setFocus()
        self.message.setText(self._why_empty(workspace))
        self.message.setVisible(not (shown and self._layers))
        self._place()

        marks = self.mark(workspace)
        for pane in self.panes():
            if pane not in had_trees:
                pane.view.reveal_top()
            if stepped:
                pane.view.reveal(marks.changed.keys())

    def show_selection(self, workspace: Workspace) -> None:
        marks = self.mark(workspace)
        for pane in self.panes():
            pane.view.reveal(marks.related)
            pane.view.reveal({marks.selected})

    def uncover(self, node: Node) -> None:
        """Bring back the node's pane if it is hidden."""
        assert self._workspace
        if any(pane.view.tree is node.tree for pane in self.panes()):
            return
        arrangement, zone = self._workspace.arrangement, node.tree.zone.name
        arrangement.maximized = None
        arrangement.hidden_zones.discard(zone.origin)
        arrangement.layers[node.tree.layer] = True
        if node.tree.layer == "a":
            (arrangement.prague.discard if zone == zone.origin else arrangement.prague.add)(zone.origin)
        self._workspace.changed.emit()

    def toggle_maximized(self, place: tuple[ZoneName, str] | None) -> None:
        assert self._workspace
        arrangement = self._workspace.arrangement
        arrangement.maximized = None if arrangement.maximized else place
        self._workspace.changed.emit()
        self.show_selection(self._workspace)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _choose(self, workspace: Workspace) -> list[Column]:
        arrangement, run = workspace.arrangement, workspace.run
        every = columns(workspace.shown, [run.plan.target] if run else [])
        if arrangement.maximized and (only := [c for c in every if c.name == arrangement.maximized[0]]):
            self._layers = [arrangement.maximized[1]]
            return only
        shown = [column for column in every if column.name not in arrangement.hidden_zones]
        coming = run or workspace.automatic.job
        present = {*(MAIN_LAYERS if coming else ()), *(layer for c in shown for layer in LAYERS if c.tree(layer))}
        self._layers = [layer for layer in LAYERS if layer in present and workspace.shows(layer)]
        return shown

    def _why_empty(self, workspace: Workspace) -> str:
        if workspace.bundle.error:
            return f"This sentence cannot be read, and is kept as it is.\n\n{workspace.bundle.error}"
        if workspace.shown.trees() or workspace.arrangement.hidden_zones:
            return "Everything is hidden. Choose layers and columns above."
        return "This sentence has no trees."

    def _follow_step(self, workspace: Workspace) -> None:
        """Bring forward the trees that the block changed."""
        step = workspace.run.current if workspace.run else None
        nodes = map(workspace.shown.find, step.report.marks if step else ())
        trees = {node.tree for node in nodes if node}
        if trees or not step:
            self._busy_layer = max((tree.layer for tree in trees), default="")
        for tree in trees:
            if tree.layer == "a" and tree.zone.name != tree.zone.name.origin:
                workspace.arrangement.prague.add(tree.zone.name.origin)

    def _new_column(self) -> ColumnView:
        column = ColumnView(self)
        for layer, pane in column.panes.items():
            pane.view.clicked.connect(self._select)
            pane.view.activated.connect(partial(self._activate, column, layer))
            pane.view.menu_asked.connect(self._ask_menu)
            for filter in self._filters:
                pane.view.viewport().installEventFilter(filter)
            pane.maximize.pressed.connect(partial(self._activate, column, layer, ""))
            pane.switch.pressed.connect(partial(self._switch, column))
        self.sheet.raise_()
        return column

    def _ask_menu(self, id: str, on_screen: QPoint) -> None:
        assert self._workspace
        if id != self._workspace.selection and not self._workspace.highlights.has("also selected", id):
            self._workspace.select(id)
        self.menu_asked.emit(on_screen)

    def _select(self, id: str) -> None:
        assert self._workspace
        self._workspace.select(id)

    def _activate(self, column: ColumnView, layer: str, id: str) -> None:
        if id:
            self.activated.emit()
        else:
            self.toggle_maximized((column.name, layer))

    def _switch(self, column: ColumnView) -> None:
        assert self._workspace
        self._workspace.arrangement.prague ^= {column.name}
        self._workspace.changed.emit()

    def _fill(self, view: ColumnView, column: Column, workspace: Workspace) -> None:
        view.name = column.name
        view.title.show_text(column.title)
        is_target = workspace.run and workspace.run.plan.target == column.name
        view.sentence.show_text("" if is_target else column.sentence)  # the banner above has it, up to date
        prague = column.name in workspace.arrangement.prague
        placeholder = "Not built yet" if workspace.run else "Analysing…" if workspace.automatic.job else "None"
        if workspace.run and column.name not in (workspace.run.plan.source.origin, workspace.run.plan.target):
            placeholder = "None"
        for layer in self._layers:
            pane, tree = view.panes[layer], column.tree(layer, prague)
            switchable = layer == "a" and column.has_two_a_trees
            notes = [("Prague" if prague else "UD") if switchable else ""]
            notes.append("automatic" if tree and workspace.is_automatic(tree.root) else "")
            pane.title.show_text(" · ".join(filter(None, [LAYERS[layer], *notes])))
            pane.switch.setVisible(switchable)
            pane.switch.setText("Show UD" if prague else "Show Prague")
            pane.maximize.setText("Restore" if workspace.arrangement.maximized else "Maximize")
            pane.maximize.setVisible(tree is not None or workspace.arrangement.maximized is not None)
            pane.view.show_tree(tree, placeholder)

    def mark(self, workspace: Workspace) -> Marks:
        node, step = workspace.node, workspace.run.current if workspace.run else None
        lit = {other.id for other in related(node)} if node else set()
        marks = Marks(workspace.selection, lit, step.report.marks if step else {}, *workspace.highlights.shown())
        for pane in self.panes():
            pane.view.mark(marks)
        return marks

    def _place(self) -> None:
        self.message.setGeometry(self.rect())
        self.sheet.setGeometry(self.rect())
        if not self._columns:
            return
        shares = [1 if any(c.panes[layer].view.tree for layer in self._layers) else EMPTY_COLUMN for c in self._columns]
        widths = [int((self.width() - GAP) * share / sum(shares)) - GAP for share in shares]
        lefts = [GAP + sum(widths[:number]) + number * GAP for number in range(len(widths))]
        top = 0
        for labels in ([c.title for c in self._columns], [c.sentence for c in self._columns]):
            for label, left, width in zip(labels, lefts, widths, strict=True):
                label.setGeometry(left + 2, top, width - 4, label.height())
                label.show_text(label.full_text)
            height = max(label.sizeHint().height() for label in labels)
            for label in labels:
                label.resize(label.width(), height)
            top += height
        top += GAP
        for layer, height in self._row_heights(widths, self.height() - top).items():
            for column, left, width in zip(self._columns, lefts, widths, strict=True):
                column.panes[layer].setGeometry(left, top, width, height - GAP)
            top += height

    def _row_heights(self, widths: list[int], room: int) -> dict[str, int]:
        wanted = {
            layer: max(c.panes[layer].view.wanted_height(w - 6) for c, w in zip(self._columns, widths, strict=True))
            for layer in self._layers
        }
        heights = {layer: max(height + STRIP + GAP, SMALLEST_ROW) for layer, height in wanted.items()}
        trees = [layer for layer in heights if layer != "m" and wanted[layer]]
        if trees and "m" in heights:
            heights["m"] = min(heights["m"], max(room * WORDS_SHARE, room - sum(heights[layer] for layer in trees)))
        # A small further layer, such as the names, keeps its height.
        sharing = [layer for layer in trees if layer in MAIN_LAYERS or heights[layer] > SMALLEST_TREE_ROW]
        sharing = sharing or trees or [layer for layer in heights if layer != "m"] or list(heights)
        left = max(room - sum(height for layer, height in heights.items() if layer not in sharing), room / 2)
        total = sum(heights[layer] for layer in sharing)
        if self._busy_layer in sharing and len(sharing) > 1 and total > left:
            sharing.remove(self._busy_layer)
            busy = heights[self._busy_layer]
            heights[self._busy_layer] = max(busy * left / total, min(busy * BUSY_SCALE, left - SMALLEST_TREE_ROW))
            left, total = left - heights[self._busy_layer], sum(heights[layer] for layer in sharing)
        for layer in sharing:
            heights[layer] *= left / total
        squeeze = min(room / max(sum(heights.values()), 1), 1)
        return {layer: int(height * squeeze) for layer, height in heights.items()}
