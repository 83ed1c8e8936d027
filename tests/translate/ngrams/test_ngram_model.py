import math
import random

import pytest

from treeview.io import FileError
from treeview.translate.models import bundled_models
from treeview.translate.ngrams import estimation
from treeview.translate.ngrams.czech import tag_model, tag_token, word_model, word_token
from treeview.translate.ngrams.estimation import NgramEstimator
from treeview.translate.ngrams.model import END, NO_CONTEXT, SENTENCE_START, UNKNOWN, NgramModel

LETTERS = "abcdefghijkl"


def estimated(folder, sentences, order=3, most=10_000):
    estimator = NgramEstimator(order, most)
    for text, weight in sentences:
        estimator.add(text.split(), weight)
    list(estimator.write(folder))
    return NgramModel(folder)


def random_text():
    chance = random.Random(1)
    sentences = (chance.choices(LETTERS, range(1, 13), k=chance.randrange(8)) for _ in range(400))
    return [(" ".join(words), chance.choice((0.3, 1))) for words in sentences]


@pytest.mark.parametrize(("order", "most"), [(1, 100), (3, 10_000), (4, 200)])
def test_the_probabilities_after_any_context_sum_to_one_even_when_pruned(tmp_path, order, most):
    model = estimated(tmp_path, random_text(), order, most)
    for context in ("", "l", "k l", "l l k", "a zzz", "a a a a"):
        _, state = model.extend(SENTENCE_START, map(model.number, context.split()))
        numbers = [*map(model.number, LETTERS), END, UNKNOWN]
        assert sum(math.exp(model.advance(state, number)[0]) for number in numbers) == pytest.approx(1, abs=0.06)


def test_a_word_seen_after_many_words_is_likelier_in_a_new_context_than_a_commoner_one(tmp_path):
    sentences = [(f"{letter} hradec králové", 1) for letter in LETTERS] + [(f"{letter} dům", 1) for letter in "abcde"]
    model = estimated(tmp_path, sentences)
    assert model.advance(NO_CONTEXT, model.number("dům"))[0] > model.advance(NO_CONTEXT, model.number("králové"))[0]


def test_a_heavier_sentence_counts_for_more(tmp_path):
    model = estimated(tmp_path, [("x a", 1), ("x b", 0.2)])
    assert model.sentence(["x", "a"]) > model.sentence(["x", "b"]) > model.sentence(["x", "never"])


def test_histories_that_the_model_cannot_tell_apart_share_a_state(tmp_path):
    model = estimated(tmp_path, [("a b c", 1), ("d c e", 1)])
    states = [model.extend(SENTENCE_START, map(model.number, text.split()))[1] for text in ("e b", "c b", "a b")]
    assert states[0] == states[1] != states[2]


def test_a_model_of_no_text_still_scores(tmp_path):
    assert -50 < estimated(tmp_path, []).sentence(["a"]) < 0


def test_a_huge_corpus_is_sampled_from_start_to_end(tmp_path, monkeypatch):
    monkeypatch.setattr(estimation, "MOST_TOKENS", 300)
    model = estimated(tmp_path, [(f"w{number}", 1) for number in range(1000)])
    kept = [number for number in range(1000) if model.number(f"w{number}") != UNKNOWN]
    assert len(kept) <= 100 and kept[0] < 50 and kept[-1] > 950


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(FileError, match=tmp_path.name):
        NgramModel(tmp_path)


def test_the_bundled_models_prefer_czech_that_agrees():
    words, tags = word_model(bundled_models()), tag_model(bundled_models())
    good, bad = (words.sentence(map(word_token, text.split())) for text in ("V roce 1987 .", "V rok 1987 ."))
    assert good > bad + 3
    noun = tag_token("škole", "NNFS6-----A----")
    good, bad = (tags.sentence(["RR--6-------", f"AA{form}----1A-", noun]) for form in ("FS6", "MP1"))
    assert good > bad + 3
