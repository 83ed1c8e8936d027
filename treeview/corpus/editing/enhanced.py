"""UD's enhanced graph: its edges, and its empty nodes, which are the layer `empty`."""

from collections.abc import Mapping, Set

from treeview.corpus.editing.refusal import EditError
from treeview.io.conllu.reader import EMPTY
from treeview.model import Node, Record, Tree, Value, Zone


def is_universal(tree: Tree) -> bool:
    """Whether a tree is labelled the UD way."""
    return any(node["deprel"] for node in tree.nodes) and not any(node["afun"] for node in tree.nodes)


def edges(node: Node) -> list[tuple[str, str]]:
    """The id of the head and the relation of each enhanced edge that leads to a node."""
    return [(edge.text("parent.rf"), edge.text("deprel")) for edge in node.records("deps")]


def set_edges(node: Node, wanted: list[tuple[str, str]]) -> None:
    if wanted != edges(node):
        node["deps"] = tuple(Record({"parent.rf": head, "deprel": by}) for head, by in dict.fromkeys(wanted))


def set_edge(node: Node, head: Node, relation: str) -> None:
    """Draw an enhanced edge from a head to a node, in place of any between the two. No relation removes it."""
    if node.is_root or node is head or head.tree.zone is not node.tree.zone:
        raise EditError("An enhanced edge joins two different words or empty nodes of one sentence.")
    if {node.tree.layer, head.tree.layer} - {"a", EMPTY} or (head.is_root and head.tree.layer == EMPTY):
        raise EditError("Only words and empty nodes have enhanced edges.")
    if "|" in relation or any(map(str.isspace, relation)):
        raise EditError("A relation has no spaces or vertical bars.")
    if isinstance(node.attributes.get("deps", ()), str):
        raise EditError(f"The node's DEPS, “{node['deps']}”, is malformed. Correct or clear it first.")
    with node.bundle.journal.step("Set enhanced edge"):
        set_edges(node, [edge for edge in edges(node) if edge[0] != head.id] + [(head.id, relation)] * bool(relation))


def follow_basic_edge(node: Node, old_head: Node, old_relation: str) -> None:
    """An enhanced edge that copied the basic one goes on copying it."""

    def followed(head: str, relation: str) -> tuple[str, str]:
        if head != old_head.id or not f"{relation}:".startswith(f"{old_relation}:"):
            return head, relation
        return node.parent.id, relation if node["deprel"] == old_relation else node["deprel"] or "dep"

    set_edges(node, [followed(*edge) for edge in edges(node)])


def copy_basic_edge(node: Node) -> None:
    """For a new word, where the sentence has an enhanced graph."""
    if any(word.records("deps") for word in node.tree.nodes):
        set_edges(node, [(node.parent.id, node["deprel"] or "dep")])


def connected(zone: Zone) -> set[Node]:
    """The nodes to which enhanced edges lead from the root."""
    if "a" not in zone.trees:
        return set()
    root, nodes = zone.trees["a"].root, (node for tree in zone.trees.values() for node in tree.nodes)
    if not (arcs := [(head, node) for node in nodes for head in node.links("deps")]):
        return {root}
    import networkx as nx  # only where there is a graph: the import takes a tenth of a second

    graph = nx.DiGraph(arcs)
    graph.add_node(root)
    return {root, *nx.descendants(graph, root)}


def reconnect(zone: Zone, ids: Set[str]) -> None:
    """Give these nodes a way from the root again: a word by its basic edge, an empty node from the word before it."""
    nodes = (
        node for layer in ("a", EMPTY) if layer in zone.trees for node in zone.trees[layer].nodes if node.id in ids
    )
    reached = connected(zone)
    for node in sorted(nodes, key=lambda node: (node.tree.layer == EMPTY, len(list(node.ancestors())))):
        if node not in reached:
            head = node.link("after.rf") or node.parent
            relation = "root" if head.is_root else node["deprel"] or "dep"
            set_edges(node, [*edges(node), (head.id, relation)])
            reached = connected(zone)


def add_empty_node(after: Node, attributes: Mapping[str, Value]) -> Node:
    """Add an empty node after a word or another empty node. After the a-root, it comes before the first word."""
    zone = after.tree.zone
    if after.tree.layer not in ("a", EMPTY) or "a" not in zone.trees:
        raise EditError("An empty node stands among the words of an a-tree.")
    with zone.bundle.journal.step("Add empty node"):
        tree = zone.trees.get(EMPTY) or zone.add_tree(EMPTY)
        place = (after.link("after.rf") or zone.trees["a"].root) if after.tree is tree else after
        own = {"form": "_", **attributes, "after.rf": place.id}
        node = tree.root.add_child(own, after if after.tree is tree else tree.root)
        tidy_empty_nodes(zone)
    return node


def shift_empty_node(node: Node, offset: int) -> None:
    """Move an empty node past the next word (1) or the previous one (-1)."""
    words = node.tree.zone.trees["a"]
    places = (words.root, *words.nodes)
    at = (node.link("after.rf") or words.root).ord + offset
    if 0 <= at < len(places):
        node["after.rf"] = places[at].id
        tidy_empty_nodes(node.tree.zone)


def tidy_empty_nodes(zone: Zone) -> None:
    """Put them in the order of their words. A file cannot tell an empty layer from none."""
    if tree := zone.trees.get(EMPTY):
        previous = tree.root
        for node in sorted(tree.nodes, key=lambda node: (node.link("after.rf") or tree.root).ord):
            node.move_after(previous)
            previous = node
        if not tree.nodes:
            zone.remove_tree(EMPTY)
