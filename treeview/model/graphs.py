"""Trees and sentences as networkx graphs. Imported only when asked for: networkx takes a tenth of a second."""

from __future__ import annotations

from typing import TYPE_CHECKING

import networkx as nx

from treeview.model.values import link_targets

if TYPE_CHECKING:
    from treeview.model.bundle import Bundle
    from treeview.model.tree import Tree


def tree_graph(tree: Tree) -> nx.DiGraph[str]:
    graph: nx.DiGraph[str] = nx.DiGraph(root=tree.root.id)
    place = {"zone": tree.zone.name.label, "layer": tree.layer}
    graph.add_nodes_from((node.id, {**node.attributes, **place, "ord": node.ord}) for node in (tree.root, *tree.nodes))
    graph.add_edges_from((node.parent.id, node.id) for node in tree.nodes)
    return graph


def bundle_graph(bundle: Bundle) -> nx.MultiDiGraph[str]:
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for own in map(tree_graph, bundle.trees()):
        graph.add_nodes_from(own.nodes(data=True))
        for parent, child in own.edges:
            graph.add_edge(parent, child, "child")
    for node in (node for tree in bundle.trees() for node in (tree.root, *tree.nodes)):
        for key, value in node.attributes.items():
            for target in link_targets(key, value):
                graph.add_edge(node.id, target, key)
    return graph
