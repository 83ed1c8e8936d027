"""What the window remembers between launches: its size, its docks and the documents that it had open."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QMainWindow

from treeview.io import FileError, StoredDocument, settings

WINDOW, RECENT = "window", "recent"
MOST_RECENT = 12


class Recent(NamedTuple):
    paths: tuple[Path, ...]
    language: str

    @property
    def title(self) -> str:
        return " + ".join(path.name for path in self.paths)


def recent_documents() -> list[Recent]:
    """The latest first."""
    with suppress(KeyError, TypeError):
        stored = settings.recall(RECENT)["documents"]
        return [Recent(tuple(map(Path, each["paths"])), str(each["language"])) for each in stored if each["paths"]]
    return []


def note_opened(document: StoredDocument) -> None:
    others = [recent for recent in recent_documents() if recent.paths != document.paths]
    latest = [Recent(document.paths, document.language), *others][:MOST_RECENT]
    remember(RECENT, {"documents": [{"paths": list(map(str, paths)), "language": code} for paths, code in latest]})


def forget_documents() -> None:
    remember(RECENT, {"documents": []})


def save_layout(window: QMainWindow) -> None:
    remember(WINDOW, {"geometry": _text(window.saveGeometry()), "docks": _text(window.saveState())})


def restore_layout(window: QMainWindow) -> None:
    """Qt ignores what it cannot read, and brings back a window whose screen has gone."""
    if stored := settings.recall(WINDOW):
        window.restoreGeometry(_bytes(stored.get("geometry")))
        window.restoreState(_bytes(stored.get("docks")))


def remember(topic: str, values: dict[str, Any]) -> None:
    # A settings folder that cannot be written, or a name that is no text, must not stop anyone's work.
    with suppress(FileError, UnicodeError):
        settings.remember(topic, values)


def _text(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode()


def _bytes(text: object) -> QByteArray:
    return QByteArray.fromBase64(str(text).encode(errors="replace"))
