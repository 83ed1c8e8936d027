import shutil
from pathlib import Path

import pytest

import treeview
from treeview.corpus.checking import references
from treeview.corpus.checking.checker import Checker

SAMPLES = Path(__file__).parents[2] / "io" / "samples"
TREEX = """\
<treex_document xmlns="http://ufal.mff.cuni.cz/pdt/pml/">
 <head><schema href="treex_schema.xml"/></head>
 <bundles>
  <LM id="s1"><zones><zone language="en"><trees><t_tree id="t-s1-n0"><ord>0</ord>
   <children id="t-s1-n2"><ord>2</ord><t_lemma>and</t_lemma><functor>CONJ</functor><children>
    <LM id="t-s1-n1"><ord>1</ord><t_lemma>Ann</t_lemma><functor>ACT</functor><is_member>1</is_member></LM>
   </children></children>
  </t_tree></trees></zone></zones></LM>
  <LM id="s2"><zones><zone language="en"><trees><t_tree id="t-s2-n0"><ord>0</ord>
   <children id="t-s2-n1"><ord>1</ord><t_lemma>she</t_lemma><functor>PAT</functor>
    <coref_text.rf>t-s1-n1</coref_text.rf></children>
  </t_tree></trees></zone></zones></LM>
 </bundles>
</treex_document>
"""


def found(subject):
    problems = treeview.check(subject)
    return [(each.rule, each.line, each.node, "warning" if each.is_warning else "error") for each in problems]


@pytest.fixture
def treex(tmp_path):
    def write(old="", new=""):
        (path := tmp_path / "ann.treex").write_text(TREEX.replace(old, new, 1), "utf-8")
        return path

    return write


@pytest.fixture
def pdt(tmp_path):
    def write(name="cat.t", old="", new=""):
        for path in SAMPLES.glob("cat.*"):
            shutil.copy(path, tmp_path)
        text = (tmp_path / name).read_text("utf-8")
        assert old in text
        (tmp_path / name).write_text(text.replace(old, new, 1), "utf-8")
        return tmp_path / "cat.t", text[: text.index(old)].count("\n") + 1

    return write


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", []),
        (">PAT<", ">OBJECT<", [("schema", 10, "t-s2-n1", "error")]),
        ("<t_lemma>she", "<colour/><t_lemma>she", [("schema", 10, "t-s2-n1", "error")]),
        ("<t_lemma>she", "<t_lemma>he</t_lemma><t_lemma>she", [("schema", 10, "t-s2-n1", "error")]),
        (" <bundles>", " <odd/><bundles>", [("schema", 3, "", "error")]),
        ('"t-s2-n1"', '"t-s1-n2"', [("repeated-id", 10, "t-s1-n2", "error")]),
        (">t-s1-n1<", ">t-s1-n9<", [("dangling-link", 11, "t-s2-n1", "error")]),
        (">t-s1-n1<", ">nowhere<", [("dangling-link", 11, "t-s2-n1", "error")]),
        (">t-s1-n1<", ">t-s77-n1<", [("outside-link", 11, "t-s2-n1", "warning")]),
        ("<t_lemma>she", "<a><lex.rf>a-s77-n1</lex.rf></a><t_lemma>she", [("dangling-link", 10, "t-s2-n1", "error")]),
        ("<t_lemma>she", "<val_frame.rf>v#f1</val_frame.rf><t_lemma>she", [("outside-link", 10, "t-s2-n1", "warning")]),
        (">CONJ<", ">PRED<", [("member-without-head", 6, "t-s1-n1", "warning")]),
        ("<is_member>1", "<is_member>0", [("head-without-members", 5, "t-s1-n2", "warning")]),
        ("she</t_lemma>", "she", [("unreadable", 11, "", "error")]),
        ("</treex_document>\n", "", [("unreadable", 14, "", "error")]),
    ],
)
def test_treex(treex, old, new, expected):
    assert found(treex(old, new)) == expected


