"""The best labelling of a tree whose score is a sum over its nodes and edges. It is exact."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)
State = TypeVar("State", bound=Hashable)


def tree_viterbi(
    parents: Mapping[Node, Node | None],
    emissions: Mapping[Node, Mapping[State, float]],
    transition: Callable[[Node, State, State | None], float],
) -> dict[Node, State]:
    """`transition` takes a node, its state and its parent's state. A top node's parent is None."""
    children: dict[Node | None, list[Node]] = {}
    for node, parent in parents.items():
        children.setdefault(parent, []).append(node)
    top_down = children.get(None, [])
    for node in top_down:
        top_down += children.get(node, ())
    inside = {node: dict(emissions[node]) for node in parents}  # the best score of a subtree, by the state of its top
    pointers: dict[tuple[Node, State | None], State] = {}
    for node in reversed(top_down):
        parent = parents[node]
        for above in [None] if parent is None else list(inside[parent]):
            scores = {state: score + transition(node, state, above) for state, score in inside[node].items()}
            pointers[node, above] = best = max(scores, key=scores.__getitem__)
            if parent is not None and above is not None:
                inside[parent][above] += scores[best]
    chosen: dict[Node, State] = {}
    for node in top_down:
        parent = parents[node]
        chosen[node] = pointers[node, None if parent is None else chosen[parent]]
    return chosen
