"""What the optional panels have in common. `MainWindow.show_panel` docks them."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace


class Panel(QWidget):
    """Commands import a panel's module only when it is asked for, so that it costs nothing at launch."""

    title: ClassVar[str]
    area: ClassVar[Qt.DockWidgetArea] = Qt.DockWidgetArea.BottomDockWidgetArea

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.main = window
        self.is_shown = False  # a panel behind another's tab is not told of changes

    def refresh(self, workspace: Workspace) -> None:
        """The document, the sentence or the tab has changed, or the panel has come into view."""

    def show_selection(self, workspace: Workspace) -> None:
        """Only the selection has changed."""
