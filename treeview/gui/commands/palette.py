"""The commands about commands: finding one by its name, and changing its keys."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from treeview.corpus.locating import fold
from treeview.gui.actions.registry import COMMANDS, command
from treeview.gui.documents import files, memory

if TYPE_CHECKING:
    from treeview.gui.navigation.chooser import Choice
    from treeview.gui.window import MainWindow


@command("Help/Command Palette…", "Ctrl+Shift+P", "Ctrl+K", starts_group=True)
def command_palette(window: MainWindow) -> None:
    """Find any command, or a recent file, by typing a part of its name."""
    from treeview.gui.navigation.chooser import Chooser

    Chooser(window, "A command or a recent file", partial(_ranked, list(_choices(window))))


@command("Tools/Change Keys…", starts_group=True)
def change_keys(window: MainWindow) -> None:
    """Give any command the keys that you prefer."""
    from treeview.gui.actions.key_dialog import KeyDialog

    KeyDialog(window).open()


def _choices(window: MainWindow) -> Iterator[Choice]:
    from treeview.gui.navigation.chooser import Choice

    for name, entry in COMMANDS.items():
        action = window.commands[name]
        if entry.function is not command_palette:
            title = f"{entry.place}{' ✓' if action.isChecked() else ''}"
            note = " ".join(entry.description.split())
            yield Choice(title, note, entry.key_names, action.trigger if action.isEnabled() else None)
    for recent in memory.recent_documents():
        reopen = partial(files.open_paths, window, *recent)
        yield Choice(f"File › Open Recent › {recent.title}", str(recent.paths[0].parent), "", reopen)


def _ranked(choices: list[Choice], query: str) -> Iterator[Choice]:
    """A match in the name beats one in the description. Within each, what can be done now comes first."""
    terms = fold(query).split()

    def rank(choice: Choice) -> tuple[bool, bool, bool, bool]:
        title, name = fold(choice.title), fold(choice.title.rpartition("› ")[2]).rstrip("… ✓")
        is_named = all(term in title for term in terms)
        return not is_named, not choice.choose, name.split() != terms, not name.startswith(" ".join(terms))

    found = (each for each in choices if all(term in fold(" ".join(each[:3])) for term in terms))
    return iter(sorted(found, key=rank))
