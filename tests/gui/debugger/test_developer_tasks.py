"""Three tasks of someone who develops transfer rules, each from start to end."""

import json

from tests.gui.tables import click_cell, column, texts
from treeview.cli import main
from treeview.drawing.labels import name

WRONG_CASE = """\
from treeview.translate.block import block

@block("mine.objects", layer="t")
def objects(node, run):
    '''Put objects in the dative.'''
    if node["formeme"] == "n:4":
        node["formeme"] = "n:3"
        run.explain(node, "objects take the dative")
"""


def start_with_own_block(developer, tmp_path, code, english):
    (tmp_path / "mine.py").write_text(code, "utf-8")
    (tmp_path / "mine.scen").write_text("include translate\nbefore synthesis.copy_tree mine.objects\n")
    user = developer.user
    user.launch()
    developer.menu("Scenario and Blocks", "Load Your Blocks…", [tmp_path / "mine.py"])
    developer.choose_scenario("From a file…", [tmp_path / "mine.scen"])
    user.button("Discard")
    user.translate(english)
    user.press("End")


def test_find_the_block_that_chose_a_wrong_case(user, developer, tmp_path):
    start_with_own_block(developer, tmp_path, WRONG_CASE, "The man reads a good book.")
    assert user.czech == "Muž čte dobré knize."

    developer.click_word("dobré")
    table = developer.panel("Why?").table
    labels = [label for label in column(table, "Link") if "earlier" not in label]
    assert [label.removeprefix("← ") for label in labels[:7]] == [
        *("Czech word form", "Czech tag", "Czech case", "Czech case", "Czech formeme"),
        *("English formeme", "English words"),
    ]
    culprit = column(table, "Link").index("← Czech formeme")
    assert texts(table)[culprit][1:] == [
        *("kniha", "n:3 (noun in the dative)", "Mine: Objects", "n:4", "objects take the dative")
    ]

    click_cell(user, table, culprit)
    assert user.run.plan.scenario[user.run.position - 1].name == "mine.objects"
    assert name(user.workspace.node) == "kniha" and texts(table)[0][1] == "dobré"
    assert user.run.current.report.notes[user.workspace.selection] == "was n:4"
    user.press("[")
    assert user.workspace.node["formeme"] == "n:4"
    user.press("Shift+]")
    assert "objects take the dative" in user.window.stepper.details.toPlainText()

    # The same question, by a right click on the value: in the tree, and in the inspector.
    view, inspector = user.pane("cs_tst", "t").view, user.window.inspector
    view.reveal({user.workspace.selection})
    developer.right_click(view, view.rect_of(user.workspace.selection, "formeme").center(), "Why?")
    assert texts(table)[0][3] == "Mine: Objects"
    cell = inspector.table.visualItemRect(inspector.table.item(inspector.row_of("t_lemma"), 1))
    developer.right_click(inspector.table, cell.center(), "Why?")
    assert texts(table)[0][0] == "Czech t-lemma"


def test_see_why_the_right_translation_lost(user, developer):
    user.launch()
    user.translate("The man reads a book.")
    user.press("End")
    user.click("cs_tst", "m", "čte")
    user.button("Candidates")
    table = developer.panel("Candidates").tables["t_lemma"]

    def row(lemma):
        return table.cells(column(table, "Lemma").index(lemma))

    cutter = next(entry for entry in user.run.plan.scenario if row("přečíst")[1].text == f"cut by {entry.title}")
    assert row("číst")[1].text == "chosen" and row("číst")[2].text.endswith("%")
    assert row("číst")[2].bar > row("přečíst")[2].bar
    assert any(cell.bar is not None for cell in row("přečíst")[3:])

    user.click("cs_tst", "t", "číst")
    user.block(cutter.name)
    assert row("přečíst")[1].text.startswith("cut by") and row("číst")[1].text != "chosen"
    user.press("[")
    assert row("přečíst")[1].text == ""
    user.press("End")

    click_cell(user, table, column(table, "Lemma").index("přečíst"), twice=True)
    assert (user.czech, row("přečíst")[1].text) == ("Muž přečte knihu.", "pinned")
    assert (developer.banner.before.full_text, developer.marked(developer.banner.after)) == (
        "Muž čte knihu.",
        ["přečte"],
    )
    user.press("Ctrl+Z")
    assert (user.czech, row("číst")[1].text) == ("Muž čte knihu.", "chosen")


