"""Starts Qt, or says what the system lacks. Left alone, Qt aborts and blames the wrong library."""

from __future__ import annotations

import ctypes
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from treeview.errors import TreeviewError
from treeview.resources import ICON

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

PACKAGES = """On Debian or Ubuntu:
  sudo apt install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 fonts-dejavu-core libxkbcommon-x11-0 \\
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
On Fedora:
  sudo dnf install libglvnd-egl libglvnd-glx glib2 dbus-libs fontconfig dejavu-sans-fonts libxkbcommon-x11 \\
    xcb-util-cursor xcb-util-wm xcb-util-keysyms"""
NO_DISPLAY = """There is no display to open the window on. Start Treeview from a desktop, or connect with ssh -X.
`treeview render FILE --sentence N -o OUT.png` draws trees without one."""


class StartupError(TreeviewError):
    """The system cannot run Qt."""


def application(needs_display: bool = True) -> QApplication:
    try:
        from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
        from PySide6.QtGui import QFontDatabase, QIcon
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise _lacking(error) from error

    if isinstance(running := QApplication.instance(), QApplication):
        return running
    arguments = ["treeview"]
    if sys.platform == "linux":
        if needs_display:
            _check_display(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)))
        else:
            arguments += ["-platform", "offscreen"]

    said: list[str] = []

    def explain_abort(kind: QtMsgType, _context: object, message: str) -> None:
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts as soon as this returns
            print(f"treeview: Qt cannot start: {said[0]}\n{NO_DISPLAY}", file=sys.stderr, flush=True)
            os._exit(1)

    previous = qInstallMessageHandler(explain_abort)
    started = QApplication(arguments)
    qInstallMessageHandler(previous)
    started.setApplicationName("Treeview")
    started.setDesktopFileName("treeview")
    if needs_display:
        started.setWindowIcon(QIcon(str(ICON)))
    started.setStyle("Fusion")  # the one style that obeys a dark palette everywhere
    if not QFontDatabase.families():
        raise _lacking("no font is installed")
    return started


def _check_display(plugins: Path) -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform not in ("", "xcb") or (not platform and os.environ.get("WAYLAND_DISPLAY")):
        return
    if not os.environ.get("DISPLAY"):
        raise StartupError(NO_DISPLAY)
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        raise _lacking(error) from error


def _lacking(cause: object) -> StartupError:
    advice = PACKAGES if sys.platform == "linux" else "Try: pip install --force-reinstall PySide6-Essentials"
    return StartupError(f"Qt lacks something that it needs from the system ({cause}).\n{advice}")
