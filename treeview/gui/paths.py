"""The fields in which forms ask for files."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from treeview.gui.asking import choose_file, choose_files, choose_folder
from treeview.gui.layouts import across
from treeview.gui.widgets import text_button

FILE, FILES, FOLDER = "Choose…", "Files…", "Folder…"
SEPARATOR = f"{os.pathsep} "


class PathField(QWidget):
    """With a button for each way of choosing. Choosing nothing leaves the field as it is."""

    def __init__(self, title: str, hint: str, text: object = "", ways: Iterable[str] = (FILE,), kind: str = "") -> None:
        super().__init__()
        self._title, self._kind = title, kind
        self.field = QLineEdit(str(text or ""), placeholderText=hint)
        self.field.setAccessibleName(title)
        self.buttons = [text_button(way, "Look for it on the disk", partial(self._choose, way)) for way in ways]
        self.setLayout(across(self.field, *self.buttons))
        self.setFocusProxy(self.field)

    @property
    def text(self) -> str:
        return self.field.text().strip()

    @property
    def path(self) -> Path | None:
        return _typed(self.text) if self.text else None

    @property
    def paths(self) -> list[Path]:
        return [_typed(name.strip()) for name in self.text.split(SEPARATOR) if name.strip()]

    def _choose(self, way: str) -> None:
        if way == FILES:
            chosen: object = SEPARATOR.join(map(str, choose_files(self, self._title)))
        elif way == FOLDER:
            chosen = choose_folder(self, self._title)
        else:
            chosen = choose_file(self, self._title, self._kind, self.path)
        self.field.setText(str(chosen or self.field.text()))


class FileList(QListWidget):
    """The user can drag its files into order. The form places its two buttons."""

    def __init__(self, title: str, names: Iterable[str] = ()) -> None:
        super().__init__()
        self.add = text_button("Add…", "Add text files", lambda: self._add(choose_files(self, title)))
        self.remove = text_button("Remove", "Remove the selected file", lambda: self.takeItem(self.currentRow()))
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.addItems(list(names))
        self.setCurrentRow(0)

    @property
    def paths(self) -> list[Path]:
        return [Path(self.item(row).text()) for row in range(self.count())]

    def _add(self, paths: list[Path]) -> None:
        self.addItems([str(path) for path in paths if path not in self.paths])
        self.setCurrentRow(self.count() - 1)


def _typed(name: str) -> Path:
    return Path(os.path.expanduser(name)).absolute()
