"""Figures and slides."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from treeview.gui.actions.registry import command
from treeview.gui.asking import choose_name
from treeview.io import atomic_output

if TYPE_CHECKING:
    from pathlib import Path

    from treeview.gui.window import MainWindow

COLOUR, GREYSCALE = "Slides in colour (*.pdf)", "Slides in greyscale (*.pdf)"


def _has_trees(window: MainWindow) -> bool:
    return bool(window.workspace.shown.trees())


def _has_computed_run(window: MainWindow) -> bool:
    run = window.workspace.stepping
    return bool(run and not run.job and run.is_settled)


@command("File/Make a Figure…", "Ctrl+Shift+E", when=_has_trees, starts_group=True)
def make_a_figure(window: MainWindow) -> None:
    """Choose panes, labels and highlights, and copy or save them as SVG, PDF, PNG or TikZ."""
    from treeview.gui.figures.dialog import FigureDialog

    if not _waits(window, "make_a_figure") and not any(map(FigureDialog.isVisible, window.findChildren(FigureDialog))):
        FigureDialog(window).open()


@command("File/Copy as a Picture", "Ctrl+Shift+C", when=_has_trees)
def copy_as_a_picture(window: MainWindow) -> None:
    """Put the panes in view, whole, on the clipboard."""
    from treeview.gui.figures import clipboard
    from treeview.gui.figures.shown import page_of, shown_figure

    if not _waits(window, "copy_as_a_picture") and (page := page_of(window.workspace, figure := shown_figure(window))):
        clipboard.copy(page, figure.theme, clipboard.PICTURE)
        window.say("Picture copied.")


@command("File/Export the Run as Slides/One for Each Stage…", when=_has_computed_run)
def slides_of_stages(window: MainWindow) -> None:
    """Save the whole run as a PDF, with a slide for each stage."""
    _export_slides(window, "stage")


@command("File/Export the Run as Slides/One for Each Block That Changes Something…", when=_has_computed_run)
def slides_of_blocks(window: MainWindow) -> None:
    """Save the whole run as a PDF, with a slide for each block that changes something."""
    _export_slides(window, "block")


def _waits(window: MainWindow, name: str) -> bool:
    """While automatic layers are on their way, a command is put off until they come."""
    if window.workspace.automatic.job:
        window.workspace.changed.connect(window.commands[name].trigger, Qt.ConnectionType.SingleShotConnection)
    return bool(window.workspace.automatic.job)


def _export_slides(window: MainWindow, each: str) -> None:
    from treeview.gui.figures.slides import check_name, slides_of
    from treeview.gui.figures.storyboard import Story
    from treeview.translate.debugging.user_blocks import loaded_files

    run = window.workspace.stepping
    assert run
    path, kind = choose_name(window, "Save the Slides", f"slides-{run.bundle.index + 1}", COLOUR, GREYSCALE)
    if path:
        check_name(path)
        failure = run.failure.message if run.failure else ""
        story = Story(run.version.timeline, run.title, each, window.grid.look, kind == GREYSCALE, failure)
        window.start_task("Making slides", slides_of, story, loaded_files()).then(partial(_write_slides, window, path))


def _write_slides(window: MainWindow, path: Path, results: list[bytes]) -> None:
    with atomic_output(path) as file:
        file.writelines(results)
    window.say(f"Saved {path.name}")
