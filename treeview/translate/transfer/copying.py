"""Blocks that start the Czech t-tree from a copy of the English one."""

from treeview.model import Node, Zone, ZoneName
from treeview.translate.analysis.english_grammatemes import english_verb_grammatemes
from treeview.translate.analysis.formemes import verb_group
from treeview.translate.analysis.grammatemes import set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.cloning import clone
from treeview.translate.formeme import formeme
from treeview.translate.syntax import aux, first, lex, word
from treeview.translate.transfer.candidates import source

UNFINISHED_FORMEMES = {"n:": "n:subj", "adj:": "adj:compl", "adv:": "adv"}


@block("transfer.copy_tree")
def copy_tree(zone: Zone, run: Run, source: str) -> None:
    """Start the Czech t-tree as a copy of the English one. Most of its structure and grammatemes will stay."""
    english = zone.bundle.zones[ZoneName.parse(source)].trees["t"]
    czech = clone(english, zone, lambda mark: mark["form"], (), {"t_lemma_origin": "clone", "formeme_origin": "clone"})
    run.explain(czech.root, f"{len(english.nodes)} nodes are copied, each linked to its English source")


@block("transfer.treebank_conventions", layer="t")
def treebank_conventions(node: Node, run: Run) -> None:
    """Treebanks differ: fill in the tense and voice that they leave out, and fold in *#Neg* and *#Forn* nodes."""
    english, head = source(node), node.parent
    node["formeme"] = UNFINISHED_FORMEMES.get(node["formeme"], node["formeme"])
    if formeme(english).pos == "v" and verb_group(english):
        for name, value in english_verb_grammatemes(english).items():
            if node[f"gram/{name}"] in ("", "nil", "nr") and value != node[f"gram/{name}"]:
                set_grammatemes(node, **{name: value})
                run.explain(node, f"the {name} of {word(node)} is read off its words")
        node["is_passive"] = "1" * (node["gram/diathesis"] == "pas")
    elif node["t_lemma"] == "#Neg" and formeme(head).pos == "v" and not node.children:
        set_grammatemes(head, negation="neg1")
        run.explain(head, f"#Neg negates {word(head)}")
        node.remove()
    elif node["t_lemma"] in ("#Forn", "#Idph") and node.children:
        run.explain(node.children[-1], f"{word(node.children[-1])} heads the name in place of {node['t_lemma']}")
        _name_without_list(node, first(aux(english), "afun", "AuxP"))
    elif node["t_lemma"] == "#Gen" and lex(english) is english:
        run.explain(head, "a general participant has no word")
        node.remove()


def _name_without_list(node: Node, preposition: Node | None) -> None:
    *others, last = node.children
    for part in others:
        part.parent, part["formeme"] = last, "n:attr"
    bare = "n:attr" if formeme(node.parent).pos == "n" else "n:subj" if node["functor"] == "ACT" else "n:obj"
    last.update({"formeme": f"n:{preposition['form'].lower()}+X" if preposition else bare})
    last.update({key: node[key] for key in ("functor", "is_member")})
    node.remove()
