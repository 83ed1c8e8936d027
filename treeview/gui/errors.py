"""Shows an exception in a slot, which Qt would only print."""

import sys
import traceback
from types import TracebackType

from PySide6.QtWidgets import QApplication, QWidget

from treeview.errors import TreeviewError
from treeview.gui.widgets import ask


def show_error(window: QWidget, _kind: type[BaseException], error: BaseException, _place: TracebackType | None) -> None:
    """With its window bound, this is a `sys.excepthook`."""
    if isinstance(error, TreeviewError):
        ask(window, str(error))
        return
    details = "".join(traceback.format_exception(error))
    print(details, file=sys.stderr)
    if not QApplication.activeModalWidget():  # a fault in painting would open box after box
        message = f"Treeview has run into a fault of its own: {error}\nYour documents are still open."
        ask(window, message, details=details)
