"""A sentence, and what edits have done to it, as lines of text."""

from collections.abc import Iterator

from treeview.corpus.editing.naming import address
from treeview.corpus.editing.refusal import quoted
from treeview.model import Bundle, Node

COLUMNS = (("form", "t_lemma", "phrase"), ("lemma", "formeme"), ("upos", "tag"), ("deprel", "afun", "functor"))


def listing(bundle: Bundle) -> Iterator[str]:
    """A line a node, parted by tabs: address, word, lemma or formeme, tag, label, the parent's place, and id."""
    for zone in bundle.zones.values():
        yield f"# {zone.name.label}: {zone['sentence']}"
        for node in (node for tree in zone.trees.values() for node in tree.nodes):
            cells = (next((node[key] for key in keys if key in node), "_") for keys in COLUMNS)
            yield "\t".join([address(node), *cells, str(node.parent.ord), node.id])


def changes(before: Bundle, after: Bundle) -> Iterator[str]:
    """With their side effects. A node that stays has its new address."""
    for name, zone in after.zones.items():
        if zone["sentence"] != before.zones[name]["sentence"]:
            yield f"{name.label}: the text is now “{zone['sentence']}”"
    for node in (node for tree in before.trees() for node in tree.nodes if not after.find(node.id)):
        yield f"{address(node)} {quoted(node)}: removed"
    for node in (node for tree in after.trees() for node in (tree.root, *tree.nodes)):
        former = before.find(node.id)
        if told := list(_differences(former, node)) if former else [f"added below {quoted(node.parent)}"]:
            yield f"{address(node)} {quoted(node)}: {'; '.join(told)}"


def _differences(former: Node, node: Node) -> Iterator[str]:
    if former.parent.id != node.parent.id:
        yield f"parent {quoted(former.parent)} → {quoted(node.parent)}"
    for key in dict.fromkeys([*former.attributes, *node.attributes]):
        if former[key] != node[key]:
            yield f"{key} {_value(former, key)} → {_value(node, key)}"


def _value(node: Node, key: str) -> str:
    """Ids tell nothing, so a link is shown by its word."""
    text = node[key]
    for target in sorted(node.links(key), key=lambda target: -len(target.id)):
        text = text.replace(target.id, quoted(target))
    return text or "_"
