"""SemPOS: how many of the reference's t-lemmas a translation has, with the same semantic part of speech.

It is the capped macro-average of Macháček and Bojar (2011). Word order, inflection and function words do not count.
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
PARTS_OF_SPEECH = (
    *("n.denot", "n.denot.neg", "n.pron.def.demon", "n.pron.def.pers", "n.pron.indef", "n.quant.def"),
    *("adj.denot", "adj.pron.def.demon", "adj.pron.indef", "adj.quant.def", "adj.quant.indef", "adj.quant.grad"),
    *("adv.denot.ngrad.nneg", "adv.denot.ngrad.neg", "adv.denot.grad.nneg", "adv.denot.grad.neg"),
    *("adv.pron.def", "adv.pron.indef", "v"),
)
COLUMNS = 2 * len(PARTS_OF_SPEECH)  # the matches of each, then the reference's count of each


def statistics(translations: Sequence[str], reference: str, models: Models) -> np.ndarray:
    """A row for each of several translations of one sentence. Identical ones are analysed once."""
    bags = {text: content_words(text, models) for text in {reference, *translations}}
    return np.array([overlap(bags[text], bags[reference]) for text in translations], float).reshape(-1, COLUMNS)


def score(totals: np.ndarray) -> np.ndarray:
    """0 to 100 for each row of summed statistics: the mean over the parts of speech that the reference has."""
    matched, wanted = np.split(totals, 2, axis=-1)
    shares = matched / np.where(wanted > 0, wanted, 1)
    scores: np.ndarray = 100 * shares.sum(-1) / np.maximum((wanted > 0).sum(-1), 1)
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
    matched, present = (Counter(sempos for _, sempos in bag.elements()) for bag in (found & wanted, wanted))
    return [counts[sempos] for counts in (matched, present) for sempos in PARTS_OF_SPEECH]
