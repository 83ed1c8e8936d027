"""Multinomial logistic regression by AdaGrad, pruned to a small table."""

from collections import Counter

import numpy as np

from training.functors.examples import Example
from treeview.translate.analysis.functors import RULE_PRIOR, FunctorModel

# These go with a node type of their own, which the rules have settled by then.
OTHER_NODE_TYPES = {*"ATT INTF MOD PREC RHEM CM PARTL FPHR DPHR PRED DENOM ???".split()}
OTHER_NODE_TYPES |= {*"CONJ DISJ ADVS CONFR CONTRA CSQ GRAD REAS OPER APPS".split()}
AUTOMATIC_WEIGHT = 0.3  # CzEng's functors are a program's
EPOCHS, RATE, DECAY, SMALLEST = 6, 0.15, 0.002, 0.12


def fit(annotated: list[Example], automatic: list[Example]) -> FunctorModel:
    weighted = [(example, 1.0) for example in annotated] + [(example, AUTOMATIC_WEIGHT) for example in automatic]
    weighted = [(e, weight) for e, weight in weighted if e.features and e.gold and e.gold not in OTHER_NODE_TYPES]
    labels = sorted({label for example, _ in weighted for label in (example.gold, example.rule)})
    counts = Counter(feature for example, _ in weighted for feature in example.features)
    rows = {feature: row for row, feature in enumerate(counts)}
    weights, squares = np.zeros((len(rows), len(labels))), np.full((len(rows), len(labels)), 0.1)
    random = np.random.default_rng(0)
    for _ in range(EPOCHS):
        for index in random.permutation(len(weighted)):
            example, weight = weighted[index]
            active = [rows[feature] for feature in example.features]
            scores = weights[active].sum(axis=0)
            scores[labels.index(example.rule)] += RULE_PRIOR
            error = np.exp(scores - np.logaddexp.reduce(scores))
            error[labels.index(example.gold)] -= 1
            gradient = weight * error + DECAY * weights[active]
            squares[active] += gradient**2
            weights[active] -= RATE * gradient / np.sqrt(squares[active])
    table = {
        feature: {labels[at]: round(float(weights[row, at]), 2) for at in np.flatnonzero(abs(weights[row]) > SMALLEST)}
        for feature, row in rows.items()
    }
    return FunctorModel({feature: votes for feature, votes in sorted(table.items()) if votes})
