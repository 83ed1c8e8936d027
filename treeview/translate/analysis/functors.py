"""Functors and node types, by rule."""

from treeview.model import Node
from treeview.resources import mapping, words
from treeview.translate.analysis.formemes import afun
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import effective_parent


@block("analysis.functors", layer="t")
def functors(node: Node, run: Run) -> None:
    """Guess each node's role from its function and formeme: a subject is usually the actor, ACT."""
    if not node["functor"]:
        node["functor"] = _functor(node)


def _functor(node: Node) -> str:
    head, function, (pos, function_words, form) = effective_parent(node), afun(node), formeme(node)
    name = node["t_lemma"].lower()
    if function in ("AuxZ", "Neg"):
        return "RHEM"
    if pos == "x":
        return "PREC" if function == "AuxY" else "???"
    if head.is_root:
        return "PRED" if pos == "v" else "DENOM"
    if node.flag("is_parenthesis"):
        return "PAR"
    if form == "attr":
        return "RSTR"
    if function == "Sb":
        return "PAT" if head.flag("is_passive") else "ACT"
    if head.flag("is_passive") and node["formeme"] in ("n:by+X", "n:7"):
        return "ACT"
    marked = mapping("formeme_functors").get(node["formeme"], "")
    if name in words("time_words") and function != "Obj" and (function_words or function == "Adv"):
        return marked if marked.startswith("T") else {"DIR1": "TSIN", "DIR3": "TTILL"}.get(marked, "TWHEN")
    if function in ("Obj", "Pnom"):
        return "ADDR" if marked == "ADDR" else "PAT"
    if marked or function_words:
        return marked or "???"
    if pos == "adv":
        return "LOC" if name in words("place_adverbs") else "MANN" if formeme(head).pos == "v" else "EXT"
    return "APP" if form in ("poss", "2") else "RSTR" if function == "Atr" else "COMPL" if function == "Atv" else "???"
