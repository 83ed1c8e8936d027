from tests.gui.tables import column
from treeview.drawing.labels import label
from treeview.drawing.look import Look


def test_the_middle_language_has_a_column_and_why_goes_through_it(user, developer):
    user.launch()
    user.translate("The children played in a small garden.")
    developer.choose_scenario("two-step")
    user.press("End")
    assert user.czech.endswith("malé zahradě.")
    middle = user.run.plan.target.label + "middle"
    lines = label(user.node(middle, "m", "dítě"), Look(), Look().lines("m"))
    assert ["".join(span.text for span in line) for line in lines] == ["dítě", "plural"]

    assert user.pane(middle, "a").title.full_text.startswith("Phrases")
    assert user.pane(middle, "a").width() > 0.95 * user.window.grid.width()

    user.click(middle, "m", "zahrada")
    assert "garden" in user.lit("en", "m")
    assert "zahradě" in user.lit(user.run.plan.target.label, "m")
    user.edit("lemma", "dům")
    assert user.czech.endswith("malém domě.")

    developer.click_word("malém")
    links = column(developer.panel("Why?").table, "Link")
    assert {"← Middle tag", "← Middle phrase", "← English word form"} <= set(links)
