"""SemPOS: how many of the reference's t-lemmas a translation has, with the same semantic part of speech.

It is the capped micro-average of Macháček and Bojar (2011). Word order, inflection and function words do not count.
"""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from treeview.errors import TreeviewError
from treeview.model import Document
from treeview.translate.models import Models
from treeview.translate.runner import problems, run_scenario
from treeview.translate.scenario import load_scenario

Bag: TypeAlias = Counter[tuple[str, str]]  # of t-lemmas, each with its sempos
COLUMNS = 2  # the t-lemmas that match, and those of the reference


def statistics(translations: Sequence[str], reference: str, models: Models) -> np.ndarray:
    """A row for each of several translations of one sentence. Identical ones are analysed once."""
    bags = {text: content_words(text, models) for text in {reference, *translations}}
    return np.array([overlap(bags[text], bags[reference]) for text in translations], float).reshape(-1, COLUMNS)


def score(totals: np.ndarray) -> np.ndarray:
    """0 to 100 for each row of summed statistics."""
    matched, wanted = totals[..., 0], totals[..., 1]
    scores: np.ndarray = 100 * matched / np.where(wanted > 0, wanted, 1)
    return scores


def with_bleu(sempos: np.ndarray, bleu: np.ndarray) -> np.ndarray:
    """SemPOS+BLEU, from both scores. BLEU minds the forms, the order and the needless words that SemPOS ignores."""
    scores: np.ndarray = (sempos + bleu) / 2
    return scores


def content_words(czech: str, models: Models) -> Bag:
    if not czech.strip():
        return Counter()
    bundle = Document(history=False).add_bundle()
    zone = bundle.add_zone("cs", sentence=czech)
    if failures := run_scenario(load_scenario("analyse", zone="cs"), bundle, models).failures:
        raise TreeviewError(*problems(failures))
    return Counter((node["t_lemma"], node["gram/sempos"]) for node in zone.trees["t"].nodes if node["gram/sempos"])


def overlap(found: Bag, wanted: Bag) -> list[int]:
    """One row of statistics."""
    return [(found & wanted).total(), wanted.total()]
