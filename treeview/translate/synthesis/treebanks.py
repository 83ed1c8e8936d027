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
from treeview.translate.synthesis.phrases import is_attested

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


@block("synthesis.treebank_grammatemes", layer="t")
def treebank_grammatemes(node: Node, run: Run) -> None:
    """Treebanks give *vrátí* the present tense, and a heading the mood of a statement. Read them as they are meant."""
    if not is_from_treebank(node):
        return
    is_plain = node["gram/deontmod"] == "decl" and node["gram/verbmod"] == "ind" and node["gram/diathesis"] != "pas"
    if is_plain and (node["gram/tense"], node["gram/aspect"]) == ("sim", "cpl"):
        node["gram/tense"] = "post"
        run.explain(node, f"{word(node)} is perfective, so its present form is a future")
    if node["sentmod"] == "enunc" and not any(below["gram/sempos"] == "v" for below in node.subtree()):
        node["sentmod"] = ""
        run.explain(node, "a heading has no full stop")


@block("synthesis.missing_formemes", layer="t")
def missing_formemes(node: Node, run: Run) -> None:
    """Give a node that has no formeme the usual one for its functor: *LOC* → *n:v+6*."""
    if node["formeme"] in ("", "???"):
        node.update({"formeme": _usual_formeme(node), "formeme_origin": GUESSED})
        run.explain(node, f"{word(node)} had no formeme; {node['formeme']} is a guess from its functor")


@block("synthesis.word_order", layer="t")
def word_order(node: Node, run: Run) -> None:
    """Put a relative pronoun first in its clause and, in a treebank's deep order, an adjective before its noun."""
    if is_attested(node):
        return
    is_deep = node["formeme_origin"] == GUESSED
    if is_relative(node) or (is_deep and node["gram/indeftype"] in ("relat", "inter")):
        _open_clause(node, run)
    elif is_deep:
        _place_modifier(node, run)


def is_from_treebank(node: Node) -> bool:
    """Analysis and transfer give every word its part of speech, and treebanks give only the semantic one."""
    return "gram/sempos" in node and "mlayer_pos" not in node


def is_elided(node: Node) -> bool:
    """A treebank restores a word that was left out, such as the second verb of *Jan přišel a Eva také*."""
    return node.flag("is_generated") and node["formeme_origin"] == GUESSED and node["t_lemma"][:1] != "#"


def is_relative(node: Node) -> bool:
    return node["t_lemma"] in words("agreeing_relatives") and "coref_gram.rf" in node


def _open_clause(node: Node, run: Run) -> None:
    clause = clause_head(node)
    if clause is node or not formeme(clause).is_finite:
        return
    fronted = next(up for up in (node, *node.ancestors()) if formeme(up.parent).pos == "v")
    opening = next((other for other in clause.subtree() if not is_punctuation(other["t_lemma"])), node)
    if not fronted.dominates(opening) and not is_relative(opening):
        fronted.move_before(opening, subtree=True)
        run.explain(node, f"{word(node)} opens its clause")


def _place_modifier(node: Node, run: Run) -> None:
    group, shape = whole_coordination(node), formeme(node)
    head = group.parent
    is_heavy = shape.pos == "adj" and any(formeme(child).pos in ("n", "v") for child in node.children)  # hrdý na syna
    if formeme(head).pos == "n" and shape.pos in ("n", "adj"):
        goes_before = shape.form in ("attr", "poss") and not is_heavy
    elif formeme(head).pos in ("adj", "adv") and shape.pos == "adv":
        goes_before = True
    else:
        return
    if goes_before == group.precedes(head):
        return
    if goes_before:
        group.move_before(_first_attribute(head), subtree=True)
    else:
        group.move_after(head, subtree=True)
    run.explain(node, f"{word(node)} goes {'before' if goes_before else 'after'} {word(head)}")


def _first_attribute(noun: Node) -> Node:
    """The deep order lists a noun's attributes from the closest outwards, so each goes before the earlier ones."""
    attributes = (child for child in noun.children if formeme(child).form == "attr" and child.precedes(noun))
    return next((child.subtree()[0] for child in attributes if child["gram/sempos"].endswith("denot")), noun)


def _spelt_out(node: Node) -> str:
    lemma, kind = node["t_lemma"], node["gram/indeftype"]
    if lemma[:1] == "#":
        is_said = not node.flag("is_generated") or lemma == "#Separ"
        return ({"#Neg": "ne", "#Separ": ","} | mapping("symbol_lemmas")).get(lemma, "") * (is_said or lemma == "#Neg")
    if node["formeme"]:  # trees with formemes have plain lemmas already
        return ""
    if (lemma, kind, node["functor"]) == ("který", "relat", "APP"):
        return "jehož"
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
    if node["t_lemma"] == "jehož":
        return "adj:poss"
    if pos == "adj" and (under_noun or functor in ACTANTS or functor == "COMPL"):
        return "adv" if head["gram/sempos"][:1] == "a" else "adj:attr" if under_noun else "adj:1"
    if pos != "n" and node["nodetype"] != "fphr":
        return "adv"
    if under_noun and functor in ("ACT", "APP") and node["t_lemma"] == "#PersPron":
        return "x" if node.flag("is_generated") else "adj:poss"
    if under_noun and functor in ("ACT", "PAT", "RSTR"):
        return "n:2" if functor != "RSTR" else "n:X" if node["t_lemma"].isdigit() else "n:attr"
    if functor == "PAT" and head["t_lemma"] == "být":
        return "n:1"
    return usual.get(f"{functor}.{node['subfunctor']}") or usual.get(functor, "n:1")
