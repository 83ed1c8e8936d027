"""Every kind of file in the window: opening, naming its language, its faults, and copies in other formats."""

import os
import shutil
import subprocess
import sys

import pytest

import treeview
from tests.io.helpers import SAMPLES, contents, rewrite
from treeview.drawing.columns import LAYERS
from treeview.gui.bars.notices import NO_LANGUAGE

HEBREW = """\
# text = הכלב נובח חזק
1	הכלב	כלב	NOUN	_	_	2	nsubj	_	_
2	נובח	נבח	VERB	_	_	0	root	_	_
3	חזק	חזק	ADV	_	_	2	advmod	_	_

"""
PHRASES = """<?xml version="1.0"?>
<grove><node cat="S"><node cat="NP" rel="su"><node word="Owls" pos="NNS"/></node><node word="hoot" pos="VBP"/></node>
</grove>"""


@pytest.fixture
def samples(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "samples")


def write(path, text):
    path.write_bytes(text.encode())
    return path


def rows(user):
    return list(dict.fromkeys(pane.view.layer for pane in user.window.grid.panes()))


def labels(pane):
    return [" ".join(text.span.text for text in glyph.texts) for glyph in pane.view.picture.glyphs]


def test_a_folder_is_one_document_and_an_edit_goes_to_its_own_file(user, pair, tmp_path):
    (folder := tmp_path / "corpus").mkdir()
    for name in ("de_1.conllu", "de_2.conllu"):
        shutil.copy(pair[0], folder / name)
    user.launch()
    user.expect([folder])
    user.press("Ctrl+Shift+O", ">")
    assert (user.workspace.title, user.workspace.index) == ("corpus", 3)
    user.click("de", "a", "Dogs")
    user.edit("lemma", "hound")
    user.press("Ctrl+S")
    assert [b"hound" in data for _, data in sorted(contents(folder).items())] == [False, True]


def test_a_file_list_and_a_stand_off_alignment_get_a_tab_each(user, samples):
    window = user.launch(write(samples / "both.fl", "Both\ncat.t\npair.treex\n"), samples / "grove_links.xml")
    assert [workspace.title for workspace in window.workspaces] == ["both.fl", "grove_links.xml"]
    word = next(node for node in user.workspace.bundle.tree("cs", "a").nodes if node.aligned())
    user.click("cs", "a", word["form"])
    assert user.lit("en", "m") == [word.aligned()[0]["form"]]


@pytest.mark.parametrize("aligned", [False, True])
def test_parallel_text_and_its_own_alignment_outranks_the_automatic_one(user, tmp_path, aligned):
    texts = {"x.en": "Dogs bark .\n", "x.cs": "Psi štěkají .\n"} | ({"x.align": "0-1 1-0 2-2\n"} if aligned else {})
    user.launch()
    user.expect([write(tmp_path / name, text) for name, text in texts.items()])
    user.press("Ctrl+O")
    assert len(user.window.workspaces) == 2 and rows(user) == ["m", "a", "t"]
    user.click("en", "m", "Dogs")
    assert user.lit("cs", "m") == ["štěkají" if aligned else "Psi"]
    assert "automatic" in user.pane("en", "a").title.full_text and "Dogs Sb" in labels(user.pane("en", "a"))[1]
    aligned_with = [fact.value for fact in user.window.inspector.rows if fact and fact.label == "Aligned with"]
    assert aligned_with == user.lit("cs", "m")


def test_files_of_unequal_length_are_not_paired_but_can_be_opened_separately(user, pair):
    write(pair[1], pair[1].read_text("utf-8").partition("\n\n")[0])
    user.expect("Open Separately")
    window = user.launch(*pair)
    assert "it has 1 sentences, but en_pets.conllu has 2" in user.messages[0]
    assert [len(workspace.document) for workspace in window.workspaces] == [2, 1]


def test_naming_the_language_brings_the_automatic_layers(user, pair, tmp_path):
    window = user.launch(pair[0].rename(tmp_path / "pets.conllu"), pair[1])
    user.press("PgDown")
    assert window.sentence_bar.notices.text.full_text == NO_LANGUAGE
    user.expect("English (en)")
    user.button("Set language")
    assert len(window.workspaces) == 1 and user.workspace.index == 1 and window.sentence_bar.notices.isHidden()
    assert "bark" in labels(user.pane("en", "t"))[2] and user.pane("cs", "t").view.tree


def test_ids_and_comments_are_shown(user, pair):
    window = user.launch(rewrite(pair[0], "# sent_id = 1", "# newdoc id = <b>pets\n# sent_id = roof-1"))
    assert user.facts() == {"Sentence id": ("roof-1", ""), "": ("# newdoc id = <b>pets", "")}
    assert window.grid.columns[0].title.full_text == "English · roof-1"


def test_a_schema_fault_is_said_for_its_sentence_alone(user, samples):
    bar = user.launch(rewrite(samples / "cat.a", "<afun>Sb<", "<afun>Subject<")).sentence_bar
    assert bar.faults.isVisible() and "cat.a:" in bar.faults.full_text and "“Subject”" in bar.faults.full_text
    user.click("cs", "a", "Kočka")
    user.edit("afun", "Agent")  # outside the list, like the value that it replaces
    assert user.workspace.node["afun"] == "Agent"
    user.press("PgDown")
    assert not bar.faults.isVisible()
    user.press("PgUp")
    user.qtbot.waitUntil(bar.faults.isVisible)


