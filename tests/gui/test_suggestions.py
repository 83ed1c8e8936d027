"""The inspector's suggestions and flags, and the list of unlikely values."""

import pytest

import treeview
from tests.gui.tables import click_cell
from treeview.corpus.teaching import EXERCISE
from treeview.gui.suggestions.panel import UnlikelyPanel


@pytest.fixture
def wrong(pair, tmp_path):
    """The Czech verb is called a place, and the cat has lost its functor and number."""
    treeview.analyse(*pair, output=tmp_path / "pets.treex")
    document = treeview.load(tmp_path / "pets.treex")
    nodes = {node["t_lemma"]: node for node in document[0].tree("cs", "t", "prague").nodes}
    nodes["sedět"]["functor"] = "LOC"
    nodes["kočka"].update({"functor": "", "gram/number": ""})
    document.save()
    return tmp_path / "pets.treex"


def offered(user):
    box = user.window.inspector.suggestions
    user.qtbot.waitUntil(lambda: not box.timer.isActive())
    user.wait()
    return [box.list.item(row).text() for row in range(box.list.count())] if box.isVisible() else []


def functor_label(user):
    inspector = user.window.inspector
    return inspector.table.item(inspector.row_of("functor"), 0).text()


def test_a_click_mends_a_flagged_value_in_one_step(user, wrong):
    box = user.launch(wrong).inspector.suggestions
    user.click("cs", "t", "sedět")
    assert offered(user)[0] == "⚠ Functor: LOC → PRED" and functor_label(user) == "⚠ Functor"
    user.click_item(box.list, box.list.item(0))
    assert user.workspace.node["functor"] == "PRED"
    assert offered(user) == [] and functor_label(user) == "Functor"
    user.press("Ctrl+Z")
    assert not user.workspace.modified and offered(user)[0] == "⚠ Functor: LOC → PRED"


def test_keys_fill_blanks(user, wrong):
    user.launch(wrong)
    user.click("cs", "t", "kočka")
    assert offered(user) == ["Functor: ACT", "Number: sg"]
    user.press("Y")
    assert offered(user) == ["Number: sg"] and user.workspace.node["functor"] == "ACT"
    user.press("Ctrl+Z")
    offered(user)
    user.press("Shift+Y")
    assert [user.workspace.node[key] for key in ("functor", "gram/number")] == ["ACT", "sg"]
    user.press("Ctrl+Z")
    assert not user.workspace.modified


def test_the_worker_is_asked_once_a_sentence_and_only_for_t_nodes(user, wrong, monkeypatch):
    user.launch(wrong)
    asked, submit = [], user.worker.submit
    monkeypatch.setattr(user.worker, "submit", lambda *job: asked.append(job) or submit(*job))
    user.click("cs", "a", "seděla")
    assert offered(user) == [] and not asked
    for word in ("sedět", "kočka", "sedět"):
        user.click("cs", "t", word)
        assert offered(user)
    assert len(asked) == 1


def test_the_panel_leads_to_an_unlikely_value(user, wrong):
    user.launch(wrong)
    user.menu("Tools", "Unlikely Values")
    user.wait()
    panel = user.window.show_panel(UnlikelyPanel)
    assert "unlikely value" in panel.status.full_text
    click_cell(user, panel.table, 0)
    assert user.workspace.node["t_lemma"] == "sedět" and offered(user)[0] == "⚠ Functor: LOC → PRED"


def test_an_exercise_gives_nothing_away(user, wrong):
    user.launch(wrong)
    user.click("cs", "t", "kočka")
    assert offered(user)
    user.workspace.bundle[EXERCISE] = "functor"
    assert offered(user) == []
    user.press("Y")
    assert user.workspace.node["functor"] == ""
    user.expect("OK")
    user.menu("Tools", "Unlikely Values")
    assert "exercise" in user.messages[-1]
