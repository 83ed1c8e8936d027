"""The copy of a t-tree that transfer, or synthesis alone, goes on to change."""

from collections.abc import Callable, Collection, Mapping

from treeview.model import Node, Tree, Zone
from treeview.translate.analysis.quotes import folded_quotes

KEPT = ("t_lemma", "formeme", "functor", "nodetype", "sentmod")
FLAGS = ("is_member", "is_parenthesis", "is_generated", "is_passive", "is_reflexive", "is_dsp_root")
NAMES = ("is_name", "is_name_of_person")
LINKS = ("coref_gram.rf", "coref_text.rf", "compl.rf")
QUOTE = {"mlayer_pos": "Z", "formeme": "x", "functor": "???", "nodetype": "qcomplex"}


def clone(
    original: Tree, zone: Zone, spelling: Callable[[Node], str], also: Collection[str], marks: Mapping[str, str]
) -> Tree:
    """Without links to words, and with `marks` on every node. A quotation mark gets a node, to be put in order."""
    root = zone.add_tree("t").root
    copies = {original.root: root}
    for node in original.nodes:
        kept = {key: node[key] for key in node.attributes if key in KEPT or key in also or key.startswith("gram/")}
        flags = dict.fromkeys(filter(node.flag, FLAGS + NAMES), "1")
        copies[node] = root.add_child({**kept, **flags, "src_tnode.rf": node.id, **marks})
    for node in original.nodes:
        copies[node].parent = copies[node.parent]
        for key in filter(node.__contains__, LINKS):
            copies[node][key] = tuple(copies[target].id for target in node.links(key) if target in copies)
    for mark, host, previous in folded_quotes(original):
        copies[host].add_child({"t_lemma": spelling(mark), **QUOTE, **marks}, after=copies[previous])
    return root.tree
