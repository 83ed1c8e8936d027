"""Brings a copied t-tree that people or another program made into the conventions that transfer expects."""

from treeview.model import Node
from treeview.translate.analysis.formemes import verb_group
from treeview.translate.analysis.grammatemes import english_verb_grammatemes, set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import aux, first, lex
from treeview.translate.transfer.choice import source

UNFINISHED_FORMEMES = {"n:": "n:subj", "adj:": "adj:compl", "adv:": "adv"}


@block("transfer.treebank_conventions", layer="t")
def treebank_conventions(node: Node, run: Run) -> None:
    """Treebanks differ: fill in the tense and voice that they leave out, and fold in *#Neg* and *#Forn* nodes."""
    english, head = source(node), node.parent
    node["formeme"] = UNFINISHED_FORMEMES.get(node["formeme"], node["formeme"])
    if formeme(node).pos == "v" and verb_group(english):
        for name, value in english_verb_grammatemes(english).items():
            if node[f"gram/{name}"] in ("", "nil", "nr"):
                set_grammatemes(node, **{name: value})
        node["is_passive"] = "1" * (node["gram/diathesis"] == "pas")
    elif node["t_lemma"] == "#Neg" and formeme(head).pos == "v" and not node.children:
        set_grammatemes(head, negation="neg1")
        node.remove()
    elif node["t_lemma"] in ("#Forn", "#Idph") and node.children:
        _name_without_list(node, first(aux(english), "afun", "AuxP"))
    elif node["t_lemma"] == "#Gen" and lex(english) is english:
        node.remove()


def _name_without_list(node: Node, preposition: Node | None) -> None:
    *others, last = node.children
    for part in others:
        part.parent, part["formeme"] = last, "n:attr"
    bare = "n:attr" if formeme(node.parent).pos == "n" else "n:subj" if node["functor"] == "ACT" else "n:obj"
    last.update({"formeme": f"n:{preposition['form'].lower()}+X" if preposition else bare})
    last.update({key: node[key] for key in ("functor", "is_member")})
    node.remove()
