"""Which keys each command has: its own, unless the user has chosen others."""

import sys
from collections.abc import Iterable

from PySide6.QtGui import QKeySequence

from treeview.io import settings

TOPIC = "keys"
# Qt's Ctrl is the Command key there, and the system keeps these for itself. Its Meta is the Control key.
MACOS = {"Ctrl+Tab": "Meta+Tab", "Ctrl+Space": "Meta+Shift+Space", "Ctrl+M": "Meta+M"}


def portable(key: str) -> str:
    """One spelling for each key; "" for what is no key."""
    return QKeySequence(key).toString()


def key_names(keys: Iterable[str]) -> str:
    return " or ".join(QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in keys)


class Keymap:
    """Only the differences are stored, so the keys of commands that a later version adds still arrive."""

    def __init__(self) -> None:
        self.defaults: dict[str, list[str]] = {}
        self._chosen: dict[str, list[str]] = {}

    def declare(self, name: str, keys: Iterable[str]) -> None:
        self.defaults[name] = [portable(MACOS.get(key, key) if sys.platform == "darwin" else key) for key in keys]

    def load(self) -> None:
        stored = settings.recall(TOPIC).items()
        lists = ((name, keys) for name, keys in stored if name in self.defaults and isinstance(keys, list))
        self._chosen = {name: [key for each in keys if (key := portable(str(each)))] for name, keys in lists}

    def keys(self, name: str) -> list[str]:
        """A key that the user has given to another command is no longer this one's."""
        if name in self._chosen:
            return self._chosen[name]
        taken = {key for other, keys in self._chosen.items() for key in keys if key not in self.defaults[other]}
        return [key for key in self.defaults[name] if key not in taken]

    def is_changed(self, name: str) -> bool:
        return self.keys(name) != self.defaults[name]

    def holders(self, key: str) -> list[str]:
        return [name for name in self.defaults if key in self.keys(name)]

    def assign(self, name: str, keys: list[str]) -> None:
        """Whoever had one of the keys loses it, unless the two commands share it by default."""
        own = self.defaults[name]
        for other in self._chosen.keys() - {name}:
            shared = set(own) & set(self.defaults[other])
            self._chosen[other] = [key for key in self._chosen[other] if key not in keys or key in shared]
        self._chosen[name] = keys
        self._chosen = {other: keys for other, keys in self._chosen.items() if keys != self.defaults[other]}
        settings.remember(TOPIC, self._chosen)

    def reset(self, name: str) -> None:
        self.assign(name, self.defaults[name])

    def reset_all(self) -> None:
        self._chosen = {}
        settings.remember(TOPIC, self._chosen)


KEYMAP = Keymap()
