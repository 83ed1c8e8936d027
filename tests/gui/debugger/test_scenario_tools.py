"""Breakpoints, the scenario editor, whole documents and traces."""

from PySide6.QtCore import QPoint, Qt

import treeview
from tests.gui.tables import column, texts
from treeview.cli import main

LEFT = Qt.MouseButton.LeftButton
SENTENCE = "The man reads a book."
REPLACING = """\
from treeview.translate.block import block

@block("mine.replace", layer="t")
def replace(node, run, old="", new="", most=1):
    if node["t_lemma"] == old:
        node["t_lemma"] = new

@block("mine.hang")
def hang(zone, run):
    import time
    time.sleep(600)
"""


def last_block(user):
    return user.run.plan.scenario[user.run.position - 1].name


def place(user, name):
    return [entry.name for entry in user.run.plan.scenario].index(name)


def test_dragging_the_slider_moves_through_the_run_and_marks_the_changed_words(user, developer):
    stepper = user.launch().stepper
    user.translate(SENTENCE)
    slider = stepper.slider
    start, end = QPoint(6, slider.height() // 2), QPoint(slider.width() // 2, slider.height() // 2)
    user.qtbot.mousePress(slider, LEFT, pos=start)
    user.qtbot.mouseMove(slider, end)
    assert abs(user.run.position - user.run.length / 2) < 5
    user.qtbot.mouseRelease(slider, LEFT, pos=end)
    user.block("synthesis.word_forms")
    assert developer.marked(developer.banner.now) == ["čte", "knihu"]
    assert float(stepper.blocks[user.run.position - 1].parent().text(2)) > 0


def test_a_removed_node_is_noted_at_its_parent(user):
    user.launch()
    user.translate("We work.")
    user.block("synthesis.drop_subjects")
    assert user.run.current.report.notes[user.node("cs_tst", "a", "pracovat").id].startswith("− ")


def test_breakpoints_stop_at_a_block_and_at_each_change_of_an_attribute(user, developer):
    user.launch()
    user.translate(SENTENCE)
    user.block("synthesis.word_forms")
    user.press("F9")
    user.click("cs_tst", "t", "kniha")
    id, seen = user.workspace.selection, []
    user.expect("Formeme (formeme)")
    user.press("Shift+F9", "Home")
    while user.press("F5") or last_block(user) != "synthesis.word_forms":
        assert "Breakpoint on a change of formeme" in user.window.stepper.details.toPlainText()
        seen.append(user.workspace.bundle.node(id)["formeme"])
    assert (seen[0], seen[-1]) == ("n:obj", "n:4")
    user.press("Shift+F5")
    assert last_block(user).startswith("transfer.")
    user.translate("The dog sleeps.")
    user.press("F5")
    assert last_block(user) == "synthesis.word_forms"
    developer.menu("Breakpoints", "Remove All Breakpoints")
    user.press("F5")
    assert user.czech == "Pes spí."


def test_an_edited_scenario_reruns_serves_later_sentences_and_is_saved_for_the_commands(user, developer, tmp_path):
    (tmp_path / "mine.py").write_text(REPLACING)
    user.launch()
    user.translate(SENTENCE)
    user.press("End")
    user.button("Edit")
    editor = developer.panel("Scenario")

    def settle():
        user.qtbot.wait(1)
        user.wait()

    def press(button, *answers):
        user.expect(*answers)
        user.button(button)
        settle()

    editor.choose(place(user, "synthesis.word_forms"))
    user.qtbot.keyClick(editor.list, Qt.Key.Key_Space)
    settle()
    assert "kniha" in user.czech and developer.banner.before.full_text == "Muž čte knihu."
    assert user.window.stepper.blocks[place(user, "synthesis.word_forms")].text(1) == "off"
    user.window.grid.setFocus()
    user.press("Ctrl+Z")

    press("Load blocks…", [tmp_path / "mine.py"])
    editor.choose(place(user, "synthesis.copy_tree"))
    press("Add…", "mine.replace")
    for name, value in (("most", "many"), ("most", "2"), ("old", "kniha"), ("new", "zpráva")):
        user.enter(editor.fields[name], value)
        settle()
        assert editor.problem.isVisible() == (value == "many")
    assert user.czech == "Muž čte knihu."  # it comes too late
    press("Up")
    assert user.czech == "Muž čte zprávu."

    press("Save…", [tmp_path / "mine.scen"])
    user.translate("We read a book.")
    user.press("End")
    assert "zprávu" in user.czech
    assert treeview.translate_lines(["We read a book."], scenario=tmp_path / "mine.scen") == [user.czech]


def test_cancelling_a_block_that_hangs_leaves_the_last_good_state(user, developer, tmp_path):
    (tmp_path / "mine.py").write_text(REPLACING)
    (tmp_path / "mine.scen").write_text("include translate\nafter transfer.copy_tree mine.hang")
    window = user.launch()
    developer.menu("Scenario and Blocks", "Load Your Blocks…", [tmp_path / "mine.py"])
    user.expect("From a file…", [tmp_path / "mine.scen"])
    user.menu("Run", "Step Through a Scenario…")
    window.commands["to_the_end"].trigger()
    user.qtbot.waitUntil(lambda: user.run.job.blocks_done == 1, timeout=60_000)
    user.button("Cancel")
    assert last_block(user) == "transfer.copy_tree" and "“Hang”" in window.stepper.details.toPlainText()


def test_typed_czech_is_regenerated_from_its_edited_t_tree(user, developer):
    user.type(user.launch().entry_bar.czech, "Malý pes spí.")
    developer.menu("", "Regenerate Typed Czech")
    user.press("End")
    developer.edit("pes", "gram/number", "pl")
    assert user.czech == "Malí psi spí."


def test_why_on_an_automatic_layer_runs_the_analysis(user, developer, pair):
    user.launch(*pair)
    user.click("en", "t", "roof")
    user.press("W")
    rows = texts(developer.panel("Why?").table)
    assert [(row[0], row[2].partition(" (")[0]) for row in rows[:2]] == [
        ("English formeme", "n:on+X"),
        ("← English words", "on the roof"),
    ]


def test_a_whole_document_is_one_undo_step_and_can_be_cancelled(user, developer, pair):
    window = user.launch(*pair)
    document = user.workspace.document
    before = [bundle.snapshot() for bundle in document]
    user.expect("translate")
    user.menu("Run", "Run on the Whole Document…")
    assert window.progress.isVisible()
    user.button("Cancel")
    assert not document.journal.done
    developer.menu("", "Run on the Whole Document…", "translate")
    assert document[1].zone("cs", "tst")["sentence"] == "Psi štěkají." and len(document.journal.done) == 1
    user.press("Ctrl+Z")
    assert [bundle.snapshot() for bundle in document] == before


def test_a_trace_is_replayed_sentence_by_sentence_with_no_block_running(user, developer, tmp_path, monkeypatch):
    (tmp_path / "in.en").write_text(f"{SENTENCE}\nThe dog sleeps.\n")
    out, trace = tmp_path / "out.cs", tmp_path / "trace.jsonl"
    assert main(["translate", str(tmp_path / "in.en"), "-o", str(out), "--trace", str(trace)]) == 0
    trace.write_text(trace.read_text("utf-8").replace("spí", "dřímá"), "utf-8")  # which no block would say
    user.launch(trace)
    developer.menu("Traces and Tests", "Replay a Trace…", [trace])
    assert [workspace.title for workspace in user.window.workspaces].count("trace.jsonl") == 2
    user.press("End")
    assert user.czech == out.read_text("utf-8").splitlines()[0]
    developer.click_word("knihu")
    assert "← English formeme" in column(developer.panel("Why?").table, "Link")
    user.press(">")
    user.qtbot.waitUntil(lambda: user.workspace.run is not None)
    user.press("End")
    assert user.czech == "Pes dřímá."
    developer.edit("pes", "gram/number", "pl")
    assert user.czech == "Psi spí."


def test_the_selected_czech_column_is_regenerated_from_its_t_tree(user, developer):
    user.launch()
    user.press("Ctrl+Shift+T")
    user.button("Keep result")
    translation = user.workspace.bundle.zone("cs", "tst")
    user.workspace.select(translation.trees["t"].nodes[0].id)
    developer.menu("", "Regenerate This Czech Sentence")
    user.press("End")
    assert dict(user.run.plan.scenario[0].parameters)["source"] == "cs_tst"
    assert user.workspace.bundle.zone("cs", "tst2")["sentence"] == translation["sentence"]
