"""How likely a proposed fix is to be an improvement, by two logistic regressions on the cues that its rule gives.

One says whether the fix helps if the text is faulty, and the other whether the text is sound and the alarm false.
"""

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
SHORT, ROUGHNESS = "short sentence", "roughness"
FLOOR = 1e-4  # the analyser's probabilities are stored with four decimals
TELLING_LENGTH = 12  # with fewer other words, their being right says little about the sentence
# Short sentences are parsed well and rarely raise a false alarm, so there a fix gets the benefit of the doubt.
LENIENCY, CONVINCING = 3.5, 1.5  # in log odds: the full bonus, and how well the fix must look to get it
UNFITTED = 0.6  # the confidence in a few narrow patterns that the tuning texts cannot judge


class Proposal(NamedTuple):
    rule: str
    node: Node
    edits: Sequence[Edit]  # with those that the fix entails
    cues: Mapping[str, float]


class Weights(NamedTuple):
    roughness: list[float]
    better: dict[str, float]
    false_alarm: dict[str, float]

    def log_odds(self, rule: str, cues: Mapping[str, float]) -> tuple[float, float]:
        """That the fix helps a faulty text, and that the text is sound."""
        found, short = features(rule, cues), cues.get(SHORT, 0)
        better, false_alarm = (
            sum(weights.get(name, 0) * value for name, value in found.items())
            for weights in (self.better, self.false_alarm)
        )
        return better + short, false_alarm - LENIENCY * short**2 * min(max(better / CONVINCING, 0), 1)


class Judge:
    def __init__(self, folder: Path) -> None:
        self.weights = Weights(**json.loads((folder / FILE).read_text("utf-8")))

    def confidence(self, proposal: Proposal) -> float:
        better, false_alarm = self.weights.log_odds(proposal.rule, proposal.cues)
        return probability(better) * probability(-false_alarm)


def features(rule: str, cues: Mapping[str, float]) -> dict[str, float]:
    """Each cue counts once for all rules and once for this one, so that rare rules learn from common ones."""
    given = {name: float(value) for name, value in cues.items() if value and name != SHORT}
    return {"any rule": 1.0, rule: 1.0, **given, **{f"{rule}/{name}": value for name, value in given.items()}}


def probability(score: float) -> float:
    return (1 + math.tanh(score / 2)) / 2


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
    """How faulty the line looks around the word. A lone suspect in a clean sentence is mostly a false alarm."""
    phrase, zone = {node, node.parent, governor, *node.children}, node.tree.zone
    sentence = next(group for group in sentences(node.tree) if not group[-1].precedes(node))
    share = sum(word not in phrase and word["form"].isalpha() for word in sentence) / TELLING_LENGTH
    neighbours = {"previous doubted": node.previous, "next doubted": node.next}
    return {
        ROUGHNESS: float(zone[ROUGHNESS] or 0) / 2,
        SHORT: max(1 - share, 0),
        "length": math.log(max(share, 1)),
        "sure edge": sureness(node) - 1,
        "earlier fixes": math.log1p(len(zone.records("fixes"))),
        **{name: log_odds(doubt(other)) + 2 for name, other in neighbours.items() if other},
    }
