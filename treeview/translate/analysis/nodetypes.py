"""Node types, with the functors that go with them: those of conjunctions, particles and symbols."""

from functools import cache

from treeview.model import Node
from treeview.resources import mapping, table, words
from treeview.translate.block import Run, block
from treeview.translate.morphology.tags import category
from treeview.translate.syntax import CONNECTIVES, aux, first, having, is_coordination, lex, promote


@block("analysis.coordination_functors", layer="t")
def coordination_functors(node: Node, run: Run) -> None:
    """Mark the heads of coordinations and appositions: *and* is CONJ, *or* DISJ, *but* ADVS."""
    if not is_coordination(lex(node)):
        return
    conjuncts = list(having(node.children, "is_member", "1"))
    if len(conjuncts) == 1:  # treebanks put the *but* that opens a sentence above its verb
        conjuncts[0]["is_member"] = ""
        promote(conjuncts[0])
        for child in node.children:
            child.parent = conjuncts[0]
    elif conjuncts:
        # In *a proto* it is the particle that tells the relation.
        particles = [child for child in node.children if lex(child)["afun"] == "AuxY" and node.precedes(child)]
        known = (mapping("conjunction_functors").get(part["t_lemma"].lower()) for part in (node, *particles))
        node["nodetype"] = "coap"
        node["functor"] = "APPS" if lex(node)["afun"] == "Apos" else next(filter(None, known), "CONJ")


@block("analysis.nodetypes", layer="t")
def nodetypes(node: Node, run: Run) -> None:
    """Set apart the nodes that have no grammatemes: particles such as *only*, symbols, and foreign words."""
    if node["nodetype"]:
        return
    if not any(map(str.isalnum, lex(node)["form"])):
        node["nodetype"] = "qcomplex"
    elif _is_foreign(lex(node)) and _is_foreign(lex(node.parent)) and not aux(node):
        node["nodetype"], node["functor"] = "fphr", "FPHR"
    elif functor := _atomic_functor(node):
        modifies = node.parent["nodetype"] == "coap" or is_coordination(lex(node).parent)
        inside = modifies and functor in ("RHEM", "PREC") and node.parent.children[0].precedes(node)
        node["nodetype"], node["functor"] = "atom", "CM" if inside and not node.flag("is_member") else functor
    else:
        node["nodetype"] = "complex"


def _is_foreign(node: Node) -> bool:
    return node["tag"][:2] in ("FW", "F%") or "_,t" in node["lemma"]


@cache
def _particles(language: str) -> dict[str, str]:
    rows = (row for row in table("atomic_functors") if row[0] == language)
    return {particle: functor for _, functor, particles in rows for particle in particles.split()}


def _atomic_functor(node: Node) -> str:
    content, name = lex(node), node["t_lemma"].lower()
    tag, afun = content["tag"], content["afun"]
    if afun == "Neg":
        return "RHEM"
    if tag in ("CC", "UH") or tag[:2] in ("J^", "J,", "II", "TT"):
        default = "PARTL" if tag[:1] in "UI" else "RHEM" if afun == "AuxZ" or tag[:1] == "T" else "PREC"
        return "" if name in words("degree_adverbs") else _particles(node.tree.language).get(name, default)
    # A negated or compared adverb needs its grammatemes.
    plain = (
        tag in ("RB", "IN")
        or tag[:2] == "Db"
        or (tag[:2] == "Dg" and category(tag, "grade") + category(tag, "negation") == "1A")
    )
    if not plain or name in words("degree_adverbs") or first(aux(node), "afun", *CONNECTIVES):
        return ""
    return _particles(node.tree.language).get(name) or {"AuxZ": "RHEM", "AuxY": "PREC"}.get(afun, "")
