"""The block that sets a Czech t-tree apart from its words, so that the sentence can be generated anew."""

from treeview.model import Zone, ZoneName
from treeview.translate.block import Run, block

# All that synthesis may know of a sentence, with the grammatemes and the links below. None of it is a form or a tag.
KEPT = ("t_lemma", "formeme", "functor", "subfunctor", "nodetype", "sentmod", "mlayer_pos", "clause_number")
FLAGS = ("is_member", "is_parenthesis", "is_generated", "is_passive", "is_reflexive", "is_dsp_root")
NAMES = ("is_name", "is_name_of_person")
LINKS = ("coref_gram.rf", "coref_text.rf", "compl.rf")


@block("synthesis.copy_t_tree")
def copy_t_tree(zone: Zone, run: Run, source: str) -> None:
    """Copy the t-tree alone, without its links to the words. The sentence will be generated from this copy."""
    original, root = zone.bundle.zones[ZoneName.parse(source)].trees["t"], zone.add_tree("t").root
    copies = {original.root: root}
    for node in original.nodes:
        kept = {key: node[key] for key in node.attributes if key in KEPT + FLAGS + NAMES or key.startswith("gram/")}
        copies[node] = root.add_child(kept | {"src_tnode.rf": node.id})
    for node in original.nodes:
        copies[node].parent = copies[node.parent]
        for key in LINKS:
            copies[node][key] = tuple(copies[target].id for target in node.links(key) if target in copies)
