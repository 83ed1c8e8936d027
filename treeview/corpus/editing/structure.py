"""Rehanging, adding, deleting and reordering nodes."""

from collections.abc import Mapping, Sequence

from treeview.corpus.coordination import coordination_above
from treeview.corpus.editing import enhanced
from treeview.corpus.editing.mentions import leave_mentions
from treeview.corpus.editing.multiword import leave_token
from treeview.corpus.editing.references import forget_elsewhere
from treeview.corpus.editing.refusal import EditError, quoted
from treeview.corpus.editing.text import text_following, token_of
from treeview.io.conllu.reader import EMPTY
from treeview.model import Node, Value
from treeview.resources import table


def why_not_below(nodes: Sequence[Node], parent: Node) -> str:
    """Why some nodes cannot hang below a parent; "" if they can."""
    for node in nodes:
        if node.is_root or node.tree.layer == EMPTY:
            return "The root has no parent." if node.is_root else "An empty node has only enhanced edges."
        if node.tree is not parent.tree:
            return "A node's parent is in its own tree."
        if node.dominates(parent):
            return f"{quoted(node)} cannot hang below itself."
    return "A word of a phrase-structure tree has no children." if _is_terminal(parent) else ""


def rehang(nodes: Sequence[Node], parent: Node) -> None:
    """Hang nodes, with their subtrees, below a parent.

    A conjunct that leaves its coordination stops being a member. In UD, the relation `root` comes and goes with the
    place below the root, and an enhanced edge that copied the basic one follows it.
    """
    if reason := why_not_below(nodes, parent):
        raise EditError(reason)
    with parent.bundle.journal.step("Rehang"):
        is_universal = enhanced.is_universal(parent.tree)
        for node in nodes:
            head, relation, was_coordinated = node.parent, node["deprel"], coordination_above(node)
            node.parent, node["unattached"] = parent, ""
            if node.flag("is_member") and was_coordinated and not coordination_above(node):
                node["is_member"] = ""
            if is_universal and (parent.is_root or relation == "root"):
                node["deprel"] = "root" if parent.is_root else "dep"
            enhanced.follow_basic_edge(node, head, relation)


def add_node(parent: Node, attributes: Mapping[str, Value], after: Node | None = None) -> Node:
    """Add a child. In word order it follows `after`, by default its parent, but never parts a multiword token."""
    tree = parent.tree
    if tree.layer == EMPTY:
        return enhanced.add_empty_node(after or parent, attributes)
    if _is_terminal(parent):
        raise EditError("A word of a phrase-structure tree has no children.")
    with tree.bundle.journal.step("Add node"), text_following(tree, respace=True):
        labels = {"upos": "X", "deprel": "root" if parent.is_root else "dep"} if enhanced.is_universal(tree) else {}
        node = parent.add_child({**labels, **attributes}, token_of(after or parent)[-1])
        enhanced.copy_basic_edge(node)
    return node


def generated_nodes() -> list[tuple[str, str, str]]:
    """The usual generated t-nodes: t-lemma, functor and what the two stand for."""
    return [(t_lemma, functor, meaning) for t_lemma, functor, _, meaning in table("generated_nodes")]


def add_generated_node(parent: Node, t_lemma: str, functor: str) -> Node:
    """Add a t-node that no word stands for. An actor comes before its parent, and takes person and number from it."""
    if parent.tree.layer != "t":
        raise EditError("Only a t-tree has generated nodes.")
    types = {row[0]: row[2] for row in table("generated_nodes")}
    nodetype = types.get(t_lemma, "qcomplex" if t_lemma.startswith("#") else "complex")
    attributes = {"t_lemma": t_lemma, "functor": functor, "nodetype": nodetype, "is_generated": "1"}
    attributes["clause_number"] = parent["clause_number"]
    if t_lemma == "#PersPron":
        attributes["gram/sempos"] = "n.pron.def.pers"
        if functor == "ACT" and parent["gram/sempos"] == "v":
            attributes |= {key: parent[key] for key in ("gram/person", "gram/number", "gram/gender")}
            attributes["formeme"] = "drop" if parent["formeme"] else ""
    comes_first = functor == "ACT" and not parent.is_root
    return add_node(parent, attributes, (parent.previous or parent.root) if comes_first else parent)


