"""Accepting, rejecting and marking firings, the scoreboard, and the command that lists them."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sacrebleu

import treeview
from treeview.cli import main
from treeview.errors import TreeviewError
from treeview.translate.depfix.marks import marks_file
from treeview.translate.depfix.review import Votes

ENGLISH = ["They talked about the new school.", "", "The girls returned from school.", "Dogs bark at night."]
DRAFTS = ["Mluvili o nová škola.", "", "Dívky se vrátil z školy.", "Psi v noci štěkají."]
FIXED = ["Mluvili o nové škole.", "", "Dívky se vrátily ze školy.", "Psi v noci štěkají."]
REFERENCES = ["Mluvili o nové škole.", "", "Dívky přišly z školy.", "Psi v noci štěkají."]


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEVIEW_SETTINGS", str(tmp_path / "settings"))
    monkeypatch.chdir(tmp_path)


def reviewed():
    return treeview.review_depfix(ENGLISH, DRAFTS, REFERENCES)


def bleu(lines):
    return sacrebleu.corpus_bleu(lines, [REFERENCES]).score


def test_a_fix_goes_with_its_consequences_and_returns_with_its_causes():
    review = reviewed()
    noun, adjective, verb, _ = review.rows
    assert (noun.firing.new, noun.firing.change) == ("škole", "nominative → locative")
    assert list(review.texts()) == FIXED
    assert review.reject(noun, verb) == 1
    assert list(review.texts()) == [DRAFTS[0], "", "Dívky se vrátil ze školy.", DRAFTS[3]]
    assert review.accept(adjective) == 1
    review.reject(adjective)
    assert next(review.texts()) == "Mluvili o nová škole."


def test_the_scoreboard_agrees_with_sacrebleu_after_a_rejection():
    review = reviewed()
    review.reject(review.rows[2])
    texts, scores = list(review.texts()), {score.rule: score for score in review.scoreboard()}
    assert [found.bleu for found in review.scores()] == pytest.approx([bleu(DRAFTS), bleu(texts)])
    assert scores["depfix.preposition_case"].effect.bleu == pytest.approx(bleu(texts) - bleu([DRAFTS[0], *texts[1:]]))
    assert scores["depfix.vocalization"].effect.bleu < 0
    assert scores["depfix.subject_participle"][1:3] == (1, 1)
    assert scores["all rules"].confirmed == (2, 1, 1)


def test_decisions_are_found_again_when_the_lines_have_moved():
    review = reviewed()
    review.mark("better", *review.rows[:2])
    review.mark("worse", review.rows[3])
    review.reject(review.rows[3])
    again = treeview.review_depfix(ENGLISH[::-1], DRAFTS[::-1])
    assert [tuple(again.decision(row)) for row in again.rows] == [
        (False, ""),
        (True, "worse"),
        *[(False, "better")] * 2,
    ]
    assert again.scoreboard()[0].marked == (2, 1, 0)
    assert again.scoreboard()[0].effect is None


def test_marks_that_cannot_be_read_are_left_alone():
    review = reviewed()
    review.mark("same", review.rows[0])
    with closing(sqlite3.connect(marks_file())) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(TreeviewError, match="newer Treeview"):
        reviewed()
    marks_file().write_bytes(b"not a database, " * 20)
    with pytest.raises(TreeviewError, match="cannot be read"):
        review.mark("worse", review.rows[0])
    assert review.decision(review.rows[0]).mark == "same"
    assert marks_file().read_bytes() == b"not a database, " * 20


def test_the_interval_is_wilsons():
    assert Votes(8, 2, 5).precision == 0.8
    assert Votes(8, 2, 5).interval == pytest.approx((0.490, 0.943), abs=0.001)
    assert Votes(0, 0, 3).precision is None


def command(*options):
    for name, lines in (("in.en", ENGLISH), ("mt.cs", DRAFTS), ("ref.cs", REFERENCES), ("short.cs", FIXED[:1])):
        Path(name).write_bytes("".join(f"{line}\r\n" for line in lines).encode("utf-8-sig"))
    return main(["depfix", "in.en", "mt.cs", "--jobs=1", *options])


def table(name):
    return [line.split("\t") for line in Path(name).read_text("utf-8").splitlines()]


def test_the_command_lists_firings_and_scores_rules(capsys):
    review = reviewed()
    review.reject(review.rows[3])
    assert command("--firings=f.tsv", "--scoreboard=s.tsv", "--reference=ref.cs") == 0
    out, err = capsys.readouterr()
    assert out.splitlines() == FIXED
    assert f"BLEU {bleu(DRAFTS):.2f} → {bleu(FIXED):.2f}" in err
    assert table("f.tsv")[1][:6] == [
        "1",
        "depfix.preposition_case",
        "škola",
        "škole",
        "nominative → locative",
        "“o” takes the locative",
    ]
    assert table("s.tsv")[1][:7] == ["all rules", "4", "0", "", "", "2 / 1 / 1", "67% (21–94%)"]
    assert command("--reviewed", "-o", "out.cs") == 0
    assert table("out.cs")[2] == ["Dívky se vrátily z školy."]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--reference=short.cs"], "4 lines and the reference 1"),
        (["--firings=mt.cs"], "a file of its own"),
        (["--firings=f.tsv", "--scoreboard=f.tsv"], "a file of its own"),
        (["--firings=f.tsv", "-o", "out.treex"], "a review writes text"),
    ],
)
def test_the_command_refuses(options, message, capsys):
    assert command(*options) == 1
    assert message in capsys.readouterr().err
    assert not Path("f.tsv").exists()