def test_report_a_failure(user, developer, tmp_path, capsys):
    crashing = WRONG_CASE.replace('run.explain(node, "objects take the dative")', "node.children[5]")
    start_with_own_block(developer, tmp_path, crashing, "The man reads a book.")
    stepper, position = user.window.stepper, user.run.position
    assert (stepper.blocks[position].text(0), stepper.blocks[position].text(1)) == ("Objects", "failed")
    assert (
        stepper.timeline.viewport().rect().contains(stepper.timeline.visualItemRect(stepper.blocks[position]).center())
    )
    assert stepper.blocks[position].parent().isExpanded()
    assert user.node("cs_tst", "t", "kniha")["formeme"] == "n:4"  # its half-done work is gone
    assert all(
        part in stepper.details.toPlainText() for part in ("IndexError", "line 8", "“kniha”", "node.children[5]")
    )

    (cases := tmp_path / "cases").mkdir()
    user.expect("Muž čte knihu.", [cases / "crash"])
    user.button("Save as test")
    case = json.loads((cases / "crash.case.json").read_text("utf-8"))
    assert (case["input"], case["failure"]["block"]) == ({"en": "The man reads a book."}, "mine.objects")
    replay = ["test", str(cases), "--blocks", str(tmp_path / "mine.py")]
    assert main(replay) == 1
    assert "IndexError" in capsys.readouterr().out

    # Mended, it runs on in the same process, with the models still loaded. Now the result is merely wrong.
    process = user.worker._child
    (tmp_path / "mine.py").write_text(WRONG_CASE)
    user.press("Ctrl+R")
    assert user.czech == "Muž čte knize." and user.worker._child is process
    user.expect("Muž čte knihu.", [cases / "wrong"])
    user.button("Save as test")
    assert main(replay) == 1
    assert capsys.readouterr().out.count("got:      Muž čte knize.") == 2

    (tmp_path / "mine.py").write_text(WRONG_CASE.replace('== "n:4"', '== "n:never"'))
    assert main(replay) == 0
    developer.menu("Traces and Tests", "Open a Test…", [cases / "wrong.case.json"])
    assert user.czech == "Muž čte knihu." and user.workspace.title == "wrong.case.json"
    developer.menu("Traces and Tests", "Run a Folder of Tests…", [cases], "OK")
    assert user.messages[-1] == "2 of 2 passed."


def test_report_a_block_that_kills_its_process(user, developer, tmp_path):
    killing = WRONG_CASE.replace('run.explain(node, "objects take the dative")', '__import__("os")._exit(1)')
    start_with_own_block(developer, tmp_path, killing, "The man reads a book.")
    stepper = user.window.stepper
    assert [stepper.blocks[user.run.position].text(column) for column in (0, 1)] == ["Objects", "failed"]
    assert "ended unexpectedly. “Objects” failed" in stepper.details.toPlainText()
    assert user.node("cs_tst", "t", "kniha")["formeme"] == "n:4"

    user.expect("Muž čte knihu.", [tmp_path / "killed"])
    user.button("Save as test")
    assert json.loads((tmp_path / "killed.case.json").read_text("utf-8"))["failure"]["block"] == "mine.objects"

    (tmp_path / "mine.py").write_text(WRONG_CASE)
    user.press("Ctrl+R")
    assert user.czech == "Muž čte knize."
    case = json.loads((tmp_path / "killed.case.json").read_text("utf-8")) | {"expected": ""}  # any output will do
    (tmp_path / "killed.case.json").write_text(json.dumps(case))
    assert main(["test", str(tmp_path), "--blocks", str(tmp_path / "mine.py")]) == 0
