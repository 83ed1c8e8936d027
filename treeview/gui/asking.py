"""The dialogs that commands and panels share: one of a list, files to read and to write, forms, and waiting."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QInputDialog,
    QLabel,
    QMainWindow,
    QProgressDialog,
    QWidget,
)

from treeview.errors import TreeviewError
from treeview.gui.widgets import ask
from treeview.io import Cancelled
from treeview.outputs import check_apart, check_product, files_of

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

T = TypeVar("T")
ALL_FILES, CSV_FILES = "All files (*)", "CSV (*.csv)"
PATIENCE, SLICE = 0.2, 0.03  # seconds before work shows its progress, and between two looks at Cancel


def pick(parent: QWidget, title: str, question: str, choices: Mapping[str, T], current: T | None = None) -> T | None:
    at = next((at for at, value in enumerate(choices.values()) if value == current), 0)
    question = question.replace("<", "‹")  # Qt would read it as markup
    chosen, is_given = QInputDialog.getItem(parent, title, question, list(choices), at, editable=False)
    return choices[chosen] if is_given else None


def tell_problems(parent: QWidget, heading: str, problems: Iterable[str]) -> None:
    """If there are any, and only once the caller has finished its work."""
    if lines := list(problems):
        QTimer.singleShot(0, parent, lambda: ask(parent, "\n  ".join([heading, *lines])))


def choose_file(parent: QWidget, title: str, kind: str = "", near: Path | None = None) -> Path | None:
    folder, kinds = str(near.parent) if near else _folder(parent), f"{kind};;{ALL_FILES}" if kind else ""
    return Path(name) if (name := QFileDialog.getOpenFileName(parent, title, folder, kinds)[0]) else None


def choose_files(parent: QWidget, title: str, *kinds: str) -> list[Path]:
    return list(map(Path, QFileDialog.getOpenFileNames(parent, title, _folder(parent), ";;".join(kinds))[0]))


def choose_folder(parent: QWidget, title: str) -> Path | None:
    return Path(name) if (name := QFileDialog.getExistingDirectory(parent, title, _folder(parent))) else None


def choose_name(window: MainWindow, title: str, name: str | Path, *kinds: str) -> tuple[Path | None, str]:
    """And the chosen kind, whose suffix a name gets if it has none."""
    dialog = QFileDialog(QApplication.activeModalWidget() or window, title, os.path.join(_folder(window), name))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(kinds or [ALL_FILES])

    def follow(kind: str) -> None:
        dialog.setDefaultSuffix(next(iter(re.findall(r"\*\.([\w.]+)", kind)), ""))

    follow(dialog.selectedNameFilter())
    dialog.filterSelected.connect(follow)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path, dialog.selectedNameFilter()


def choose_output(
    window: MainWindow, title: str, name: str | Path, *kinds: str, inputs: Iterable[Path | None] = ()
) -> Path | None:
    """It may not replace one of its inputs or an open document, and only a treebank may replace a treebank."""
    path, kind = choose_name(window, title, name, *kinds)
    check_apart([path], [*inputs, *(file for workspace in window.workspaces for file in files_of(workspace.document))])
    if not re.search(r"\*\.(treex|conllu)", kind):
        check_product(path)
    return path


def _folder(parent: QWidget) -> str:
    """The main window starts at its document. Elsewhere, and for an untitled one, Qt goes on where it last was."""
    workspace = cast("MainWindow", parent).workspace if isinstance(parent, QMainWindow) else None
    return str(workspace.document.paths[0].parent) if workspace and not workspace.untitled else ""


@contextmanager
def waiting(parent: QWidget, text: str, total: int) -> Iterator[Callable[[int], None]]:
    """For work that the window must do itself. The function takes how much is done, and may raise `Cancelled`."""
    dialog = QProgressDialog(text, "Cancel", 0, total, parent)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    due = time.monotonic() + PATIENCE

    def report(done: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            dialog.show()
            dialog.setValue(done)
            QApplication.processEvents()
            due = time.monotonic() + SLICE
            if dialog.wasCanceled():
                raise Cancelled("Cancelled. Nothing has changed.")

    try:
        yield report
    finally:
        dialog.reset()
        dialog.deleteLater()


class FormDialog(QDialog):
    """It stays open, and says why, for as long as `read` refuses what is filled in."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.form = QFormLayout(self)
        self.problem = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.start = self._buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)

    def is_agreed(self) -> bool:
        """Show it. Its fields can be read until the next event."""
        self.form.addRow(self.problem)
        self.form.addRow(self._buttons)
        self.resize(100 * self.fontMetrics().averageCharWidth(), self.sizeHint().height())
        is_agreed = bool(self.exec())
        self.deleteLater()
        return is_agreed

    def read(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.read()
        except TreeviewError as error:
            self.problem.setText(f"⚠ {error}")
        else:
            super().accept()
