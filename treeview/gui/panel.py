"""What the optional panels have in common. `MainWindow.show_panel` docks them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from treeview.gui.layouts import Part, down

if TYPE_CHECKING:
    from treeview.gui.background.tasks import Task
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace


class Panel(QWidget):
    """Commands import a panel's module only when it is asked for, so that it costs nothing at launch."""

    title: ClassVar[str]
    area: ClassVar[Qt.DockWidgetArea] = Qt.DockWidgetArea.BottomDockWidgetArea
    beside: ClassVar[str] = ""  # the title of the fixed dock whose place it shares as a tab
    lines: ClassVar[int] = 13  # of text: its height at first

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.main = window
        self.is_shown = False  # a panel behind another's tab is not told of changes
        self.task: Task | None = None  # the last that it started

    def stack(self, *parts: Part, tall: Part = None) -> None:
        """Lay the panel out, from top to bottom."""
        self.setLayout(layout := down(*parts, tall=tall))
        layout.setContentsMargins(4, 0, 4, 2)

    def sizeHint(self) -> QSize:
        """As narrow as it can be, since a dock at the side takes room from the trees."""
        return QSize(self.minimumSizeHint().width(), self.lines * self.fontMetrics().lineSpacing())

    def start_task(self, title: str, work: Callable[..., Iterable[object]], *arguments: object) -> Task:
        """In place of the one before."""
        self.drop_task()
        self.task = self.main.start_task(title, work, *arguments)
        return self.task

    def drop_task(self) -> None:
        task, self.task = self.task, None
        if task:
            task.cancel()

    @property
    def caveat(self) -> str:
        """What to say before the task's results while they are not all there."""
        return self.task.caveat if self.task else ""

    def refresh(self, workspace: Workspace) -> None:
        """The document, the sentence or the tab has changed, or the panel has come into view."""

    def show_selection(self, workspace: Workspace) -> None:
        """Only the selection has changed."""
