"""The other gestures, by key and by mouse."""

import shutil

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDialog

from tests.corpus.editing.story import find
from tests.io.helpers import SAMPLES, problems
from treeview.drawing.picture import Polyline
from treeview.drawing.shapes import shapes
from treeview.gui.painting import measure

Modifier = Qt.KeyboardModifier


def words(user, zone="cs", layer="a"):
    return [node["form"] or node["t_lemma"] for node in user.pane(zone, layer).view.tree.nodes]


def test_rehanging_by_keyboard_refuses_a_dimmed_parent(user, hand, story):
    user.launch(story)
    user.click("cs", "t", "pes")
    user.press("H", "Down", "Return")
    assert hand.dimmed("cs", "t") == ["starý"] and hand.steps == []
    user.press("Up", "Up", "Up", "Return")
    assert user.workspace.node["t_lemma"] == "pes" and user.workspace.node.parent.is_root
    assert hand.dimmed("cs", "t") == []


def test_many_nodes_are_edited_at_once(user, hand, story):
    user.launch(story)
    user.click("cs", "t", "starý")
    hand.click(("cs", "t", "spát"), Modifier.ControlModifier)
    user.press("T")
    hand.write("f")
    user.press("Return", "P")
    assert [(n["tfa"], n["is_parenthesis"]) for n in user.pane("cs", "t").view.tree.nodes] == [
        ("f", "1"),
        ("", ""),
        ("f", "1"),
    ]
    user.click("en", "a", "The")
    user.press("Shift+Right", "Del")
    assert user.workspace.bundle.zone("en")["sentence"] == "dog sleeps." and len(hand.steps) == 3
    user.click("cs", "a", "Starý")
    user.press("X", "Up", "Up", "Return")
    assert [node["form"] for node in user.workspace.nodes] == ["spí", "Starý"]


def test_words_are_labelled_one_by_one_into_the_next_sentence(user, hand, pair):
    user.launch(pair[0])
    user.click("en", "a", "roof")
    user.press("F")
    for typed in ("obl:on", "", "ns"):
        hand.write(typed)
        user.press("Tab")
        assert user.pane("en", "a").isVisible() and hand.prompt
    hand.write("zzz")
    user.press("Esc")
    assert (user.workspace.index, user.workspace.node["form"], hand.steps) == (1, "bark", ["Set UD relation"])
    assert hand.reopened()[0].tree("en", "a").nodes[5]["deprel"] == "obl:on"


def test_the_czech_tag_editor_offers_only_valid_tags(user, hand, story):
    user.launch(story)
    user.click("cs", "a", "pes")
    user.press("T", "Right")
    assert hand.offered == ["M", "I", "F", "N", "X"]
    hand.write("Q")
    assert hand.prompt.field.text() == "NNMS1-----A----" and "cannot be" in hand.prompt.note.full_text
    hand.write("MP3")
    user.press("Tab")
    assert user.node("cs", "a", "pes")["tag"] == "NNMP3-----A----"
    hand.write("Vf")
    user.press("Return")
    assert user.node("cs", "a", "spí")["tag"] == "Vf--------A----", "an infinitive has no number, person or tense"


def test_penn_tags_and_ud_features_come_from_closed_lists(user, hand, pair):
    user.launch(pair[0])
    user.click("en", "a", "cat")
    user.press("T")
    hand.write("NQ")
    user.press("Return")
    assert hand.steps == [] and "not among" in hand.prompt.note.full_text
    user.press("Backspace")
    hand.write("NS")
    user.press("Return", "Shift+G")
    assert "Number=Plur" in hand.offered and "Tense=Past" not in hand.offered
    hand.write("num pl")
    user.press("Return")
    assert (user.workspace.node["tag"], user.workspace.node["feats/Number"]) == ("NNS", "Plur")


def test_what_is_typed_is_taken_before_saving(user, hand, story):
    user.launch(story)
    user.click("en", "a", "dog")
    user.press("Shift+F")
    hand.write("hound")
    assert hand.reopened()[0].zone("en")["sentence"] == "The old hound sleeps."


def test_words_are_added_moved_split_and_joined_by_keyboard(user, hand, story):
    user.launch(story)
    user.click("en", "a", "old")
    user.press("F7")
    hand.write("grey")
    user.press("Return", "Ctrl+Left")
    assert user.workspace.bundle.zone("en")["sentence"] == "The grey old dog sleeps."
    user.press("Up", "Alt+Right")
    assert user.workspace.bundle.zone("en")["sentence"] == "sleeps The grey old dog."
    user.press("Ctrl+Z", "Up", "S", "Left", "Return")
    assert words(user, "en")[-3:] == ["sleep", "s", "."]
    user.press("Shift+Up", "Shift+J")
    hand.drag(("en", "a", "grey"), ("en", "a", "old"), Modifier.ControlModifier | Modifier.ShiftModifier)
    assert words(user, "en") == ["The", "old", "grey", "dog", "sleeps", "."]


