"""Alignment, arcs, tables, folding, styles and labels in the real window, and what of them is remembered."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QImage
from PySide6.QtWidgets import QApplication, QDialog, QToolTip

import treeview
from treeview.drawing import style
from treeview.drawing.fitting import LEGIBLE
from treeview.drawing.labels import name
from treeview.drawing.picture import Text
from treeview.io import new_document, settings

LEFT = Qt.MouseButton.LeftButton
LARGE = (1600, 1000)
GAPPED = """\
1	Sue	Sue	PROPN	_	_	2	nsubj	2:nsubj	_
2	likes	like	VERB	_	_	0	root	0:root	_
3	tea	tea	NOUN	_	Number=Sing	2	obj	2:obj	_
4	and	and	CCONJ	_	_	5	cc	6.1:cc	_
5-6	Bill's	_	_	_	_	_	_	_	_
5	Bill	Bill	PROPN	_	_	2	conj	6.1:nsubj	_
6	's	's	PART	_	_	5	case	5:case	_
6.1	prefers	prefer	VERB	_	_	_	_	2:conj:and	_
7	coffee	coffee	NOUN	_	_	5	orphan	6.1:obj	_

"""


@pytest.fixture
def gapped(tmp_path):
    (path := tmp_path / "de_gapped.conllu").write_text(GAPPED)
    return path


@pytest.fixture
def own_palette():
    original = QApplication.palette()
    yield original
    QApplication.setPalette(original)


def labels(user, zone, layer, word):
    return [span.text for _, span in user.pane(zone, layer).view.glyph(user.node(zone, layer, word).id).texts]


def links(user, layer, stroke=None):
    """The lines between the two panes of a row, by the nodes at their ends."""
    grid, found = user.window.grid, []
    views = [pane.view for pane in grid.panes() if pane.view.layer == layer]
    for line in grid.sheet.lines[layer]:
        ends = []
        for view, point, down in zip(views, (line.points[0], line.points[-1]), (-20, 8), strict=True):
            nudge = QPoint(0, down if layer == "m" else 3)
            ends.append(name(view.node_at(view.viewport().mapFrom(grid, QPointF(*point).toPoint() + nudge))))
        found += [tuple(ends)] if stroke in (None, line.stroke) else []
    return found


def hover(user, zone, layer, word):
    viewport, point = user.pane(zone, layer).view.viewport(), user.point(zone, layer, word)
    QApplication.sendEvent(viewport, QHelpEvent(QHelpEvent.Type.ToolTip, point, viewport.mapToGlobal(point)))
    text = QToolTip.text()
    QToolTip.hideText()
    return text


def test_task_a1_seeing_how_an_english_phrase_was_rendered_in_czech(user):
    user.launch(size=LARGE)
    user.press(">", "Ctrl+G")
    user.qtbot.keyClicks(QApplication.focusWidget(), "sleeping in the garden")
    user.press("Return", "Esc")
    assert user.workspace.index == 0
    assert not links(user, "a") and not links(user, "t")

    user.click("en", "t", "garden")
    assert [user.lit("en", layer) for layer in "mat"] == [["in", "the", "garden"]] * 2 + [["garden"]]
    assert [user.lit("cs", layer) for layer in "mat"] == [["na", "zahradě"]] * 2 + [["zahrada"]]
    assert links(user, "t") == [("garden", "zahrada")]
    assert ("garden", "zahradě") in links(user, "a") and ("dog", "pes") not in links(user, "a")
    assert labels(user, "cs", "t", "zahrada")[-2:] == ["na", "zahradě"]

    selected, before = user.workspace.selection, user.window.grid.grab().toImage()
    user.press("A")
    assert {("garden", "zahrada"), ("dog", "pes"), ("old", "starý")} < set(links(user, "t"))
    assert links(user, "t", style.SELECTED_ALIGNMENT) == [("garden", "zahrada")]
    assert user.window.grid.grab().toImage() != before
    user.press("A")
    assert links(user, "t") == [("garden", "zahrada")]

    user.press(">", "Ctrl+G")
    user.qtbot.keyClicks(QApplication.focusWidget(), selected)
    user.press("Return")
    assert (user.workspace.index, user.lit("cs", "t")) == (0, ["zahrada"])


def test_the_words_of_both_languages_stand_one_above_the_other_with_their_alignment(user):
    user.launch(size=LARGE)
    english, czech = user.pane("en", "m"), user.pane("cs", "m")
    assert english.x() == czech.x() and english.geometry().bottom() < czech.y()
    assert labels(user, "cs", "m", "zahradě") == ["zahradě", "zahrada", "NNFS6-----A"]
    assert {("dog", "pes"), ("garden", "zahradě")} < set(links(user, "m"))

    user.press(*["Ctrl++"] * 7)
    user.click("en", "m", "garden")
    assert english.view.transform() == czech.view.transform()
    assert english.view.horizontalScrollBar().value() == czech.view.horizontalScrollBar().value() > 0


def test_a_pair_of_fifteen_words_shows_whole(user, tmp_path):
    texts = {
        "en": "The old teacher said on Monday that his students did not read the long books.",
        "cs": "Starý učitel v pondělí ráno řekl, že jeho noví studenti ty dlouhé knihy vůbec nečetli.",
    }
    for language, text in texts.items():
        (tmp_path / f"pair.{language}").write_text(text + "\n", "utf-8")
    user.launch(tmp_path / "pair.en", tmp_path / "pair.cs", size=LARGE)
    for view in (user.pane(zone, layer).view for zone in texts for layer in "at"):
        assert len(view.picture.glyphs) > 8 and view.transform().m11() >= LEGIBLE
        assert all(view.viewport().rect().contains(view.rect_of(glyph.id)) for glyph in view.picture.glyphs)


def test_in_a_low_window_the_row_of_the_selection_opens(user):
    user.launch().setFixedHeight(400)
    user.wait()
    user.click("en", "t", "garden")
    view = user.pane("en", "a").view
    assert view.height() == 0
    user.press("Ctrl+Shift+A")
    assert view.viewport().rect().contains(view.rect_of(user.workspace.selection))
    assert user.pane("en", "t").view.height() == 0
    user.qtbot.mouseClick(user.pane("en", "t").title, LEFT)
    assert view.height() == 0 < user.pane("en", "t").view.height()


def test_above_a_panel_a_deep_tree_gets_the_room_of_the_other_rows(user, tmp_path):
    words = (f"{n}\tword{n}\tword\tNOUN\t_\t_\t{n - 1}\tdep\t_\t_\n" for n in range(1, 15))
    (path := tmp_path / "de_deep.conllu").write_text("".join(words) + "\n")
    user.launch(path).setFixedHeight(600)
    user.press("F8")
    words, tree = user.pane("de", "m"), user.pane("de", "a").view
    assert words.view.height() == 0 and words.title.full_text.startswith("▸")
    height = tree.height()
    user.qtbot.mouseClick(words.title, LEFT)
    user.click("de", "m", "word2")
    assert words.view.height() > 0 and tree.height() < height
    user.qtbot.mouseClick(words.title, LEFT)
    assert tree.height() == height


def test_arcs_show_enhanced_edges_empty_nodes_and_multiword_tokens(user, gapped):
    user.launch(gapped)
    user.press("V")
    view = user.pane("de", "a").view
    words = [glyph.texts[0].span.text for glyph in view.picture.glyphs]
    assert words == ["root", "Sue", "likes", "tea", "and", "Bill", "'s", "prefers", "coffee"]
    assert [shape.span.text for shape in view.picture.backdrop if isinstance(shape, Text)] == ["Bill's"]
    enhanced = [text.span.text for glyph in view.picture.glyphs for text in glyph.texts if text.span.key == "deps"]
    assert enhanced == ["cc", "nsubj", "conj:and", "obj"]
    assert "Enhanced edge from “prefers”: obj" in hover(user, "de", "a", "coffee")

    relation = view.rect_of(user.node("de", "a", "tea").id, "deprel").center()
    assert view.label_at(relation)[1:3] == ("deprel", "obj")
    user.qtbot.mouseClick(view.viewport(), LEFT, pos=relation)
    assert name(user.workspace.node) == "tea"
    user.qtbot.mouseClick(view.viewport(), LEFT, pos=view.rect_of(view.picture.glyphs[7].id).center())
    assert user.workspace.node.tree.layer == "empty"


def test_the_table_has_a_row_for_each_word_and_cells_that_know_their_attributes(user, gapped):
    user.launch(gapped)
    user.press("V", "V")
    view = user.pane("de", "a").view
    numbers = [glyph.texts[0].span.text for glyph in view.picture.glyphs]
    assert numbers == ["0", "1", "2", "3", "4", "5", "6", "6.1", "7"]
    assert labels(user, "de", "a", "tea") == ["3", "tea", "tea", "NOUN", "2", " likes", "obj", "2:obj", "Number=Sing"]
    cell = view.rect_of(user.node("de", "a", "tea").id, "feats/Number").center()
    assert view.label_at(cell).key == "feats/Number"
    user.qtbot.mouseClick(view.viewport(), LEFT, pos=cell)
    user.press("Down")
    assert user.lit("de", "m") == ["and"]


def test_a_subtree_folds_and_unfolds_when_a_node_in_it_is_selected(user):
    user.launch()
    view = user.pane("en", "a").view
    whole = len(view.picture.glyphs)
    user.click("en", "a", "dog")
    user.press("Z")
    assert len(view.picture.glyphs) == whole - 2 and "[+2]" in labels(user, "en", "a", "dog")
    assert not user.workspace.modified
    user.click("en", "m", "old")
    assert len(view.picture.glyphs) == whole
    user.press("Up", "Z", "Shift+Z")
    assert len(view.picture.glyphs) == whole


def test_an_antecedent_in_another_sentence_gets_a_stub_with_its_name(user, tmp_path):
    document = new_document()
    trees = [
        document.add_bundle().add_zone("de", sentence=text).add_tree("t") for text in ("Eva kam.", "So.", "Sie ging.")
    ]
    eva = trees[0].root.add_child({"t_lemma": "Eva"})
    trees[2].root.add_child({"t_lemma": "#PersPron", "coref_text.rf": (eva.id,)})
    document.save(tmp_path / "eva.treex")
    user.launch(tmp_path / "eva.treex")
    user.press(">")
    assert labels(user, "de", "t", "#PersPron") == ["#PersPron", "←Eva"]
    [(start, end)] = (edge.points for edge in user.pane("de", "t").view.picture.edges if edge.is_arrow)
    assert end[0] < start[0]
    assert "“Eva” in sentence 1<br>Eva kam." in hover(user, "de", "t", "#PersPron")


def test_label_lines_are_chosen_by_key_and_by_ticking(user):
    window = user.launch(size=LARGE)
    user.click("cs", "t", "zahrada")
    user.press("Shift+A")
    assert labels(user, "cs", "t", "zahrada")[-1] == "n.denot"
    user.press("Shift+A", "2")
    assert labels(user, "cs", "t", "zahrada") == ["zahrada", "LOC", "na", "zahradě"]

    user.menu("View/Labels", "Choose…")
    dialog = window.findChild(QDialog)
    [item] = dialog.fields.findItems("Number (gram/number)", Qt.MatchFlag.MatchExactly)
    dialog.fields.setCurrentItem(item, 2)
    user.qtbot.keyClick(dialog.fields, Qt.Key.Key_Space)
    dialog.close()
    assert labels(user, "cs", "t", "zahrada") == ["zahrada", "LOC", "sg", "na", "zahradě"]


def test_the_legend_follows_the_style(user):
    window = user.launch()
    user.press("Shift+F1", wait=False)
    dialog = window.findChild(QDialog)
    before = dialog.canvas.grab().toImage()
    window.commands["pdt_style"].trigger()
    assert "PDT" in dialog.windowTitle() and dialog.canvas.grab().toImage() != before
    dialog.close()


def test_rows_and_columns_are_maximized(user):
    grid = user.launch().grid
    user.click("cs", "a", "pes")
    user.press("Ctrl+Shift+M")
    assert list(grid.panes()) == [user.pane("en", "a"), user.pane("cs", "a")]
    user.press("Ctrl+M")
    user.choose(user.pane("en", "t").menu, "Maximize Column")
    assert list(grid.panes()) == [user.pane("en", layer) for layer in "mat"]


def test_arrangement_look_and_theme_are_remembered(user, own_palette, gapped):
    user.launch()
    user.click("cs", "a", "pes")
    user.press("Ctrl+1", "V", "3")
    user.choose(user.pane("en", "t").menu, "Hide Column")
    user.menu("View", "PDT Style")
    user.menu("View", "Dark Theme")
    look = user.window.grid.look
    user.leave()
    QApplication.setPalette(own_palette)

    grid = user.launch().grid
    assert grid.look == look and (look.style, look.forms, list(look.labels)) == ("PDT", {"a": "arcs"}, ["a"])
    assert list(grid.panes()) == [user.pane("cs", "a"), user.pane("cs", "t")]
    assert user.pane("cs", "t").view.grab().toImage().pixelColor(1, 1).lightness() < 60
    user.press("Ctrl+M")
    user.leave()

    assert list(user.launch().grid.panes()) == [user.pane("cs", "t")]
    user.leave()
    user.launch(gapped)  # it has no such pane
    assert user.pane("de", "a").maximize.text() == "Maximize"


@pytest.mark.parametrize("junk", [{"style": 3, "labels": [], "layers": 1}, {"labels": {"t": 5}, "maximized": "x"}])
def test_settings_that_make_no_sense_are_ignored(user, junk):
    for topic in ("look", "arrangement"):
        settings.remember(topic, junk)
    assert len(list(user.launch().grid.panes())) == 6


def test_a_dense_screen_gets_its_own_pixels_rather_than_enlarged_ones(user):
    user.launch()
    view = user.pane("en", "t").view
    image = QImage(view.size() * 2, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    user.pane("en", "t").render(image, QPoint(), view.geometry())
    blocks = ((x, y) for x in range(0, image.width() - 1, 2) for y in range(0, image.height(), 6))
    assert sum(image.pixel(x, y) != image.pixel(x + 1, y) for x, y in blocks) > 300


def test_render_takes_the_same_choices(qapp, gapped, tmp_path):
    sentence, images = treeview.load(gapped)[0], []
    for choices in ({}, {"style": "PDT"}, {"form": "arcs"}, {"form": "table"}):
        treeview.render(sentence, tmp_path / "out.png", **choices)
        assert QImage(str(tmp_path / "out.png")) not in images
        images.append(QImage(str(tmp_path / "out.png")))
