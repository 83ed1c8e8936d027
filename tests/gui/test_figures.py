import re
import subprocess
import sys

import pytest
from lxml import etree
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton, QApplication

from treeview.drawing.figures.figure import Place
from treeview.drawing.picture import Text
from treeview.drawing.style import GREY
from treeview.gui.figures.dialog import FigureDialog
from treeview.model import ZoneName

LEFT = Qt.MouseButton.LeftButton
EN, CS = ZoneName("en"), ZoneName("cs")


@pytest.fixture
def clipboard(qapp):
    return qapp.clipboard()


def open_dialog(user):
    user.press("Ctrl+Shift+E", wait=False)
    user.qtbot.waitUntil(lambda: isinstance(QApplication.activeModalWidget(), FigureDialog), timeout=120_000)
    return QApplication.activeModalWidget()


def click(user, dialog, *titles):
    for title in titles:
        [button] = (b for b in dialog.findChildren(QAbstractButton) if b.text().replace("&", "") == title)
        user.qtbot.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))


def untick(user, dialog, *places):
    for place in places:
        user.qtbot.keyClick(dialog.panes[place], Qt.Key.Key_Space)


def tick_label(user, dialog, title, line):
    fields = dialog.labels.fields
    fields.setCurrentItem(*fields.findItems(title, Qt.MatchFlag.MatchExactly), line)
    user.qtbot.keyClick(fields, Qt.Key.Key_Space)


def click_node(user, preview, node):
    sheet, box = preview.sheet(), dict(preview.page.nodes)[node.id]
    x, y = (start + at * sheet.width / preview.page.width for start, at in zip(sheet, box.centre, strict=False))
    user.qtbot.mouseClick(preview.paper, LEFT, pos=QPoint(round(x), round(y)))


def previewed(dialog):
    return [shape.span.text for shape in dialog.preview.page.shapes if isinstance(shape, Text)]


def test_t5_tick_the_labels_and_copy_the_aligned_pair_in_greyscale(user, pair, clipboard, tmp_path):
    window = user.launch(*pair)
    look, dialog = window.grid.look, open_dialog(user)
    untick(user, dialog, *(Place(zone, layer) for zone in (EN, CS) for layer in "ma"))
    assert "sg" not in previewed(dialog)
    tick_label(user, dialog, "Surface words", 3)
    tick_label(user, dialog, "Number (gram/number)", 3)
    assert "sg" in previewed(dialog) and "střeše" not in previewed(dialog)
    click_node(user, dialog.preview, user.node("cs", "t", "střecha"))
    click(user, dialog, "Alignment of all nodes", "Greyscale", "Copy SVG")

    svg = etree.fromstring(clipboard.mimeData().data("image/svg+xml").data())
    assert {"roof", "střecha", "sg"} <= {"".join(text.itertext()) for text in svg.iter("{*}text")}
    assert all(colour == colour[:2] * 3 for colour in re.findall(r'"#(\w{6})"', clipboard.text()))
    assert sum(shape.get("stroke") == GREY["alignment"] for shape in svg) == 3  # cat, sit and roof
    assert sum(shape.get("fill") == GREY["selected fill"] for shape in svg) == 1

    click(user, dialog, "Copy TikZ")
    assert r"\begin{tikzpicture}" in clipboard.text() and "střecha" in clipboard.text()
    click(user, dialog, "Copy PDF")
    [url], pdf = clipboard.mimeData().urls(), clipboard.mimeData().data("application/pdf").data()
    with open(url.toLocalFile(), "rb") as file:
        assert pdf.startswith(b"%PDF") and file.read() == pdf
    click(user, dialog, "Copy Picture")
    user.expect([tmp_path / "pair.png"], [tmp_path / "pair"], [tmp_path / "pair.doc"], "OK")
    click(user, dialog, "Save…", "Save…", "Save…", "Close")
    assert QImage(str(tmp_path / "pair.png")) == clipboard.image() and clipboard.image().allGray()
    assert (tmp_path / "pair.pdf").read_bytes().startswith(b"%PDF") and "must end in" in user.messages[-1]
    assert window.grid.look == look and not user.workspace.modified

    user.wait()
    dialog = open_dialog(user)
    assert dialog.figure.greyscale
    click(user, dialog, "Close")


def test_it_opens_on_what_the_window_shows(user, pair, clipboard):
    user.launch(*pair)
    user.press("Ctrl+1")
    user.click("en", "a", "cat")
    user.press("v", "Ctrl+Shift+C")
    dialog = open_dialog(user)
    assert {place for place, box in dialog.panes.items() if not box.isChecked()} == {Place(EN, "m"), Place(CS, "m")}
    assert dialog.forms["a"].currentText() == "Arcs" and dialog.figure.highlighted == {user.workspace.selection}
    assert clipboard.image().width() == pytest.approx(2 * dialog.preview.page.width, abs=1)
    untick(user, dialog, *dialog.figure.panes)
    clipboard.clear()
    click(user, dialog, "Copy SVG", "Close")
    assert not clipboard.text()


def test_it_waits_for_the_automatic_layers(user, pair):
    user.launch(*pair)
    user.workspace.go_to(1)
    user.press("Ctrl+Shift+E", wait=False)  # twice, as the impatient do
    dialog = open_dialog(user)
    assert user.window.findChildren(FigureDialog) == [dialog]
    assert Place(CS, "t") in dialog.figure.panes and "štěkat" in previewed(dialog)
    click(user, dialog, "Close")


def test_a_run_becomes_slides_in_the_background_and_cancelling_leaves_no_file(user, tmp_path):
    window = user.launch()
    user.translate("The cat sat on the roof.")
    user.press("End")
    user.click("cs_tst", "t", "kočka")
    user.edit("gram/number", "pl")
    user.press("Home")
    user.expect([tmp_path / "stages.pdf"], [tmp_path / "cancelled.pdf"])
    user.menu("File/Export the Run as Slides", "One for Each Stage…")
    assert window.tasks and window.progress.isVisible()
    user.wait()
    pages = len(re.findall(rb"/Type /Page\b", (tmp_path / "stages.pdf").read_bytes()))
    assert pages == 1 + window.stepper.timeline.topLevelItemCount() and user.run.position == 0
    user.menu("File/Export the Run as Slides", "One for Each Block That Changes Something…")
    user.button("Cancel")
    assert not list(tmp_path.glob("*cancelled*"))


def test_quitting_with_a_figure_on_the_clipboard_does_not_crash():
    script = """
from treeview.drawing import page, style
from treeview.gui import startup
from treeview.gui.figures import clipboard
startup.application(needs_display=False)
clipboard.copy(page.Page(9, 9, []), style.LIGHT, clipboard.PDF)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
