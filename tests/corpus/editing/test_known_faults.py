"""Kinds of fault that other CoNLL-U editors have had, each provoked by an edit and judged by the saved file."""

import shutil

import pytest

import treeview
from tests.io.helpers import SAMPLES
from treeview.corpus import editing
from treeview.io import RecoveryLog, load
from treeview.io.conllu.store import ConlluStore


@pytest.fixture
def path(tmp_path):
    return shutil.copy(SAMPLES / "cs_walk.conllu", tmp_path / "cs_walk.conllu")


def word(document, index, form):
    return next(node for node in document[index].tree("cs", "a").nodes if node["form"] == form)


def saved(document):
    """The lines, once the validator has found no fault that the sample did not have."""
    document.save()
    [path] = document.paths
    assert {problem.rule for problem in treeview.check(path)} <= {p.rule for p in treeview.check(SAMPLES / path.name)}
    return path.read_text("utf-8").splitlines()


def test_the_text_keeps_its_equals_sign_and_the_comments_stay(path):
    document = load(path)
    editing.set_attribute([word(document, 0, "viděl")], "form", "znal")
    editing.join_sentences(document[0])
    text = "# text = Přišel, abys znal x=y. Eva čaj, Jan nač?"
    assert saved(document)[:5] == ["# newdoc", "# sent_id = walk-1", text, "# remark: one", "# remark: one"]


def test_a_head_inside_a_multiword_token_is_a_word_and_no_range(path):
    document = load(path)
    editing.rehang([word(document, 0, ",")], word(document, 0, "aby"))
    assert "2\t,\t,\tPUNCT\tZ:\t_\t3\tpunct\t3:punct\t_" in saved(document)


def test_a_range_line_keeps_its_space_after_when_it_moves(path):
    document = load(path)
    editing.add_node(word(document, 1, "Eva"), {"form": "má", "upos": "VERB"})
    assert "6-7\tnač\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No" in saved(document)


@pytest.mark.parametrize("forms", [["aby"], ["bys"], ["aby", "bys"]])
def test_deleting_from_a_multiword_token_leaves_no_range(path, forms):
    document = load(path)
    editing.delete([word(document, 0, form) for form in forms])
    lines = saved(document)
    assert [line.split("\t")[0] for line in lines[5 : lines.index("")]] == list("1234567"[: 7 - len(forms)])


def test_no_gesture_parts_a_multiword_token(path):
    document = load(path)
    editing.add_node(word(document, 0, "aby"), {"form": "to", "upos": "PRON"})
    editing.shift(word(document, 0, "bys"), 1)
    editing.move(word(document, 0, "viděl"), word(document, 0, "aby"))
    assert "# text = Přišel, to abys viděl x=y." in saved(document)


def test_an_enhanced_edge_inside_a_multiword_token_is_saved(path):
    document = load(path)
    editing.set_edge(word(document, 0, "bys"), word(document, 0, "aby"), "fixed")
    assert any(line.startswith("4\tbys") and "\t3:fixed|5:aux\t" in line for line in saved(document))


def test_enhanced_edges_outlast_leaving_the_sentence_and_switching_the_format(path, tmp_path):
    document = load(path)
    editing.set_edge(word(document, 1, "čaj"), word(document, 1, "Jan"), "nmod")
    assert len([bundle.id for bundle in document]) == 3
    document.save(tmp_path / "walk.treex")
    load(tmp_path / "walk.treex").save(tmp_path / "back.conllu")
    assert "\t0.1:obj|4:nmod\t" in (tmp_path / "back.conllu").read_text("utf-8")


def test_node_0_1_stays_through_edits_and_takes_its_edges_when_deleted(path):
    document = load(path)
    editing.shift(word(document, 1, "Eva"), 1)
    assert "0.1\t_\tpít\tVERB\t_\t_\t_\t_\t0:root\t_" in saved(document)
    editing.delete([document[1].tree("cs", "empty").nodes[0]])
    assert not any("0.1" in line for line in saved(document))


def test_a_new_empty_node_has_nothing_of_ours_in_its_misc(path):
    document = load(path)
    empty = editing.add_empty_node(word(document, 0, "viděl"), {"lemma": "být", "upos": "AUX"})
    editing.set_edge(empty, word(document, 0, "viděl"), "aux")
    assert "5.1\t_\tbýt\tAUX\t_\t_\t_\t_\t5:aux\t_" in saved(document)


def test_undo_restores_the_old_arc_with_its_label(path):
    document, before = load(path), path.read_bytes()
    editing.rehang([node := word(document, 0, "viděl")], node.root)
    assert node["deprel"] == "root"
    document.journal.undo()
    document.save()
    assert path.read_bytes() == before


def test_a_sentence_without_a_text_comment_is_edited_and_gets_none(path):
    document = load(path)
    editing.split_token(word(document, 2, "Ticho"), 2)
    document.save()
    assert path.read_text("utf-8").split("\n\n")[2].startswith("1\tTi\t")


def test_an_edit_of_a_long_document_reads_and_writes_no_other_sentence(path, monkeypatch):
    """So neither the edit nor leaving its sentence can take longer as the file grows."""
    monkeypatch.setenv("TREEVIEW_RECOVERY", str(path.parent / "recovery"))
    path.write_bytes(path.read_bytes() * 600)
    document, read, parse = load(path), [], ConlluStore.parse
    log = RecoveryLog(document)
    monkeypatch.setattr(ConlluStore, "parse", lambda store, at: read.append(at) or parse(store, at))
    monkeypatch.setattr(ConlluStore, "write", None)
    editing.delete([word(document, 1500, "viděl")])
    editing.split_token(word(document, 1500, "Přišel"), 3)
    log.close()
    assert set(read) <= {1500, 1501}
