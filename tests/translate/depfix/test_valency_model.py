"""The valency model is estimated from aligned pairs, with both conditionings."""

import pytest

from treeview.model import Document
from treeview.translate.depfix.valency_model import ValencyEstimator, ValencyModel
from treeview.translate.training.pairs import aligned_pair

PAIRS = [("We wait for the train.", "Čekáme na vlak.", 3), ("We wait for the bus.", "Čekáme autobus.", 1)]


def test_scores_are_smoothed_shares_and_a_context_seen_once_is_dropped(tmp_path):
    estimator = ValencyEstimator()
    for english, czech, weight in PAIRS:
        bundle = Document().add_bundle()
        bundle.add_zone("en", sentence=english)
        bundle.add_zone("cs", sentence=czech)
        estimator.add(estimator.observe(aligned_pair(bundle)), weight)
    list(estimator.write(tmp_path))
    model = ValencyModel(tmp_path)
    assert model.scores("čekat v n:for+X") == (pytest.approx({"n:na+4": 4 / 6, "n:4": 2 / 6}), 4)
    assert model.scores("čekat v n:for+X vlak") == (pytest.approx({"n:na+4": 4 / 5}), 3)
    assert model.scores("čekat v n:for+X autobus") == ({}, 0)
