"""The likeliest dependency tree, by the algorithm of Chu, Liu and Edmonds.

networkx has it too, but takes longer for a sentence than the whole analysis does.
"""

import numpy as np

from treeview.translate.analysis.codec import Array

SECOND_ROOT = 1000  # a cost that no log-probability makes up for


def spanning_tree(arcs: Array) -> list[int]:
    """Each word's head in the best tree with one child of the root; arcs[dependent, head] are log-probabilities."""
    scores = arcs.astype(np.float64)
    np.fill_diagonal(scores, -np.inf)
    heads: list[int] = _best_heads(scores)[1:].tolist()
    if heads.count(0) > 1:
        scores[:, 0] -= SECOND_ROOT
        heads = _best_heads(scores)[1:].tolist()
    return heads


def _best_heads(scores: Array) -> Array:
    """Every word takes its best head. A cycle among them shrinks to one word, and is broken where the tree enters."""
    heads: Array = scores.argmax(1)
    heads[0] = 0
    cycle = np.array(_cycle(heads.tolist()), int)
    if not cycle.size:
        return heads
    rest = np.delete(np.arange(len(heads)), cycle)
    entering = scores[np.ix_(cycle, rest)] - scores[cycle, heads[cycle]][:, None]
    leaving = scores[np.ix_(rest, cycle)]
    smaller = np.full((len(rest) + 1,) * 2, -np.inf)
    smaller[:-1, :-1], smaller[-1, :-1], smaller[:-1, -1] = scores[np.ix_(rest, rest)], entering.max(0), leaving.max(1)
    *others, entry = _best_heads(smaller).tolist()
    for word, head, inside in zip(rest, others, leaving.argmax(1), strict=True):
        heads[word] = rest[head] if head < len(rest) else cycle[inside]
    heads[cycle[entering[:, entry].argmax()]] = rest[entry]
    return heads


def _cycle(heads: list[int]) -> list[int]:
    rooted = {0}
    for word in range(len(heads)):
        path: list[int] = []
        while word not in rooted:
            if word in path:
                return path[path.index(word) :]
            path.append(word)
            word = heads[word]
        rooted.update(path)
    return []
