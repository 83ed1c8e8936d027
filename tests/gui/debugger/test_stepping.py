"""Stepping through transfer and Depfix."""

import pytest

from treeview.drawing.labels import name

SENTENCE = "The man reads a book."


def depfix(user, english, czech):
    user.type(user.window.entry_bar.english, english)
    user.type(user.window.entry_bar.czech, czech)
    user.button("Depfix")


def chooser(user):
    """The block that picks the Czech lemmas."""
    return next(one.step.author for one in user.run.outcomes if "kniha" in one.report.sentence)


def fixes(user):
    listed = user.window.stepper.fixes
    return [listed.item(row) for row in range(listed.count())]


def test_a_typed_sentence_steps_forwards_to_czech_and_back_through_the_same_states(user):
    window = user.launch()
    user.translate(SENTENCE)
    assert window.stepper.isVisible() and user.run.position == 0
    states = [user.workspace.bundle.snapshot()]
    user.press("]")
    assert len(user.pane("en", "m").view.picture.glyphs) == 6
    user.press("[")
    for _ in range(user.run.length):
        user.press("]")
        states.append(user.workspace.bundle.snapshot())
    assert user.czech == "Muž čte knihu."
    assert user.pane("cs_tst", "m").view.tree.text() == user.czech
    for state in reversed(states):
        assert user.workspace.bundle.snapshot() == state
        user.press("[")
    assert window.size().toTuple() == (1366, 740)
    user.press("End", "Ctrl+W")  # nothing of the user's own would be lost, so there is no question
    assert window.tabs.count() == 1


@pytest.mark.parametrize(("forward", "back"), [("Shift+]", "Shift+["), ("}", "{")])
def test_shift_skips_the_blocks_that_change_nothing(user, forward, back):
    user.launch()
    user.translate(SENTENCE)
    changing = [number for number, item in enumerate(user.window.stepper.blocks, 1) if item.text(1).isdigit()]
    assert len(changing) < user.run.length
    for position in changing:
        user.press(forward)
        assert user.run.position == position
    for position in reversed(changing[:-1]):
        user.press(back)
        assert user.run.position == position


def test_a_press_that_matches_two_keys_of_one_command_runs_it_once(user):
    action = user.launch().commands["next_change"]
    action.setShortcuts(["}", "}"])  # what a real keyboard makes of Shift+] and }
    user.translate(SENTENCE)
    user.press("}")
    assert user.run.position == 1


def test_clicking_a_block_shows_what_it_did(user):
    stepper = user.launch().stepper
    user.translate(SENTENCE)
    assert user.block(chooser(user)) == user.run.position
    assert "book → kniha" in stepper.details.toPlainText()
    assert "n:4 (noun in the accusative)" in stepper.details.toPlainText()
    assert "kniha" in user.czech
    assert "t_lemma" in user.pane("cs_tst", "t").view.marks.changed[user.node("cs_tst", "t", "kniha").id]
    user.click("cs_tst", "t", "kniha")
    assert user.lit("en", "m") == ["a", "book"]
    assert any(fact and fact.label.endswith("%") and fact.value == "kniha" for fact in user.window.inspector.rows)
    user.button("Start")
    for _ in range(user.run.length):
        user.press("]", wait=False)
        assert not any(raw in stepper.details.toPlainText() for raw in ("_tree-", "Record(", "*"))


def test_an_open_sentence_is_translated_beside_the_human_translation(user):
    user.launch()
    before = user.workspace.bundle.snapshot()
    user.button("Translate this")
    assert user.run.plan.scenario[0].name == "transfer.copy_tree"
    user.button("Keep result")
    assert user.pane("en", "t").x() < user.pane("cs", "t").x() < user.pane("cs_tst", "t").x()
    assert user.workspace.bundle.zone("cs", "tst")["sentence"].count("zahrad")
    user.click("cs_tst", "t", "zahrada")
    assert user.lit("cs", "m") == ["na", "zahradě"]
    user.press("Ctrl+Z")
    assert user.workspace.bundle.snapshot() == before
    user.press("Ctrl+Y")
    assert user.workspace.bundle.zone("cs", "tst")["sentence"].count("zahrad")


def test_translating_a_ud_sentence_and_discarding_the_run_leaves_the_file_unmodified(user, pair):
    window = user.launch(*pair)
    user.press("Ctrl+Shift+T", "End")
    assert user.czech.startswith("Kočka") and window.isWindowModified()
    user.button("Discard")
    assert not window.isWindowModified()
    assert "automatic" in user.pane("en", "t").title.full_text


def test_transfer_starts_from_a_czeng_t_tree(user, shared):
    user.launch(shared / "data/pml/czeng10/f00001.treex.gz")
    human = user.workspace.bundle.zone("cs")["sentence"]
    user.press("Ctrl+Shift+T", "End")
    assert user.run.position == user.run.length
    assert user.workspace.bundle.zone("cs", "tst")["sentence"] == user.czech != ""
    assert user.workspace.bundle.zone("cs")["sentence"] == human


def test_depfix_lists_each_fix_with_its_reason(user):
    stepper = user.launch().stepper
    depfix(user, "They did not talk about the new school.", "Mluvili o nová škola.")
    assert user.czech == "Mluvili o nová škola."
    assert stepper.fixes.isVisible()
    assert [item.text() for item in fixes(user)] == [
        "Fix 1: škola → škole",
        "Fix 2: Mluvili → Nemluvili",
        "Fix 3: nová → nové",
    ]
    user.click_item(stepper.fixes, fixes(user)[0])
    assert user.czech == "Mluvili o nová škole."
    assert name(user.workspace.node) == "škole"
    assert "“o” takes the locative" in stepper.details.toPlainText()
    assert "nominative → locative" in stepper.details.toPlainText()
    user.click_item(stepper.fixes, fixes(user)[2])
    assert user.czech == "Nemluvili o nové škole."


def test_depfix_says_so_when_there_is_nothing_to_fix(user):
    user.launch()
    user.button("Depfix this")
    assert [item.text() for item in fixes(user)] == ["Depfix found nothing to fix."]


def test_depfix_fixes_a_faulty_pair_of_the_demo(user):
    user.launch()
    user.press(">", "Ctrl+Shift+D", "End")
    assert user.czech == "Dívky se vrátily ze školy."


def test_a_missing_sentence_is_asked_for(user):
    window = user.launch()
    depfix(user, "A dog barks.", " ")
    assert window.entry_bar.czech.hasFocus() and window.tabs.count() == 1


def test_work_shows_progress_and_can_be_cancelled_and_resumed(user):
    window = user.launch()
    user.type(window.entry_bar.english, SENTENCE)
    user.press("Return", wait=False)
    assert window.progress.isVisible()
    user.button("Cancel")
    assert not window.progress.isVisible()
    assert "Cancelled" in window.stepper.details.toPlainText()
    user.press("End")
    assert user.czech == "Muž čte knihu."


def test_the_trees_stay_put_when_a_block_changes_little(user):
    user.launch(size=(1600, 1000))
    user.translate("The old teacher said on Monday that his students did not want to read the long books.")
    user.press("End")
    user.block("synthesis.word_forms")
    places = [user.pane("en", layer).geometry() for layer in "at"]
    user.press("]", "]", "]", "[", "[", "[", "[")
    assert [user.pane("en", layer).geometry() for layer in "at"] == places
