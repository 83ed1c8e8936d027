"""The panes of the current sentence: a column for each language version, a row for each layer."""

from functools import cache, partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QContextMenuEvent

from treeview.corpus.nearby import node_nearby
from treeview.drawing.columns import LAYERS, Column, short_title
from treeview.drawing.look import ARCS, Look, Setup
from treeview.drawing.marks import Marks
from treeview.drawing.related import related
from treeview.gui.painting import measure
from treeview.gui.panes.arrangement import remember_look
from treeview.gui.panes.board import Board
from treeview.gui.panes.choosing import PHRASES, choose_panes, placeholder, unfold_selection, why_empty
from treeview.gui.panes.collector import IdleCollector
from treeview.gui.panes.frames import ColumnView, Pane
from treeview.gui.panes.menu import fill_menu
from treeview.gui.panes.pane import PictureView
from treeview.gui.panes.tooltips import explanation
from treeview.gui.treelets.outlines import with_outlines
from treeview.gui.workspace import Workspace
from treeview.model import Node, ZoneName
from treeview.translate.analysis.universal import is_marked
from treeview.translate.phrases.middle import is_middle
from treeview.translate.unknown import unknown_words


class PaneGrid(Board):
    activated = Signal()
    text_activated = Signal()
    menu_asked = Signal(QPoint)  # for the selected node, at a point on the screen
    look_changed = Signal()

    workspace: Workspace  # from the first refresh on

    def __init__(self) -> None:
        super().__init__()
        self.is_maximized = False  # not if this sentence lacks the pane that is to be
        self.pointed_key = ""  # the attribute whose label was right-clicked
        self.collector = IdleCollector(self)
        self._pool: list[ColumnView] = []
        self._setup = Setup(measure)
        self._subject: tuple[Workspace | None, int] = None, 0  # shown last, to tell a new sentence from a redraw
        self._step: object = None
        self._version: object = None

    def current(self) -> tuple[ZoneName, str] | None:
        """The pane with the selection, or else with the keyboard, or else the first of the layer last used."""
        pane = self._current_pane()
        return (pane.zone, pane.view.layer) if pane else None

    def current_view(self) -> PictureView | None:
        pane = self._current_pane()
        return pane.view if pane else None

    def view_of(self, id: str) -> PictureView | None:
        """A view that draws this node: the current one, if it does."""
        views = (self.current_view(), *reversed([pane.view for pane in self.panes()]))
        return next((view for view in views if view and view.glyph(id)), None)

    def refresh(self, workspace: Workspace) -> None:
        self.workspace = workspace
        if workspace is not self._subject[0]:  # the file's own trees come before automatic ones
            self.attention.favoured = "t" if any(tree.layer == "t" for tree in workspace.bundle.trees()) else "a"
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
            for pane in reversed(self.panes()):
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
            if node := workspace.node:
                view = self.current_view()
                self.open_row("m" if view and view.layer == "m" else node.tree.layer)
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

    def toggle_maximized(self, place: tuple[ZoneName | None, str] | None) -> None:
        self.workspace.arrangement.maximized = None if self.is_maximized else place
        self._rearrange()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The Menu key."""
        view = self.view_of(id := self.workspace.selection)
        if event.reason() == QContextMenuEvent.Reason.Keyboard and view and (rect := view.rect_of(id)):
            self._ask_menu(id, "", view.viewport().mapToGlobal(rect.center()))

    def _current_pane(self) -> Pane | None:
        panes = self.panes()
        focused = [pane for pane in panes if pane.view is self.window().focusWidget()]
        holding = [pane for pane in (*focused, *reversed(panes)) if pane.view.glyph(self.workspace.selection)]
        filled = sorted((pane for pane in panes if pane.view.tree), key=lambda pane: -"mat".find(pane.view.layer))
        favoured = [pane for pane in filled if pane.view.layer == self.attention.favoured]
        return next(iter(holding + focused + favoured + filled), None)

    def _rearrange(self) -> None:
        self.workspace.changed.emit()
        self.show_selection(self.workspace)

    def _show(self) -> None:
        choice, had_focus = choose_panes(self.workspace), self.has_keyboard()
        self.is_maximized = choice.is_maximized
        self._pool += (self._new_column() for _ in choice.columns[len(self._pool) :])
        views = dict(zip(choice.columns, self._pool, strict=False))
        self.sheet.forget_links()
        headed = [self._head(views[column], column) for column in choice.headed()]
        rows = [[self._fill(views[column], column, layer) for column in row] for layer, row in choice.rows()]
        self.set_panes(headed, rows)
        visible = {*self.panes(), *(label for view in self.columns for label in (view.title, view.sentence))}
        for widget in (widget for view in self._pool for widget in view.widgets()):
            widget.setVisible(widget in visible)
        if had_focus and not self.has_keyboard():
            self.setFocus()
        self.message.setText(why_empty(self.workspace))
        self.message.setVisible(not self.rows)

    def _follow_step(self, is_rerun: bool) -> None:
        """Bring forward the trees that the block changed. After an edit, the row that it was made in stays open."""
        workspace = self.workspace
        step = workspace.run.current if workspace.run else None
        marks = step.report.marks if step else {}
        # Links only follow the words that a block moves, and are no reason to leave those.
        changed = [id for id, keys in marks.items() if not all(key.endswith(".rf") for key in keys)] or marks
        trees = {node.tree for node in map(workspace.shown.find, changed) if node}
        if trees or not step:
            self.attention.busy = max((tree.layer for tree in trees), default="")
            if not is_rerun:
                self.attention.favoured = self.attention.busy or self.attention.favoured
        for tree in trees:
            if tree.layer == "a" and tree.zone.name != tree.zone.name.origin:
                workspace.arrangement.prague.add(tree.zone.name.origin)

    def _head(self, view: ColumnView, column: Column) -> ColumnView:
        run = self.workspace.run
        view.name = column.name
        view.title.show_text(column.title)
        is_target = run and run.plan.target == column.name
        view.sentence.show_text("" if is_target else column.sentence)  # the banner above has it, up to date
        return view

    def _fill(self, view: ColumnView, column: Column, layer: str) -> Pane:
        workspace = self.workspace
        if layer not in view.panes:
            view.panes[layer] = self._new_pane(layer)
        prague = column.name in workspace.arrangement.prague
        pane, tree, form = view.panes[layer], column.tree(layer, prague), self.look.form(layer)
        switchable = layer == "a" and column.has_two_a_trees
        pane.zone = column.name
        pane.set_title(
            PHRASES if layer == "a" and is_middle(column.name) else LAYERS[layer],
            short_title(column.name) if form == ARCS else "",
            ("Prague" if prague else "UD") if switchable else "",
            "automatic" if tree and (workspace.is_automatic(tree.root) or is_marked(tree)) else "",
        )
        pane.caption.setText(short_title(column.name))
        pane.switch.setVisible(switchable)
        pane.switch.setText("Show UD" if prague else "Show Prague")
        pane.options.setText(f"{form.capitalize()} ▾")
        pane.maximize.setText("Restore" if self.is_maximized else "Maximize")
        pane.maximize.setVisible(tree is not None or self.is_maximized)
        pane.view.show_tree(tree, self._setup, placeholder(workspace, column))
        return pane

    def _new_column(self) -> ColumnView:
        view = ColumnView(self)
        view.sentence.double_clicked.connect(self.text_activated)
        return view

    def _new_pane(self, layer: str) -> Pane:
        pane = Pane(self, layer, self._explain)
        pane.view.clicked.connect(lambda id: self.workspace.select(id))
        pane.view.activated.connect(partial(self._activate, pane))
        pane.view.menu_asked.connect(self._ask_menu)
        pane.maximize.pressed.connect(partial(self._activate, pane, ""))
        pane.switch.pressed.connect(partial(self._switch, pane))
        pane.menu.aboutToShow.connect(lambda: fill_menu(pane.menu, self, pane.zone, layer))
        self._adopt(pane)
        return pane

    def _explain(self, node: Node) -> str:
        return explanation(node, self._setup, self.workspace)

    def _ask_menu(self, id: str, key: str, on_screen: QPoint) -> None:
        if id not in (self.workspace.selection, *self.workspace.also_selected):
            self.workspace.select(id)
        self.pointed_key = key
        self.menu_asked.emit(on_screen)

    def _activate(self, pane: Pane, id: str) -> None:
        if id:
            self.activated.emit()
        else:
            self.toggle_maximized((pane.zone, pane.view.layer))

    def _switch(self, pane: Pane) -> None:
        self.workspace.arrangement.prague ^= {pane.zone}
        self.workspace.changed.emit()
