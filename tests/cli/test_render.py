import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

import treeview
from treeview.cli import main
from treeview.resources import DEMO

pytestmark = pytest.mark.usefixtures("qapp")


def render(*words):
    return main(["render", *map(str, words)])


def conllu(path, *words):
    rows = (
        f"{n}\t{word}\t{word}\tNOUN\t_\t_\t{min(n - 1, 1)}\t{'conj' if n > 1 else 'root'}\t_\t_\n"
        for n, word in enumerate(words, 1)
    )
    path.write_text("".join(rows) + "\n", "utf-8")
    return path


def has_clear_margins(image):
    right = (image.pixel(image.width() - 2, y) for y in range(image.height()))
    bottom = (image.pixel(x, image.height() - 2) for x in range(image.width()))
    return {*right, *bottom} == {0xFFFFFFFF}


def test_it_needs_no_display_and_counts_from_one(tmp_path):
    environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "QT_" not in key}
    command = [sys.executable, "-m", "treeview", "render", DEMO, "--sentence", "2", "-o", tmp_path / "out.png"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    for index in (0, 1):
        treeview.render(treeview.load(DEMO)[index], tmp_path / f"{index}.png")
    out, first, second = (QImage(str(tmp_path / f"{name}.png")) for name in ("out", 0, 1))
    assert out == second != first


def test_a_pair_is_drawn_side_by_side_with_the_layers_that_it_lacks(tmp_path):
    english, czech = conllu(tmp_path / "en_x.conllu", "cats", "dogs"), conllu(tmp_path / "cs_x.conllu", "kočky", "psi")
    german = conllu(tmp_path / "de_x.conllu", "Katzen", "Hunde")
    assert render(english, czech, "-o", tmp_path / "pair.png") == render(german, "-o", tmp_path / "one.png") == 0
    pair, one = (QImage(str(tmp_path / name)) for name in ("pair.png", "one.png"))
    assert pair.width() > 1.8 * one.width() and pair.height() > 1.3 * one.height()


def test_a_long_sentence_is_drawn_whole(tmp_path):
    assert render(conllu(tmp_path / "de_long.conllu", *["Wörterbuch"] * 150), "-o", tmp_path / "out.png") == 0
    image = QImage(str(tmp_path / "out.png"))
    assert image.width() > 150 * 100 and has_clear_margins(image)


@pytest.mark.parametrize(
    ("sentence", "output", "message"),
    [
        (0, "out.png", "there is no sentence 0; its sentences are 1 to"),
        (999, "out.png", "there is no sentence 999"),
        (1, "out.treex", "must end in .png"),
        (1, "absent/out.png", "No such file"),
    ],
)
def test_a_wrong_request_gets_a_message_and_no_file(tmp_path, capsys, sentence, output, message):
    assert render(DEMO, "--sentence", sentence, "-o", tmp_path / output) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_broken_sentence_gets_its_line(tmp_path, capsys):
    (tmp_path / "bad.conllu").write_text("# text = a\n1 a a\n\n")
    assert render(tmp_path / "bad.conllu", "-o", tmp_path / "out.png") == 1
    assert "bad.conllu:2" in capsys.readouterr().err


def test_language_and_layers_can_be_chosen(tmp_path, capsys):
    path, out = conllu(tmp_path / "pets.conllu", "cats", "dogs"), tmp_path / "out.png"
    heights = []
    for options in (["--layers", "m"], [], ["--language", "en"]):
        assert render(path, *options, "-o", out) == 0
        heights.append(QImage(str(out)).height())
    assert heights[0] < heights[1] < heights[2]
    assert render(path, "--layers", "a,x", "-o", out) == 1
    assert "no layer x" in capsys.readouterr().err
    assert render(path, "--layers", "p", "-o", out) == 1
    assert "nothing on the layers" in capsys.readouterr().err
