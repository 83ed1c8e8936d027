"""The main window: one set of panels, which shows whichever document's tab is current."""

import gc
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabBar, QTabWidget, QVBoxLayout, QWidget

from treeview.errors import TreeviewError
from treeview.gui.actions.keys import KEYMAP
from treeview.gui.actions.menus import fill_menu_bar, node_menu, update_actions
from treeview.gui.actions.registry import COMMANDS, Command
from treeview.gui.background.tasks import CANCELLED, Task
from treeview.gui.background.worker import Worker
from treeview.gui.bars.entry import EntryBar
from treeview.gui.bars.progress import ProgressBar
from treeview.gui.bars.sentence import SentenceBar
from treeview.gui.commands import debug
from treeview.gui.debugger.stepper import Stepper
from treeview.gui.docks import P, Panels, fixed_dock
from treeview.gui.documents import files, memory, saving
from treeview.gui.editing.dragging import Dragging
from treeview.gui.editing.inspector import Inspector
from treeview.gui.editing.linking import Linking
from treeview.gui.errors import show_error
from treeview.gui.navigation.places import jump
from treeview.gui.navigation.sentences import SentenceList
from treeview.gui.panes.grid import PaneGrid
from treeview.gui.theme.palettes import restore_theme
from treeview.gui.widgets import as_tip, ask
from treeview.gui.workspace import Workspace
from treeview.io import StoredDocument
from treeview.io.recovery import RecoveryLog
from treeview.translate.choosing import remembered_choice

LEFT, RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
SIZE = QSize(1600, 1000)
FRAME = QSize(8, 40)
PANEL_WIDTH = 250
STEPPER_WIDTH = 276
SAYING_TIME = 8000  # milliseconds
WARM_UP_DELAY = 300  # milliseconds after the window is up