def test_links_are_made_by_keyboard(user, hand, story):
    user.launch(story)
    user.click("cs", "t", "spát")
    user.press("+")
    assert user.workspace.node["form"] == "spí"
    user.press("Right", "+")
    assert user.workspace.node.link("a/aux.rf")["form"] == "."
    user.press("-", "Right", "Return", "=")
    user.click("en", "t", "dog")
    assert [node["t_lemma"] for node in user.workspace.node.aligned()] == ["sleep", "dog"]
    user.press("PgDown")
    user.click("en", "t", "#PersPron")
    user.press("C", "PgUp")
    user.click("en", "t", "dog")
    assert (user.workspace.index, user.workspace.node["coref_text.rf"]) == (
        1,
        find(user.workspace.document, 0, "t", "dog", "en").id,
    )
    user.click("en", "t", "cat")
    user.press("Space", "PgDown")
    user.click("en", "t", "cat")
    user.press("Ctrl+Space", "Shift+Del")
    assert hand.steps == [
        "Link word",
        "Unlink word",
        "Align",
        "Add coreference",
        "Add coreference",
        "Remove coreference",
    ]


def test_an_antecedent_in_automatic_layers_is_adopted_with_the_link(user, hand, pair):
    user.launch(pair[0])
    user.press("PgDown")
    hand.lift(("en", "t", "dog"), Modifier.ControlModifier)
    user.wait()
    hand.drop(hand.in_strip("cat"))
    document = user.workspace.document
    assert document[0].node(user.workspace.node["coref_text.rf"])["t_lemma"] == "cat"
    user.press("Ctrl+Z")
    assert [len(bundle.zones) for bundle in document] == [1, 1]


def test_multiword_tokens_empty_nodes_and_enhanced_edges(user, hand, pair):
    user.launch(pair[1])
    user.click("cs", "a", "na")
    user.press("Shift+M")
    hand.write("nastrese")
    user.press("Return", "Shift+E", "Return", "E")
    user.click("cs", "a", "seděla")
    hand.write("conj")
    user.press("Return")
    hand.drag(("cs", "a", "střeše"), ("cs", "a", "Kočka"), Modifier.ShiftModifier)
    hand.write("nmod:na")
    user.press("Return", "Ctrl+S")
    lines = [line.split("\t") for line in pair[1].read_text("utf-8").splitlines()[1:9]]
    assert lines[0] == ["# text = Kočka seděla nastrese."]
    assert [(line[0], line[8]) for line in lines[3:7]] == [
        ("3-4", "_"),
        ("3", "_"),
        ("3.1", "2:conj"),
        ("4", "1:nmod:na"),
    ]
    user.press("Shift+D")
    assert user.workspace.bundle.zone("cs")["sentence"] == "Kočka seděla na střeše."


def test_sentences_are_joined_and_split_in_both_languages(user, hand, story):
    window = user.launch(story)
    user.press("Ctrl+J")
    assert (window.sentence_list.model().rowCount(), len(words(user))) == (2, 8)
    user.click("cs", "a", "Viděl")
    user.press("Shift+S", wait=False)
    dialog = next(one for one in window.findChildren(QDialog) if one.isVisible())
    assert all(
        "‖  " + word in box.currentText() for word, box in zip(("He", "Viděl"), dialog.boxes.values(), strict=True)
    )
    assert dialog.parted.text() == "No link is lost."
    user.qtbot.waitUntil(dialog.isActiveWindow)
    user.qtbot.keyClick(dialog, Qt.Key.Key_Return)
    user.wait()
    saved = hand.reopened()
    assert [bundle.zone("en")["sentence"] for bundle in saved][:2] == ["The old dog sleeps.", "He saw black cats."]
    assert (window.sentence_list.model().rowCount(), problems(saved)) == (3, [])
    user.press("PgDown", "Ctrl+Z")
    assert (user.workspace.index, len(words(user))) == (0, 8)


def test_a_pdt_set_takes_a_split_token_and_a_generated_node(user, hand, tmp_path):
    user.launch(shutil.copytree(SAMPLES, tmp_path / "pdt") / "cat.t")
    user.press("PgDown")
    user.click("cs", "a", "Prší")
    user.press("S", "Left", "Return")
    user.click("cs", "t", "pršet")
    user.press("Ins", "Return", "C")
    user.qtbot.mouseClick(
        strip := user.window.linking.strip, Qt.MouseButton.LeftButton, pos=strip.mapFromGlobal(hand.in_strip("Kočka"))
    )
    saved = hand.reopened()
    assert [word["token"] for word in saved[1].tree("cs", "a").nodes] == ["Prš", "í"]
    assert dict(find(saved, 1, "t", "#PersPron").records("coref_text")[0]) == {"target_node.rf": "t1-1", "type": "SPEC"}
    assert problems(saved) == []


