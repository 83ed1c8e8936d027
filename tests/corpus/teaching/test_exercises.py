import csv
import shutil
from pathlib import Path

import pytest

import treeview
from tests.corpus.editing.story import find, saved_story
from treeview.cli import main
from treeview.corpus import editing
from treeview.corpus.teaching.feedback import Verdict, explanation, verdicts
from treeview.corpus.teaching.setting import chosen_nodes
from treeview.corpus.teaching.sheets import Blank, ExerciseError, Solution, sheet_of
from treeview.io import FileError

SAMPLES = Path(__file__).parents[2] / "io" / "samples"
ENHANCED = """\
# sent_id = 1
# text = Birds sing and fly.
# head_of_fly = sing
1	Birds	bird	NOUN	NNS	Number=Plur	2	nsubj	2:nsubj|4:nsubj	Governor=2
2	sing	sing	VERB	VBP	_	0	root	0:root	_
3	and	and	CCONJ	CC	_	4	cc	4:cc	_
4	fly	fly	VERB	VBP	_	2	conj	2:conj:and	SpaceAfter=No
4.1	fly	fly	VERB	VBP	_	_	_	2:conj	_
5	.	.	PUNCT	.	_	2	punct	2:punct	_

"""


@pytest.fixture
def story(tmp_path):
    return treeview.load(saved_story(tmp_path))


@pytest.fixture
def made(story, tmp_path):
    (tmp_path / "class").mkdir()
    return treeview.exercise(story, tmp_path / "roles.treex", "functor", sentences="1, 3", zone="en")


def hand_in(made, name, **functors):
    path = made.exercise.parent / "class" / name
    path.parent.mkdir(exist_ok=True)
    document = treeview.load(made.exercise)
    for node in (node for bundle in document for node in bundle.tree("en", "t").nodes):
        node["functor"] = functors.get(node["t_lemma"], node["functor"])
    document.save(path)
    return path


def test_sentences_and_nodes_are_chosen_in_one_line():
    assert chosen_nodes("2 - 3, 5:1+2 5:4, 2:1", 9) == {1: set(), 2: set(), 4: {1, 2, 4}}
    assert list(chosen_nodes("", 2)) == [0, 1]
    for wrong in ("0", "3-2", "1-10", "one", "1:", "9" * 5000):
        with pytest.raises(ExerciseError, match=wrong):
            chosen_nodes(wrong, 9)


@pytest.mark.parametrize("kinds", ["functor", "head", "functor,head"])
def test_without_feedback_the_file_is_the_same_whatever_the_answers(story, tmp_path, kinds):
    first = treeview.exercise(story, tmp_path / "one.treex", kinds, zone="cs").exercise.read_bytes()
    cat, black, verb = (find(story, 1, "t", word) for word in ("kočka", "černý", "vidět"))
    cat.update({"functor": "LOC", "subfunctor": "above", "nodetype": "dphr", "compl.rf": (verb.id,)})
    find(story, 1, "a", "kočky")["afun"] = "Adv"
    find(story, 1, "t", "cat", "en")["functor"] = "LOC"
    if "head" in kinds:
        black.parent, cat.parent = verb, black
        find(story, 1, "a", "černé").parent = find(story, 1, "a", "kočky")
        black.update({"is_member": "1", "clause_number": "2", "sentmod": "enunc"})
    assert treeview.exercise(story, tmp_path / "one.treex", kinds, zone="cs").exercise.read_bytes() == first


def test_a_blanked_ud_head_is_nowhere_else(tmp_path):
    (source := tmp_path / "en_birds.conllu").write_text(ENHANCED)
    made = treeview.exercise(treeview.load(source), tmp_path / "birds.treex", "heads", sentences="1:2+4")
    text, [bundle] = made.exercise.read_text(), treeview.load(made.exercise)
    assert not [trace for trace in ("conj", "root", "Governor", "head_of", "deps") if trace in text]
    assert [tree.layer for tree in bundle.trees()] == ["a"]
    heads = [(node.parent.ord, node["deprel"], node.flag("unattached")) for node in bundle.tree("en", "a").nodes]
    assert heads == [(2, "nsubj", False), (0, "", True), (4, "cc", False), (0, "", True), (2, "punct", False)]


def test_a_word_that_was_left_on_the_root_is_not_an_answer(tmp_path):
    (source := tmp_path / "en_birds.conllu").write_text(ENHANCED)
    made = treeview.exercise(treeview.load(source), tmp_path / "b.treex", "head", sentences="1:2", feedback="answers")
    [bundle] = treeview.load(made.exercise)
    assert not verdicts(bundle, sheet_of(bundle))[0].is_right
    sing = bundle.tree("en", "a").nodes[1]
    editing.rehang([sing], sing.root)
    [verdict] = verdicts(bundle, sheet_of(bundle))
    assert verdict.is_right and explanation(bundle, verdict).startswith("It depends on the root as root")


