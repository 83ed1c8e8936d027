"""What pronouns and complements refer to. Links stay within the sentence."""

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.analysis.clauses import subject_of
from treeview.translate.analysis.formemes import phrase_afun, wh_word
from treeview.translate.analysis.grammatemes import REFLEXIVE_VOICES, UNSPECIFIED, set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import clause_head, formeme
from treeview.translate.syntax import effective_children, effective_parent, lex, whole_coordination, word

REACH = 30  # nodes to the left of a pronoun
SUBJECT_BONUS = 12  # a subject is as likely an antecedent as another noun that is so many nodes nearer


@block("analysis.relative_pronouns", layer="t")
def relative_pronouns(node: Node, run: Run) -> None:
    """Link a relative pronoun to the noun that it stands for: *the man who sleeps*."""
    pronoun = wh_word(node) if node["formeme"] == "v:rc" else None
    if not pronoun or "coref_gram.rf" in pronoun or pronoun["nodetype"] != "complex":
        return
    antecedent = whole_coordination(node).parent
    if formeme(effective_parent(node)).pos == "n" and phrase_afun(node) != "Obj":
        if formeme(pronoun).pos != "adv" and pronoun["t_lemma"] != "což":
            set_grammatemes(pronoun, gender="inher", number="inher", person="inher")
    elif pronoun["t_lemma"] != "což" and formeme(pronoun).pos != formeme(antecedent).pos:
        return
    set_grammatemes(pronoun, indeftype="relat")
    _link(pronoun, "coref_gram.rf", antecedent, run)


@block("analysis.reflexive_pronouns", layer="t")
def reflexive_pronouns(node: Node, run: Run) -> None:
    """Link a reflexive to the subject of the nearest verb: *she hurt herself*, *vzal si svůj kabát*."""
    if not node.flag("is_reflexive"):
        return
    head = effective_parent(node)
    if formeme(head).pos == "n" and node["formeme"] == "n:attr":  # *the king himself*
        _link(node, "coref_gram.rf", head, run)
        return
    while not head.is_root:
        actor = subject_of(head) if formeme(head).pos == "v" else None
        if actor and not whole_coordination(actor).dominates(node):
            _link(node, "coref_gram.rf", whole_coordination(actor), run)
            return
        head = effective_parent(head)


@block("analysis.complements", layer="t")
def complements(node: Node, run: Run) -> None:
    """Link a complement to the noun that it describes: in *vrátil se unavený* it is the subject who is tired."""
    if node["functor"] != "COMPL":
        return
    verb = effective_parent(node)
    accusative = formeme(node).case == "4" or formeme(node).function_words == ("as",)
    objects = [c for c in effective_children(verb) if accusative and c["formeme"] in ("n:4", "n:obj") and c is not node]
    if described := objects[0] if objects else verb if formeme(verb).pos == "n" else subject_of(verb):
        node["compl.rf"] = (whole_coordination(described).id,)
        run.explain(node, f"{word(node)} describes {word(described)}")


@block("analysis.personal_pronouns")
def personal_pronouns(zone: Zone, run: Run) -> None:
    """Link *he*, *her* or *jejich* to an earlier noun of the same gender and number, preferring subjects."""
    nodes = zone.trees["t"].nodes
    for index, node in enumerate(nodes):
        if node["t_lemma"] != "#PersPron" or node["gram/person"] != "3" or node.flag("is_reflexive"):
            continue
        candidates = [other for other in nodes[max(0, index - REACH) : index] if _may_stand_for(node, other)]
        if candidates and not _is_empty(node):
            best = max(candidates, key=lambda other: other.ord + SUBJECT_BONUS * _is_subject(other))
            _link(node, "coref_text.rf", best, run)


def _link(node: Node, key: str, antecedent: Node, run: Run) -> None:
    node[key] = (antecedent.id,)
    run.explain(node, f"{word(lex(node))} stands for {word(antecedent)}")


def _is_subject(node: Node) -> bool:
    return node["formeme"] in ("n:subj", "n:1", "drop") or any(map(_is_subject, _conjuncts(node)))


def _conjuncts(node: Node) -> list[Node]:
    return [child for child in node.children if child.flag("is_member")]


def _is_empty(pronoun: Node) -> bool:
    """*It is clear that…*, *it rains*, *prší*."""
    verb = effective_parent(pronoun)
    if pronoun["gram/gender"] != "neut" or not _is_subject(pronoun):
        return False
    clause = any(formeme(child).pos == "v" and phrase_afun(child) == "Sb" for child in verb.children)
    impersonal = verb["t_lemma"] in words("weather_verbs") | words("czech_impersonal_verbs")
    return clause or impersonal or verb["gram/diathesis"] in (*REFLEXIVE_VOICES, "res1")


def _may_stand_for(pronoun: Node, other: Node) -> bool:
    if other["functor"] == "CONJ":
        fits = pronoun["gram/number"] == "pl" and all(formeme(part).pos == "n" for part in _conjuncts(other))
    else:
        nominal = other["gram/sempos"].startswith("n.denot") or other["t_lemma"] == "#PersPron"
        fits = nominal and other["formeme"] != "n:attr" and _agree(pronoun, other)
    if not fits or other.dominates(pronoun) or other["functor"].startswith("T"):
        return False
    if formeme(pronoun).form == "poss":  # for the subject, Czech would have *svůj*
        return pronoun.tree.language != "cs" or other is not subject_of(clause_head(pronoun))
    return effective_parent(pronoun) is not effective_parent(other)  # *John saw him*


def _agree(pronoun: Node, noun: Node) -> bool:
    if noun["gram/person"] not in ("", "3") or pronoun["gram/number"] not in (noun["gram/number"], *UNSPECIFIED):
        return False
    wanted, gender = pronoun["gram/gender"], noun["gram/gender"]
    if wanted in UNSPECIFIED:
        return True
    if gender not in UNSPECIFIED:
        return bool(set(wanted.split("|")) & set(gender.split("|")))
    # An English noun has no gender: a person may be *he* or *she*, and a bare name anything.
    person = noun.flag("is_name_of_person") or noun["t_lemma"].lower() in words("person_nouns") | words("titles")
    if wanted == "neut":
        return not person
    return person or pronoun.tree.language == "cs" or (noun.flag("is_name") and _is_subject(noun))
