from collections import defaultdict

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from treeview.gui.actions.key_dialog import KeyDialog
from treeview.gui.actions.keys import KEYMAP
from treeview.gui.actions.registry import COMMANDS
from treeview.gui.navigation.chooser import Chooser

LEFT = Qt.MouseButton.LeftButton
# What a US keyboard sends for these is also matched by the other spelling.
SHIFTED = {"}": "Shift+]", "{": "Shift+[", "<": "Shift+,", ">": "Shift+.", "+": "Shift+=", "Shift+Backtab": "Shift+Tab"}


def clashes(window):
    by_key = defaultdict(set)
    for name, keys in KEYMAP.defaults.items():
        for key in keys if window.commands[name].isEnabled() else ():
            by_key[SHIFTED.get(key, key)].add(name)
    return {(key, *sorted(names)) for key, names in by_key.items() if len(names) > 1}


def clashes_over_selections(window):
    workspace, found = window.workspace, set()
    trees = workspace.shown.trees()
    for ids in [[""], *([node.id] for tree in trees for node in (tree.root, *tree.nodes))]:
        workspace.select(*ids)
        found |= clashes(window)
    for tree in trees:
        workspace.select(*(node.id for node in (tree.nodes or [tree.root])))
        found |= clashes(window)
    return found


def test_no_two_commands_that_are_enabled_together_share_a_default_key(user, pair):
    window = user.launch(*pair)
    found = clashes_over_selections(window)
    user.menu("File", "Open the Demo")
    user.wait()
    user.press("PgDown")
    user.workspace.set_attribute(user.workspace.bundle.trees()[0].nodes[0].id, "lemma", "x")
    found |= clashes_over_selections(window)
    user.translate("Dogs bark.")
    user.press("End", "[")
    assert found | clashes_over_selections(window) == set()


def test_commands_that_share_a_key_all_say_when_they_apply_and_every_key_exists():
    for name, keys in KEYMAP.defaults.items():
        assert all(keys), name
        rivals = [other for other, theirs in KEYMAP.defaults.items() if other != name and set(keys) & set(theirs)]
        assert not rivals or COMMANDS[name].when, (name, rivals)


def test_the_palette_runs_a_command_by_its_name_but_not_a_disabled_one(user):
    window = user.launch()
    user.press("Ctrl+Shift+P")
    QApplication.focusWidget().setText("sentence last")
    assert window.findChild(Chooser).choices[0][::2] == ("Go › Last Sentence", ">")
    user.press("Return", "Ctrl+K")
    assert user.workspace.index == len(user.workspace.document) - 1
    (field := QApplication.focusWidget()).setText("go › next sentence")
    user.press("Return")
    assert field.parent().note.full_text == "That cannot be done here and now."


def rebind(user, name, key, button):
    user.menu("Tools", "Change Keys…")
    [dialog] = (each for each in user.window.findChildren(KeyDialog) if each.isVisible())
    dialog.filter.setText(COMMANDS[name].place)
    if key:
        combination = QKeySequence(key)[0]
        user.qtbot.keyClick(dialog.key, combination.key(), combination.keyboardModifiers())
    warning = dialog.conflict.full_text
    user.qtbot.mouseClick(getattr(dialog, button), LEFT)
    dialog.accept()
    user.wait()
    return warning


def test_a_key_is_taken_from_another_command_only_after_a_question_and_is_remembered(user):
    user.launch()
    user.expect("Cancel")
    assert rebind(user, "last_sentence", ".", "replace") == ". belongs to Go › Next Sentence."
    assert COMMANDS["last_sentence"].keys == [">"]
    user.expect("Take It from There")
    rebind(user, "last_sentence", ".", "replace")
    assert rebind(user, "first_sentence", "Ctrl+Alt+Y", "add") == ""
    user.leave()
    user.launch()
    user.press(">")
    assert user.workspace.index == 0
    user.press(".")
    assert user.workspace.index == len(user.workspace.document) - 1
    user.press("Ctrl+Alt+Y")
    assert user.workspace.index == 0


def test_resetting_gives_both_commands_their_keys_back(user):
    user.launch()
    user.expect("Take It from There")
    rebind(user, "last_sentence", ".", "replace")
    rebind(user, "last_sentence", "", "reset")
    user.press(".")
    assert user.workspace.index == 1
    rebind(user, "next_sentence", "", "remove")
    user.press(".")
    assert user.workspace.index == 1
    user.expect("Reset All")
    rebind(user, "next_sentence", "", "reset_all")
    user.press(".")
    assert user.workspace.index == 2
