"""The terms of the log-linear model that scores a derivation."""

from functools import cache
from typing import NamedTuple, TypeAlias

from treeview.resources import MODELS
from treeview.translate.tuning.weights import read_weights

Weights: TypeAlias = dict[str, float]
DECODER = "treelets"
WEIGHTS = MODELS / "treelets" / "weights.txt"
RULE_SCORES = ("forward", "backward", "lexical_forward", "lexical_backward")


class Feature(NamedTuple):
    title: str
    meaning: str


# Probabilities are in bits.
FEATURES = {
    "forward": Feature("P(Czech | English)", "How often this English treelet became this Czech one"),
    "backward": Feature("P(English | Czech)", "How often this Czech treelet came from this English one"),
    "lexical_forward": Feature("Words, forwards", "How well the English words explain the Czech ones, word by word"),
    "lexical_backward": Feature("Words, backwards", "How well the Czech words explain the English ones, word by word"),
    "rarity": Feature("Rarity", "One divided by the number of times that the rule was seen"),
    "lemmas": Feature("Lemmas", "The probability of each Czech lemma among the candidates of its English node"),
    "formemes": Feature("Formemes", "The probability of each Czech formeme among the candidates of its English node"),
    "tree": Feature("Tree model", "How well each Czech node suits its parent, inside the treelet and above it"),
    "rules": Feature("Rule", "One for a rule of the grammar"),
    "back_off": Feature("Back-off", "One for a single node whose lemma and formeme are chosen apart"),
    "free_children": Feature("Free children", "Children that no slot provides for, and that stay with their word"),
    "added": Feature("Added nodes", "Czech nodes that are paired with no English one"),
    "dropped": Feature("Dropped nodes", "English nodes that are paired with no Czech one"),
}


@cache
def tuned_weights() -> Weights:
    found = read_weights(WEIGHTS, DECODER, FEATURES)
    return {name: found[name] for name in FEATURES}
