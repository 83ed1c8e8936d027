import gzip

import pytest

import treeview
from treeview.cli import main
from treeview.corpus import sharing
from treeview.corpus.checking.checker import Checker
from treeview.resources import DEMO

SENTENCE = "# newpar\n# sent_id = {}\n# text = Go\n1\tGo\tgo\t{}\t_\t_\t0\troot\t_\tSpaceAfter=No\n\n"


@pytest.fixture
def conllu(tmp_path):
    sentences = (SENTENCE.format(number % 7, "VERB" if number % 3 else "V") for number in range(12))
    (path := tmp_path / "en.conllu").write_text("".join(sentences))
    return path


def test_a_helper_checks_its_shares_with_the_unsaved_edits(conllu, helped, monkeypatch):
    document = treeview.load(conllu)
    document[1].trees()[0].nodes[0]["deprel"] = "subject"
    alone = treeview.check(document)
    assert {"relation", "upos", "repeated-sent_id", "space-before-paragraph"} <= {problem.rule for problem in alone}
    here, examine = [], Checker.examine
    monkeypatch.setattr(Checker, "examine", lambda checker, index: here.append(index) or examine(checker, index))
    assert treeview.check(document, jobs=2) == alone
    assert not {0, 1, 2} & set(here)


def test_ids_that_repeat_across_shares_are_found(tmp_path, helped):
    document = treeview.load(DEMO)
    document.export(path := tmp_path / "demo.treex")
    first, later = (document[index].trees()[0].nodes[0].id for index in (0, 2))
    path.write_bytes(path.read_bytes().replace(f'id="{later}"'.encode(), f'id="{first}"'.encode()))
    alone = treeview.check(path)
    assert {("repeated-id", 2), ("dangling-link", 2)} <= {(problem.rule, problem.sentence) for problem in alone}
    assert treeview.check(path, jobs=2) == alone


def test_the_command_lists_many_files_alike_with_any_jobs(conllu, helped, capsys):
    for name in "abc":
        conllu.with_stem(name).write_bytes(conllu.read_bytes())
    outputs = [(main(["check", str(conllu.parent), "--jobs", jobs]), capsys.readouterr()) for jobs in "12"]
    assert outputs[0] == outputs[1]
    assert outputs[0][1].out.count("[upos]") == 16


def test_little_work_starts_no_process(conllu, monkeypatch):
    monkeypatch.setattr(sharing, "ALONE", 600)
    monkeypatch.setattr(sharing.Pool, "submit", None)
    assert treeview.check(conllu, jobs=2) == treeview.check(conllu)


def test_the_hits_before_the_damage_in_a_file_come_with_any_jobs(tmp_path, helped, capsys):
    padding = "".join(f"# {number}\n" for number in range(2000))
    text = "".join(padding + SENTENCE.format(number, "VERB") for number in range(700))
    (path := tmp_path / "en.conllu.gz").write_bytes(gzip.compress(text.encode(), 1)[:-100])
    search = ["search", "go", str(path), "--jobs"]
    outputs = [(main([*search, jobs]), capsys.readouterr()) for jobs in "12"]
    assert outputs[0] == outputs[1]
    assert outputs[0][1].out.count("\n") > 500
    assert "cut short" in outputs[0][1].err
