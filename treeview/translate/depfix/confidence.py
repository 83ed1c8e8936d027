"""How likely a proposed fix is to be an improvement: logistic regression on the cues that its rule gives."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from treeview.model import Node
from treeview.translate.analysis.words import sentences
from treeview.translate.depfix.edits import Edit

FILE = "confidence.json"
LEAST_CONFIDENCE = 0.5
SHORT = "short sentence"
FLOOR = 1e-4  # the analyser's probabilities are stored with four decimals
TELLING_LENGTH = 12  # with fewer other words, their being right says little about the sentence
# Short sentences are parsed well and rarely raise a false alarm, so there a fix gets the benefit of the doubt.
LENIENCY = 1.5  # in log odds
UNFITTED = 0.6  # the confidence in a few narrow patterns that the tuning texts cannot judge


class Proposal(NamedTuple):
    rule: str
    node: Node
    edits: Sequence[Edit]
    cues: Mapping[str, float]


class Judge:
    def __init__(self, folder: Path) -> None:
        self._weights: dict[str, float] = json.loads((folder / FILE).read_text("utf-8"))

    def confidence(self, proposal: Proposal) -> float:
        found = features(proposal.rule, proposal.cues)
        score = sum(self._weights.get(name, 0) * value for name, value in found.items())
        score += LENIENCY * proposal.cues.get(SHORT, 0)
        return (1 + math.tanh(score / 2)) / 2


def features(rule: str, cues: Mapping[str, float]) -> dict[str, float]:
    """Each cue counts once for all rules and once for this one, so that rare rules learn from common ones."""
    given = {name: float(value) for name, value in cues.items() if value and name != SHORT}
    return {rule: 1.0, **given, **{f"{rule}/{name}": value for name, value in given.items()}}


def doubt(node: Node) -> float:
    """How likely the analyser finds it that the word is wrongly inflected."""
    return float(node["error_probability"] or 0)


def sureness(node: Node) -> float:
    """How likely the parser found the head that it chose."""
    return float(node["parse_confidence"] or 1)


def log_odds(probability: float) -> float:
    """Scaled to about -2 to 2, like the other cues."""
    return math.log((probability + FLOOR) / (1 - min(probability, 1) + FLOOR)) / 4


def sentence_cues(node: Node, governor: Node | None) -> dict[str, float]:
    """How faulty the rest of the sentence looks. A lone suspect in a clean sentence is mostly a false alarm."""
    phrase = {node, node.parent, governor, *node.children}
    sentence = next(group for group in sentences(node.tree) if not group[-1].precedes(node))
    others = [word for word in sentence if word not in phrase and word["form"].isalpha()]
    if not others:
        return {}
    doubts, sure = list(map(doubt, others)), sum(map(sureness, others)) / len(others)
    faults = {  # each is about 0 halfway between machine and human translations
        "greatest other doubt": log_odds(max(doubts)),
        "other doubts": math.log1p(sum(doubts)) - 0.6,
        "usual doubt": sum(map(log_odds, doubts)) / len(doubts) + 1.7,
        "unsure parse": math.sqrt(max(1 - sure, 0)) * 4 - 0.7,
    }
    share = len(others) / TELLING_LENGTH
    cues = {name: value * min(share, 1) for name, value in faults.items()}
    return cues | {SHORT: max(1 - share, 0), "length": math.log(max(share, 1)), "sure edge": sureness(node) - 1}
