import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from treeview.gui.navigation import scanning
from treeview.gui.navigation.chooser import Chooser

LEFT = Qt.MouseButton.LeftButton


def story(path, length=3, antecedent="t-s1-n1"):
    """Ann, some sentences between, and she."""

    def bundle(number, word, link=""):
        return f"""<LM id="s{number}"><zones><zone language="la"><sentence>{word} venit.</sentence><trees>
<a_tree id="a-s{number}"><ord>0</ord><children id="a-s{number}-n1"><ord>1</ord><form>{word}</form></children></a_tree>
<t_tree id="t-s{number}"><ord>0</ord><children id="t-s{number}-n1"><ord>1</ord><t_lemma>{word}</t_lemma>
<a><lex.rf>a-s{number}-n1</lex.rf></a>{link}</children></t_tree></trees></zone></zones></LM>"""

    between = "".join(bundle(number, f"Hiems{number}") for number in range(2, length))
    link = "".join(f"<LM>{id}</LM>" for id in antecedent.split())
    last = bundle(length, "Ea", f"<coref_text.rf>{link}</coref_text.rf>")
    path.write_text(f"<treex_document><bundles>{bundle(1, 'Anna')}{between}{last}</bundles></treex_document>")
    return path


def place(user):
    return user.workspace.index, user.workspace.selection


def chooser(user):
    [shown] = (each for each in user.window.findChildren(Chooser) if each.isVisible())
    user.qtbot.waitUntil(lambda: not shown.scan.is_running)
    return shown


def go(user, query):
    user.press("Ctrl+G")
    QApplication.focusWidget().setText(query)
    user.press("Return")
    user.qtbot.waitUntil(user.window.grid.has_keyboard)


@pytest.mark.parametrize(
    ("query", "expected"),
    [("3", (2, "")), ("s2", (1, "")), ("t-s2-n1", (1, "t-s2-n1")), ("hiems2 ven", (1, "a-s2-n1"))],
)
def test_go_to_takes_a_number_an_id_or_words(user, tmp_path, query, expected):
    user.launch(story(tmp_path / "anna.treex"))
    go(user, query)
    assert place(user) == expected


def test_enter_before_the_search_has_a_match_takes_the_first_one(user, tmp_path, monkeypatch):
    monkeypatch.setattr(scanning, "SLICE_SECONDS", 0)
    user.launch(story(tmp_path / "anna.treex", 60))
    go(user, "ea")
    assert place(user) == (59, "a-s60-n1")


def test_go_to_keeps_its_keys_from_the_window_and_says_when_nothing_matches(user, tmp_path):
    user.launch(story(tmp_path / "anna.treex"))
    user.press("Ctrl+G", "PgDown", ".", "J")
    assert (chooser(user).note.full_text, place(user)) == ("Nothing matches.", (0, ""))
    user.press("Esc")
    assert user.window.grid.has_keyboard()
    user.press("Ctrl+G", "V", "Down", "Down", "Up", "Return")
    assert user.workspace.index == 1


@pytest.mark.parametrize("length", [3, 80])
def test_j_jumps_to_an_antecedent_in_another_sentence_and_back_returns(user, tmp_path, length):
    user.launch(story(tmp_path / "anna.treex", length))
    user.press(">")
    user.click("la", "t", "Ea")
    user.press("J")
    user.qtbot.waitUntil(lambda: place(user) == (0, "t-s1-n1"))
    user.press("Backspace")
    assert place(user) == (length - 1, f"t-s{length}-n1")
    user.press("Shift+Backspace")
    assert place(user) == (0, "t-s1-n1")


def test_j_offers_several_antecedents_and_names_a_missing_one(user, tmp_path):
    user.launch(story(tmp_path / "two.treex", 3, "t-s1-n1 t-s2-n1"), story(tmp_path / "lost.treex", 3, "t-s9-n1"))
    go(user, "t-s3-n1")
    user.press("J")
    assert chooser(user).note.full_text == "t-s9-n1 is not in this document."
    user.press("Esc", "Ctrl+PgUp")
    go(user, "t-s3-n1")
    user.press("J")
    assert [choice.title for choice in chooser(user).choices] == ["Anna (t-layer)", "Hiems2 (t-layer)"]
    user.press("Down", "Return")
    assert place(user) == (1, "t-s2-n1")


def test_going_between_layers_brings_back_a_hidden_one(user, tmp_path):
    user.launch(story(tmp_path / "anna.treex"))
    user.click("la", "t", "Anna")
    user.press("Ctrl+2", "Ctrl+Shift+A")
    assert user.lit("la", "a") == ["Anna"]
    assert place(user) == (0, "a-s1-n1")
    user.press("Ctrl+Shift+R")
    assert place(user) == (0, "t-s1-n1")


