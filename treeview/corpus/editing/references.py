"""Keeps links true, in the whole document, when the nodes that they lead to merge or go."""

from collections.abc import Iterator, Sequence

from treeview.model import Node, Value
from treeview.model.values import with_links, without_link


def links_to(nodes: Sequence[Node]) -> Iterator[tuple[Node, str, Node]]:
    """Who refers to some nodes of one sentence, by which attribute, and to which of them."""
    own = nodes[0].bundle
    for bundle in dict.fromkeys([own, *own.document.mentioning([node.id for node in nodes])]):
        for node in nodes:
            if bundle is own or not bundle.find(node.id):  # the files of a folder may repeat an id
                yield from ((referrer, key, node) for referrer, key in bundle.links_to(node.id))


def unlink(node: Node, key: str, target: Node) -> None:
    node[key] = without_link(key, node.attributes.get(key, ""), target.id)


def forget_elsewhere(nodes: Sequence[Node]) -> None:
    """Remove the links from other sentences. `Node.remove` sees to those of its own."""
    for referrer, key, target in links_to(nodes):
        if referrer.bundle is not target.bundle:
            unlink(referrer, key, target)


def redirect(old: Node, new: Node) -> None:
    """Make every link to one node lead to another. None is repeated, and none leads from a node to itself."""
    for referrer, key, _ in links_to([old]):
        if referrer is new:
            unlink(referrer, key, old)
        else:
            referrer[key] = unique(with_links(key, referrer.attributes[key], lambda id: new.id if id == old.id else id))


def unique(value: Value) -> Value:
    return value if isinstance(value, str) else tuple(dict.fromkeys(value))


def members(node: Node, key: str) -> tuple[str, ...]:
    """A list of texts, such as `a/aux.rf` or `misc`."""
    value = node.attributes.get(key, ())
    return (value,) if isinstance(value, str) else tuple(member for member in value if isinstance(member, str))


def copies(word: Node) -> list[Node]:
    """A UD word's copy in the Prague a-tree that was derived from it, or the other way round."""
    origin = word.tree.zone.name.origin
    return [other for other in word.aligned() if other.tree is not word.tree and other.tree.zone.name.origin == origin]
