"""The panes of the current sentence: a column for each language version, a row for each layer."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from treeview.corpus.nearby import node_nearby
from treeview.drawing.columns import LAYERS, Column, short_title
from treeview.drawing.look import ARCS, Look, Setup
from treeview.drawing.marks import Marks
from treeview.drawing.related import related
from treeview.gui.painting import measure
from treeview.gui.panes.arrangement import recall_look, remember_look
from treeview.gui.panes.choosing import choose_panes, placeholder, unfold_selection, why_empty
from treeview.gui.panes.collector import IdleCollector
from treeview.gui.panes.frames import ColumnView, Pane
from treeview.gui.panes.menu import fill_menu
from treeview.gui.panes.pane import PictureView
from treeview.gui.panes.placing import place_panes
from treeview.gui.panes.sheet import Sheet
from treeview.gui.panes.tooltips import explanation
from treeview.gui.treelets.outlines import with_outlines
from treeview.gui.workspace import Workspace
from treeview.model import Node, ZoneName
from treeview.translate.analysis.universal import is_marked
from treeview.translate.unknown import unknown_words


class PaneGrid(QWidget):
    activated = Signal()
    menu_asked = Signal(QPoint)  # for the selected node, at a point on the screen
    look_changed = Signal()

    workspace: Workspace  # from the first refresh on

    def __init__(self) -> None:
        super().__init__()
        self.look = recall_look()
        self.is_maximized = False  # not if this sentence lacks the pane that is to be
        self.pointed_key = ""  # the attribute whose label was right-clicked
        self.message = QLabel(self, alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self.message.setTextFormat(Qt.TextFormat.PlainText)
        self._band = QFrame(self, frameShape=QFrame.Shape.StyledPanel)
        self.sheet = Sheet(self)
        self._filters: list[QObject] = []
        self._pool: list[ColumnView] = []
        self._columns: list[ColumnView] = []
        self._layers: list[str] = []
        self._setup = Setup(measure)
        self._subject: object = None  # what was shown last, to tell a new sentence from a redraw
        self._step: object = None
        self._version: object = None
        self._busy_layer = ""  # where the run is working; that row gets room first
        self._favoured = ""  # the layer last worked with, which stays open when there is room for only one
        self._is_moving = False
        self.collector = IdleCollector(self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(320, 240)

    def panes(self) -> Iterator[Pane]:
        return (column.panes[layer] for column in self._columns for layer in self._layers)

    def pane(self, zone: ZoneName, layer: str) -> Pane | None:
        return next((c.panes[layer] for c in self._columns if c.name == zone and layer in self._layers), None)

    def current(self) -> tuple[ZoneName, str] | None:
        """The pane with the selection, or else the one that has the keyboard, or else the first t-tree."""
        places = {(column.name, layer): column.panes[layer].view for column in self._columns for layer in self._layers}
        focused = [place for place, view in places.items() if view is self.window().focusWidget()]
        holding = [place for place in (*focused, *reversed(places)) if places[place].glyph(self.workspace.selection)]
        deepest = sorted((place for place in places if places[place].tree), key=lambda place: -"mat".find(place[1]))
        return next(iter(holding + focused + deepest), None)

    def current_view(self) -> PictureView | None:
        current = self.current()
        pane = self.pane(*current) if current else None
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
        self.workspace = workspace
        subject, step = (workspace, workspace.index), workspace.run.current if workspace.run else None
        is_new, stepped, self._subject, self._step = subject != self._subject, step is not self._step, subject, step
        version = workspace.run.version if workspace.run else None
        if stepped:
            self._follow_step(is_rerun=bool(version and version.before) and version is not self._version)
        self._version = version
        unfold_selection(workspace)
        workspace.arrangement.remember()
        elsewhere = cache(partial(node_nearby, workspace.bundle)) if is_new else self._setup.elsewhere
        self._setup = Setup(measure, self.look, frozenset(workspace.arrangement.folded), elsewhere)
        seen = {pane: pane.view.form for pane in self.panes() if pane.view.picture.glyphs and not is_new}
        with self._moving():
            self._show()
            self._place()
            marks = self.mark(workspace)
            for pane in reversed(list(self.panes())):
                if seen.get(pane) != pane.view.form:
                    pane.view.reveal_top()
                if stepped:
                    pane.view.reveal(marks.changed.keys())

    def mark(self, workspace: Workspace) -> Marks:
        self.collector.postpone()
        node, step = workspace.node, workspace.run.current if workspace.run else None
        lit = {other.id for other in related(node)} if node else set()
        changed, notes = (step.report.marks, step.report.notes) if step else ({}, {})
        notes = notes | dict.fromkeys(unknown_words(workspace.shown), "unknown")
        marks = with_outlines(Marks(workspace.selection, lit, changed, *workspace.highlights.shown(), notes), workspace)
        with self._moving():
            for pane in self.panes():
                pane.view.mark(marks)
        return marks

    def show_selection(self, workspace: Workspace) -> None:
        self.pointed_key = ""
        if unfold_selection(workspace):
            self.refresh(workspace)
        with self._moving():
            self.mark(workspace)
            if (node := workspace.node) and node.tree.layer != self._favoured:
                self._favour(node.tree.layer)
            self._reveal_selection()

    def set_look(self, look: Look) -> None:
        self.look = look
        remember_look(look)
        self._rearrange()
        self.look_changed.emit()

    def uncover(self, node: Node) -> None:
        """Bring back the node's pane if it is hidden."""
        if self.view_of(node.id) or any(pane.view.tree is node.tree for pane in self.panes()):
            return
        arrangement, zone, layer = self.workspace.arrangement, node.tree.zone.name, node.tree.layer
        arrangement.maximized = (zone.origin, layer) if self.is_maximized else None
        arrangement.hidden_zones.discard(zone.origin)
        arrangement.layers[layer] = True
        if layer == "a":
            (arrangement.prague.discard if zone == zone.origin else arrangement.prague.add)(zone.origin)
        self.workspace.changed.emit()

    def zoom_by(self, steps: int) -> None:
        views = [pane.view for pane in self.panes()]
        with self._moving():
            for view in [*[view for view in views if view.row][:1], *(view for view in views if not view.row)]:
                view.zoom_by(steps)  # the rows of the band follow its first

    def toggle_maximized(self, place: tuple[ZoneName | None, str] | None) -> None:
        self.workspace.arrangement.maximized = None if self.is_maximized else place
        self._rearrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        with self._moving():
            self._place()
            self._reveal_selection()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The Menu key."""
        view = self.view_of(id := self.workspace.selection)
        if event.reason() == QContextMenuEvent.Reason.Keyboard and view and (rect := view.rect_of(id)):
            self._ask_menu(id, "", view.viewport().mapToGlobal(rect.center()))

    def _reveal_selection(self) -> None:
        for pane in self.panes():
            pane.view.reveal(pane.view.marks.related)
        for pane in self.panes():  # afterwards, since the rows of the band scroll together
            pane.view.reveal({pane.view.marks.selected})

    def _favour(self, layer: str) -> None:
        self._favoured = layer
        closed = [pane.view for pane in self.panes() if pane.view.layer == layer and not pane.view.height()]
        if closed:
            self._place()
        for view in closed:
            view.reveal_top()

    def _rearrange(self) -> None:
        self.workspace.changed.emit()
        self.show_selection(self.workspace)

    def _show(self) -> None:
        shown, self._layers, self.is_maximized = choose_panes(self.workspace)
        had_focus = self.has_keyboard()
        self._pool += (ColumnView(self) for _ in shown[len(self._pool) :])
        self._columns = self._pool[: len(shown)]
        self.sheet.forget_links()
        for view, column in zip(self._columns, shown, strict=True):
            self._fill(view, column)
        visible = {*self.panes(), *(label for view in self._columns for label in (view.title, view.sentence))}
        for widget in (widget for view in self._pool for widget in view.widgets()):
            widget.setVisible(widget in visible)
        if had_focus and not self.has_keyboard():
            self.setFocus()
        self.message.setText(why_empty(self.workspace))
        self.message.setVisible(not (shown and self._layers))

    def _follow_step(self, is_rerun: bool) -> None:
        """Bring forward the trees that the block changed. After an edit, the row that it was made in stays open."""
        workspace = self.workspace
        step = workspace.run.current if workspace.run else None
        nodes = map(workspace.shown.find, step.report.marks if step else ())
        trees = {node.tree for node in nodes if node}
        if trees or not step:
            self._busy_layer = max((tree.layer for tree in trees), default="")
            if not is_rerun:
                self._favoured = self._busy_layer or self._favoured
        for tree in trees:
            if tree.layer == "a" and tree.zone.name != tree.zone.name.origin:
                workspace.arrangement.prague.add(tree.zone.name.origin)

    def _fill(self, view: ColumnView, column: Column) -> None:
        workspace, run = self.workspace, self.workspace.run
        view.name = column.name
        view.title.show_text(column.title)
        is_target = run and run.plan.target == column.name
        view.sentence.show_text("" if is_target else column.sentence)  # the banner above has it, up to date
        prague = column.name in workspace.arrangement.prague
        for layer in self._layers:
            pane, tree = view.panes.get(layer) or self._new_pane(view, layer), column.tree(layer, prague)
            form, switchable = self.look.form(layer), layer == "a" and column.has_two_a_trees
            notes = [short_title(column.name) if form == ARCS else "", ("Prague" if prague else "UD") * switchable]
            notes.append("automatic" if tree and (workspace.is_automatic(tree.root) or is_marked(tree)) else "")
            pane.title.show_text(" · ".join(filter(None, [LAYERS[layer], *notes])))
            pane.caption.setText(short_title(column.name))
            pane.switch.setVisible(switchable)
            pane.switch.setText("Show UD" if prague else "Show Prague")
            pane.options.setText(f"{form.capitalize()} ▾")
            pane.maximize.setText("Restore" if self.is_maximized else "Maximize")
            pane.maximize.setVisible(tree is not None or self.is_maximized)
            pane.view.show_tree(tree, self._setup, placeholder(workspace, column))

    def _new_pane(self, column: ColumnView, layer: str) -> Pane:
        pane = column.panes[layer] = Pane(self, layer, self._explain)
        view = pane.view
        view.clicked.connect(lambda id: self.workspace.select(id))
        view.activated.connect(partial(self._activate, column, layer))
        view.menu_asked.connect(self._ask_menu)
        view.moved.connect(partial(self._follow_view, view))
        view.zoomed.connect(partial(self._follow_zoom, view))
        pane.maximize.pressed.connect(partial(self._activate, column, layer, ""))
        pane.pressed.connect(partial(self._favour, layer))
        pane.switch.pressed.connect(partial(self._switch, column))
        pane.menu.aboutToShow.connect(lambda: fill_menu(pane.menu, self, column.name, layer))
        for filter in self._filters:
            view.viewport().installEventFilter(filter)
        self.sheet.raise_()
        return pane

    def _explain(self, node: Node) -> str:
        return explanation(node, self._setup, self.workspace)

    def _ask_menu(self, id: str, key: str, on_screen: QPoint) -> None:
        if id not in (self.workspace.selection, *self.workspace.also_selected):
            self.workspace.select(id)
        self.pointed_key = key
        self.menu_asked.emit(on_screen)

    def _activate(self, column: ColumnView, layer: str, id: str) -> None:
        if id:
            self.activated.emit()
        else:
            self.toggle_maximized((column.name, layer))

    def _switch(self, column: ColumnView) -> None:
        self.workspace.arrangement.prague ^= {column.name}
        self.workspace.changed.emit()

    def _in_band_with(self, view: PictureView) -> list[PictureView]:
        return [pane.view for pane in self.panes() if view.row and pane.view.row]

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
            if self._columns:
                place_panes(self, self._band, self._columns, self._layers, self._busy_layer, self._favoured)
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
            rows = {layer: [column.panes[layer].view for column in self._columns] for layer in self._layers}
            self.sheet.draw_alignment(rows if self._columns else {}, self.look.all_alignment)
