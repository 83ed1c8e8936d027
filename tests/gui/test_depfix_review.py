"""Judging Depfix on a text, from choosing the files to the export and the next run."""

import pytest
from PySide6.QtCore import Qt

from tests.gui.tables import texts
from treeview.gui.depfix.panel import FILES, FIRINGS, SCOREBOARD, ReviewPanel

LEFT = Qt.MouseButton.LeftButton
TEXTS = {
    "news.en": [
        "They talked about the new school.",
        "Dogs <b>bark</b>.",
        "The girls returned from school.",
        "We are waiting for the train.",
    ],
    "machine.cs": ["Mluvili o nová škola.", "Psi  <b>štěkají</b>. ", "Dívky se vrátil z školy.", "Čekáme vlak."],
    "human.cs": ["Mluvili o nové škole.", "Psi štěkají.", "Dívky se vrátily ze školy.", "Čekáme na vlak."],
}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEVIEW_SETTINGS", str(tmp_path / "settings"))
    for name, lines in TEXTS.items():
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
    return [tmp_path / name for name in TEXTS]


def open_panel(user):
    user.launch()
    user.menu("Tools", "Review Depfix on a Text…")
    return user.window.panels[ReviewPanel].widget()


def run(user, panel):
    user.qtbot.mouseClick(panel.form.start, LEFT)
    user.wait()


def tab(user, panel, number):
    user.qtbot.mouseClick(panel.tabs, LEFT, pos=panel.tabs.tabRect(number).center())


def cells(table, *columns):
    return [tuple(row[at] for at in columns) for row in texts(table)]


def test_a_review_from_start_to_end(user, files, tmp_path):
    panel = open_panel(user)
    for field, path in zip(panel.form.fields.values(), files, strict=True):
        user.expect([path])
        user.qtbot.mouseClick(field.buttons[0], LEFT)
    run(user, panel)
    assert cells(panel.table, 0, 1, 2, 3)[0] == ("1", "škola → škole", "nominative → locative", "Preposition case")
    assert [fix for (fix,) in cells(panel.table, 1)[1:]] == [
        "nová → nové",
        "vrátil → vrátily",
        "z → ze",
        "vlak → na vlak",
    ]
    assert "“o” takes the locative" in panel.details.toPlainText()

    user.qtbot.waitUntil(lambda: user.workspace.node is not None, timeout=60_000)
    workspace = user.workspace
    assert workspace.node["form"] == "škole"
    assert {workspace.shown.node(id)["form"] for id in workspace.highlights.shown()[0]["found"]} == {"o", "school"}

    user.press("B", "S", "W", "Up", "R")
    assert cells(panel.table, 6) == [("better",), ("same",), ("worse",), ("",), ("",)]
    user.qtbot.waitUntil(lambda: workspace.index == 2 and workspace.node is not None, timeout=60_000)
    assert workspace.node["form"] == "vrátily"
    assert "Dívky se vrátil ze školy." in panel.details.toPlainText()
    user.press("Down", "Down")
    assert "the threshold, 0.6" in panel.details.toPlainText()
    assert "By the governor and the noun" in panel.details.toPlainText()

    user.expect([files[1]], "&Yes", "OK")
    user.button("Export…")
    assert "would replace an input" in user.messages[-1]
    user.expect([tmp_path / "out.cs"])
    user.button("Export…")
    expected = ["Mluvili o nové škole.", TEXTS["machine.cs"][1], "Dívky se vrátil ze školy.", "Čekáme na vlak."]
    assert (tmp_path / "out.cs").read_text("utf-8").splitlines() == expected

    tab(user, panel, SCOREBOARD)
    assert cells(panel.scoreboard, *range(5))[0] == ("All rules", "5", "1", "1 / 1 / 1", "50% (9–91%)")
    assert float(cells(panel.scoreboard, 7)[0][0]) > 0
    panel.scoreboard.setFocus()
    panel.scoreboard.selectRow(cells(panel.scoreboard, 0).index(("Vocalization",)))
    user.press("Return")
    assert (panel.tabs.currentIndex(), cells(panel.table, 1)) == (FIRINGS, [("z → ze",)])

    user.leave()
    panel = open_panel(user)
    run(user, panel)
    assert cells(panel.table, 6)[:3] == [("better",), ("same",), ("worse",)]
    assert list(panel.review.texts()) == expected
    box = panel.table.visualRect(panel.table.model().index(2, 0))
    user.qtbot.mouseClick(panel.table.viewport(), LEFT, pos=box.adjusted(0, 0, 20 - box.width(), 0).center())
    assert list(panel.review.texts())[2] == "Dívky se vrátily ze školy."


def test_missing_and_unequal_files_are_told(user, files):
    panel = open_panel(user)
    user.expect("OK", "OK")
    run(user, panel)
    files[1].write_text("Jedna věta.\n", "utf-8")
    for field, path in zip(panel.form.fields.values(), files, strict=True):
        user.type(field.field, str(path))
    run(user, panel)
    assert user.messages == [
        "Choose the English source first.",
        "The source has 4 lines and the translation 1; they must match",
    ]
    assert panel.tabs.currentIndex() == FILES
