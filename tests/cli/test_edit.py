import shlex
import shutil

import pytest

import treeview
from tests.io.helpers import SAMPLES, contents
from treeview.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(folder := shutil.copytree(SAMPLES, tmp_path / "files"))
    return folder


def edit(words):
    return main(["edit", *shlex.split(words)])


def test_with_no_edit_the_nodes_are_listed(folder, capsys):
    assert edit("cat.t --sentence 2") == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "cs:a:1\tPrší\tpršet\tVB-S---3P-AA---\tPred\t0\ta2-1",
        "cs:t:1\tpršet\t_\t_\tPRED\t0\tt2-1",
    ]


def test_with_no_output_the_changes_are_only_shown(folder, capsys):
    before = contents(folder)
    assert edit("cs_walk.conllu --sentence walk-1 --attach x=y Přišel") == 0
    assert capsys.readouterr().out == "cs:a:6 “x=y”: parent “viděl” → “Přišel”; deps “viděl” obj → “Přišel” obj\n"
    assert contents(folder) == before


def test_places_mean_the_sentence_before_the_edits(folder):
    before = contents(folder)
    assert (
        edit("cs_walk.conllu --sentence 1 --delete 2 --split 6 1 --set 5 form=měl feats/Number=Sing -o o.conllu") == 0
    )
    bundle = treeview.load("o.conllu", language="cs")[0]
    nodes = bundle.tree("cs", "a").nodes
    assert bundle.zone("cs")["sentence"] == "Přišel abys měl x=y."
    assert [node["form"] for node in nodes[3:6]] == ["měl", "x", "=y"]
    assert nodes[3]["feats/Number"] == "Sing"
    assert before.items() <= contents(folder).items()


def test_in_place_a_join_undoes_a_split(folder):
    before = contents(folder)
    assert edit("cs_walk.conllu --sentence 1 --split 1 3 --in-place") == 0
    assert contents(folder) != before
    assert edit("cs_walk.conllu --sentence 1 --join 1 --set 1 lemma=přijít --in-place") == 0
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("cat.t --sentence 9 --delete 1 --in-place", "there is no sentence 9"),
        ("cat.t --sentence 2 --set 1 functor=PAT --in-place", "Choose one: cs:a:1, cs:t:1"),
        ("cat.t --sentence 2 --set t:1 functor=PATT --in-place", "functor cannot be PATT"),
        ("cat.t --sentence 2 --attach t:1 a:1 --in-place", "no node “a:1” in the cs:t tree"),
        ("cat.t --sentence 2 --set a:1 lemma=x -o dog.t", "would change this file of the original"),
        ("cs_walk.conllu --sentence 1 --set 1 pos=N --in-place", "pos is not an attribute"),
        ("cs_walk.conllu --sentence 1 --set 1 afun=Sb -o new.conllu", "CoNLL-U cannot carry"),
        ("cs_walk.conllu --sentence 1 --set 1 --in-place", "NODE KEY=VALUE"),
        ("cs_walk.conllu --sentence 1 --split 1 6 --in-place", "number of letters"),
        ("cs_walk.conllu --sentence 1 --delete 2 --attach 1 5 --in-place", "below itself"),
        ("cs_walk.conllu --sentence 1 --delete 2 --join 2 --in-place", "an earlier edit has removed"),
        ("cs_walk.conllu --sentence 1 --in-place", "there is no edit"),
    ],
)
def test_a_refused_edit_saves_nothing(words, message, folder, capsys):
    before = contents(folder)
    assert edit(words) == 1
    assert message in capsys.readouterr().err
    assert contents(folder) == before
