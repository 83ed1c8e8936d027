"""How quickly the window starts and answers. Times are wall-clock milliseconds and include the paint."""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from treeview import io
from treeview.model import Bundle, Node
from treeview.model.values import with_links

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

LAUNCH = """
import os, pathlib, sys
from treeview.gui.startup import application
app = application()
from treeview.gui.window import open_window
from treeview.gui.background.worker import Worker
window = open_window(Worker(), [pathlib.Path(name) for name in sys.argv[1:]])
app.processEvents()
window.repaint()
os._exit(0)
"""
LONG = 150


def report(what: str, seconds: list[float]) -> None:
    median, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    print(f"{what:<44} median {median:7.1f}   worst {worst:7.1f}   n={len(seconds)}")


def launch(*paths: Path) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", LAUNCH, *paths], check=True, capture_output=True)
    return time.perf_counter() - started


def timed(window: MainWindow, action: Callable[[], object], wait: bool = False) -> float:
    from PySide6.QtWidgets import QApplication

    started = time.perf_counter()
    action()
    while wait and (window.worker.jobs or not window.workspace.document.indexed):
        QApplication.processEvents()
        time.sleep(0.001)
    for _ in range(2):  # a paint may ask for another
        QApplication.processEvents()
    return time.perf_counter() - started


def browse(window: MainWindow) -> None:
    workspace, commands = window.workspace, window.commands
    timed(window, lambda: workspace.go_to(len(workspace.document) // 2), wait=True)
    list(workspace.document.index_links())  # the window does this in its first idle seconds
    times: dict[str, list[float]] = {"next sentence": [], "select a node": [], "edit": [], "undo": []}
    for _ in range(200):
        times["next sentence"].append(timed(window, commands["next_sentence"].trigger))
        id = workspace.bundle.tree("cs", "t").nodes[0].id
        times["select a node"].append(timed(window, partial(workspace.select, id)))
        times["edit"].append(timed(window, partial(workspace.set_attribute, id, "t_lemma", "změna")))
        times["undo"].append(timed(window, commands["undo"].trigger))
    for what, layer, command in (("delete a node", "t", "delete_nodes"), ("join tokens", "a", "join_tokens")):
        for _ in range(50):
            timed(window, commands["next_sentence"].trigger)
            if (count := len(nodes := workspace.bundle.tree("cs", layer).nodes)) > 1:
                timed(window, partial(workspace.select, nodes[0].id))
                times.setdefault(what, []).append(timed(window, commands[command].trigger))
                assert len(workspace.bundle.tree("cs", layer).nodes) == count - 1, f"could not {what}"
                timed(window, commands["undo"].trigger)
    for _ in range(50):
        timed(window, commands["next_sentence"].trigger)
        count = len(workspace.document)
        times.setdefault("join sentences", []).append(timed(window, commands["join_sentences"].trigger))
        assert len(workspace.document) == count - 1, "could not join sentences"
        timed(window, commands["undo"].trigger)
    for what, seconds in times.items():
        report(f"{what}, {len(workspace.document):,} pairs", seconds)


def long_sentences(window: MainWindow, source: Path, path: Path) -> None:
    """Pairs of 150 words and more, made by running sentences together. Each is read and shown for the first time."""
    document, parts = io.new_document(), iter(io.load(source))
    with document.journal.step("Add long sentences"):
        for _ in range(11):
            bundle = document.add_bundle()
            while not bundle.zones or min(len(tree.nodes) for tree in bundle.trees() if tree.layer == "a") < LONG:
                append(bundle, next(parts))
    document.save(path)
    # The list would read them ahead of time.
    timed(window, window.commands["show_sentences_and_steps"].trigger)
    timed(window, partial(window.add_document, io.load(path)), wait=True)
    times = [timed(window, window.commands["next_sentence"].trigger) for _ in range(len(document) - 1)]
    report(f"next sentence, {LONG} words or more a side", times)
    timed(window, window.commands["show_sentences_and_steps"].trigger)


def append(bundle: Bundle, part: Bundle) -> None:
    copies: dict[str, Node] = {}
    for tree in (tree for tree in part.trees() if tree.layer in ("a", "t")):
        zone = bundle.zones.get(tree.zone.name) or bundle.add_zone(*tree.zone.name)
        root = copies[tree.root.id] = (zone.trees.get(tree.layer) or zone.add_tree(tree.layer)).root
        copies |= {node.id: root.add_child({}) for node in tree.nodes}
        if tree.layer == "a":
            zone["sentence"] = f"{zone['sentence']} {tree.zone['sentence']}".strip()
    for id, copy in copies.items():
        if not copy.is_root:
            node = part.node(id)
            copy.parent = copies[node.parent.id]
            for key, value in node.attributes.items():
                copy[key] = with_links(key, value, lambda old: copies[old].id if old in copies else old)


def fit(window: MainWindow, *paths: Path) -> None:
    """Whether the a-trees and t-trees of pairs of about 15 words, punctuation apart, show whole."""
    timed(window, partial(window.add_document, io.load(*paths)), wait=True)
    workspace, scales, whole = window.workspace, [], 0
    for bundle in workspace.document:
        sides = (tree.nodes for tree in bundle.trees() if tree.layer == "a")
        if 14 <= max(sum(word["form"][:1].isalnum() for word in words) for words in sides) <= 16:
            timed(window, partial(workspace.go_to, bundle.index), wait=True)
            views = [pane.view for pane in window.grid.panes() if pane.view.layer != "m"]
            whole += not any(v.horizontalScrollBar().maximum() or v.verticalScrollBar().maximum() for v in views)
            scales.append(min(view.transform().m11() for view in views))
    print(f"{paths[0].name}: {whole} of {len(scales)} pairs whole, median least scale {statistics.median(scales):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    shared = parser.parse_args().shared
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TREEVIEW_RECOVERY"] = folder
        os.environ["TREEVIEW_SETTINGS"] = str(Path(folder, "settings"))
        large, source = Path(folder, "large.treex.gz"), shared / "data/pml/czeng10/f00002.treex.gz"
        subprocess.run([sys.executable, shared / "tools/make_large.py", source, "25", large], check=True)
        report("launch to the demo", [launch() for _ in range(5)])
        report("launch to the first of 5,075 pairs", [launch(large) for _ in range(5)])

        from treeview.gui.background.worker import Worker
        from treeview.gui.startup import application
        from treeview.gui.window import open_window

        application()
        window = open_window(Worker(), [large])
        window.resize(1600, 1000)
        browse(window)
        long_sentences(window, source, Path(folder, "long.treex"))
        fit(window, source.with_name("f00001.treex.gz"))
        fit(window, source)
        fit(window, *(shared / f"data/conllu/{language}_pud-dev.conllu" for language in ("en", "cs")))
        for workspace in window.workspaces:
            workspace.close()
        window.worker.cancel()


if __name__ == "__main__":
    main()
