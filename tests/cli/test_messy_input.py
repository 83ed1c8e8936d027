"""Surplus blank lines change nothing, and what cannot be read is named rather than passed over."""

import shlex

import pytest

from tests.io.helpers import SAMPLES, contents
from treeview.cli import main

TEXTS = {"a.en": "The dog sleeps.\n", "b.cs": "Pes spí.\n", "c.cs": "Pes spal.\n", "m.scen": "include translate\n"}


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    for name, text in TEXTS.items():
        (tmp_path / name).write_text(text, "utf-8")
    walk = (SAMPLES / "cs_walk.conllu").read_text("utf-8")
    (tmp_path / "cs_good.conllu").write_text(walk, "utf-8")
    (tmp_path / "cs_old.conllu").write_text(walk, "cp1250", errors="replace")
    (tmp_path / "wide.en").write_text(TEXTS["a.en"], "utf-16-le")
    (tmp_path / "marked.en").write_text(TEXTS["a.en"], "utf-16")

    def run(command):
        status = main([*shlex.split(command), *([] if command.startswith(("diff", "convert")) else ["--jobs", "1"])])
        return status, *(text.decode() for text in capsysbinary.readouterr())

    return run


@pytest.mark.parametrize(
    "command", ["align a.en b.cs", "score --surface --ref c.cs b.cs", "depfix a.en b.cs --reference c.cs"]
)
def test_blank_lines_at_the_end_of_one_text_do_not_count(command, run, tmp_path):
    clean = run(command)
    (tmp_path / "b.cs").write_text("Pes spí.\n\n \n", "utf-8")
    assert clean[0] == 0
    assert run(command) == clean
    (tmp_path / "b.cs").write_text("\nPes spí.\n", "utf-8")
    assert run(command)[:2] == (1, "")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("search čaj cs_old.conllu", "is not valid UTF-8"),
        ("search 'pattern { X [form=čaj] }' cs_old.conllu", "is not valid UTF-8"),
        ("diff cs_good.conllu cs_old.conllu", "is not valid UTF-8"),
        ("translate wide.en", "wide.en:1: it has a zero byte"),
        ("analyse marked.en", "marked.en:1: the file is in UTF-16"),
        ("translate cs_good.conllu", "cs_good.conllu: this is a treebank, not a text"),
        ("score --ref cs_good.conllu b.cs", "cs_good.conllu: this is a treebank, not a text"),
        ("translate 'The dog sleeps.'", "echo it into treeview translate"),
        ("translate a.en -o new.conllu", "CoNLL-U cannot hold these trees"),
        ("convert a.en --lang en,cs b.cs b.cs", "b.cs: the output would replace an input"),
        ("divergences cs_good.conllu", "no aligned t-nodes"),
        ("analyse a.en --lang german", "German needs a UDPipe model"),
        ("depfix a.en b.cs -o b.cs", "b.cs: the output would replace an input"),
        ("translate a.en --scenario m.scen -o m.scen", "m.scen: the output would replace an input"),
    ],
)
def test_the_cause_is_named_and_no_file_changes(command, message, run, tmp_path):
    before = contents(tmp_path)
    status, _, errors = run(command)
    assert status == 1
    assert message in errors
    assert contents(tmp_path) == before


def test_accents_that_are_characters_of_their_own_translate_alike(run, tmp_path):
    results = []
    for name in ("Zoë Müller-Dürr", "Zoe\u0308 Mu\u0308ller-Du\u0308rr"):
        (tmp_path / "name.en").write_text(f"He met {name}.\n", "utf-8")
        results.append(run("translate name.en"))
    assert results[0] == results[1]
