"""The window outlines and explains the derivation of treelet transfer."""

from tests.gui.tables import click_cell, texts
from treeview.drawing.labels import name
from treeview.gui.treelets.panel import NO_DERIVATION, DerivationPanel


def tags(user, zone):
    view = user.pane(zone, "t").view
    return {name(node): view.marks.tags[node.id].text for node in view.tree.nodes if node.id in view.marks.tags}


def test_pairs_are_outlined_on_both_trees_and_explained(user, tmp_path):
    (tmp_path / "news.en").write_text("The minister took part in the conference.\n")
    window = user.launch(tmp_path / "news.en")
    user.menu("Tools/Treelets", "Translate by Treelets")
    user.wait()
    panel = window.show_panel(DerivationPanel)
    assert panel.summary.full_text == NO_DERIVATION

    user.block("treelets.beam_search")
    assert tags(user, "en") == {"minister": "1", "take": "2", "part": "2", "conference": "3"}
    assert tags(user, "cs_tst") == {}

    user.block("treelets.substitution")
    [verb] = (lemma for lemma, number in tags(user, "cs_tst").items() if number == "2")
    pair = {user.node("en", "t", "take").id, user.node("en", "t", "part").id, user.node("cs_tst", "t", verb).id}
    assert pair in user.pane("cs_tst", "t").view.marks.groups
    assert texts(panel.pairs)[1][1].startswith("take (part n:obj)")

    click_cell(user, panel.pairs, 1)
    assert name(user.workspace.node) == verb
    assert {"P(Czech | English)", "Tree model", "Dropped nodes"} <= {row[0] for row in texts(panel.terms)}

    user.click("en", "t", "minister")
    assert panel.pairs.current.number == "1"
    assert "Back-off" in {row[0] for row in texts(panel.terms)}

    user.button("Discard")
    assert tags(user, "en") == {} and texts(panel.pairs) == []
