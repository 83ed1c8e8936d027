"""The demo and real files on screen: panes, selection, keys, the inspector."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QDialog, QMenu, QTextBrowser, QToolTip

from treeview.drawing.fitting import LEGIBLE
from treeview.drawing.labels import name
from treeview.gui.actions.registry import COMMANDS
from treeview.gui.window import open_window

LEFT = Qt.MouseButton.LeftButton


def test_the_window_opens_on_the_demo_with_three_layers_for_each_pair(user):
    window = user.launch()
    assert window.windowTitle().startswith("Demo")
    assert len(user.workspace.document) >= 12
    for number, bundle in enumerate(user.workspace.document):
        assert user.workspace.index == number
        assert window.sentence_bar.note.full_text == bundle["note"] != ""
        czech = next(zone.label for zone in bundle.zones if zone.language == "cs")
        for layer in "at":
            left, right = user.pane("en", layer), user.pane(czech, layer)
            assert left.isVisible() and right.isVisible() and left.x() < right.x() and left.y() == right.y()
            assert len(left.view.picture.glyphs) > 2 < len(right.view.picture.glyphs)
        user.press("PgDown")
    assert window.size().toTuple() == (1366, 740)


def test_a_click_lights_up_words_other_layers_and_counterparts(user):
    user.launch()
    before = user.pane("cs", "m").grab().toImage()
    user.click("en", "t", "garden")
    assert user.lit("en", "m") == user.lit("en", "a") == ["in", "the", "garden"]
    assert user.lit("cs", "t") == ["zahrada"]
    assert user.lit("cs", "m") == ["na", "zahradě"]
    assert user.pane("cs", "m").grab().toImage() != before

    user.click("cs", "m", "pes")
    assert [user.lit("en", layer) for layer in "mt"] == [["dog"], ["dog"]]
    user.press("Esc")
    assert user.lit("en", "m") == []


def test_the_inspector_explains_codes_and_follows_links(user):
    inspector = user.launch().inspector
    user.click("cs", "t", "zahrada")
    facts = user.facts()
    assert facts["Formeme"] == ("n:na+6", "noun with “na” in the locative")
    assert facts["Number"] == ("sg", "singular")
    assert not any("_tree-" in value + meaning for value, meaning in facts.values())

    row = next(row for row, fact in enumerate(inspector.rows) if fact and fact.label == "Content word")
    user.click_item(inspector.table, inspector.table.item(row, 1))
    assert inspector.heading.full_text == "zahradě"
    assert "5. 6 – locative" in user.facts()["Tag"][1]


def test_a_tooltip_explains_codes_and_keeps_markup_as_text(user, pair):
    pair[0].write_text(pair[0].read_text().replace("2\tcat\t", "2\t<b>cat\t"))
    user.launch(pair[0])
    viewport, point = user.pane("en", "m").view.viewport(), user.point("en", "m", "<b>cat")
    QApplication.sendEvent(viewport, QHelpEvent(QHelpEvent.Type.ToolTip, point, viewport.mapToGlobal(point)))
    assert "&lt;b&gt;cat" in QToolTip.text()
    assert "noun, singular" in QToolTip.text()
    QToolTip.hideText()


def test_arrow_keys_walk_the_tree_as_in_tred(user):
    user.launch()
    user.click("en", "a", "dog")
    walk = [("Down", "The"), ("Right", "old"), ("Right", "old"), ("Left", "The"), ("Up", "dog"), ("Up", "sleeping")]
    for key, word in [*walk, ("Tab", "dog"), ("Shift+Down", "is"), ("Shift+Up", "dog"), ("Shift+Tab", "sleeping")]:
        user.press(key)
        assert name(user.workspace.node) == word, key
    user.click("en", "m", "old")
    user.press("Right", "Ctrl+Tab", "Ctrl+Tab")
    assert (user.workspace.node.tree.layer, name(user.workspace.node)) == ("t", "dog")


def test_going_to_a_sentence_by_key_number_and_list(user, qtbot):
    window = user.launch()
    user.press("PgDown", ".", "PgUp")
    assert user.workspace.index == 1
    user.press("Ctrl+G", "7", "Return")
    assert user.workspace.index == window.sentence_list.currentIndex().row() == 6
    assert window.grid.has_keyboard()
    rows = window.sentence_list
    qtbot.mouseClick(rows.viewport(), LEFT, pos=rows.visualRect(rows.model().index(3)).center())
    assert window.sentence_bar.number.value() == 4
    user.press(">")
    assert user.workspace.index == len(user.workspace.document) - 1


def test_the_list_reads_only_the_sentences_in_view(user, pair, monkeypatch):
    for path in pair:
        path.write_bytes(path.read_bytes() * 2500)
    user.launch(*pair)
    document, read = user.workspace.document, []
    original = document._read
    monkeypatch.setattr(document, "_read", lambda index: read.append(index) or original(index))
    user.press(">")
    assert user.window.sentence_list.currentIndex().row() == 4999
    assert 0 < len(read) < 60


def test_layers_and_columns_can_be_hidden_and_a_pane_maximized(user):
    window = user.launch()
    size = user.pane("cs", "t").size()
    user.button("a")
    assert user.pane("en", "a") is None
    assert user.pane("cs", "t").height() > size.height()
    user.choose(window.sentence_bar.zones, "English")
    assert user.pane("en", "t") is None
    user.choose(window.sentence_bar.zones, "English")
    user.wait()
    user.click("cs", "t", "pes")
    user.press("Ctrl+M")
    assert list(window.grid.panes()) == [user.pane("cs", "t")]
    user.button("Restore")
    user.press("Ctrl+2")
    assert user.pane("cs", "t").size() == size


def test_zoom_pan_and_fit(user, qtbot):
    user.launch()
    view = user.pane("en", "a").view
    fitted = view.transform().m11()
    assert fitted >= LEGIBLE
    wheel = QPointF(50, 50), QPointF(), QPoint(), QPoint(0, 720), Qt.MouseButton.NoButton
    control = Qt.KeyboardModifier.ControlModifier
    QApplication.sendEvent(view.viewport(), QWheelEvent(*wheel, control, Qt.ScrollPhase.NoScrollPhase, False))
    assert view.transform().m11() > 2 * fitted
    top = view.verticalScrollBar().value()
    qtbot.mousePress(view.viewport(), LEFT, pos=QPoint(2, 120))
    qtbot.mouseMove(view.viewport(), QPoint(2, 80))
    qtbot.mouseRelease(view.viewport(), LEFT, pos=QPoint(2, 80))
    assert view.verticalScrollBar().value() == top + 40
    user.click("en", "m", "garden")
    assert view.viewport().rect().contains(user.point("en", "a", "garden"))
    user.press("Ctrl+0")
    assert view.transform().m11() == fitted


def test_the_dark_theme_repaints_the_panes(user):
    user.launch()
    original = QApplication.palette()
    user.menu("View", "Dark Theme")
    assert user.pane("en", "t").view.grab().toImage().pixelColor(1, 1).lightness() < 60
    user.menu("View", "Dark Theme")
    QApplication.setPalette(original)


def test_unticked_boxes_menus_and_dock_buttons_stand_out_in_the_dark_theme(user):
    def brightest(widget):
        image = widget.grab().toImage()
        return max(image.pixelColor(x, y).lightness() for x in range(image.width()) for y in range(image.height()))

    window, original = user.launch(), QApplication.palette()
    user.press("Ctrl+F")
    user.menu("View", "Dark Theme")
    [dock] = window.panels.values()
    found = brightest(QCheckBox()), brightest(dock.findChild(QAbstractButton, "qt_dockwidget_closebutton"))
    menu = QMenu()
    menu.addSeparator()
    outline = brightest(menu)
    user.menu("View", "Dark Theme")
    QApplication.setPalette(original)
    assert min(found) > 130 and outline > 100


def test_the_first_window_leaves_room_on_the_screen_for_its_title_bar(user, worker):
    window = user.window = open_window(worker, [])
    assert window.height() + 30 <= window.screen().availableSize().height()


def test_help_lists_every_command_and_no_two_share_a_key(user):
    window = user.launch()
    user.press("F1", wait=False)
    dialog = window.findChild(QDialog)
    text = dialog.findChild(QTextBrowser).toPlainText()
    dialog.close()
    assert all(command.description and command.description in text for command in COMMANDS.values())
    keys = [QKeySequence(key).toString() for command in COMMANDS.values() for key in command.keys]
    assert all(keys) and len(keys) == len(set(keys))


def test_a_broken_sentence_shows_its_error_and_the_others_open(user, pair):
    pair[0].write_text(pair[0].read_text().replace("3\tsat\tsit", "3 sat sit"))
    window = user.launch(pair[0])
    assert window.grid.message.isVisible()
    assert "en_pets.conllu:5" in window.grid.message.text()
    user.press("Down", "Ctrl+M", "Ctrl+Tab", "PgDown")
    assert user.node("en", "t", "bark")


@pytest.mark.parametrize("file", ["czeng10/f00001.treex.gz", "pcedt20/test.treex.gz"])
def test_real_treex_files_show_aligned_layers(user, shared, file):
    window = user.launch(shared / "data/pml" / file)
    english, czech = (column.name.label for column in window.grid.columns)
    node = next(node for node in user.pane(english, "t").view.tree.nodes if node.aligned() and node.link("a/lex.rf"))
    user.click(english, "t", name(node))
    assert all(user.lit(zone, layer) for zone in (english, czech) for layer in "mat")
    assert user.facts()["Formeme"][0] == node["formeme"]
    assert user.workspace.automatic.copy is None


def test_the_first_key_goes_to_the_file_s_own_tree_and_not_to_an_automatic_one(user, pair):
    user.launch(*pair)
    user.press("Down")
    assert user.workspace.node["form"] == "sat" and not user.workspace.is_automatic(user.workspace.node)


def test_the_sentences_of_two_columns_stand_well_apart(user):
    english, czech = (column.sentence for column in user.launch().grid.columns)
    assert czech.x() - english.geometry().right() > 3 * english.fontMetrics().horizontalAdvance(" ")
