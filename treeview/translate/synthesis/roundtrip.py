"""The block that sets a Czech t-tree apart from its words, so that the sentence can be generated anew."""

from treeview.model import Zone, ZoneName
from treeview.translate.analysis.folding import lemma
from treeview.translate.block import Run, block
from treeview.translate.cloning import clone

# What synthesis may know of a sentence besides that which every copy has. None of it is a form or a tag.
KEPT = ("subfunctor", "mlayer_pos", "clause_number")


@block("synthesis.copy_t_tree")
def copy_t_tree(zone: Zone, run: Run, source: str) -> None:
    """Copy the t-tree alone, without its links to the words. The sentence will be generated from this copy."""
    clone(zone.bundle.zones[ZoneName.parse(source)].trees["t"], zone, lemma, KEPT, {})
