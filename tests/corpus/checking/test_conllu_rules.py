import pytest
from hypothesis import given
from hypothesis import strategies as st

import treeview
from treeview.cli import main

SOUND = """\
# newdoc
# sent_id = a
# parallel_id = walks/1/alt1
# text = We can't, alas.
1	We	we	PRON	PRP	Case=Nom|Number=Plur	2	nsubj	2:nsubj|3.1:nsubj	_
2-3	can't	_	_	_	_	_	_	_	SpaceAfter=No
2	ca	can	AUX	MD	PronType=Int,Rel	0	root	0:root	Lang=en
3	n't	not	PART	RB	_	2	advmod	2:advmod	_
3.1	go	go	VERB	VB	_	_	_	2:obl:v_rámci:gen	_
4	,	,	PUNCT	,	_	5	punct	5:punct	_
5	alas	alas	INTJ	UH	_	2	discourse	2:discourse	SpaceAfter=No
6	.	.	PUNCT	.	_	2	punct	2:punct	_

# newpar
# sent_id = b
# parallel_id = walks/1/alt2
# text = 10 000
1	10 000	10 000	NUM	CD	_	0	root	0:root	_

"""
# A rule, the line that it must blame, and a replacement that breaks it.
BREAKS = [
    ("bom", 1, "# newdoc", "\ufeff# newdoc"),
    ("crlf", 2, "= a\n", "= a\r\n"),
    ("extra-blank-line", 1, "# newdoc", "\n# newdoc"),
    ("extra-blank-line", 14, "\n# newpar", "\n\n# newpar"),
    ("blank-line-with-spaces", 13, "\n\n# newpar", "\n \n# newpar"),
    ("missing-blank-line", 18, "0:root\t_\n\n", "0:root\t_\n"),
    ("missing-blank-line", 18, "0:root\t_\n\n", "0:root\t_"),
    ("unicode-normalization", 9, "rámci", "ra\u0301mci"),
    ("misplaced-comment", 10, "4\t,", "# here\n4\t,"),
    ("empty-sentence", 1, "# newdoc\n", "# newdoc\n\n"),
    ("invalid-line", 10, "4\t,", " 4\t,"),
    ("columns", 10, "4\t,\t,", "4\t, ,"),
    ("empty-column", 5, "PRP", ""),
    ("space", 5, "PRP", "P P"),
    ("space", 5, "\twe\t", "\twe \t"),
    ("space", 5, "\twe\t", "\tw  e\t"),
    ("space", 6, "\tcan't", "\tcan t"),
    ("invalid-id", 10, "4\t,", "04\t,"),
    ("word-order", 12, "6\t.", "7\t."),
    ("reversed-range", 6, "2-3", "2-2"),
    ("misplaced-range", 6, "2-3", "3-4"),
    ("range-past-end", 6, "2-3", "2-7"),
    ("overlapping-ranges", 8, "3\tn't", "3-4\tx" + "\t_" * 8 + "\n3\tn't"),
    ("misplaced-empty-node", 9, "3.1\tgo", "3.2\tgo"),
    ("misplaced-empty-node", 7, "2\tca", "1.1" + "\t_" * 9 + "\n2\tca"),
    ("token-column", 6, "can't\t_", "can't\tcan"),
    ("empty-node-column", 9, "VB\t_\t_", "VB\t_\t2"),
    ("upos", 5, "PRON", "_"),
    ("feature", 5, "Case=", "1Case="),
    ("feature-value", 5, "=Nom", "=nom"),
    ("repeated-value", 7, "Int,Rel", "Int,Int"),
    ("value-order", 7, "Int,Rel", "Rel,Int"),
    ("repeated-feature", 5, "Case=Nom", "Case=Acc|Case=Nom"),
    ("feature-order", 5, "Case=Nom|Number=Plur", "Number=Plur|Case=Nom"),
    ("relation", 5, "\tnsubj", "\tnsubj:a:b"),
    ("relation", 5, "\tnsubj", "\tsubject"),
    ("head", 5, "2\tnsubj", "_\tnsubj"),
    ("head", 5, "2\tnsubj", "9\tnsubj"),
    ("cycle", 5, "2\tnsubj", "1\tnsubj"),
    ("cycle", 10, "2\tdiscourse", "4\tdiscourse"),
    ("several-roots", 11, "2\tdiscourse", "0\troot"),
    ("enhanced-syntax", 8, "2:advmod", "advmod"),
    ("enhanced-relation", 9, "v_rámci", "v_rÁmci"),
    ("enhanced-relation", 8, "2:advmod", "2:adverb"),
    ("enhanced-repeated", 8, "2:advmod", "2:advmod|2:advmod"),
    ("enhanced-order", 8, "2:advmod", "2:dep|2:advmod"),
    ("enhanced-order", 5, "2:nsubj|3.1:nsubj", "3.1:nsubj|2:nsubj"),
    ("enhanced-loop", 8, "2:advmod", "2:advmod|3:dep"),
    ("enhanced-head", 8, "2:advmod", "2:advmod|4.1:dep"),
    ("enhanced-unconnected", 10, "2:discourse", "4:discourse"),
    ("enhanced-only-sometimes", 14, "0:root\t_\n\n", "_\t_\n\n"),
    ("misc-repeated", 7, "Lang=en", "Lang=en|Lang=cs"),
    ("space-after", 7, "Lang=en", "SpaceAfter=No"),
    ("space-after", 7, "Lang=en", "SpaceAfter=Yes"),
    ("missing-sent_id", 1, "# sent_id = a\n", ""),
    ("missing-text", 14, "# text = 10 000\n", ""),
    ("comment-form", 2, "sent_id = a", "sent_id = a b"),
    ("comment-form", 2, "sent_id = a", "sent_id = a/b/c"),
    ("comment-form", 3, "walks/1/alt1", "walks"),
    ("repeated-comment", 2, "# newdoc", "# newdoc\n# newdoc"),
    ("repeated-sent_id", 15, "sent_id = b", "sent_id = a"),
    ("repeated-parallel_id", 16, "alt2", "alt1"),
    ("parallel-order", 16, "alt2", "alt3"),
    ("space-before-paragraph", 14, "2:punct\t_", "2:punct\tSpaceAfter=No"),
    ("text", 4, "alas.", "alas. "),
    ("text-mismatch", 11, ", alas", ", alack"),
    ("text-mismatch", 12, "alas.", "alas ."),
    ("text-mismatch", 4, "alas.", "alas. More"),
    ("missing-space-after", 10, ", alas", ",alas"),
]


