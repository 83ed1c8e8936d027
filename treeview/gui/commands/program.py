"""About Treeview itself."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMessageBox

import treeview
from treeview.gui.actions.registry import command

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

ABOUT = f"""Treeview {treeview.__version__}

The program is under the MIT licence. Its trained models are for non-commercial use; the file NOTICE.md beside each \
gives its data, credit and terms."""


@command("Help/Add to the Applications Menu", when=lambda _: sys.platform not in ("win32", "darwin"), starts_group=True)
def add_to_the_applications_menu(window: MainWindow) -> None:
    """Give Treeview an entry in the Linux desktop's menu, and let it open treebank files on a double click."""
    from treeview.io.desktop import install

    install()
    window.say("Treeview is in the applications menu.")


@command("Help/About Treeview")
def about_treeview(window: MainWindow) -> None:
    """Show the version and the licences."""
    QMessageBox.about(window, "About Treeview", ABOUT)
