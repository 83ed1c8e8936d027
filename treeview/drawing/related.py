"""What lights up with a node: its words, its nodes on the other layers, and their counterparts."""

from collections.abc import Iterable

from treeview.model import Node


def related(node: Node) -> set[Node]:
    own = _across_layers(node)
    if node.tree.layer == "t":
        content_words = _with_copies(node.links("a/lex.rf"))
        others = _counterparts(node) or [other for word in content_words for other in _counterparts(word)]
    else:
        words = _with_copies([node])
        others = [other for word in words for other in _counterparts(word)]
        # A translation is linked on the t-layer alone, and a function word is often not aligned at all.
        reached = {other.tree.zone.name.origin for other in others}
        deep = [other for t_node in own if t_node.tree.layer == "t" for other in _counterparts(t_node)]
        others += [other for other in deep if other.tree.zone.name.origin not in reached]
    # Two translations meet through their source.
    versions = {one.tree.zone.name.origin for one in (node, *others)}
    others += [far for other in others for far in _counterparts(other) if far.tree.zone.name.origin not in versions]
    return own.union(*map(_across_layers, others)) - {node}


def in_both_trees(word: Node) -> list[Node]:
    """A UD word and its copy in the Prague a-tree are one word. The given one comes first."""
    return [word, *(other for other in word.aligned() if _same_version(word, other))]


def _counterparts(node: Node) -> list[Node]:
    """The nodes of other language versions that are aligned with this one, or translate it."""
    linked = node.aligned() + node.links("src_tnode.rf") + node.referrers("src_tnode.rf")
    return [other for other in dict.fromkeys(linked) if not _same_version(node, other)]


def _across_layers(node: Node) -> set[Node]:
    if node.tree.layer == "t":
        return {node} | _with_copies(node.links("a/lex.rf") + node.links("a/aux.rf"))
    words = _with_copies([node])
    return words.union(*(word.referrers(key) for word in words for key in ("a/lex.rf", "a/aux.rf")))


def _with_copies(words: Iterable[Node]) -> set[Node]:
    return {same for word in words for same in in_both_trees(word)}


def _same_version(node: Node, other: Node) -> bool:
    return node.tree.zone.name.origin == other.tree.zone.name.origin
