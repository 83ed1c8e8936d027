"""Tree Viterbi finds what trying every labelling finds."""

from itertools import product
from random import Random

import pytest

from treeview.translate.transfer.viterbi import tree_viterbi


def random_problem(seed):
    random = Random(seed)
    parents = {node: random.choice([None, *range(node)]) for node in range(random.randint(1, 7))}
    emissions = {node: {s: random.uniform(-5, 0) for s in "abcd"[: random.randint(1, 4)]} for node in parents}
    edges = {key: random.uniform(-5, 0) for key in product(parents, "abcd", (None, *"abcd"))}
    return parents, emissions, lambda *key: edges[key]


def score(labels, parents, emissions, transition):
    return sum(emissions[n][labels[n]] + transition(n, labels[n], labels.get(parents[n])) for n in parents)


def test_it_agrees_with_brute_force():
    overturned = 0
    for seed in range(300):
        parents, emissions, _ = problem = random_problem(seed)
        labellings = (dict(zip(parents, states, strict=True)) for states in product(*emissions.values()))
        found = tree_viterbi(*problem)
        assert score(found, *problem) == pytest.approx(max(score(labels, *problem) for labels in labellings))
        overturned += found != {node: max(own, key=own.get) for node, own in emissions.items()}
    assert overturned > 100  # or the first choices alone would have passed


def test_a_child_can_overturn_its_parent():
    emissions = {"verb": {"make": -0.5, "take": -1.0}, "noun": {"decision": 0.0}}
    chosen = tree_viterbi({"verb": None, "noun": "verb"}, emissions, lambda node, state, above: -3 * (above == "make"))
    assert chosen == {"verb": "take", "noun": "decision"}


def test_a_long_chain_needs_no_recursion():
    parents = {node: node - 1 if node else None for node in range(5000)}
    chosen = tree_viterbi(parents, {n: {"a": 0, "b": -1} for n in parents}, lambda _, own, above: -9 * (own == above))
    assert all(chosen[node] != chosen[node - 1] for node in range(1, 5000))