def test_a_broken_half_of_a_pair_is_said_beside_the_other(user, pair):
    bar = user.launch(pair[0], rewrite(pair[1], "2\tseděla", "2 seděla")).sentence_bar
    assert bar.faults.isVisible() and "cs_pets.conllu:4" in bar.faults.full_text
    assert user.pane("en", "a").view.tree


def test_a_file_with_only_phrases_shows_them_under_its_own_names(user, tmp_path):
    user.launch(write(tmp_path / "owls.xml", PHRASES))
    assert rows(user) == ["p"]
    assert labels(user.pane("und", "p")) == ["grove", "S", "NP su", "Owls NNS", "hoot VBP"]
    user.click("und", "p", "NP")
    assert user.facts()["Category"] == ("NP", "noun phrase")
    user.press("Right")
    user.edit("word", "sleep")
    user.press("Ctrl+S")
    assert (tmp_path / "owls.xml").read_text() == PHRASES.replace("hoot", "sleep")


def test_further_layers_are_offered_and_light_up_their_words(user, samples, tmp_path):
    document = treeview.load(samples / "cat.t")
    word = document[0].tree("cs", "a").nodes[0]
    name = {"ne_type": "pf", "normalized_name": "Micka", "a.rf": (word.id,)}
    document[0].zone("cs").add_tree("n").root.add_child(name)
    document.save(tmp_path / "named.treex")
    window = user.launch(tmp_path / "named.treex")
    assert rows(user) == ["m", "a", "t"] and not window.sentence_bar.layers["p"].isVisible()
    user.button("n")
    user.click("cs", "n", "Micka")
    assert labels(user.pane("cs", "n"))[1] == "Micka first name" and user.lit("cs", "a") == ["Kočka"]
    user.press("Ctrl+5")
    assert rows(user) == ["m", "a", "t"]


def test_right_to_left_turns_the_words_the_tree_and_the_keys(user, tmp_path):
    user.launch(write(tmp_path / "dog.conllu", HEBREW))
    words = ["הכלב", "נובח", "חזק"]
    for layer in "ma":
        first, second, third = (user.point("und", layer, word).x() for word in words)
        assert first > second > third
    user.click("und", "a", words[0])
    user.press("Left")
    assert user.workspace.node["form"] == words[2]


def test_a_copy_lists_what_it_lacks_and_leaves_the_document_where_it_was(user, samples, tmp_path):
    user.launch(samples / "pair.treex")
    user.click("cs", "m", user.workspace.bundle.tree("cs", "a").nodes[0]["form"])
    user.edit("lemma", "změna")
    user.expect([tmp_path / "copy"], "OK")
    user.press("Ctrl+E")
    assert "copy.conllu was written without:" in user.messages[1] and "t-tree" in user.messages[1]
    assert treeview.load(tmp_path / "copy.conllu")[0].tree("cs", "a").nodes[0]["lemma"] == "změna"
    assert user.workspace.modified and user.workspace.title == "pair.treex"
    assert contents(samples) == contents(SAMPLES)


def test_save_as_says_what_stays_behind(user, samples, tmp_path):
    user.launch(samples / "cat.t")
    user.expect([tmp_path / "cat.treex"], "OK")
    user.press("Ctrl+Shift+S")
    assert "the ids of cat.m" in user.messages[1] and user.workspace.title == "cat.treex"


def test_a_pair_is_saved_into_another_folder(user, pair, tmp_path):
    (folder := tmp_path / "elsewhere").mkdir()
    user.launch(*pair)
    user.expect([folder])
    user.menu("File", "Save into Folder…")
    assert [(folder / path.name).read_bytes() for path in pair] == [path.read_bytes() for path in pair]


def test_the_edits_of_a_window_process_that_is_killed_come_back(user, samples):
    script = """
import sys
from PySide6.QtCore import QTimer
from treeview.cli import main
from treeview.gui.startup import application

def edit():
    [workspace] = (each.workspace for each in app.topLevelWidgets() if hasattr(each, "workspace"))
    workspace.set_attribute("a1-1", "lemma", "kocour")
    print("edited", flush=True)

app = application()
QTimer.singleShot(0, edit)
main(sys.argv[1:])
"""
    command, environment = [sys.executable, "-c", script, samples / "cat.t"], {"QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        said = process.stdout.readline()
        process.kill()
    assert said.strip() == b"edited"
    user.expect("Recover")
    assert len(user.launch(samples / "cat.t").workspaces) == 1
    user.press("Ctrl+S")
    assert b"kocour" in (samples / "cat.m").read_bytes()


def test_every_kind_of_real_file_shows_words(user, shared):
    paths = [*(shared / "data/pml").rglob("*.*"), *(shared / "data/conllu").glob("*.*")]
    paths = [path for path in sorted(paths) if "schema" not in path.name and path.suffix != ".txt"]
    kinds = {(path.parent, *path.suffixes) if "pdt" in path.parent.name else path: path for path in paths}
    for path in kinds.values():
        user.launch(path)
        panes = [pane for pane in user.window.grid.panes() if pane.view.tree and pane.view.layer != "m"]
        assert panes and all(LAYERS[pane.view.layer].partition(":")[0] in pane.title.full_text for pane in panes), path
        for pane in panes:
            texts, ids = labels(pane)[1:], [node.id for node in pane.view.tree.nodes if len(node.id) > 4]
            assert set(texts) - {"∅"} and not any(id in text for id in ids for text in texts), path
        user.leave()
