"""Blocks that mend what choosing node by node gets wrong."""

from treeview.model import Node
from treeview.resources import words
from treeview.translate.analysis.grammatemes import UNSPECIFIED, set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, subject
from treeview.translate.morphology.derivation import active_adjective, passive_adjective
from treeview.translate.syntax import effective_children, effective_parent, first, lex, members, word
from treeview.translate.transfer.candidates import fix_formeme, fix_lemma, source
from treeview.translate.transfer.questions import Choice, lexeme
from treeview.translate.transfer.reshaping import add_node, is_pinned


@block("transfer.choice_repairs", layer="t")
def choice_repairs(node: Node, run: Run) -> None:
    """Fit a formeme to the word that its parent became: under a noun, an accusative turns into a genitive."""
    if node["formeme_origin"] != "pinned" and (found := _repair(node)):
        fix_formeme(node, found[0])
        run.explain(node, f"{word(node)} must be {found[0]}: {found[1]}")


@block("transfer.attributive_verbs", layer="t")
def attributive_verbs(node: Node, run: Run) -> None:
    """A verb that stands as an attribute becomes an adjective: *tested* → *testovaný*, *sleeping* → *spící*."""
    if node["mlayer_pos"] != "V" or formeme(node).pos != "adj":
        return
    derive = active_adjective if lex(source(node))["tag"] == "VBG" else passive_adjective
    adjective = derive(run.models.generator, node["t_lemma"])
    if adjective and node["t_lemma_origin"] != "pinned":
        run.explain(node, f"{word(node)} is an attribute, so it becomes “{adjective}”")
        fix_lemma(node, adjective, "A")
    else:
        run.explain(node, f"{word(node)} makes no adjective, so it gets a clause")
        fix_formeme(node, "v:rc")


@block("transfer.own", layer="t")
def own(node: Node, run: Run) -> None:
    """*Vlastní* needs no possessive of the third person before it: *his own house* → *vlastní dům*."""
    before = node.previous
    if node["t_lemma"] != "vlastní" or not before or is_pinned(before):
        return
    if (before["t_lemma"], before["formeme"], before["gram/person"]) == ("#PersPron", "adj:poss", "3"):
        run.explain(node, f"{word(node)} says whose it is")
        before.remove()


@block("transfer.liking", layer="t")
def liking(node: Node, run: Run) -> None:
    """*To like* something is *mít rád*, and the models see only one of the two words."""
    is_half = node["t_lemma"] in ("mít", "rád") and formeme(source(node)).pos == formeme(node).pos == "v"
    if is_half and lexeme(source(node)) in ("like", "love", "enjoy") and not first(node.children, "t_lemma", "rád"):
        fix_lemma(node, "mít", "V")
        add_node(node, Choice("rád", "A", "adj:1"), "COMPL").move_after(node)
        run.explain(node, f"{word(source(node))} is “mít rád”")


@block("transfer.experiencers", layer="t")
def experiencers(node: Node, run: Run) -> None:
    """With some verbs the one who feels is in the dative: *he managed* → *podařilo se mu*; *líbí se mi*."""
    english, actor = source(node), subject(node)
    if node["t_lemma"] not in words("dative_verbs") or lexeme(english) not in words("experiencing_verbs") or not actor:
        return
    shared = node.flag("is_member") and actor.parent is node.parent
    if shared or source(actor)["formeme"] != "n:subj":
        return
    for child in effective_children(node):
        if source(child)["formeme"] in ("n:subj", "n:obj"):
            fix_formeme(child, "n:3" if source(child)["formeme"] == "n:subj" else "n:1")
    run.explain(actor, f"{word(node)} has its experiencer in the dative")


@block("transfer.complements", layer="t")
def complements(node: Node, run: Run) -> None:
    """An adjective after *za* or *jako* agrees with what it describes: *je považován za závažný*."""
    verb = effective_parent(node)
    if node["mlayer_pos"] != "A" or formeme(node).pos != "n" or formeme(verb).pos != "v":
        return
    if formeme(node).function_words in (("za",), ("jako",)):
        described = first(effective_children(verb), "formeme", "n:4") or subject(verb)
        if described and described["gram/gender"] not in UNSPECIFIED:
            set_grammatemes(node, gender=described["gram/gender"], number=described["gram/number"])
            run.explain(node, f"{word(node)} agrees with {word(described)}")


def _repair(node: Node) -> tuple[str, str] | None:
    """The formeme and the reason."""
    head, shape = effective_parent(node), node["formeme"]
    was_verb = formeme(source(head)).pos == "v"
    if was_verb and head["mlayer_pos"] == "N" and shape in ("n:4", "n:1") and source(node) is not node:
        return "adj:poss" if node["t_lemma"] == "#PersPron" else "n:2", f"{word(head)} is a noun"
    if shape == "n:4" and formeme(head).pos == "n" and source(node)["formeme"] in ("n:attr", "n:of+X"):
        return "n:2", f"{word(head)} is a noun"
    if shape == "n:4" and head["t_lemma"] == "být" and source(node)["formeme"] == "n:obj":
        return "n:1", "“být” takes no object"
    if shape == "n:2" and node["t_lemma"] == "#PersPron" and head["mlayer_pos"] == "N":
        return "adj:poss", "a pronoun under a noun is possessive"
    if shape == "n:4" and source(node)["formeme"] == "n:obj1":
        others = (member for child in head.children for member in members(child) if node.precedes(member))
        return ("n:3", "it is the first of two objects") if first(others, "formeme", "n:4") else None
    return None
