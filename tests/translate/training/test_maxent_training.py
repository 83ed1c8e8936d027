"""The classifier learns from each kind of evidence, and what it writes is what `Maxent` reads."""

from random import Random

import numpy as np
import pytest

from treeview.errors import TreeviewError
from treeview.translate.training import tally
from treeview.translate.training.maxent import Examples, MaxentTrainer, Settings
from treeview.translate.transfer.maxent import Maxent
from treeview.translate.transfer.questions import Question

NO_STATE = np.zeros(0, np.float32)


def trained(folder, answered, weights=None):
    trainer = MaxentTrainer(Settings("Learning", width=8, epochs=12))
    for example, weight in zip(answered, weights or [1] * len(answered), strict=True):
        trainer.add(Examples.of([example]), weight)
    list(trainer.write(folder))
    return Maxent(folder)


@pytest.mark.parametrize(
    "ask",
    [
        lambda wet: Question("bank", ["river" if wet else "money"], [], NO_STATE),
        lambda wet: Question("bank", [], ["river" if wet else "money"], NO_STATE),
        lambda wet: Question("bank", [], [], np.full(32, 2.0 if wet else -2.0)),
    ],
    ids=["feature", "clue", "state"],
)
def test_context_overturns_the_commoner_answer(tmp_path, ask):
    random = Random(1)
    wets = [random.random() < 0.3 for _ in range(2500)]
    model = trained(tmp_path, [(ask(wet), "břeh" if wet else "banka") for wet in wets])
    by_river, by_money = model.answer([ask(True), ask(False)])
    assert by_river["břeh"] > 0.6 and by_money["banka"] > 0.8
    assert sum(by_river.values()) == pytest.approx(1)


def test_counts_are_weighted_and_an_unseen_headword_has_no_answers(tmp_path):
    question = Question("dog", [], [], NO_STATE)
    model = trained(tmp_path, [(question, "pes"), (question, "čokl"), (question, "čokl")], [2, 0.5, 0.5])
    assert model.counts.outcomes("dog") == {"pes": 2, "čokl": 1}
    unseen, seen = model.answer([question._replace(headword="do"), question])
    assert not unseen and seen["pes"] > seen["čokl"]


def test_no_examples_make_an_empty_model(tmp_path):
    assert trained(tmp_path, []).answer([Question("dog", ["a"], ["b"], NO_STATE)]) == [{}]


@pytest.mark.parametrize("file", ["vectors.npy", "counts.marisa"])
def test_a_damaged_file_is_named(tmp_path, file):
    trained(tmp_path, [])
    (tmp_path / "copy").mkdir()
    for path in tmp_path.glob("*.*"):
        (tmp_path / "copy" / path.name).write_bytes(b"nonsense" if path.name == file else path.read_bytes())
    with pytest.raises(TreeviewError, match=file):
        Maxent(tmp_path / "copy")


def test_a_full_tally_forgets_the_rare(monkeypatch):
    monkeypatch.setattr(tally, "MOST_KEYS", 10)
    counts = tally.Tally()
    for number in range(100):
        counts.add(["common", number], 1)
    assert counts["common"] == 100 and len(counts) <= 10
