import math
import random

import pytest
from sacrebleu import BLEU, CHRF

import treeview
from treeview.errors import TreeviewError
from treeview.translate.metrics import sempos, words

WORDS = "pes kočka spí běží na zahradě v domě starý malý , . &quot; 3,5".split()


def sentences(count, seed):
    chance = random.Random(seed)
    return [" ".join(chance.choices(WORDS, k=chance.randint(0, 14))) for _ in range(count)]


def spoiled(lines, rate, seed):
    chance = random.Random(seed)
    return [" ".join("chyba" if chance.random() < rate else word for word in line.split()) for line in lines]


REFERENCE = sentences(80, 1)
SYSTEMS = {"fair": spoiled(REFERENCE, 0.3, 2), "alike": spoiled(REFERENCE, 0.3, 3), "good": spoiled(REFERENCE, 0.1, 4)}


@pytest.fixture(scope="module")
def evaluation():
    return treeview.score(REFERENCE, SYSTEMS, surface=True)


@pytest.mark.parametrize(("name", "metric"), [("BLEU", BLEU(effective_order=True)), ("chrF", CHRF())])
def test_scores_and_intervals_are_those_of_sacrebleu(evaluation, name, metric):
    for system, lines in SYSTEMS.items():
        theirs, ours = metric.corpus_score(lines, [REFERENCE], n_bootstrap=1000), evaluation.scores(system)[name]
        assert ours.value == theirs.score
        assert (ours.high - ours.low) / 2 == pytest.approx(theirs._ci, abs=1e-3)
        singly = [metric.sentence_score(line, [other]).score for line, other in zip(lines, REFERENCE, strict=True)]
        assert [sentence.gains[name] for sentence in evaluation.scored_sentences(system)] == singly


def test_nist_weighs_matches_by_their_information():
    # Of four words, *a* has 1 bit, and *b* and *c* have 2; after *a*, each has 1.
    found = treeview.score(["a b", "a c"], {"whole": ["a b", "a x"], "short": ["a b", ""]}, surface=True)
    assert found.scores("whole")["NIST"].value == pytest.approx((1 + 2 + 1) / 4 + 1 / 2)
    brevity = 0.5 ** (math.log(2 / 4) / math.log(2 / 3)) ** 2
    assert found.scores("short")["NIST"].value == pytest.approx((3 / 2 + 1) * brevity)


def test_only_a_real_difference_is_significant(evaluation):
    real, reverse = evaluation.compare("fair", "good"), evaluation.compare("good", "fair")
    assert all(one.is_significant and 0 < one.low < one.value < one.high for one in real.differences.values())
    assert reverse.differences["BLEU"].p == real.differences["BLEU"].p
    assert real.share("better") == reverse.share("worse") > 50
    assert not any(one.is_significant for one in evaluation.compare("fair", "alike").differences.values())
    assert evaluation.compare("good", "good").differences["NIST"] == (0, 0, 0, 1)


def test_two_sentences_prove_nothing():
    reference = ["Starý pes spí na zahradě.", "Malá kočka běží do domu."]
    found = treeview.score(reference, {"right": reference, "wrong": ["Ano.", "Ne."]}, surface=True)
    assert found.compare("right", "wrong").differences["chrF"].p == 0.5


def test_the_seed_decides_the_intervals(evaluation):
    again, other = (treeview.score(REFERENCE, {"good": SYSTEMS["good"]}, surface=True, seed=s) for s in (12345, 7))
    assert again.scores("good")["BLEU"] == evaluation.scores("good")["BLEU"] != other.scores("good")["BLEU"]


def test_identical_lines_are_analysed_once_and_a_failure_is_reported(monkeypatch):
    analysed, original = [], sempos.content_words
    monkeypatch.setattr(sempos, "content_words", lambda text, models: analysed.append(text) or original(text, models))
    systems = {"one": ["Psi spali.", "Kočka běží."], "two": ["Psi spali.", "a" * 20_001]}
    found = treeview.score(["Pes spí.", "Kočka běží."], systems)
    assert len(analysed) == 4
    one, two = found.scores("one"), found.scores("two")
    assert (one["SemPOS"].value, two["SemPOS"].value) == (100, 50)
    assert one["SemPOS+BLEU"].value == (100 + one["BLEU"].value) / 2
    assert found.problems[0].startswith("Line 2 counts as empty for SemPOS: a sentence may have")


def test_out_of_vocabulary_and_untranslated_words(tmp_path):
    texts = ["Kvrzlik viděl 25 veverek."], {"mt": ["Kvrzlik vidělovat 25 squirrelhounds a psy."]}
    found = treeview.score(*texts, ["Kvrzlik saw 25 squirrelhounds and a dog."], surface=True)
    assert found.unknown["mt"] == (60, 20)
    (known := tmp_path / "training.cs").write_text("KVRZLIK, psy a vidělovat\n", "utf-8")
    found = treeview.score(*texts, surface=True, vocabulary=known)
    assert (found.unknown["mt"], found.unknown_in_reference) == ((20, None), pytest.approx(200 / 3))


def test_a_word_of_the_reference_confirms_one_word_only():
    marked = words.marked("a „pes“ a kočka spí", ["spí pes a kočka"], "a „pes“ a myš spí")
    assert [at for at, word in enumerate(marked) if word.is_confirmed] == [2, 4, 5, 6]
    assert [word.form for word in marked if word.is_changed] == ["kočka"]
    assert (
        words.changed_words("Pes dívá se na nás z škola", "Pes se dívá na nás z školy")
        == "dívá se → se dívá; škola → školy"
    )


@pytest.mark.parametrize(
    ("reference", "systems", "message"),
    [(["a", "b"], {"x": ["a"]}, "x has 1 lines"), ([""], {"x": [""]}, "has no text"), (["a"], {}, "no output")],
)
def test_texts_that_cannot_be_scored(reference, systems, message):
    with pytest.raises(TreeviewError, match=message):
        treeview.score(reference, systems)
