"""The evaluation panel, and checking a change for regressions from start to end."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication
from sacrebleu import BLEU

import treeview
from tests.gui.tables import column
from treeview.cli import main
from treeview.gui.debugger.editor import ScenarioEditor
from treeview.gui.panes.arrangement import Arrangement
from treeview.gui.scoring.panel import SCORES, SENTENCES, ScorePanel

LEFT = Qt.MouseButton.LeftButton
# With the reference, and the draft for Depfix. Seven references agree with the rule, and one does not.
LINES = [
    ("He works in the water.", "Pracuje ve vodě.", "Pracuje v vodě."),
    ("The dog sleeps.", "Pes spí.", "Pes spí."),
    ("He stood in the wind.", "Stál ve větru.", "Stál v větru."),
    ("We met in the village.", "Setkali jsme se ve vesnici.", "Setkali jsme se v vesnici."),
    ("He came with his sister.", "Přišel se svou sestrou.", "Přišel s svou sestrou."),
    ("They returned from the school.", "Vrátili se ze školy.", "Vrátili se z školy."),
    ("He was in the war.", "Byl ve válce.", "Byl v válce."),
    ("I spoke with a neighbour.", "Mluvil jsem se sousedem.", "Mluvil jsem s sousedem."),
    ("She sat in the train.", "Seděla v vlaku.", "Seděla v vlaku."),
]
SOURCE, REFERENCE, DRAFTS = map(list, zip(*LINES, strict=True))
BLOCK = "depfix.vocalization"


@pytest.fixture
def files(tmp_path):
    texts = {"source": SOURCE, "reference": REFERENCE, "machine": DRAFTS, "other": ["<b>Pracuje</b>", *REFERENCE[1:]]}
    for name, lines in texts.items():
        (tmp_path / f"{name}.txt").write_text("\n".join(lines) + "\n", "utf-8")
    return {name: tmp_path / f"{name}.txt" for name in texts}


def opened(user, entry, files, *outputs):
    user.menu("Tools/Evaluation", entry)
    panel = user.window.panels[ScorePanel].widget()
    for name in ("reference", "source"):
        user.type(panel.form.paths[name].field, str(files[name]))
    for name in outputs:
        user.expect([files[name]])
        user.qtbot.mouseClick(panel.form.outputs.add, LEFT)
    return panel


def turn_to(user, panel, page):
    user.qtbot.mouseClick(panel.tabs, LEFT, pos=panel.tabs.tabRect(page).center())


def sort_by(user, panel, title):
    header, at = panel.table.horizontalHeader(), [one.title for one in panel.table.columns].index(title)
    user.qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(at) + 15, 8))


def styled(browser, has_style):
    found, block = [], browser.document().begin()
    while block.isValid():
        text = block.text()
        found.append([text[r.start : r.start + r.length] for r in block.textFormats() if has_style(r.format.font())])
        block = block.next()
    return [words for words in found if words]


def test_checking_a_change_for_regressions(user, files, capsys):
    """Toggle a block, get the figures, read the changed sentences, debug each, report, and do the same in CI."""
    window = user.launch()
    user.type(window.entry_bar.english, SOURCE[0])
    user.type(window.entry_bar.czech, DRAFTS[0])
    user.press("Return")
    user.press("End")
    user.button("Edit")
    editor = window.panels[ScenarioEditor].widget()
    editor.choose([entry.name for entry in user.run.plan.scenario].index(BLOCK))
    user.qtbot.keyClick(editor.list, Qt.Key.Key_Space)
    user.qtbot.waitUntil(lambda: user.czech == DRAFTS[0], timeout=60_000)
    panel = opened(user, "Switch a Block and Score…", files, "machine")
    assert (panel.form.scenario.text(), panel.form.blocks.currentData()) == ("depfix…", BLOCK)
    user.button("Switch Off and Score")

    assert panel.tabs.currentIndex() == SCORES
    before, after = (
        BLEU().corpus_score(lines, [REFERENCE]).score for lines in (treeview.depfix_lines(SOURCE, DRAFTS), DRAFTS)
    )
    assert column(panel.scores, "System")[:2] == ["before", "after"]
    old, new, _ = column(panel.scores, "BLEU")
    assert old.startswith(f"{before:.2f} ±") and new.startswith(f"{after:.2f} ±")
    assert f"\n▼ {after - before:+.2f}, p=0.0" in new
    assert "▼" in column(panel.scores, "NIST")[1] and "+0.00, p=1.000" in column(panel.scores, "SemPOS")[1]
    assert panel.summary.full_text == "8 of 9 sentences changed: 12% better, 88% worse, 0% same"

    turn_to(user, panel, SENTENCES)
    assert column(panel.table, "Verdict") == ["worse"] * 7 + ["better"]
    panel.table.setFocus()
    for sentence in panel.table.rows:
        assert panel.table.current == sentence
        user.press("Return")
        run = user.run
        assert run.bundle.index + 1 == sentence.number
        assert run.plan.scenario[run.position - 1].name == BLOCK and run.current.report.changes
        assert user.workspace.node["form"] in ("ve", "se", "ze") and user.czech == sentence.before
        user.press("Down")
    assert "at Vocalization" in panel.details.toPlainText()
    assert not user.workspace.shows("t") and not Arrangement.recalled().layers  # only this tab is short of room
    user.press("[")
    assert user.czech == sentence.after

    user.button("Copy Report")
    arguments = ["score", "--ref", files["reference"], "--source", files["source"], files["machine"], "--off", BLOCK]
    assert main(list(map(str, arguments))) == 1
    printed = capsys.readouterr()
    assert printed.out == QApplication.clipboard().text() and "8 of 9 sentences changed" in printed.out
    assert "significantly worse than before in BLEU" in printed.err


def test_sentences_sort_by_gain_and_underline_what_the_reference_confirms(user, files):
    user.launch()
    panel = opened(user, "Score Translations…", files, "machine", "other")
    user.qtbot.mouseClick(panel.form.sempos, LEFT, pos=QPoint(6, panel.form.sempos.height() // 2))
    user.button("Score")
    assert panel.evaluation.metrics == ["BLEU", "chrF", "NIST"]

    turn_to(user, panel, SENTENCES)
    assert column(panel.table, "Line")[0] == "1" and "<b>Pracuje</b>" in panel.details.toPlainText()
    sort_by(user, panel, "chrF")
    gains = list(map(float, column(panel.table, "chrF")))
    assert gains == sorted(gains, reverse=True) and gains[0] > 0 > gains[-1]
    sort_by(user, panel, "Line")
    panel.table.setFocus()
    user.press("Down")
    assert column(panel.table, "Change")[1] == "v → ve"
    assert styled(panel.details, lambda font: font.underline())[:2] == [["Stál", "větru."], ["Stál", "ve", "větru."]]
    assert styled(panel.details, lambda font: font.bold())[:2] == [["v"], ["ve"]]

    user.qtbot.keyClick(panel.baseline, Qt.Key.Key_Down)
    assert len(column(panel.table, "Sentence")) == len(LINES)  # a system by itself
    assert ["p=" in cell for cell in column(panel.scores, "BLEU")] == [True, False, False]


def test_files_that_do_not_match_are_named(user, files):
    files["machine"].write_text("Pes spí.\n", "utf-8")
    user.launch()
    opened(user, "Score Translations…", files, "machine")
    user.expect("OK")
    user.button("Score")
    assert user.messages[-1] == f"machine has 1 lines and {files['reference']} has 9; they must match"
