import random

import numpy as np
import pytest
import sacrebleu

from treeview.io import FileError
from treeview.translate.metrics import surface
from treeview.translate.tuning.objectives import BLEU
from treeview.translate.tuning.rounds import Candidate, tune
from treeview.translate.tuning.weights import read_weights, weights_text

REFERENCE = "a b c d e f g h i j k l"


def decode(seed, weights):
    """Each candidate spoils some words. One feature counts them roughly, one is noise and one never differs."""
    chance, candidates = random.Random(seed), []
    for _ in range(30):
        spoilt = chance.sample(range(12), chance.randrange(8))
        text = " ".join("x" if at in spoilt else word for at, word in enumerate(REFERENCE.split()))
        candidates.append(Candidate(text, (len(spoilt) + chance.gauss(0, 0.5), chance.gauss(0, 3), 1)))
    return sorted(candidates, key=lambda one: -np.dot(one.features, list(weights.values())))[:10]


def test_tuning_finds_the_feature_that_matters():
    *progress, tuned = tune(decode, range(40), [REFERENCE] * 40, {"errors": 0.1, "noise": 1, "fixed": 7}, rounds=3)
    assert tuned.before < 60 and tuned.after > 90
    assert tuned.weights["errors"] < -5 * abs(tuned.weights["noise"])
    assert tuned.weights["fixed"] == 7
    assert progress[-1].done == progress[-1].total


def test_half_a_stride_goes_half_of_the_way():
    start = {"errors": -0.1, "noise": 1, "fixed": 7}
    whole, half = ([*tune(decode, range(40), [REFERENCE] * 40, start, rounds=1, stride=one)][-1] for one in (1, 0.5))
    assert whole.weights != start
    assert half.weights == pytest.approx({name: (start[name] + whole.weights[name]) / 2 for name in start})


def test_weights_stay_when_there_is_nothing_to_choose():
    *_, tuned = tune(lambda _, weights: [Candidate("a b", (1,))], [0], ["a b"], {"only": 2})
    assert tuned.weights == {"only": 2}


def test_the_objective_is_sacrebleus():
    texts, reference = ["Pes (malý) štěká na kočku, ale ne moc.", "Pes."], "Pes (velký) štěká na kočku, ale ne dlouho."
    rows = BLEU.statistics(texts, reference, None)
    assert rows.tolist() == surface.sentence_statistics(texts, reference)[:, :10].tolist()
    expected = sacrebleu.corpus_bleu(texts, [[reference] * 2]).score
    assert BLEU.score(rows.sum(0) * 1000) == pytest.approx(expected, abs=0.01)


def test_weights_survive_a_file_saved_on_windows(tmp_path):
    path, weights = tmp_path / "w", {"word model": 0.25, "votes": -3.0}
    path.write_text(weights_text("combine", weights, "two\nlines") + "\n", "utf-8-sig", newline="\r\n")
    assert read_weights(path, "combine", ["votes"]) == weights


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not weights for combine"),
        ("treeview stsg weights 1\nvotes 1", "not weights for combine"),
        ("treeview combine weights 2\nvotes 1", "version 2"),
        ("treeview combine weights 1\n\nvotes much", ":3: a line must have"),
        ("treeview combine weights 1\nvotes nan", ":2: a line must have"),
        ("treeview combine weights 1\nwords 1", "no weight for votes"),
    ],
)
def test_bad_weights_are_refused_with_the_cause(tmp_path, text, message):
    (tmp_path / "w").write_text(text)
    with pytest.raises(FileError, match=message):
        read_weights(tmp_path / "w", "combine", ["votes"])
