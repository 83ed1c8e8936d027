"""Tables and pictures never take the place of what they were made from."""

import shutil

import pytest

from tests.io.helpers import SAMPLES, contents
from treeview.cli import main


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
        "mark cat.t . -o pair.treex",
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
