"""Edits keep the spacing, the capitals and the encoding around them."""

import unicodedata

import pytest

from treeview.model import Document
from treeview.translate.depfix import edits
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import parse_scenario

CASES = [
    ("Tak „on spí“ tam.", lambda w: [edits.delete(w["on"])], "Tak „spí“ tam."),
    ("Spí on, tam.", lambda w: [edits.delete(w["on"])], "Spí, tam."),
    ("Dnes,  spí tam.", lambda w: [edits.delete(w[","])], "Dnes  spí tam."),
    ("Spí tam on ", lambda w: [edits.delete(w["on"])], "Spí tam "),
    ("Ví že spí.", lambda w: [edits.add_after(",", w["Ví"])], "Ví, že spí."),
    ("Snaží.", lambda w: [edits.add_after("se", w["Snaží"])], "Snaží se."),
    ("Čeká (vlak).", lambda w: [edits.add_before("na", w["vlak"])], "Čeká (na vlak)."),
    ("Je tu ODS šéf.", lambda w: edits.move_after([w["ODS"]], w["šéf"]), "Je tu šéf ODS."),
    ("Je tu ODS šéf", lambda w: edits.move_after([w["ODS"]], w["šéf"]), "Je tu šéf ODS"),
    ("Ano, šéf říká.", lambda w: edits.move_before([w["říká"]], w["šéf"]), "Ano, říká šéf."),
    ("Ženy a ŠKOLA", lambda w: [edits.spell(w["Ženy"], "žena"), edits.spell(w["ŠKOLA"], "školy")], "Žena a ŠKOLY"),
]


def words_of(text):
    bundle = Document().add_bundle()
    bundle.add_zone("cs", sentence=text)
    run_scenario(parse_scenario("[Words] cs\nanalysis.tokenize"), bundle)
    tree = bundle.tree("cs", "a")
    return tree, {edits.form(node): node for node in tree.nodes}


@pytest.mark.parametrize(("text", "change", "expected"), CASES)
def test_an_edit_and_its_replay_give_the_same_text(text, change, expected):
    tree, words = words_of(text)
    before = edits.wording(tree)
    made = edits.make(change(words), tree)
    assert tree.text() == edits.replay(before, made).text() == expected


def test_decomposed_accents_stay_decomposed():
    tree, words = words_of(unicodedata.normalize("NFD", "Mluví o škola."))
    edits.make([edits.spell(words["škola"], "školách")], tree)
    assert tree.text() == unicodedata.normalize("NFD", "Mluví o školách.")