def delete(nodes: Sequence[Node], subtrees: bool = False) -> None:
    """Delete nodes of one sentence, and all links to them in the document. Their children pass to their parents."""
    doomed = list(dict.fromkeys(one for node in nodes for one in (node.subtree() if subtrees else [node])))
    if any(node.is_root for node in doomed):
        raise EditError("The root cannot be deleted.")
    with doomed[0].bundle.journal.step("Delete"):
        forget_elsewhere(doomed)
        graphs = {zone: {one.id for one in enhanced.connected(zone)} for zone in {node.tree.zone for node in doomed}}
        for tree in dict.fromkeys(node.tree for node in doomed):
            own = [node for node in doomed if node.tree is tree]
            if tree.layer == "a" and len(own) == len(tree.nodes):
                raise EditError("A sentence needs a word. To be rid of it, join it with its neighbour first.")
            with text_following(tree, respace=True):
                for node in own:
                    _hand_over(node, set(own))
                    leave_token(node)
                    leave_mentions(node)
                    node.remove()
        for zone, ids in graphs.items():
            enhanced.reconnect(zone, ids)
            enhanced.tidy_empty_nodes(zone)


def move(node: Node, after: Node, subtree: bool = False) -> None:
    """Move a node, or its subtree, to just after another; after the root means first. Tokens move whole."""
    if node.is_root or after.tree is not node.tree:
        raise EditError("A node moves only among the other nodes of its tree.")
    moving = _moving(node, subtree)
    anchor = token_of(after)[-1]
    while anchor in moving:
        anchor = anchor.previous or node.root
    with node.bundle.journal.step("Move"), text_following(node.tree, respace=True):
        if node.tree.layer == EMPTY:
            node["after.rf"] = after["after.rf"] or node.tree.zone.trees["a"].root.id
        for one in moving:
            one.move_after(anchor)
            anchor = one
        enhanced.tidy_empty_nodes(node.tree.zone)


def shift(node: Node, offset: int, subtree: bool = False) -> None:
    """Move a node one place later (1) or earlier (-1). A subtree moves past its parent, or past a sibling's subtree."""
    if node.tree.layer == EMPTY and not node.is_root:
        with node.bundle.journal.step("Move"):
            enhanced.shift_empty_node(node, offset)
        return
    moving = _moving(node, subtree)
    if node.is_root or not (passed := moving[-1].next if offset > 0 else moving[0].previous):
        return
    sibling = next((one for one in (passed, *passed.ancestors()) if subtree and one in node.parent.children), None)
    obstacle = _moving(sibling or passed, subtree=sibling is not None)
    move(node, obstacle[-1] if offset > 0 else obstacle[0].previous or node.root, subtree)


def _moving(node: Node, subtree: bool) -> list[Node]:
    nodes = {word for one in (node.subtree() if subtree else [node]) for word in token_of(one)}
    return sorted(nodes, key=lambda one: one.ord)


def _hand_over(node: Node, doomed: set[Node]) -> None:
    """Before a node is deleted, what hangs on it passes to its neighbours."""
    heir, children = node.parent, list(node.children)
    if children and heir.is_root and enhanced.is_universal(node.tree):  # UD has one word below the root
        heir = max(children, key=lambda one: (one not in doomed, one["deprel"] != "punct", len(one.subtree())))
        children.remove(heir)
        rehang([heir], node.root)
    if children:
        rehang(children, heir)
    for empty in node.referrers("after.rf"):
        empty["after.rf"] = (node.previous or node.root).id


def _is_terminal(node: Node) -> bool:
    return node.tree.layer == "p" and not node.is_root and not node.children and bool(node["form"] or node["word"])
