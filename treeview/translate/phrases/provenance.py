"""What each value of a two-step translation was made from, for the debugger's “Why?”."""

from treeview.model import Node
from treeview.translate.phrases.middle import is_middle


def two_step_sources(node: Node, key: str) -> list[tuple[Node, str]]:
    """Nodes, each with an attribute. Empty for a node that two-step translation did not make."""
    if is_middle(node.tree.zone.name):
        if "phrase" not in node:
            return [(node.parent, "phrase")] if "phrase" in node.parent else []
        linked = [english for word in node.children for english in word.links("alignment")]
        return [(english, "form") for english in linked or node.links("alignment")]
    for middle in node.links("alignment"):
        if is_middle(middle.tree.zone.name):
            return [(node, "tag"), (node, "lemma")] if key == "form" else [(middle, key)]
    return []
