"""How Prague trees mark a coordination or an apposition."""

from treeview.model import Node

COORDINATING = frozenset("CONJ DISJ ADVS CONFR CONTRA CSQ GRAD REAS OPER APPS".split())


def is_coordination(node: Node) -> bool:
    afun = node["afun"].partition("_")[0]
    return afun in ("Coord", "Apos") or node["functor"] in COORDINATING or node["nodetype"] == "coap"


def coordination_above(node: Node) -> Node | None:
    """PDT marks the conjunct itself, so a preposition may stand between it and the conjunction."""
    head = next(above for above in node.ancestors() if above.is_root or above["afun"] not in ("AuxP", "AuxC"))
    return head if is_coordination(head) else None
