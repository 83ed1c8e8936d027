from PySide6.QtCore import Qt

import treeview
from treeview.gui.editing.header import HeaderDialog


def fields(user):
    dialog = user.window.findChild(HeaderDialog)
    user.qtbot.waitUntil(dialog.fields[0].hasFocus)
    return dialog.fields


def test_an_id_and_a_comment_are_typed_in_one_undo_step_and_only_their_lines_change(user, hand, pair):
    english, czech = (path.read_bytes() for path in pair)
    user.launch(*pair)
    user.button("Edit text and comments")
    field = fields(user)[0]
    user.qtbot.keyClick(field, Qt.Key.Key_End)
    user.qtbot.keyClicks(field, "a")
    user.qtbot.keyClick(field, Qt.Key.Key_Return)
    user.qtbot.keyClicks(field, "# checked = yes")
    user.qtbot.keyClick(field, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    user.wait()
    assert len(hand.steps) == 1 and user.window.grid.columns[0].title.full_text == "English · 1a"
    user.press("Ctrl+S")
    assert [path.read_bytes() for path in pair] == [english.replace(b"id = 1\n", b"id = 1a\n# checked = yes\n"), czech]


def test_a_double_click_opens_the_text_and_words_that_do_not_spell_it_are_pointed_out(user, story):
    user.launch(story)
    user.qtbot.mouseDClick(user.window.grid.columns[0].sentence, Qt.MouseButton.LeftButton)
    field = fields(user)[0]
    name, text = field.zone.name, field.zone["sentence"]
    assert not field.warning.text()
    user.qtbot.keyClicks(field, "Well, ")
    assert "do not spell" in field.warning.text()
    user.qtbot.keyClick(field, Qt.Key.Key_Return)
    user.wait()
    user.press("Ctrl+S")
    assert treeview.load(story)[0].zones[name]["sentence"] == f"Well, {text}"


def test_a_line_of_plain_text_is_analysed_anew_and_keeps_its_no_break_space(user, tmp_path):
    (path := tmp_path / "dogs.en").write_text("Dogs bark at 5\xa0am.\n", "utf-8")
    user.launch(path)
    user.press("Ctrl+Shift+X")
    user.qtbot.keyClicks(field := fields(user)[0], "Big ")
    user.qtbot.keyClick(field, Qt.Key.Key_Return)
    user.wait()
    assert user.node("en", "a", "Big")
    user.press("Ctrl+S")
    assert path.read_text("utf-8") == "Big Dogs bark at 5\xa0am.\n"
