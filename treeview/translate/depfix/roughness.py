"""How broken a line is as a whole, which decides how readily its words are changed.

Only faults count. That a translation is literal does not, since good ones often are.
"""

import math
from statistics import fmean

from treeview.model import Tree, Zone
from treeview.translate.analysis.words import forms, sentences
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import ROUGHNESS, Judge, doubt, log_odds, probability, sureness
from treeview.translate.depfix.tokens import source_tree
from treeview.translate.models import Models

MOST_UNTRANSLATED = 3
LONGEST = 60  # words; the tuning texts have few lines that are longer


@block("depfix.roughness")
def roughness(zone: Zone, run: Run, source: str) -> None:
    """Estimate how broken the line is. The rougher it is, the less evidence a fix needs."""
    tree = zone.trees["a"]
    if tree.nodes:
        weights = run.models.load(Judge, "depfix").weights.roughness
        found = signs(tree, source_tree(zone, source), run.models)
        score = sum(weight * sign for weight, sign in zip(weights, found, strict=True))
        zone[ROUGHNESS] = f"{score:.2f}"
        run.explain(
            tree.root, f"the line reads like faulty machine translation with probability {probability(score):.0%}"
        )


def signs(tree: Tree, english: Tree, models: Models) -> list[float]:
    """The analyser's doubts, the words left in English, and the network's mean state on reading the Czech alone."""
    import numpy as np

    words = [node for node in tree.nodes if node["form"].isalpha()] or tree.nodes
    doubts, sure = sorted(map(doubt, words), reverse=True), list(map(sureness, words))
    theirs = {node["form"].lower() for node in english.nodes}
    untranslated = sum(form.islower() and len(form) > 3 and form in theirs for form in forms(words))
    states = np.concatenate([models.analyser.analyse(forms(part), ()).states for part in sentences(tree)])
    return [
        1,
        math.log(min(len(words), LONGEST)),
        min(untranslated, MOST_UNTRANSLATED),
        log_odds(doubts[0]),
        log_odds(doubts[:3][-1]),
        math.log1p(sum(doubts)),
        math.sqrt(max(1 - fmean(sure), 0)),
        fmean(math.log(1.001 - min(chance, 1)) for chance in sure),
        *states.mean(0).tolist(),
    ]
