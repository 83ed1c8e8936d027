import networkx as nx
import numpy as np
import pytest

from treeview.translate.analysis.spanning_tree import spanning_tree


@pytest.mark.parametrize("words", [1, 2, 3, 6, 12])
def test_it_is_the_best_tree_with_one_child_of_the_root(words):
    random = np.random.default_rng(words)
    for _ in range(20):
        arcs = np.log(random.dirichlet([0.3] * (words + 1), words + 1))
        graph = nx.DiGraph()
        for word in range(1, words + 1):
            edges = ((head, word, arcs[word, head] - 1000 * (head == 0)) for head in range(words + 1) if head != word)
            graph.add_weighted_edges_from(edges)
        best = nx.maximum_spanning_arborescence(graph)
        assert spanning_tree(arcs) == [next(best.predecessors(word)) for word in range(1, words + 1)]
