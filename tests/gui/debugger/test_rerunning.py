"""Edits during a run, and how they share the journal with its blocks."""

import json
import random

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from treeview.model import Document
from treeview.translate.runner import run_scenario

SENTENCE = "The man reads a book."


@pytest.fixture
def reading(user):
    user.launch()
    user.translate(SENTENCE)
    user.press("End")


def test_edits_at_the_end_make_the_sentence_agree_and_are_undone_one_by_one(user, developer, reading):
    developer.edit("muž", "gram/number", "pl")
    assert user.czech == "Muži čtou knihu."
    assert (developer.marked(developer.banner.before), developer.marked(developer.banner.after)) == (
        ["Muž", "čte"],
        ["Muži", "čtou"],
    )
    developer.edit("číst", "gram/tense", "ant")
    developer.menu("", "Compare Outcomes")
    assert all(part in developer.panel("Outcomes").text.toPlainText() for part in ("čtou (číst", "četli (číst"))
    user.press("Home")
    assert user.run.position == 0 and not user.workspace.bundle.trees()
    user.press("End")
    for key, expected in (("", "Muži četli"), ("Ctrl+Z", "Muži čtou"), ("Ctrl+Z", "Muž čte"), ("Ctrl+Y", "Muži čtou")):
        user.press(*filter(None, [key]))
        assert user.czech == f"{expected} knihu."


def test_an_edit_just_after_the_copy_outlasts_transfer(user, developer, reading):
    position = user.block("transfer.copy_tree")
    developer.edit("man", "gram/number", "pl")
    assert user.run.position == position + 1 and user.window.stepper.blocks[position].text(0).startswith("✎")
    developer.edit("book", "t_lemma", "dopis", wait=False)
    user.press("End")  # before the rest has been recomputed
    assert user.czech == "Muži čtou dopis."


def test_gestures_that_change_the_czech_t_tree_regenerate_the_sentence(user, reading):
    user.click("cs_tst", "t", "kniha")
    user.press("Ctrl+Left")
    assert user.czech == "Muž knihu čte."
    user.press("Del")
    assert user.czech == "Muž čte."


def test_an_edit_is_removed_from_its_row(user, developer, reading):
    developer.edit("muž", "gram/number", "pl")
    developer.edit("kniha", "gram/number", "pl")
    position, timeline = user.block("edit"), user.window.stepper.timeline
    developer.right_click(timeline, timeline.visualItemRect(timeline.blocks[position - 1]).center(), "Remove This Edit")
    user.press("End")
    assert user.czech == "Muž čte knihy."


def test_an_edit_after_the_result_is_kept_regenerates_it(user, developer, reading):
    user.button("Keep result")
    developer.edit("muž", "gram/number", "pl")
    assert user.workspace.bundle.zone("cs", "tst")["sentence"] == "Muži čtou knihu."
    assert user.workspace.modified


def test_edits_of_the_users_own_trees_reach_the_output_and_outlast_the_run(user, pair):
    user.launch(*pair)
    workspace = user.workspace
    user.press("Ctrl+Shift+T", "End")
    user.click("en", "m", "cat")
    user.edit("tag", "NNS")
    assert user.czech.startswith("Kočky seděly")
    workspace.go_to(1)
    workspace.set_attribute(workspace.bundle.tree("cs", "a").nodes[0].id, "lemma", "hafan")
    user.button("Discard")
    assert [len(bundle.zones) for bundle in workspace.document] == [2, 2] and workspace.modified
    assert workspace.document[0].tree("en", "a").nodes[1]["tag"] == "NNS"
    assert workspace.document[1].tree("cs", "a").nodes[0]["lemma"] == "hafan"


def test_undoing_an_edit_from_before_the_run_starts_it_afresh(user, developer):
    user.launch()
    developer.edit(user.workspace.bundle.tree("en", "t").nodes[0]["t_lemma"], "functor", "PAT", zone="en")
    user.press("Ctrl+Shift+T", "End")
    czech = user.czech
    user.press("Home", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y", wait=False)
    assert user.run.position == 0
    user.press("End")
    assert user.czech == czech


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_steps_edits_undo_and_redo_stays_in_step(user, seed):
    user.launch()
    user.press("Ctrl+Shift+T")
    chance, workspace, run = random.Random(seed), user.workspace, user.run
    bundle, journal = workspace.bundle, workspace.document.journal
    original = [one.snapshot() for one in workspace.document]
    keys = ["]", "}", "}", "[", "{", "Home", "End", "End", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "edit", "edit", "edit"]
    for _ in range(60):
        if (key := chance.choice(keys)) == "edit":
            workspace.go_to(chance.choice([0, 0, 0, 1]))
            if nodes := [node for tree in workspace.bundle.trees() if tree.layer == "t" for node in tree.nodes]:
                workspace.set_attribute(chance.choice(nodes).id, "gram/number", chance.choice(["sg", "pl"]))
        else:
            user.press(key, wait=chance.random() < 0.5)
        assert [step for step in journal.done if step in run.applied] == [o.step for o in run.outcomes[: run.position]]
    user.wait()
    user.press("End")
    expected = Document.restore(run.version.start)
    run_scenario(run.plan.scenario, expected)
    assert bundle.zone("cs", "tst")["sentence"] == expected.zone("cs", "tst")["sentence"] != ""
    while workspace.history.to_undo:
        workspace.undo()
    assert [one.snapshot() for one in workspace.document] == original


def test_in_a_low_window_the_row_of_an_edit_stays_open(user, developer):
    user.launch(size=(1366, 500))
    user.translate(SENTENCE)
    user.press("End")
    user.workspace.select(user.node("cs_tst", "t", "muž").id)
    user.edit("gram/number", "pl")
    assert user.czech == "Muži čtou knihu."
    assert user.pane("cs_tst", "t").view.height() and not user.pane("cs_tst", "a").view.height()


def test_enter_accepts_the_sentence_that_a_test_is_to_expect(user, reading, tmp_path):
    def press_enter():
        user.qtbot.keyClick(QApplication.activeModalWidget().focusWidget(), Qt.Key.Key_Return)
        user.watch.start()

    user.watch.stop()
    user.expect([tmp_path / "reading"])
    QTimer.singleShot(0, press_enter)
    user.window.commands["save_as_test"].trigger()
    assert json.loads((tmp_path / "reading.case.json").read_text("utf-8"))["expected"] == "Muž čte knihu."
