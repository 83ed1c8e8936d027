"""What dots, edges and arrows look like in TrEd's Treex and PDT styles."""

from collections.abc import Iterator

from treeview.corpus.coordination import coordination_above, is_coordination
from treeview.drawing import style
from treeview.drawing.look import PDT, Look
from treeview.drawing.picture import Dot, Point
from treeview.drawing.style import Stroke
from treeview.model import Node
from treeview.model.values import link_targets

NOT_DEPENDING = frozenset("PAR PARTL VOCAT RHEM CM FPHR PREC".split())
TFA_COLOURS = {"t": "topic", "f": "focus", "c": "contrast"}
REFERENCES = {
    "coref_gram.rf": style.GRAMMATICAL,
    "coref_text.rf": style.TEXTUAL,
    "coref_text": style.TEXTUAL,
    "compl.rf": style.COMPLEMENT,
    "bridging": style.BRIDGING,
    "discourse": style.DISCOURSE,
}


def dot(node: Node, look: Look, centre: Point) -> Dot:
    layer, ring = node.tree.layer, look.style != PDT and is_coordination(node)
    if layer not in ("a", "t"):
        colour = "other node"
    elif look.style == PDT:
        colour = TFA_COLOURS.get(node["tfa"], "no tfa") if layer == "t" else "PDT a-node"
    else:
        colour = "coordination" if ring else f"{layer}-node"
    return Dot(centre, colour, node.flag("is_generated"), ring)


def edge_strokes(node: Node, look: Look) -> tuple[Stroke, Stroke]:
    """The half of the edge next to the parent, and the half next to the node. PDT thins those at a coordination."""
    stroke = _edge_stroke(node)
    if look.style != PDT:
        return stroke, stroke
    if stroke in (style.DEPENDENCY, style.MEMBER):
        upper = style.MEMBER if stroke is style.MEMBER else style.PDT_DEPENDENCY
        return upper, style.MEMBER if is_coordination(node) else style.PDT_DEPENDENCY
    stroke = style.PDT_SHARED_MODIFIER if stroke is style.SHARED_MODIFIER else stroke
    return stroke, stroke


def references(node: Node, look: Look) -> Iterator[tuple[str, str, Stroke]]:
    """The attribute, the target's id and the stroke of each arrow that leaves the node."""
    for key, stroke in REFERENCES.items():
        if key in node and look.coreference and (key != "discourse" or look.style == PDT):
            # A structured link also names the words of its connective.
            targets = [record.text("target_node.rf") for record in node.records(key)]
            for target in filter(None, targets or link_targets(key, node.attributes[key])):
                yield key, target, stroke


def _edge_stroke(node: Node) -> Stroke:
    if node.tree.layer == "p":
        return style.DEPENDENCY
    if node.flag("is_member"):
        return style.MEMBER if coordination_above(node) else style.STRAY_MEMBER
    in_coordination = is_coordination(node.parent)
    if in_coordination and _leads_to_member(node):
        return style.MEMBER
    if node.parent.is_root or node["functor"] in NOT_DEPENDING:
        return style.NON_DEPENDENCY
    if in_coordination and not node["afun"].startswith(("AuxX", "AuxG", "AuxY", "AuxK")):
        return style.SHARED_MODIFIER
    return style.DEPENDENCY


def _leads_to_member(node: Node) -> bool:
    below = node.children if node["afun"] in ("AuxP", "AuxC") else ()
    return any(child.flag("is_member") for child in below)
