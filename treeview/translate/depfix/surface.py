"""Fixes that follow all changes of form."""

from treeview.model import Node, Zone
from treeview.resources import mapping
from treeview.translate.block import Run, block
from treeview.translate.depfix.guards import of, respell
from treeview.translate.morphology.tags import retag
from treeview.translate.morphology.vocalization import vocalize
from treeview.translate.syntax import word


@block("depfix.vocalization", layer="a")
def vocalization(node: Node, run: Run) -> None:
    """Add or drop the vowel of *k, s, v, z* by the next word: *z tří* → *ze tří*, *ve Praze* → *v Praze*."""
    lemma, form, following = node["lemma"], node["form"].lower(), node.next
    if of(node, "pos") != "R" or lemma not in mapping("vocalization") or form not in (lemma, f"{lemma}e"):
        return
    if not following or not following["form"].isalpha() or following["form"].isupper():
        return  # how digits and initials are read cannot be told
    wanted, opening = vocalize(lemma, following["form"]), following["form"].lower()[:2]
    # Before most clusters of consonants usage varies, so a vowel that is there stays.
    if wanted != form and (wanted != lemma or set(opening) & set("aáeéěiíoóuúůyý")):
        node["tag"] = retag(node["tag"], subpos="R" if wanted == lemma else "V")
        respell(node, wanted, run, f"before {word(following)} the preposition is said “{wanted}”")


@block("depfix.sentence")
def sentence(zone: Zone, run: Run) -> None:
    """Write the fixed words back into the sentence. Everything else keeps its spelling and spaces."""
    zone["sentence"] = zone.trees["a"].text()
