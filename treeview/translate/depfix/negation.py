"""Restores a negation that the translation lost."""

from treeview.model import Node
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import TELLING_LENGTH, UNFITTED, doubt, log_odds
from treeview.translate.depfix.edits import spell
from treeview.translate.depfix.firing import fix
from treeview.translate.depfix.guards import auxiliaries, counterpart, has_clause_boundary, is_verb, lower, of
from treeview.translate.depfix.inflection import categories_of, inflected, support
from treeview.translate.morphology.tags import retag
from treeview.translate.syntax import aux, effective_children, first, having, lex, word


@block("depfix.negation", layer="t")
def negation(node: Node, run: Run) -> None:
    """Negate a verb whose English counterpart is negated: *Jsou to chyby* → *Nejsou to chyby*."""
    if not is_verb(lex(node)):
        return
    direct = first(_english_nodes(lex(node)), "gram/sempos", "v")
    english, verb = direct or _implied_verb(lex(node)), _finite(lex(node))
    if not english or english["gram/negation"] != "neg1" or of(verb, "subpos") not in "Bpi":
        return
    if any(other.next and lower(other.next) in ("only", "just") for other in having(aux(english), "afun", "Neg")):
        return
    if first(lex(english).subtree(), "lemma", "until") or any(map(_is_negative, _surroundings(lex(node), verb))):
        return
    # Translators move a negation about freely, so count them in the whole sentence.
    found = sum(map(_is_negative, verb.tree.nodes))
    if found >= sum(other["gram/negation"] == "neg1" for other in english.tree.nodes):
        return
    negated = inflected(verb, run, negation="N")
    is_ban = verb["lemma"] == "muset" and first(aux(english), "lemma", "must")
    if is_ban:  # *nemusí* would say that he need not
        wanted = categories_of(verb, verb["tag"]) | {"negation": "N"}
        negated = run.models.generator.generate("smět", retag(pos="V", subpos=of(verb, "subpos"), **wanted))
    if negated is None:
        return
    cues = {
        "negation meant": log_odds(support(verb, negation="N")),
        "verb doubted": log_odds(doubt(verb)),
        "no negation at all": not found,
        "verbs aligned": direct is not None,
        "only clause": sum(other["gram/sempos"] == "v" for other in english.tree.nodes) == 1,
        "question": any(other["form"] == "?" for other in verb.tree.nodes),
    }
    reason = f"the English {word(english)} is negated, and the translation lost that"
    # In a simple statement the negation has nowhere else to be, though the analyser often misses its loss.
    is_plain = direct and cues["only clause"] and not cues["question"] and len(verb.tree.nodes) <= TELLING_LENGTH
    edits, confidence = [spell(verb, negated.form)], UNFITTED if is_plain else None
    if fix(verb, run, reason, edits, None, cues, "affirmative → negated", confidence):
        verb.update({"tag": negated.tag, "lemma": "smět" if is_ban else verb["lemma"]})
        node["gram/negation"] = "neg1"


def _english_nodes(*czech: Node) -> list[Node]:
    english = filter(None, map(counterpart, czech))
    return [t_node for other in english for key in ("a/lex.rf", "a/aux.rf") for t_node in other.referrers(key)]


def _implied_verb(verb: Node) -> Node | None:
    """For an unaligned verb, the English one that all its dependents point to."""
    heads = {node if node["gram/sempos"] == "v" else node.parent for node in _english_nodes(verb, *verb.children)}
    return first(heads, "gram/sempos", "v") if len(heads) == 1 else None


def _finite(verb: Node) -> Node:
    """The word that bears negation: a modal verb, or the auxiliary of a future or a passive."""
    while is_verb(verb.parent) and of(verb, "subpos") == "f" and not has_clause_boundary(verb, verb.parent):
        verb = verb.parent
    if of(verb, "subpos") in "fs":
        return next((helper for helper in auxiliaries(verb) if of(helper, "subpos") != "c"), verb)
    return verb


def _surroundings(verb: Node, finite: Node) -> list[Node]:
    above = [other for other in (finite.parent, finite.parent.parent) if not other.is_root]
    same_clause = [other for other in above if not has_clause_boundary(other, finite)]
    return [verb, finite, *effective_children(verb), *effective_children(finite), *same_clause]


def _is_negative(node: Node) -> bool:
    """*Nikdo* and *nikdy* do not count: they need the verb negated as well."""
    text = lower(node)
    prefixed = text.startswith(tuple(words("czech_negative_prefixes"))) and node["lemma"].islower()
    is_false = node["lemma"] in words("not_negative") or text.startswith(("nej", "mist", "disk", "distrib", "ilu"))
    return of(node, "negation") == "N" or (prefixed and not is_false) or node["lemma"] in words("negative_words")
