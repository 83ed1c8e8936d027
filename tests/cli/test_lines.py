"""`treeview translate` and `treeview depfix`."""

import pytest

import treeview
from treeview.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.en").write_text("The dog sleeps.\n\nThe women were singing.\n", "utf-8")
    (tmp_path / "mt.cs").write_text("Pes spí.\n\nŽeny zpíval.\n", "utf-8")
    return tmp_path


@pytest.mark.parametrize("source", [b"The dog sleeps.\n\nWe work.\n", b"\xef\xbb\xbfThe dog sleeps.\r\n\r\nWe work."])
def test_translate_keeps_the_lines_one_to_one(folder, source):
    (folder / "in.en").write_bytes(source)
    assert main(["translate", "in.en", "-o", "out.cs"]) == 0
    assert (folder / "out.cs").read_bytes() == "Pes spí.\n\nPracujeme.\n".encode()


def test_depfix_prints_without_an_output(folder, capsys):
    assert main(["depfix", "in.en", "mt.cs"]) == 0
    assert capsys.readouterr().out == "Pes spí.\n\nŽeny zpívaly.\n"


@pytest.mark.parametrize("command", [["translate", "in.en"], ["depfix", "in.en", "mt.cs"]])
@pytest.mark.parametrize("output", ["out.treex", "OUT.TREEX.GZ"])
def test_a_treex_output_gets_the_trees(folder, command, output):
    assert main([*command, "-o", output]) == 0
    first, empty, last = treeview.load(output)
    assert [node["formeme"] for node in first.tree("cs", "t", "tst").nodes] == ["n:1", "v:fin"]
    assert (empty.trees(), last.tree("cs", "a", "tst").text()) == ([], "Ženy zpívaly.")


def test_several_processes_keep_the_order(folder):
    (folder / "in.en").write_text("".join(f"We have {number} dogs.\n" for number in range(5, 65)))
    assert main(["translate", "in.en", "-o", "out.cs", "--jobs", "2"]) == 0
    assert (folder / "out.cs").read_text("utf-8").splitlines() == [f"Máme {number} psů." for number in range(5, 65)]


def test_a_line_that_fails_is_reported_and_passes_through(folder, capsys):
    (folder / "in.en").write_text("x " * 11000 + "\nWe work.\n")
    assert main(["translate", "in.en", "-o", "out.cs"]) == 1
    assert capsys.readouterr().err.startswith("in.en:1: ")
    assert (folder / "out.cs").read_text("utf-8") == "x " * 11000 + "\nPracujeme.\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["depfix", "in.en", "short.cs", "-o", "out.cs"], "short.cs: it has 1 lines, but in.en has 3"),
        (["translate", "missing.en", "-o", "out.cs"], "missing.en"),
        (["translate", "latin.en", "-o", "out.cs"], "latin.en:2"),
        (["translate", "in.en", "-o", "in.en"], "would replace an input"),
        (["translate", "in.en", "-o", "nowhere/out.cs"], "nowhere"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(folder, capsys, arguments, message):
    (folder / "short.cs").write_text("Pes spí.\n", "utf-8")
    (folder / "latin.en").write_bytes(b"fine\ncaf\xe9\n")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(arguments) == 1
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
