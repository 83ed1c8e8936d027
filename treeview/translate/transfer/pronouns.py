"""Blocks that give each pronoun what it takes from the word that it stands for."""

from treeview.model import Node
from treeview.translate.analysis.grammatemes import UNSPECIFIED, set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, subject
from treeview.translate.syntax import effective_parent, first, members, whole_coordination, word
from treeview.translate.transfer.candidates import fix_lemma, source
from treeview.translate.transfer.questions import lexeme


@block("transfer.reflexive_possessives", layer="t")
def reflexive_possessives(node: Node, run: Run) -> None:
    """An owner who is the subject becomes *svůj*: *she lost her key* → *ztratila svůj klíč*."""
    if node["t_lemma"] != "#PersPron" or node["formeme"] != "adj:poss":
        return
    actor = next(filter(None, map(_subject_above, _verbs_above(node))), None)
    if actor and not whole_coordination(actor).dominates(node) and _same_referent(source(node), actor):
        node.update({"is_reflexive": "1", "coref_gram.rf": (actor.id,), "coref_text.rf": ""})
        run.explain(node, f"the owner is the subject, {word(actor)}")


@block("transfer.pronoun_gender", layer="t")
def pronoun_gender(node: Node, run: Run) -> None:
    """*It* and *they* take the gender of the Czech noun that they stand for. An *it* without one is *to*."""
    own, antecedent = lexeme(source(node)), node.link("coref_text.rf")
    if node["t_lemma"] != "#PersPron" or own not in ("it", "its", "they", "them", "their") or node.flag("is_reflexive"):
        return
    if antecedent and antecedent["gram/gender"] not in UNSPECIFIED:
        number = antecedent["gram/number"] if own[0] == "i" else "pl"
        set_grammatemes(node, gender=antecedent["gram/gender"], number=number or "sg")
        run.explain(node, f"“{own}” stands for {word(antecedent)}")
    elif own == "it" and node["formeme"] != "n:1":
        fix_lemma(node, "ten", "P")
        set_grammatemes(node, sempos="n.pron.def.demon", person="")
        run.explain(node, "“it” stands for no noun of this sentence")


def _verbs_above(node: Node) -> list[Node]:
    """Up to the nearest finite one."""
    verbs = []
    while not node.is_root and not formeme(node).is_finite:
        node = effective_parent(node)
        verbs += [node] * (formeme(node).pos == "v")
    return verbs


def _subject_above(verb: Node) -> Node | None:
    """Through an understood subject or a relative pronoun to the noun."""
    actor = subject(verb) or first(verb.children, "t_lemma", "#Cor")
    return actor and (actor.link("coref_gram.rf") or actor)


def _same_referent(pronoun: Node, actor: Node) -> bool:
    english = source(members(actor)[0])
    number = "pl" if len(members(whole_coordination(actor))) > 1 else english["gram/number"]
    if pronoun["gram/person"] != (english["gram/person"] if english["gram/person"] not in UNSPECIFIED else "3"):
        return False
    if english["gram/gender"] not in (*UNSPECIFIED, pronoun["gram/gender"]):
        return False
    return number in (*UNSPECIFIED, pronoun["gram/number"]) or pronoun["gram/number"] in UNSPECIFIED
