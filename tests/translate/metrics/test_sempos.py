from collections import Counter

import numpy as np
import pytest

from treeview.translate.metrics import sempos
from treeview.translate.models import bundled_models


def test_order_inflection_and_function_words_do_not_count():
    translations = ["Na zahradě spal černý pes.", "Černí psi spí v zahradách.", "Černá kočka spí.", ""]
    rows = sempos.statistics(translations, "Černý pes spí na zahradě.", bundled_models())
    assert sempos.score(rows) == pytest.approx([100, 100, 50, 0])


def test_matches_are_capped_and_need_the_same_sempos():
    wanted = Counter({("pes", "n.denot"): 2, ("kost", "n.denot"): 2, ("stát", "v"): 1})
    found = Counter({("pes", "n.denot"): 5, ("stát", "n.denot"): 1, ("malý", "adj.denot"): 1})
    assert sempos.score(np.array(sempos.overlap(found, wanted))) == pytest.approx(100 * 2 / 5)


def test_fractional_and_empty_totals_have_a_score():
    row = np.array(sempos.overlap(Counter({("pes", "n.denot"): 1}), Counter({("pes", "n.denot"): 4})))
    assert sempos.score(np.array([row * 0.1, row * 0])) == pytest.approx([25, 0])
