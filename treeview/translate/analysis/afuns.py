"""Blocks that relabel a UD tree with Prague analytical functions."""

from treeview.model import Node
from treeview.resources import mapping, words
from treeview.translate.block import Run, block
from treeview.translate.morphology.tags import retag
from treeview.translate.syntax import first, is_punctuation


def relation(node: Node) -> str:
    """The UD relation without its subtype."""
    return node["deprel"].partition(":")[0]


def usual_afun(node: Node) -> str:
    afuns = mapping("deprel_afuns")
    return afuns.get(node["deprel"]) or afuns.get(relation(node), "ExD")


@block("analysis.fuse_words", layer="a")
def fuse_words(node: Node, run: Run) -> None:
    """Prague trees have no multiword tokens: *aby* + *bych* becomes the one word *abych*."""
    second = node.next
    if not (second and node.flag("fused_with_next")) or second.flag("fused_with_next"):
        return
    if node.previous and node.previous.flag("fused_with_next"):
        return
    if node["form"] + second["form"] == node["fused_form"]:
        node.update({"no_space_after": "1", "fused_form": "", "fused_with_next": ""})
        second["fused_form"] = ""
    elif second["tag"].startswith("Vc"):
        node.update({key: second[key] for key in ("no_space_after", "spaces_after")})
        node.update({"form": node["fused_form"], "fused_form": "", "fused_with_next": ""})
        if node["form"].lower().startswith("kdyb"):  # UD splits it into *když* and *by*
            node["lemma"] = "kdyby"
        node["tag"] = retag(second["tag"], pos="J", subpos=",")
        for original in second.aligned():
            node.align(original, "copy")
        second.remove()


@block("analysis.assign_afuns", layer="a")
def assign_afuns(node: Node, run: Run) -> None:
    """Give each word the analytical function that matches its UD relation: *nsubj* → *Sb*."""
    node["afun"] = _special_afun(node) or usual_afun(node)


@block("analysis.drop_ud_labels", layer="a")
def drop_ud_labels(node: Node, run: Run) -> None:
    """Remove the UD labels, which no longer describe this tree."""
    node["deprel"] = node["upos"] = ""


def _special_afun(node: Node) -> str:
    tag, lemma, kind, head = node["tag"], node["lemma"].lower(), relation(node), node.parent
    if is_punctuation(node["form"]) and tag != "POS":
        return "AuxX" if lemma == "," else "AuxG"
    if kind in ("root", "parataxis"):
        return "Pred" if tag.startswith(("V", "MD")) or first(node.children, "deprel", "cop") else "ExD"
    if node.tree.language == "en":
        if kind == "det" and lemma in ("a", "an", "the"):
            return "AuxA"
        if kind == "advmod" and lemma in ("not", "n't"):
            return "Neg"
        if kind == "mark" and lemma == "to" and tag == "TO":
            return "AuxV"
        if kind == "advmod" and lemma == "when" and relation(head) == "advcl":
            return "AuxC"
        if kind == "expl":
            return "Sb"
        if kind == "advmod" and (lemma in words("emphasizers") or (lemma == "too" and head.precedes(node))):
            return "AuxZ"
    return ""