def test_arrows_follow_the_words_in_the_arc_and_table_views(user, pair):
    user.launch(pair[0])
    user.click("en", "a", "sat")
    user.press("V", "Right")
    assert user.workspace.node["form"] == "on"
    user.press("V", "Up", "Up")
    assert user.workspace.node["form"] == "cat"


def test_the_filter_lists_sentences_by_words_of_either_language_under_their_own_numbers(user, pair):
    rows = user.launch(*pair).sentence_list
    user.press("Ctrl+Shift+L")
    QApplication.focusWidget().setText("stekaji dogs")
    user.qtbot.waitUntil(lambda: rows.count.text().strip() == "1 found")
    assert rows.model().index(0).data() == "Dogs bark.\nPsi štěkají."
    assert (rows.model().headerData(0, Qt.Orientation.Vertical), user.workspace.index) == (2, 0)
    user.press("Return")
    assert user.workspace.index == 1
    user.press("X")
    assert (rows.filter.hasFocus(), rows.model().rowCount()) == (True, 0)
    rows.filter.clear()
    assert (rows.model().rowCount(), rows.currentIndex().row()) == (2, 1)
    user.workspace.document[0].zone("en")["sentence"] = "A cat."
    assert rows.model().index(0).data().startswith("A cat.\n")


def test_f12_saves_and_opens_the_next_file_in_the_same_tab(user, tmp_path):
    paths = [story(tmp_path / f"part{number}.treex") for number in (9, 10)]
    window = user.launch(paths[0])
    user.workspace.set_attribute("t-s1-n1", "functor", "ACT")
    user.press("F12", "F12")
    assert "ACT" in paths[0].read_text()
    assert [workspace.title for workspace in window.workspaces] == ["part10.treex"]
    assert window.statusBar().currentMessage() == "This is the last file."
    user.press("F11")
    assert user.workspace.title == "part9.treex"


def test_in_a_folder_f11_and_f12_go_to_the_start_of_a_file(user, tmp_path):
    (folder := tmp_path / "parts").mkdir()
    for number in range(3):
        story(folder / f"part{number}.treex")
    user.launch(folder)
    user.press("PgDown", "F12", "F12")
    assert user.workspace.index == 6
    user.press("PgDown", "F11")
    assert user.workspace.index == 3


def test_tabs_can_be_walked_and_reordered(user, tmp_path):
    window = user.launch(*(story(tmp_path / f"{name}.treex") for name in "abc"))
    window.tabs.moveTab(2, 0)
    assert user.workspace.title == "c.treex"
    user.press("Ctrl+PgDown")
    assert user.workspace.title == window.tabs.tabText(1) == "a.treex"


@pytest.mark.filterwarnings("ignore:Function. .QDragEnterEvent")
def test_dropped_files_open_as_one_parallel_document(user, pair):
    window, dragged = user.launch(), QMimeData()
    assert not [part for part in window.grid.findChildren(QWidget) if part.acceptDrops()], "it would take the drop"
    rest = Qt.DropAction.CopyAction, dragged, LEFT, Qt.KeyboardModifier.NoModifier
    dragged.setUrls([QUrl("https://example.org/en.conllu")])
    QApplication.sendEvent(window, refused := QDragEnterEvent(QPoint(500, 300), *rest))
    assert not refused.isAccepted()
    dragged.setUrls([QUrl.fromLocalFile(path) for path in pair])
    QApplication.sendEvent(window, QDragEnterEvent(QPoint(500, 300), *rest))
    QApplication.sendEvent(window, QDropEvent(QPointF(500, 300), *rest))
    user.qtbot.waitUntil(lambda: user.workspace.title == "en_pets.conllu + cs_pets.conllu")


def test_the_next_launch_has_the_size_the_docks_and_the_recent_files(user, pair, worker):
    from treeview.gui.window import open_window

    window = user.launch(*pair)
    user.press("Ctrl+I", "Ctrl+L")
    window.resize(790, 600)
    size = window.size()
    user.press("Ctrl+Q")
    user.leave()
    window = user.window = open_window(worker, [])
    assert (window.height(), window.inspector_dock.isHidden()) == (size.height(), True)
    user.menu("File/Open Recent", f"en_pets.conllu + cs_pets.conllu  —  {pair[0].parent}")
    assert list(user.workspace.document.paths) == pair


@pytest.mark.parametrize("stored", ['{"documents": [1], "geometry": 7, "docks": "x", "save": 3, "undo": [null]}', "[]"])
def test_damaged_settings_are_ignored(user, tmp_path, stored):
    (folder := tmp_path / ".settings").mkdir(exist_ok=True)
    for topic in ("recent", "window", "keys"):
        (folder / f"{topic}.json").write_text(f'{{"{topic}": {stored}}}')
    user.launch(story(tmp_path / "anna.treex"))
    user.press("PgDown")
    assert user.workspace.index == 1