def test_a_rehanging_in_the_middle_of_a_run_changes_the_translation(user, hand):
    user.launch()
    user.translate("The old dog sees a cat.")
    user.block("analysis.functors")
    hand.drag(("en", "t", "old"), ("en", "t", "cat"))
    user.press("End")
    assert "starou" in user.czech.lower(), "it agrees with the cat now"


def test_an_unusual_value_outlasts_being_tabbed_over(user, hand, tmp_path):
    user.launch(shutil.copy(SAMPLES / "pair.treex", tmp_path / "pair.treex"))
    user.click("cs", "t", "létat")
    user.press("F", "Tab")
    assert (hand.steps, user.workspace.node.attributes["functor"]) == ([], ("PRED", "PAR"))


def test_misc_is_typed_as_a_list(user, hand, pair):
    user.launch(pair[0])
    user.click("en", "a", "the")
    user.press("O")
    hand.write("misc")
    user.press("Return")
    hand.write("Gloss=a|SpaceAfter=No")
    user.press("Return", "Ctrl+S")
    assert "sat on theroof." in (text := pair[0].read_text("utf-8")) and "\tGloss=a|SpaceAfter=No\n" in text


def test_a_drag_opens_a_folded_row_only_if_it_rests_on_its_title(user, hand, story):
    user.launch(story).setFixedHeight(400)
    user.wait()
    word = user.pane("en", "a").view.tree.nodes[0]
    user.workspace.select(word.id)
    folded = user.pane("en", "t")
    title = folded.title.mapToGlobal(folded.title.rect().center())
    hand.lift(("en", "a", word["form"]))
    hand.move(title)
    assert folded.is_folded
    user.qtbot.waitUntil(lambda: not folded.is_folded)
    hand.drop(folded.title.mapToGlobal(folded.title.rect().center()))
    assert not hand.steps


def test_choosing_a_word_leaves_the_open_row_of_trees_open(user, story):
    user.launch(story).setFixedHeight(500)
    user.wait()
    assert user.pane("en", "a").is_folded and not user.pane("en", "m").is_folded
    user.click("en", "m", "dog")
    assert user.lit("en", "t") == ["dog"] and not user.pane("en", "t").is_folded


@pytest.mark.parametrize(
    ("source", "target", "keys"),
    [
        (("en", "a", "old"), ("en", "t", "dog"), Modifier.NoModifier),
        (("en", "t", "old"), ("cs", "t", "pes"), Modifier.NoModifier),
        (("en", "t", "old"), ("en", "t", "dog"), Modifier.ControlModifier),
    ],
)
def test_the_hint_says_when_a_drop_would_remove_a_link(user, hand, story, source, target, keys):
    hint = user.launch(story).linking.hint
    for removes in (False, True):
        hand.lift(source, keys)
        hand.move(hand.on_screen(target))
        assert hint.full_text.endswith("remove this link") == removes
        hand.drop(hand.on_screen(target))
        assert hand.steps[-1].startswith(("Remove", "Unlink")) == removes


def test_a_drag_to_an_antecedent_says_so_and_changes_no_alignment(user, hand, story):
    hint = user.launch(story).linking.hint
    hand.lift(("cs", "t", "pes"), Modifier.ControlModifier)
    hand.move(other := hand.on_screen(("en", "t", "dog")))
    assert hint.full_text == "Drop on the textual antecedent. Esc cancels."
    view = user.pane("en", "t").view
    lines = [shape for shape in shapes(view.picture, view.marks, measure) if isinstance(shape, Polyline)]
    assert {line.stroke.colour for line in lines} == {"rule"}, "edges are dimmed with their nodes"
    hand.drop(other)
    assert not hand.steps


def test_the_inspector_names_an_antecedent_in_another_sentence_and_leads_there(user, hand, story):
    inspector = user.launch(story).inspector
    user.press("PgDown")
    hand.lift(("en", "t", "#PersPron"), Modifier.ControlModifier)
    hand.drop(hand.in_strip("dog"))
    row = next(row for row, fact in enumerate(inspector.rows) if fact and fact[1:3] == ("dog", "in sentence 1"))
    user.click_item(inspector.table, inspector.table.item(row, 1))
    assert (user.workspace.index, user.workspace.node["t_lemma"]) == (0, "dog")
    user.press("Backspace")
    assert user.workspace.node["t_lemma"] == "#PersPron"


def test_a_pane_scrolls_on_while_a_drag_rests_at_its_edge(user, hand, story):
    user.launch(story)
    view = user.pane("en", "a").view
    view.set_zoom(5)
    bar, viewport = view.horizontalScrollBar(), view.viewport()
    view.verticalScrollBar().setValue(0)
    bar.setValue(bar.maximum())
    assert bar.value() > 100
    hand.lift(("cs", "a", "pes"))
    hand.move(edge := viewport.mapToGlobal(QPoint(1, 1)))
    user.qtbot.waitUntil(lambda: bar.value() == bar.minimum(), timeout=60_000)
    hand.drop(edge)
