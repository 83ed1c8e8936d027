"""Restores a negation that the translation lost."""

from treeview.model import Node, Tree
from treeview.resources import words
from treeview.translate.analysis.alignment import counterparts
from treeview.translate.block import Run, block
from treeview.translate.depfix.guards import of, reinflect
from treeview.translate.morphology.tags import category
from treeview.translate.syntax import first, having, word


@block("depfix.negation", layer="a")
def negation(node: Node, run: Run) -> None:
    """Negate a verb whose English counterpart is negated: *Jsou to chyby* → *Nejsou to chyby*."""
    if of(node, "pos") != "V":
        return
    verb, direct = _finite(node), first(_english_nodes(node), "gram/sempos", "v")
    english = direct or _implied_verb(node)
    if not english or english["gram/negation"] != "neg1" or of(verb, "subpos") not in "Bpi":
        return
    # Translators move a negation about freely, so count them in the whole sentence.
    found = sum(map(_is_negative, node.tree.nodes))
    expected = category(verb["intended_tag"], "negation") == "N" and found < _negations(english.tree)
    if (expected or (direct and not found)) and verb["lemma"] != "muset":  # *nemusí* would say that he need not
        reason = f"the English {word(english)} is negated, and the translation lost that"
        reinflect(verb, run, reason, trusted=True, negation="N")


def _english_nodes(*czech: Node) -> list[Node]:
    english = [other for node in czech for other in counterparts(node)]
    return [t_node for other in english for key in ("a/lex.rf", "a/aux.rf") for t_node in other.referrers(key)]


def _implied_verb(verb: Node) -> Node | None:
    """For an unaligned verb, the English one that all its dependents point to."""
    heads = {node if node["gram/sempos"] == "v" else node.parent for node in _english_nodes(verb, *verb.children)}
    return first(heads, "gram/sempos", "v") if len(heads) == 1 else None


def _finite(verb: Node) -> Node:
    """The word that bears negation: a modal verb, or the auxiliary of a future or a passive."""
    while of(verb.parent, "pos") == "V" and (verb["afun"] == "AuxV" or of(verb, "subpos") == "f"):
        verb = verb.parent
    if of(verb, "subpos") in "fs":
        auxiliaries = (child for child in having(verb.children, "afun", "AuxV") if of(child, "subpos") != "c")
        return next(auxiliaries, verb)
    return verb


def _negations(english: Tree) -> int:
    return sum(node["gram/negation"] == "neg1" for node in english.nodes)


def _is_negative(node: Node) -> bool:
    """*Nikdo* and *nikdy* do not count: they need the verb negated as well."""
    form = node["form"].lower()
    prefixed = form.startswith(("ne", "bez")) and node["lemma"] not in words("not_negative")
    return of(node, "negation") == "N" or prefixed or form in words("negative_words")
