"""What lights up with a node: its words, its nodes on the other layers, and their counterparts."""

from collections import defaultdict
from collections.abc import Iterable

from treeview.model import Node, Tree
from treeview.model.zone import PRAGUE

DOUBTFUL = {"left", "right", "revgdfa", "possible"}  # parts of the type of an alignment link


def related(node: Node) -> set[Node]:
    own = _across_layers(node)
    if node.tree.layer not in ("a", "t"):
        return own - {node}
    if node.tree.layer == "t":
        content_words = _with_copies(node.links("a/lex.rf"))
        others = _counterparts(node) or [other for word in content_words for other in _counterparts(word)]
    else:
        words = _with_copies([node])
        others = [other for word in words for other in _counterparts(word) if not is_overruled(word, other)]
        # A translation is linked on the t-layer alone, and a function word is often not aligned at all.
        reached = {other.tree.zone.name.origin for other in others}
        deep = [other for t_node in own if t_node.tree.layer == "t" for other in _counterparts(t_node)]
        others += [
            other for other in deep if other.tree.zone.name.origin not in reached and not is_overruled(node, other)
        ]
    # Two translations meet through their source.
    versions = {one.tree.zone.name.origin for one in (node, *others)}
    others += [far for other in others for far in _counterparts(other) if far.tree.zone.name.origin not in versions]
    return own.union(*map(_across_layers, others)) - {node}


def aligned_pairs(one: Tree, other: Tree) -> list[tuple[Node, Node, bool]]:
    """The nodes of two language versions that correspond, and whether the link is a sure one.

    Two translations with no links between them meet through their source.
    """
    pairs, versions = _pairs(one, other), {one.zone.name.origin, other.zone.name.origin}
    sources = (tree for tree in one.bundle.trees() if tree.layer == one.layer and tree.zone.name.origin not in versions)
    while not pairs and (source := next(sources, None)):
        onward: dict[Node, list[Node]] = defaultdict(list)
        for middle, far, is_sure in _pairs(source, other):
            onward[middle] += [far] if is_sure else []
        pairs = [(node, far, is_sure) for node, middle, is_sure in _pairs(one, source) for far in onward[middle]]
    return pairs


def _pairs(one: Tree, other: Tree) -> list[tuple[Node, Node, bool]]:
    """Trees with no links, such as the words of a sentence and of its translation, borrow the other layer's."""
    pairs = _direct_pairs(one, other)
    for node in one.nodes if not pairs and one.layer in ("a", "t") else ():
        for near in _by_content_word(node):
            reached = (back for far in _counterparts(near) for back in _by_content_word(far))
            pairs += [(node, back, True) for back in dict.fromkeys(reached) if back.tree is other]
    return pairs


def _direct_pairs(one: Tree, other: Tree) -> list[tuple[Node, Node, bool]]:
    """A UD tree and the Prague tree made from it share their links; the file's own overrule the others."""
    near, far = _shown_as(one), _shown_as(other)
    found: dict[bool, dict[tuple[Node, Node], bool]] = {False: {}, True: {}}
    for starts, ends in ((near, far), (far, near)):
        for start, shown in starts.items():
            links = [(link.text("counterpart.rf"), link.text("type")) for link in start.records("alignment")]
            for id, kind in links + [(source.id, "") for source in start.links("src_tnode.rf")]:
                if (end := one.bundle.find(id)) and end in ends:
                    is_own = not any(_is_derived(node.tree) for node in (start, end))
                    pair = (shown, ends[end]) if starts is near else (ends[end], shown)
                    # An aligner runs in both directions. A link that did not survive their merging is doubtful.
                    found[is_own][pair] = not DOUBTFUL.issuperset(kind.split("."))
    return [(node, counterpart, sure) for (node, counterpart), sure in (found[True] or found[False]).items()]


def _shown_as(tree: Tree) -> dict[Node, Node]:
    """Each node of the tree, and each copy of one in the zone's other a-tree, with the node."""
    has_twin = tree.zone.name.origin.prague in tree.bundle.zones
    return {same: node for node in tree.nodes for same in (in_both_trees(node) if has_twin else (node,))}


def _is_derived(tree: Tree) -> bool:
    return tree.zone.name.selector.endswith(PRAGUE)


def _by_content_word(node: Node) -> Iterable[Node]:
    if node.tree.layer == "t":
        return _with_copies(node.links("a/lex.rf"))
    return [above for word in in_both_trees(node) for above in word.referrers("a/lex.rf")]


def in_both_trees(word: Node) -> list[Node]:
    """A UD word and its copy in the Prague a-tree are one word. The given one comes first."""
    return [word, *(other for other in word.aligned() if _same_version(word, other))]


def _counterparts(node: Node) -> list[Node]:
    """The nodes of other language versions that are aligned with this one, or translate it."""
    linked = node.aligned() + node.links("src_tnode.rf") + node.referrers("src_tnode.rf")
    return [other for other in dict.fromkeys(linked) if not _same_version(node, other)]


def is_overruled(node: Node, other: Node) -> bool:
    """Where the file aligns its own words, as Pharaoh does, links between the trees derived from them do not count."""
    own, far = (node.bundle.zones.get(one.tree.zone.name.origin) for one in (node, other))
    if not own or not far or far is other.tree.zone or "a" not in own.trees:
        return False
    return any(aligned.tree.zone is far for word in own.trees["a"].nodes for aligned in word.aligned())


def _across_layers(node: Node) -> set[Node]:
    if node.tree.layer == "t":
        return {node} | _with_copies(node.links("a/lex.rf") + node.links("a/aux.rf"))
    if node.tree.layer != "a":  # a phrase, a name or an empty node
        below = [node] if node.is_root else node.subtree()
        words = {word for one in below for word in one.referrers("p_terminal.rf") + one.links("a.rf")}
        return {node, *node.links("after.rf"), *node.links("t.rf")} | _with_copies(words)
    words = _with_copies([node])
    above = (word.referrers(key) for word in words for key in ("a/lex.rf", "a/aux.rf", "a.rf"))
    return words.union(*above, node.links("p_terminal.rf"))


def _with_copies(words: Iterable[Node]) -> set[Node]:
    return {same for word in words for same in in_both_trees(word)}


def _same_version(node: Node, other: Node) -> bool:
    return node.tree.zone.name.origin == other.tree.zone.name.origin