class MainWindow(QMainWindow):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.worker: Worker = worker
        self.workspaces: list[Workspace] = []
        self.tasks: list[Task] = []
        self.panels: Panels = Panels(self)
        KEYMAP.load()
        self.commands = {name: command.action(self) for name, command in COMMANDS.items()}
        self.tabs = QTabBar(documentMode=True, autoHide=True, expanding=False, tabsClosable=True, movable=True)
        self.grid = PaneGrid()
        self.inspector = Inspector(worker, self.commands["edit_text_and_comments"])
        self.sentence_list = SentenceList()
        self.stepper: Stepper = Stepper(self)
        self.entry_bar = EntryBar(self.commands["translate_typed"], self.commands["depfix_typed"])
        self.sentence_bar = SentenceBar(self.commands)
        self.progress = ProgressBar(worker, self.tasks, self.commands["cancel"])
        sentences = self.sentence_list.under_its_filter()
        self.sentence_dock: QDockWidget = fixed_dock(self, "Sentences", sentences, LEFT, PANEL_WIDTH)
        self.stepper_dock = fixed_dock(self, "Steps", self.stepper, LEFT, STEPPER_WIDTH)
        self.inspector_dock: QDockWidget = fixed_dock(self, "Inspector", self.inspector, RIGHT, PANEL_WIDTH)
        self.linking: Linking = Linking(self)
        Dragging(self, self.linking)
        self._arrange()
        fill_menu_bar(self)
        debug.connect(self)
        memory.restore_layout(self)
        self.setAcceptDrops(True)

        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # These take no focus, so nothing else would end an edit.
        for pressed in (self.tabs.tabBarClicked, self.stepper.timeline.pressed, self.stepper.fixes.pressed):
            pressed.connect(self.inspector.commit)
        self.inspector.suggestions.arrived.connect(partial(update_actions, self))
        self.inspector.followed.connect(partial(jump, self))
        self.tabs.currentChanged.connect(self.refresh)
        self.tabs.tabMoved.connect(lambda old, new: self.workspaces.insert(new, self.workspaces.pop(old)))
        self.tabs.tabCloseRequested.connect(self.close_tab)
        self.grid.activated.connect(self.commands["edit_attributes"].trigger)
        self.grid.text_activated.connect(self.commands["edit_text_and_comments"].trigger)
        self.grid.menu_asked.connect(lambda point: node_menu(self).popup(point))
        self.sentence_bar.number.lineEdit().returnPressed.connect(self.grid.setFocus)
        self.sentence_list.clicked.connect(lambda: self.grid.setFocus())

    @property
    def workspace(self) -> Workspace:
        return self.workspaces[self.tabs.currentIndex()]

    def add_document(self, document: StoredDocument, untitled: str = "", log: RecoveryLog | None = None) -> None:
        workspace = Workspace(log or RecoveryLog(document), self.worker, untitled)
        workspace.changed.connect(self.refresh)
        workspace.selected.connect(self._show_selection)
        workspace.highlights.changed.connect(lambda: self.grid.mark(self.workspace))
        workspace.reading.grew.connect(self._show_length)
        workspace.renumbered.connect(self.cancel_tasks)  # their results would go to the wrong sentences
        workspace.reading.failed.connect(lambda message: ask(self, message))
        self.workspaces.append(workspace)
        self.tabs.setCurrentIndex(self.tabs.addTab(""))
        self.sentence_dock.raise_()
        if workspace.is_exercise:
            from treeview.gui.teaching.solving import begin

            begin(self)
        self.grid.setFocus()

    def switch_to(self, workspace: Workspace) -> None:
        self.tabs.setCurrentIndex(self.workspaces.index(workspace))

    def say(self, text: str) -> None:
        """In the status bar, for a few seconds."""
        self.statusBar().showMessage(text, SAYING_TIME)

    def close_tab(self, number: int) -> None:
        self.inspector.commit()
        if saving.may_close(self, self.workspaces[number]):
            if len(self.workspaces) == 1:
                files.open_demo(self)  # the window is never empty
            self.remove_tab(number)

    def remove_tab(self, number: int) -> None:
        self.workspaces.pop(number).close()
        self.tabs.removeTab(number)

    def show_stepper(self) -> None:
        self.sentence_dock.show()
        self.stepper_dock.show()
        self.stepper_dock.raise_()
        self.grid.setFocus()

    def show_panel(self, kind: type[P]) -> P:
        """Bring a panel forward. It is made when first asked for, and shares its area with others as a tab."""
        return self.panels.show(kind)

    def start_task(self, title: str, work: Callable[..., Iterable[object]], *arguments: object) -> Task:
        """Run a generator function in another process, with progress and Cancel in the status bar."""
        task = Task(title, work, *arguments)
        task.progressed.connect(self.progress.refresh)
        task.finished.connect(partial(self._task_finished, task))
        self.tasks.append(task)
        self.progress.refresh()
        return task

    def cancel_tasks(self) -> None:
        for task in list(self.tasks):
            task.cancel()

    def perform(self, command: Command) -> None:
        self.inspector.commit()
        try:
            if command.when is None or command.when(self):
                command.function(self)
        except TreeviewError as error:
            ask(self, str(error))
        update_actions(self)

    def refresh(self) -> None:
        workspace = self.workspace
        for number, other in enumerate(self.workspaces):
            self.tabs.setTabText(number, other.title.replace("&", "&&") + (" *" if other.modified else ""))
            self.tabs.setTabToolTip(number, "".join(as_tip(str(path)) for path in other.document.paths))
        self.setWindowTitle(f"{workspace.title}[*] – Treeview")
        self.setWindowModified(workspace.modified)
        self.sentence_bar.refresh(workspace)
        self._centre.activate()  # the panes must know their room before they are fitted
        for panel in (self.grid, self.sentence_list, self.stepper, self.inspector):
            panel.refresh(workspace)
        for optional in self.panels.shown():
            optional.refresh(workspace)
        update_actions(self)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.workspaces:
            QTimer.singleShot(0, self, self.refresh)
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source would delete the files
        event.setAccepted(bool(files.local_paths(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        from treeview.gui.teaching.marking import take_drop

        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, since the other program waits for the drop to end, and opening may ask a question.
        QTimer.singleShot(0, self, partial(take_drop, self, files.local_paths(event.mimeData())))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.inspector.commit()
        event.setAccepted(all(saving.may_close(self, workspace) for workspace in self.workspaces))
        if event.isAccepted():
            memory.save_layout(self)
            self.cancel_tasks()
            for workspace in self.workspaces:
                workspace.close()

    def _show_length(self) -> None:
        self.sentence_bar.show_document(self.workspace)
        self.sentence_list.show_length()
        update_actions(self)

    def _show_selection(self) -> None:
        self.grid.show_selection(self.workspace)
        self.inspector.refresh(self.workspace)
        for panel in self.panels.shown():
            panel.show_selection(self.workspace)
        update_actions(self)

    def _task_finished(self, task: Task) -> None:
        self.tasks.remove(task)
        self.progress.refresh()
        if task.problem not in ("", CANCELLED):
            QTimer.singleShot(0, self, lambda: ask(self, task.problem, details=task.details))

    def _arrange(self) -> None:
        self.setCentralWidget(centre := QWidget())
        self._centre = QVBoxLayout(centre)
        self._centre.setContentsMargins(0, 0, 0, 0)
        self._centre.setSpacing(0)
        self._centre.addWidget(self.tabs)
        self._centre.addWidget(self.sentence_bar)
        self._centre.addWidget(self.grid, 1)
        toolbar = self.addToolBar("Toolbar")
        toolbar.setObjectName("Toolbar")
        toolbar.setMovable(False)
        toolbar.addActions([self.commands[name] for name in ("open_files", "save", "undo", "redo")])
        toolbar.addWidget(self.entry_bar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.statusBar().addPermanentWidget(self.progress)
        self.progress.refresh()
        self.setCorner(Qt.Corner.BottomLeftCorner, LEFT)
        self.tabifyDockWidget(self.sentence_dock, self.stepper_dock)
        self.setTabPosition(LEFT, QTabWidget.TabPosition.North)
        # The size leaves out the title bar, which would push the status bar off a small screen.
        self.resize(SIZE.boundedTo(self.screen().availableSize() - FRAME))


def open_window(worker: Worker, paths: Sequence[Path], language: str = "") -> MainWindow:
    """Show the files or, if there are none that open, the demo."""
    worker.choice = remembered_choice()
    restore_theme()
    window = MainWindow(worker)
    gc.freeze()  # Qt's classes and our modules live to the end; visiting them made each full collection a stall
    files.recover(window)
    files.open_paths(window, paths, language)
    if not window.workspaces:
        files.open_demo(window)
    window.show()
    window.grid.setFocus()
    return window


def run_window(application: QApplication, paths: Sequence[Path], language: str) -> int:
    worker = Worker()
    window = open_window(worker, paths, language)
    sys.excepthook = partial(show_error, window)
    QTimer.singleShot(WARM_UP_DELAY, worker, worker.start)
    status = application.exec()
    worker.cancel()
    return status
