"""The gestures of the trees work in the other forms too."""

import pytest
from PySide6.QtCore import Qt


@pytest.mark.parametrize(("keys", "form"), [("V", "arcs"), ("VV", "table")])
def test_dragging_rehangs_and_a_double_click_edits_in_place(user, hand, pair, keys, form):
    user.launch(pair[0], size=(1600, 1000))
    user.click("en", "a", "roof")
    user.press(*keys)
    view = user.pane("en", "a").view
    assert view.form == form
    hand.drag(("en", "a", "roof"), ("en", "a", "cat"))
    assert user.node("en", "a", "roof").parent["form"] == "cat"

    user.wait()
    relation = view.rect_of(user.node("en", "a", "roof").id, "deprel")
    user.qtbot.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=relation.center())
    assert hand.prompt.field.text() == "obl"
    hand.prompt.field.selectAll()
    hand.write("nmod")
    user.press("Return")
    assert user.node("en", "a", "roof")["deprel"] == "nmod"
