import difflib

from PySide6.QtWidgets import QApplication

from tests.gui.tables import click_cell, texts
from treeview.gui.search.divergences import DivergencesPanel
from treeview.gui.search.panel import SearchPanel

SENTENCE = """\
# sent_id = {0}
# text = {0} is {1}
1	{0}	{0}	NOUN	NN	_	3	nsubj	_	_
2	is	be	VERB	VBZ	_	3	cop	_	_
3	{1}	{1}	{2}	JJ	_	0	root	_	_

"""


def search(user, query):
    user.press("Ctrl+F")
    panel = user.window.show_panel(SearchPanel)
    assert QApplication.focusWidget() is panel.field
    user.qtbot.keyClicks(panel.field, query)
    user.press("Return")
    return panel


def test_a5_one_mistake_is_fixed_across_the_corpus(user, tmp_path):
    rows = ("Snow", "white", "ADJ"), ("Ice", "cold", "ADJ"), ("Coal", "black", "ADJ"), ("Tea", "hot", "ADJECTIVE")
    before = "".join(SENTENCE.format(*row) for row in rows)
    (path := tmp_path / "en_facts.conllu").write_text(before)
    user.launch(path)
    user.click("en", "a", "is")
    user.press("Ctrl+Shift+F")
    panel = user.window.show_panel(SearchPanel)
    assert panel.field.toPlainText() == "pattern { X [lemma=be, upos=VERB, deprel=cop] }"
    click_cell(user, panel.table, 1, 1)
    assert (user.workspace.index, user.workspace.node["form"]) == (1, "is")
    assert user.workspace.highlights.has("found", user.workspace.selection)
    user.press("Space")
    assert panel.status.full_text == "4 hits in 4 sentences; 3 ticked"
    assert not panel.all.isChecked()

    user.type(panel.key.lineEdit(), "X.upos")
    user.type(panel.value, "AUX")
    user.press("Return")
    assert len(user.workspace.document.journal.done) == 1
    user.press("F4")
    user.qtbot.waitUntil(lambda: user.workspace.index == 3)
    user.press("Ctrl+S")
    user.qtbot.waitUntil(lambda: not user.workspace.modified)
    changed = [line for line in difflib.ndiff(before.splitlines(), path.read_text().splitlines()) if line[0] == "+"]
    assert changed == ["+ 2\tis\tbe\tAUX\tVBZ\t_\t3\tcop\t_\t_"] * 3
    user.window.grid.setFocus()
    user.press("Ctrl+Z")
    assert [bundle.tree("en", "a").nodes[1]["upos"] for bundle in user.workspace.document] == ["VERB"] * 4


def test_hits_are_walked_grouped_and_exported(user, pair, tmp_path):
    user.launch(*pair)
    panel = search(user, "pattern { V -[nsubj]-> S }")
    user.press("F3", "F3", "F3")
    assert (user.workspace.index, user.workspace.node["form"]) == (1, "bark")
    user.type(panel.group_by.lineEdit(), "S.lang")
    user.press("Return")
    assert texts(panel.groups) == [["4", "All"], ["2", "en"], ["2", "cs"]]
    click_cell(user, panel.groups, 2)
    user.expect(pair[:1], "&Yes", "OK")
    user.button("Export…")
    assert "would replace an input" in user.messages[-1]
    user.expect([tmp_path / "hits"])
    user.button("Export…")
    assert (tmp_path / "hits.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "1,1,seděla,Kočka,cs,Kočka seděla na střeše.",
        "2,2,štěkají,Psi,cs,Psi štěkají.",
    ]


def test_words_find_sentences_and_a_faulty_query_is_pointed_at(user, pair):
    user.launch(*pair)
    panel = search(user, "psi bark")
    assert [hit.sentence for hit in panel.table.rows] == [1]
    search(user, "pattern { X [upos=] }")
    assert panel.status.full_text.startswith("Column 19")
    assert panel.field.textCursor().selectedText() == "]"


def test_a_cell_of_the_heat_map_opens_its_examples(user):
    user.launch()
    user.menu("Tools", "Divergences")
    user.wait()
    heat = user.window.show_panel(DivergencesPanel)
    row, column = heat.map.table.rows.index("n:subj"), heat.map.table.columns.index("n:1")
    count = heat.map.table.counts["n:subj", "n:1"]
    click_cell(user, heat.view, row, column)
    assert len(user.window.show_panel(SearchPanel).table.rows) == count > 3


def test_closing_the_panel_gives_the_keyboard_back_to_the_trees(user, pair):
    window = user.launch(*pair)
    user.press("Ctrl+F")
    window.panels[SearchPanel].close()
    user.press(".")
    assert user.workspace.index == 1
