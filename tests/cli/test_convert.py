import pytest

from tests.io.helpers import SAMPLES, content
from treeview.cli import main


@pytest.mark.parametrize(
    ("name", "output"), [("pair.treex", "a.treex.gz"), ("cs_walk.conllu", "a.conllu"), ("cat.a", "b.a")]
)
def test_within_a_format_the_bytes_are_the_same(tmp_path, capsys, name, output):
    assert main(["convert", str(SAMPLES / name), str(tmp_path / output)]) == 0
    assert (content(tmp_path / output), capsys.readouterr().err) == (content(SAMPLES / name), "")


def test_between_formats_it_lists_what_is_left_out(tmp_path, capsys):
    assert main(["convert", str(SAMPLES / "pair.treex"), str(tmp_path / "a.conllu")]) == 0
    message = capsys.readouterr().err
    for loss in ("cs, the t-tree (sentence 1)", "en, the p-tree", "attribute alignment", "no a-tree (sentence 3)"):
        assert loss in message
    assert "# sent_id = s1/cs\n# text = Vrány & straky létají\n1\tVrány\tvrána\t_\t_\t_\t4\tSb\t" in (
        tmp_path / "a.conllu"
    ).read_text("utf-8")


def test_two_files_become_one(tmp_path):
    inputs = [str(SAMPLES / name) for name in ("en_walk.conllu", "cs_walk.conllu")]
    assert main(["convert", *inputs, str(tmp_path / "a.treex"), "--language", "de,sk"]) == 0
    assert content(tmp_path / "a.treex").count(b'<zone language="sk">') == 3


def test_a_missing_file_gets_one_line(tmp_path, capsys):
    assert main(["convert", str(tmp_path / "gone.treex"), str(tmp_path / "a.treex")]) == 1
    assert capsys.readouterr().err.startswith(f"treeview: {tmp_path / 'gone.treex'}: ")
