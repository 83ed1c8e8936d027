"""Blocks that give a treebank's t-tree what synthesis expects: plain lemmas, formemes and a surface order."""

from functools import cache

from treeview.model import Node
from treeview.resources import mapping, table, words
from treeview.translate.block import Run, block
from treeview.translate.formeme import clause_head, formeme
from treeview.translate.syntax import (
    effective_children,
    effective_parent,
    first,
    is_coordination,
    is_punctuation,
    whole_coordination,
    word,
)

GUESSED = "functor"  # as a formeme's origin
ACTANTS = ("ACT", "PAT", "ADDR", "EFF", "ORIG")


@block("synthesis.treebank_lemmas", layer="t")
def treebank_lemmas(node: Node, run: Run) -> None:
    """Spell out what a treebank abstracts: *kdo* with negation is *nikdo*, and *#Neg* negates its verb."""
    lemma, head = node["t_lemma"], node.parent
    if lemma == "#Neg" and head["gram/sempos"] == "v":
        head["gram/negation"] = "neg1"
        run.explain(head, f"#Neg negates {word(head)}")
        node.remove()
    elif lemma in ("#Forn", "#Idph") and node.children:
        *others, last = node.children
        for part in others:
            part.parent = last
        last.update({key: node[key] for key in ("functor", "subfunctor", "formeme", "is_member", "sentmod")})
        run.explain(last, f"{word(last)} heads the name in place of {lemma}")
        node.remove()
    elif spelt := _spelt_out(node):
        node.update({"t_lemma": spelt, "is_generated": ""})
        run.explain(node, f"“{lemma}” is written “{spelt}” here")


@block("synthesis.missing_formemes", layer="t")
def missing_formemes(node: Node, run: Run) -> None:
    """Give a node that has no formeme the usual one for its functor: *LOC* → *n:v+6*."""
    if node["formeme"] in ("", "???"):
        node.update({"formeme": _usual_formeme(node), "formeme_origin": GUESSED})
        run.explain(node, f"{word(node)} had no formeme; {node['formeme']} is a guess from its functor")


@block("synthesis.word_order", layer="t")
def word_order(node: Node, run: Run) -> None:
    """Put a relative pronoun first in its clause and, in a treebank's deep order, an adjective before its noun."""
    if "formeme_origin" not in node:
        return
    group = whole_coordination(node)
    head, is_deep = group.parent, node["formeme_origin"] == GUESSED
    if is_relative(node) and (clause := clause_head(node))["formeme"] == "v:rc" and clause is not node:
        fronted = next(up for up in (node, *node.ancestors()) if formeme(up.parent).pos == "v")
        opening = next(other for other in clause.subtree() if not is_punctuation(other["t_lemma"]))
        if not fronted.dominates(opening) and not is_relative(opening):
            fronted.move_before(opening, subtree=True)
            run.explain(node, f"{word(node)} opens its clause")
    elif is_deep and formeme(head).pos == "n" and formeme(node).form in ("attr", "poss") and head.precedes(group):
        if any(formeme(child).pos in "nv" for child in node.children):
            return  # muž hrdý na syna
        outer = node["gram/sempos"] != "adj.denot" and first(head.children, "formeme", "adj:attr")
        group.move_before(min(head, outer or head, key=lambda other: other.ord).subtree()[0] if outer else head, True)
        run.explain(node, f"{word(node)} goes before {word(head)}")
    elif is_deep and formeme(head).pos == "n" and formeme(node).case and group.precedes(head):
        last = max((head, *(c for c in head.children if formeme(c).form in ("attr", "poss"))), key=lambda n: n.ord)
        group.move_after(last, subtree=True)
        run.explain(node, f"{word(node)} goes after {word(head)}")


def is_relative(node: Node) -> bool:
    return node["t_lemma"] in words("agreeing_relatives") and "coref_gram.rf" in node


def _spelt_out(node: Node) -> str:
    lemma, kind = node["t_lemma"], node["gram/indeftype"]
    if lemma[:1] == "#":
        is_said = not node.flag("is_generated") or lemma == "#Separ"
        return ({"#Neg": "ne", "#Separ": ","} | mapping("symbol_lemmas")).get(lemma, "") * (is_said or lemma == "#Neg")
    if node["formeme"]:  # trees with formemes have plain lemmas already
        return ""
    if node["gram/numertype"] == "ord":
        return f"{lemma}." if lemma.isdigit() else _abstracted().get((lemma, "ord"), "")
    return _abstracted().get((lemma, kind), "")


@cache
def _abstracted() -> dict[tuple[str, str], str]:
    return {(lemma, kind): spelt for lemma, kind, spelt in table("treebank_lemmas")}


def _usual_formeme(node: Node) -> str:
    pos, functor, head = node["gram/sempos"].partition(".")[0], node["functor"], effective_parent(node)
    under_noun, usual = head["gram/sempos"].startswith(("n", "adj")), mapping("functor_formemes")
    if is_coordination(node) or is_punctuation(node["t_lemma"]):
        return "x"
    if node["t_lemma"] in ("#Cor", "#Gen"):
        return "n:elided" if functor == "ACT" else "x"
    if pos == "v":
        if node["gram/verbmod"] == "nil" or first(node.children, "t_lemma", "#Cor"):
            return "v:inf"
        if any(child["gram/indeftype"] in ("relat", "inter") for child in effective_children(node)):
            return "v:rc" if under_noun else "v:fin"
        is_main = head.is_root or head["t_lemma"][:1] == "#" or node.flag("is_dsp_root")
        return "v:fin" if is_main else usual.get(f"{functor} clause", "v:že+fin" if functor in ACTANTS else "v:fin")
    if pos == "adj" and (under_noun or functor in ACTANTS or functor == "COMPL"):
        return "adv" if head["gram/sempos"][:1] == "a" else "adj:attr" if under_noun else "adj:1"
    if pos != "n" and node["nodetype"] != "fphr":
        return "adv"
    if under_noun and functor in ("ACT", "APP") and node["t_lemma"] == "#PersPron":
        return "x" if node.flag("is_generated") else "adj:poss"
    if under_noun and functor in ("ACT", "PAT", "RSTR"):
        return "n:attr" if functor == "RSTR" else "n:2"
    if functor == "PAT" and head["t_lemma"] == "být":
        return "n:1"
    return usual.get(f"{functor}.{node['subfunctor']}") or usual.get(functor, "n:1")