@pytest.mark.parametrize("link", ["t-s1-n1", "t-s1-n9", "t-s77-n1"])
def test_one_sentence_of_a_large_file_gets_the_verdict_of_the_whole_check(treex, monkeypatch, link):
    monkeypatch.setattr(references, "QUICKLY_INDEXED", 10)
    document = treeview.load(treex(">t-s1-n1<", f">{link}<"))
    assert Checker(document).sentence(1) == treeview.check(document)


def test_unsaved_edits_count_also_in_other_sentences(treex):
    document = treeview.load(treex())
    document[0].node("t-s1-n1").remove()
    document[1].node("t-s2-n1")["functor"] = "OBJECT"
    assert [(rule, node) for rule, _, node, _ in found(document)] == [
        ("head-without-members", "t-s1-n2"),
        ("value-set-aside", "t-s2-n1"),
        ("dangling-link", "t-s2-n1"),
    ]
    document[1].node("t-s2-n1").update({"functor": "PAT", "coref_text.rf": (ann := added(document)).id})
    assert (found(document), ann.parent["t_lemma"]) == ([], "and")


def added(document):
    return document[0].node("t-s1-n2").add_child({"t_lemma": "Ann", "functor": "ACT", "is_member": "1"})


def test_a_missing_lexicon_or_layer_is_one_warning(pdt):
    path, _ = pdt()
    assert found(path) == [("missing-file", 7, "", "warning")]
    path.with_suffix(".a").unlink()
    assert found(path) == [("missing-file", 6, "", "warning"), ("missing-file", 7, "", "warning")]


def test_links_into_a_lexicon_that_is_there_are_checked(pdt):
    path, line = pdt("cat.t", "v#frame1", "v#frame2")
    path.with_name("vallex.xml").write_text('<lexicon><frame id="frame1"/></lexicon>')
    assert found(path) == [("dangling-link", line, "t1-2", "error")]


@pytest.mark.parametrize(
    ("name", "old", "new", "rule", "node"),
    [
        ("cat.t", "a#a1-1", "a#a1-9", "dangling-link", "t1-1"),
        ("cat.t", "a#a1-1", "x#a1-1", "outside-link", "t1-1"),
        (
            "cat.t",
            '<children id="t1-1">',
            '<children id="t1-1"><is_member>1</is_member>',
            "member-without-head",
            "t1-1",
        ),
        ("cat.t", "<functor>ACT<", "<functor><", "schema", "t1-1"),
        ("cat.t", "<deepord>1<", "<deepord><", "schema", "t1-1"),
        ("cat.a", "<afun>Sb", "<afun>Subject", "schema", "a1-1"),
        ("cat.m", "<lemma>", "<stem/><lemma>", "schema", "a1-1"),
        ("cat.w", "<token>", "<stem/><token>", "schema", "a1-1"),
    ],
)
def test_each_layer_of_a_pdt_set_is_blamed_in_its_own_file(pdt, name, old, new, rule, node):
    path, line = pdt(name, old, new)
    [error] = (problem for problem in treeview.check(path) if not problem.is_warning)
    assert (error.file.name, error.line, error.rule, error.node) == (name, line, rule, node)


def test_an_edit_of_a_pdt_set_is_checked_against_the_schema_of_its_layer(pdt):
    document = treeview.load(pdt()[0])
    document[0].node("a1-1").update({"afun": "Subject", "lemma": ""})
    errors = [(each.file.name, each.message, each.node) for each in treeview.check(document) if not each.is_warning]
    assert errors == [
        ("cat.a", "“Subject” is not a value of afun", "a1-1"),
        ("cat.m", "lemma is required here", "a1-1"),
    ]


def test_a_file_that_a_folder_leaves_out_is_an_error(treex, tmp_path):
    treex()
    (tmp_path / "broken.treex").write_text("no XML")
    assert [(problem.file.name, problem.rule) for problem in treeview.check(tmp_path)] == [
        ("broken.treex", "unreadable")
    ]


@pytest.mark.parametrize("folder", ["czeng10-small", "pcedt20", "pdt30", "pdtc", "hamledt", "parallel-standoff"])
def test_released_treebanks_pass(shared, folder):
    assert [str(each) for each in treeview.check(shared / "data/pml" / folder) if not each.is_warning] == []
