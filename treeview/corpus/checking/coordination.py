"""Prague coordination: members need a head above them, and a head needs members."""

from collections.abc import Iterator

from treeview.corpus.checking.problem import Problem, quoted
from treeview.model import Bundle, Node

COORDINATING = frozenset("CONJ DISJ ADVS CONFR CONTRA CSQ GRAD REAS OPER APPS".split())
_BETWEEN = (
    "AuxP",
    "AuxC",
)  # PDT marks the word below a preposition or conjunction as the member; Treex, that word itself


def check_coordination(bundle: Bundle, is_strict: bool = False) -> Iterator[Problem]:
    """Automatic annotation, such as CzEng's, is released with both faults, so they are mostly warnings."""
    for tree in bundle.trees():
        nodes = [node for node in tree.nodes if "afun" in node or "functor" in node]
        with_members = set()
        for node in filter(_is_member, nodes):
            head = next(above for above in node.ancestors() if above.is_root or above["afun"] not in _BETWEEN)
            with_members.add(head)
            if not heads_coordination(head):
                cause = f"{_name(node)} is marked as a member, but no coordination or apposition stands above it"
                yield Problem(
                    "member-without-head", cause, is_warning=not is_strict, sentence=bundle.index, node=node.id
                )
        for node in nodes:
            if heads_coordination(node) and node not in with_members:
                cause = f"{_name(node)} heads a coordination or apposition, but nothing below it is marked as a member"
                yield Problem("head-without-members", cause, is_warning=True, sentence=bundle.index, node=node.id)


def heads_coordination(node: Node) -> bool:
    afun = node["afun"].partition("_")[0]
    return afun in ("Coord", "Apos") or node["functor"] in COORDINATING or node["nodetype"] == "coap"


def _is_member(node: Node) -> bool:
    return node.flag("is_member") or node["afun"].endswith(("_Co", "_Ap"))


def _name(node: Node) -> str:
    return quoted(node["t_lemma"] or node["form"] or node.id)