def written(folder, text, name="en_walks.conllu"):
    (path := folder / name).write_bytes(text.encode(errors="surrogateescape"))
    return path


def errors(subject):
    return [(problem.rule, problem.line) for problem in treeview.check(subject) if not problem.is_warning]


@pytest.mark.parametrize("text", [SOUND, "", SOUND.replace("can't\t_\t_\t_\t_", "can't\t_\t_\t_\tTypo=Yes")])
def test_a_sound_file_has_no_problem(tmp_path, text):
    assert treeview.check(written(tmp_path, text)) == []


@pytest.mark.parametrize(("rule", "line", "old", "new"), BREAKS)
def test_each_rule_blames_its_line(tmp_path, rule, line, old, new):
    assert (rule, line) in errors(written(tmp_path, SOUND.replace(old, new, 1)))


def test_windows_line_ends_are_one_error_and_cause_no_others(tmp_path):
    assert errors(written(tmp_path, "\ufeff" + SOUND.replace("\n", "\r\n"))) == [("bom", 1), ("crlf", 1)]


def test_unreadable_files_are_errors_too(tmp_path):
    assert errors(written(tmp_path, SOUND.replace("NUM", "N\udce9"))) == [("encoding", 18)]
    assert errors(written(tmp_path, "\n\n")) == [("extra-blank-line", 1)]
    assert errors(tmp_path / "absent.conllu") == [("unreadable", 0)]


def test_conllu_plus_must_have_its_lines_right_but_need_not_follow_ud(tmp_path):
    text = "# global.columns = ID FORM UPOS MWE\n# text = Go\n1\tGo\tV\t*\n\n"
    found = treeview.check(written(tmp_path, text, "go.conllup"))
    assert [(problem.rule, problem.is_warning) for problem in found] == [("missing-sent_id", True), ("upos", True)]
    assert errors(written(tmp_path, text.replace("\t*", ""), "go.conllup")) == [("columns", 3)]


def test_unsaved_edits_are_checked_as_they_would_be_saved(tmp_path):
    document = treeview.load(path := written(tmp_path, SOUND))
    words, [empty] = document[0].tree("en", "a").nodes, document[0].tree("en", "empty").nodes
    words[2]["upos"], empty["feats/tense"], words[4].parent = "NEG", "Pres", words[4].root
    found = [(problem.rule, problem.node) for problem in treeview.check(document) if not problem.is_warning]
    assert found == [("upos", words[2].id), ("feature", empty.id), ("several-roots", words[4].id)]
    before = errors(document)
    document.save()
    assert errors(path) == before


@given(st.lists(st.tuples(st.integers(0, len(SOUND)), st.integers(0, 9), st.text("\t\n\r #_-.:|=019aé", max_size=3))))
def test_what_cannot_be_opened_never_passes(tmp_path_factory, damage):
    text = SOUND
    for at, length, new in damage[:3]:
        text = text[:at] + new + text[at + length :]
    path = written(tmp_path_factory.getbasetemp(), text)
    assert errors(path) or not any(bundle.error for bundle in treeview.load(path))


def test_the_command_lists_errors_then_warnings_and_fails_only_on_errors(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, SOUND.replace("Lang=", "lang="), "slip.conllu")
    written(tmp_path, SOUND.replace("PRON", "\x1bc"), "wrong.conllu")
    assert main(["check", "slip.conllu", "wrong.conllu"]) == 1
    assert capsys.readouterr() == (
        "wrong.conllu:5: error: “\\x1bc” is not a universal part of speech [upos]\n"
        "slip.conllu:7: warning: “lang” in MISC may be a slip for Lang [misc-form]\n",
        "treeview: 1 error, 1 warning\n",
    )
    assert main(["check", "--no-warnings", "slip.conllu"]) == 0
    assert capsys.readouterr().out == ""


def test_the_validators_cases(shared):
    from benchmarks.checking import validator_cases

    assert [(case, verdict) for case, verdict in validator_cases(shared).items() if verdict != "right"] == []
