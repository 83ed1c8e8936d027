"""Texts, tables and pictures never take the place of what they were made from."""

import os
import shutil

import pytest

import treeview
from tests.io.helpers import SAMPLES, contents
from treeview.cli import main
from treeview.errors import TreeviewError


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(folder := shutil.copytree(SAMPLES, tmp_path / "files"))
    for name in ("story.tex", "story.pdf"):
        (folder / name).write_text("The dog sleeps.\n")
    return folder


@pytest.mark.parametrize(
    "command",
    [
        "search spí cs_walk.conllu --jobs 1 --csv cs_walk.conllu",
        "search spí . --jobs 1 --csv pair.treex",
        "search spí cat.t --jobs 1 --csv cat.a",
        "divergences pair.treex --jobs 1 --csv pair.treex",
        "render story.tex --lang en -o story.tex",
        "slides translate story.pdf --lang en -o story.pdf",
        "translate story.tex -o cat.a",
        "align story.tex story.pdf -o cs_walk.conllu",
        "run translate pair.treex -o out.treex --trace cat.t",
    ],
)
def test_an_input_is_refused_as_the_output(command, folder, capsys):
    before = contents(folder)
    assert main(command.split()) == 1
    assert f"{command.split()[-1]}: the output would replace" in capsys.readouterr().err
    assert contents(folder) == before


@pytest.mark.parametrize("command", ["search spí cat.t --jobs 1 --csv hits.csv", "render cat.t -o cat.svg"])
def test_an_earlier_output_is_replaced(command, folder):
    assert [main(command.split()) for _ in range(2)] == [0, 0]


def tune_on_open_files():
    with open("story.tex") as one, open("story.tex") as two, open("story.pdf") as reference:
        treeview.tune_combination({"one": one, "two": two}, reference, "story.pdf")


def mark_onto_the_key():
    os.mkdir("../answers")
    treeview.exercise(treeview.load("cat.t"), "../answers/one.treex", "functor")
    treeview.mark("../answers/one.key.treex", "../answers").save("../answers/one.key.treex")


@pytest.mark.parametrize(
    "call",
    [
        lambda: treeview.render(treeview.load("story.tex", language="en")[0], "story.tex"),
        lambda: treeview.slides("translate", treeview.load("story.pdf", language="en")[0], "story.pdf"),
        lambda: treeview.exercise(treeview.load("pair.treex"), "pair.treex", "functor"),
        tune_on_open_files,
        mark_onto_the_key,
    ],
)
def test_the_python_calls_refuse_it_too(call, folder):
    before = contents(folder)
    with pytest.raises(TreeviewError, match="the output would replace"):
        call()
    assert contents(folder) == before


def test_another_name_for_the_input_is_seen_through(folder, capsys):
    os.link("story.tex", "twin.txt")
    assert main(["translate", "story.tex", "-o", "twin.txt"]) == 1
    assert "would replace an input" in capsys.readouterr().err


def test_a_replacement_saved_as_a_copy_leaves_the_lower_layers_of_the_original(folder):
    before = contents(folder)
    assert main(["search", "pattern { X [afun=Sb] }", "cat.t", "--set", "X.lemma=pes", "-o", "dog.t"]) == 1
    assert contents(folder) == before
