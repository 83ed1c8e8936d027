import pytest
from PySide6.QtCore import Qt

from treeview.corpus.editing import split_sentence
from treeview.gui.checking.panel import ProblemsPanel


@pytest.fixture
def faulty(pair):
    """A wrong tag in each sentence, in a file saved on Windows."""
    text = pair[0].read_text("utf-8").replace("roof\tNOUN", "roof\tNOM").replace("dog\tNOUN", "dog\tN")
    pair[0].write_bytes(text.replace("\n", "\r\n").encode())
    return pair


def panel(user):
    return user.window.panels[ProblemsPanel].widget()


def expect_rows(user, *rows):
    model = panel(user).table.model()

    def shown():
        assert [tuple(model.index(row, n).data() for n in (1, 2)) for row in range(model.rowCount())] == list(rows)
        assert not panel(user).summary.full_text.startswith("Checking")

    user.qtbot.waitUntil(shown, timeout=30_000)


def test_a_click_jumps_to_the_node_and_edits_and_undo_are_followed(user, faulty):
    user.launch(*faulty)
    user.press("F8")
    expect_rows(user, ("1", "roof (a)"), ("2", "Dogs (a)"))
    table, task = panel(user).table, panel(user).findings.task
    assert table.model().index(1, 4).data() == "en_pets.conllu:13"
    cell = table.visualRect(table.model().index(1, 3)).center()
    user.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=cell)
    dogs = user.workspace.node
    assert (user.workspace.index, dogs["form"]) == (1, "Dogs")
    user.qtbot.waitUntil(lambda: user.workspace.highlights.has("problem", dogs.id))
    user.workspace.set_attribute(dogs.id, "upos", "NOUN")
    expect_rows(user, ("1", "roof (a)"))
    assert not user.workspace.highlights.has("problem", dogs.id)
    user.press("Ctrl+Z")
    expect_rows(user, ("1", "roof (a)"), ("2", "Dogs (a)"))
    assert (panel(user).summary.full_text, panel(user).findings.task) == ("Found 2 errors, no warnings.", task)
    user.press("F8")
    assert not panel(user).isVisible()
    assert not user.workspace.highlights.has("problem", dogs.id)


def test_f4_opens_the_panel_and_walks_round_the_problems(user, faulty):
    user.launch(*faulty)
    for key, word in (("F4", "roof"), ("F4", "Dogs"), ("F4", "roof"), ("Shift+F4", "Dogs")):
        user.press(key)
        user.qtbot.waitUntil(lambda word=word: bool(user.workspace.node) and user.workspace.node["form"] == word)
    user.workspace.set_attribute(user.workspace.selection, "upos", "NOUN")
    user.press("F4")
    assert user.workspace.node["form"] == "roof"


def test_edits_made_before_the_check_and_clashes_between_sentences_are_found(user, pair):
    user.launch(*pair)
    user.workspace.document[1].tree("cs", "a").nodes[0]["deprel"] = "Sb"
    user.press("F8")
    expect_rows(user, ("2", "Psi (a)"))
    user.workspace.document[0].tree("en", "a").root["sent_id"] = "2"
    expect_rows(user, ("2", ""), ("2", "Psi (a)"))
    assert panel(user).table.rows[0].rule == "repeated-sent_id"


def test_a_split_renumbers_the_problems_and_the_sentence_list(user, faulty):
    window = user.launch(*faulty)
    user.press("F8")
    expect_rows(user, ("1", "roof (a)"), ("2", "Dogs (a)"))
    with user.workspace.edit("Split"):
        split_sentence(user.workspace.bundle, dict.fromkeys(user.workspace.bundle.zones, 2))
    table = panel(user).table

    def tags_are_wrong_in(*sentences):
        return tuple(problem.sentence for problem in table.rows if problem.rule == "upos") == sentences

    user.qtbot.waitUntil(lambda: tags_are_wrong_in(1, 2), timeout=30_000)
    assert window.sentence_list.model().rowCount() == 3
    user.press("Ctrl+Z")
    expect_rows(user, ("1", "roof (a)"), ("2", "Dogs (a)"))
    assert window.sentence_list.model().rowCount() == 2


def test_each_tab_has_its_own_problems(user, faulty):
    user.launch(*faulty)
    user.press("F8")
    expect_rows(user, ("1", "roof (a)"), ("2", "Dogs (a)"))
    user.menu("File", "Open the Demo")
    user.wait()
    expect_rows(user)
    user.press("Ctrl+W")
    expect_rows(user, ("1", "roof (a)"), ("2", "Dogs (a)"))
