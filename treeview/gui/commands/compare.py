"""Comparing two annotations."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING

from treeview.gui.actions.registry import command
from treeview.gui.asking import choose_file, pick
from treeview.gui.documents import files
from treeview.gui.documents.saving import TREEBANKS
from treeview.model import ZoneName

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def _zone_pairs(window: MainWindow) -> list[tuple[ZoneName, ZoneName]]:
    names = [name for name, zone in window.workspace.bundle.zones.items() if zone.trees]
    return [(one, two) for one, two in combinations(names, 2) if one.language == two.language and one.prague != two]


@command("Tools/Compare with a File…", "F6", starts_group=True)
def compare_with_a_file(window: MainWindow) -> None:
    """Set this document beside another annotation of the same text, and settle their differences."""
    from treeview.gui.comparing.window import ComparisonWindow

    left = window.workspace
    if path := choose_file(window, "Compare With", TREEBANKS):
        files.open_paths(window, [path])
        if window.workspace is not left and left in window.workspaces:
            ComparisonWindow(window, (left, window.workspace), None).show()


@command("Tools/Compare Two Zones…", "Shift+F6", when=_zone_pairs)
def compare_two_zones(window: MainWindow) -> None:
    """Compare two annotations that this document has in one language."""
    from treeview.gui.comparing.window import ComparisonWindow

    pairs = {f"{one.label} and {two.label}": (one, two) for one, two in _zone_pairs(window)}
    if zones := pick(window, "Compare", "Zones:", pairs) if len(pairs) > 1 else next(iter(pairs.values())):
        ComparisonWindow(window, (window.workspace, window.workspace), zones).show()
