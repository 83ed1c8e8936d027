"""The words that transfer had no translation for, so that nobody takes them for Czech."""

from treeview.model import Bundle, Node
from treeview.translate.debugging.candidates import KINDS

CANDIDATES = KINDS["t_lemma"]


def unknown_words(bundle: Bundle) -> set[str]:
    """The ids of their t-nodes, and of the words made from those."""
    ids: set[str] = set()
    for tree in bundle.trees():
        # Until the words have been looked up, all are as they were copied.
        if tree.layer == "t" and any(CANDIDATES in node or KINDS["formeme"] in node for node in tree.nodes):
            ids.update(one.id for node in tree.nodes if _is_unknown(node) for one in (node, *node.links("a/lex.rf")))
    return ids


def _is_unknown(node: Node) -> bool:
    source = node.link("src_tnode.rf")
    if not source or node["t_lemma_origin"] != "clone" or CANDIDATES in node:
        return False
    return node["t_lemma"].isalpha() and node["t_lemma"].lower() == source["t_lemma"].lower()