@pytest.mark.parametrize("source", ["cat.t", "cs_walk.conllu"])
def test_what_a_format_lacks_is_computed_and_said_to_be(tmp_path, source):
    made = treeview.exercise(treeview.load(SAMPLES / source), tmp_path / "x.treex", "formeme,functor", sentences="1")
    key, handout = (treeview.load(path)[0].tree("cs", "t") for path in (made.key, made.exercise))
    assert "v:fin" in [node["formeme"] for node in key.nodes]
    assert {node[kind] for node in handout.nodes for kind in ("formeme", "functor")} == {"???"}
    assert "computed automatically" in str(made) and handout.root.flag("is_automatic")
    assert not [problem for problem in treeview.check(made.exercise) if "error" in str(problem)]


def test_either_of_two_annotated_functors_is_right():
    assert [Verdict(Blank("n", "functor"), one, Solution("ACT|PAT")).is_right for one in ("PAT", "EFF", "")] == [
        True,
        False,
        False,
    ]


def test_setting_never_overwrites_the_source_or_a_key_that_is_on_its_own(story, made):
    with pytest.raises(FileError, match="would replace an input"):
        treeview.exercise(story, story.paths[0], "functor")
    made.exercise.unlink()
    with pytest.raises(ExerciseError, match="needed for marking"):
        treeview.exercise(story, made.exercise, "head")


@pytest.mark.parametrize(
    ("blank", "options", "message"),
    [
        ("lemma", {}, "Choose what to blank"),
        ("functor", {"layer": "a"}, "only heads"),
        ("functor", {"zone": "de"}, "It has: en, cs"),
        ("head", {"sentences": "1:9"}, "no node 9"),
    ],
)
def test_an_impossible_exercise_is_refused_and_nothing_is_written(story, tmp_path, blank, options, message):
    with pytest.raises(ExerciseError, match=message):
        treeview.exercise(story, tmp_path / "no.treex", blank, **options)
    assert not list(tmp_path.glob("no.*"))


def test_a_damaged_or_foreign_file_costs_only_itself(story, made, tmp_path):
    folder = tmp_path / "class"
    good = hand_in(made, "a.treex", dog="ACT", cat="ACT", town="DIR3").read_bytes()
    (folder / "b windows.TREEX").write_bytes(b"\xef\xbb\xbf" + good.replace(b"\n", b"\r\n"))
    (folder / "c cut.treex").write_bytes(good[: len(good) // 3])
    (folder / "d half.treex").write_bytes(good.replace(b"<t_lemma>old</t_lemma>", b"<t_lemma>old & grey</t_lemma>"))
    (folder / "e newer.treex").write_bytes(good.replace(b'"version": 1', b'"version": 2'))
    (folder / "f sheet.treex").write_bytes(good.replace(b'"blanks"', b'"blinks"'))
    (folder / "g.pdf").write_bytes(b"%PDF\0")
    shutil.copy(treeview.exercise(story, tmp_path / "other.treex", "head").exercise, folder / "h other.treex")
    shutil.copy(made.key, folder / "i key.treex")
    shutil.copy(story.paths[0], folder / "j plain.treex")
    (folder / "k empty.treex").touch()
    rows = {row[0][0]: (row[1], row[-1]) for row in treeview.mark(made.key, folder).scores()[1:]}
    assert rows.pop("a") == rows.pop("b") == (2, "")
    assert rows["d"][0] == 1 and "sentence 1 cannot be read" in rows.pop("d")[1]
    assert all(score == "" and problem for score, problem in rows.values()) and len(rows) == 8
    assert "newer Treeview" in rows["e"][1] and "another exercise, “other”" in rows["h"][1]


def test_a_correction_of_the_key_counts_and_the_exercise_is_no_key(made, tmp_path):
    hand_in(made, "a.treex", town="DIR3")
    key = treeview.load(made.key)
    find(key, 1, "t", "town", "en")["functor"] = "DIR3"
    key.save()
    assert treeview.mark(made.key, tmp_path / "class").scores()[1][:3] == ["a", 1, 6]
    with pytest.raises(FileError, match="not the key"):
        treeview.mark(made.exercise, tmp_path / "class")


def test_the_commands_set_and_mark(story, made, tmp_path, capsys):
    options = ["--blank", "functor", "--sentences", "1,3", "--zone", "en", "--feedback", "score"]
    assert main(["exercise", str(story.paths[0]), *options, "-o", str(tmp_path / "again.treex")]) == 0
    assert "6 blanks in 2 sentences" in capsys.readouterr().out
    hand_in(made, "=1+1.treex", dog="PAT", cat="PAT", live="PRED")
    hand_in(made, "late/roles.treex.gz", dog="PAT", town="DIR3")
    assert (
        main(["mark", str(tmp_path / "again.key.treex"), str(tmp_path / "class"), "-o", str(tmp_path / "s.csv")]) == 0
    )
    scores, confusions = (
        list(csv.reader((tmp_path / name).read_text("utf-8-sig").splitlines()))
        for name in ("s.csv", "s-confusions.csv")
    )
    assert scores[1:] == [["'=1+1", "1", "6", "16.7", "1", "3", ""], ["late/roles", "0", "6", "0.0", "0", "4", ""]]
    assert confusions[1:] == [
        ["functor", "ACT", "PAT", "3", "2", "“dog” in sentence 1"],
        ["functor", "LOC", "DIR3", "1", "1", "“town” in sentence 2"],
    ]
