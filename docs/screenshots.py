"""Makes the manual's pictures from the demo: `python docs/screenshots.py [FOLDER]`, by default into docs/pictures."""

import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from treeview.drawing.labels import name
from treeview.gui.background.worker import Worker
from treeview.gui.debugger.why import WhyPanel
from treeview.gui.depfix.panel import ReviewPanel
from treeview.gui.search.panel import SearchPanel
from treeview.gui.startup import application
from treeview.gui.teaching.presentation import Presentation
from treeview.gui.window import MainWindow, open_window
from treeview.model import ZoneName

PATIENCE = 120  # seconds


def wait(is_ready: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    QTest.qWait(20)
    while not is_ready():
        assert time.monotonic() < deadline
        QTest.qWait(20)


def settle(window: MainWindow) -> None:
    wait(lambda: not (window.worker.jobs or window.tasks) and window.workspace.document.indexed)


def do(window: MainWindow, *commands: str) -> None:
    for command in commands:
        window.commands[command].trigger()
        settle(window)


def go_to(window: MainWindow, sentence: int) -> None:
    window.workspace.go_to(sentence - 1)
    settle(window)


def select(window: MainWindow, zone: str, layer: str, word: str) -> None:
    tree = window.grid.pane(ZoneName.parse(zone), layer).view.tree
    window.workspace.select(next(node.id for node in tree.nodes if name(node) == word))


def translate(window: MainWindow, sentence: int) -> None:
    window.workspace.arrangement.hidden_zones.add(ZoneName("cs"))
    go_to(window, sentence)
    do(window, "translate_this_sentence")


def overview(window: MainWindow) -> QWidget:
    window.resize(1366, 860)
    translate(window, 7)
    blocks = [entry.name for entry in window.workspace.stepping.plan.scenario]
    window.workspace.step_to(blocks.index("synthesis.word_forms") + 1)
    select(window, "cs_tst", "t", "pracovník")
    return window


def editing(window: MainWindow) -> QWidget:
    window.resize(1280, 620)
    do(window, "show_a_layer", "show_inspector")
    select(window, "en", "t", "garden")
    do(window, "edit_relation")
    QTest.keyClicks(window.focusWidget(), "where")
    return window


def debugging(window: MainWindow) -> QWidget:
    window.resize(1500, 720)
    translate(window, 1)
    do(window, "to_the_end", "show_t_layer", "show_m_layer")
    select(window, "cs_tst", "a", "zahradě")
    do(window, "why")
    window.show_panel(WhyPanel).table.setColumnWidth(2, 340)
    return window


def depfix(window: MainWindow) -> QWidget:
    faulty = [bundle for bundle in window.workspace.document if ZoneName("cs", "tst") in bundle.zones]
    panel = window.show_panel(ReviewPanel)
    for field, zone in (("source", ZoneName("en")), ("translation", ZoneName("cs", "tst"))):
        path = Path(os.environ["TREEVIEW_SETTINGS"], f"demo.{zone.language}")
        path.write_text("".join(f"{bundle.zone(*zone)['sentence']}\n" for bundle in faulty), "utf-8")
        panel.form.fields[field].field.setText(str(path))
    do(window, "show_t_layer", "show_m_layer")
    panel.start()
    settle(window)
    QTest.keyClicks(panel.table, "b")
    wait(lambda: window.workspace.node and window.workspace.index == 1)
    return window


def searching(window: MainWindow) -> QWidget:
    window.resize(1366, 770)
    do(window, "show_a_layer", "show_m_layer")
    panel = window.show_panel(SearchPanel)
    panel.field.setPlainText("pattern { E [lang=en, functor=PAT]; E -[@align]-> C }")
    panel.group_by.setEditText("C.formeme")
    panel.run(keep_ticks=True)
    settle(window)
    window.resizeDocks([window.panels[SearchPanel]], [300], Qt.Orientation.Vertical)
    do(window, "next_hit", "next_hit", "next_hit")
    return window


def teaching(window: MainWindow) -> QWidget:
    translate(window, 1)
    do(window, "to_the_start")
    presentation = Presentation(window)
    presentation.resize(window.size())
    presentation.show()
    presentation.activateWindow()
    wait(presentation.isActiveWindow)
    QTest.keyClicks(presentation, " " * 6)
    wait(lambda: presentation.canvas.animation.state() == presentation.canvas.animation.State.Stopped)
    return presentation


def in_256_colours(image: QImage) -> QImage:
    """A third of the size. Large areas keep their colour, and the rest of the palette is spread over the others."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    commonest = [colour for colour, _ in Counter(image.constBits().cast("I")).most_common()]
    unlike: dict[int, int] = {}
    for colour in commonest[48:]:
        unlike.setdefault(colour & 0xE0E0E0, colour)
    return image.convertToFormat(QImage.Format.Format_Indexed8, [*commonest[:48], *unlike.values()][:256])


def main(folder: Path) -> None:
    application(needs_display=False)
    folder.mkdir(exist_ok=True)
    worker = Worker()
    for scene in (overview, editing, debugging, depfix, searching, teaching):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            os.environ.update(TREEVIEW_RECOVERY=scratch, TREEVIEW_SETTINGS=scratch)
            window = open_window(worker, [])
            window.resize(1280, 720)
            settle(window)
            shown = scene(window)
            settle(window)
            QTest.qWait(200)  # for the layouts that Qt puts off
            assert in_256_colours(shown.grab().toImage()).save(str(folder / f"{scene.__name__}.png"), quality=0)
            for workspace in window.workspaces:
                workspace.close()
            for widget in QApplication.topLevelWidgets():
                widget.hide()
    worker.cancel()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("pictures"))
