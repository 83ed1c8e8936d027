"""Clauses: their mood, their unspoken subjects and their relative pronouns."""

from bisect import bisect

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.analysis.formemes import afun, verb_group
from treeview.translate.analysis.grammatemes import czech_agreement, set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import clause_head, formeme
from treeview.translate.syntax import (
    aux,
    effective_children,
    effective_parent,
    first,
    having,
    lex,
    members,
    whole_coordination,
    word,
)

MOODS = {"?": "inter", "!": "excl"}


def add_pronoun(verb: Node, t_lemma: str, formeme: str, **grammatemes: str) -> Node:
    """Give a verb a subject that has no word."""
    functor = "PAT" if verb.flag("is_passive") else "ACT"
    attributes = {"t_lemma": t_lemma, "formeme": formeme, "functor": functor, "is_generated": "1"}
    pronoun = verb.add_child(attributes | {"nodetype": "qcomplex" if t_lemma == "#Cor" else "complex"})
    pronoun.move_before(verb)
    if t_lemma != "#Cor":
        set_grammatemes(pronoun, sempos="n.pron.def.pers", **grammatemes)
    return pronoun


@block("analysis.sentence_mood")
def sentence_mood(zone: Zone, run: Run) -> None:
    """Tell statements from questions and exclamations, by the final mark."""
    tops = zone.trees["t"].root.children
    starts = [lex(top).ord for top in tops]
    for mark in having(zone.trees["a"].root.children, "afun", "AuxK"):
        if before := bisect(starts, mark.ord):
            tops[before - 1]["sentmod"] = MOODS.get(mark["form"][-1:], "enunc")
    for top in tops:
        if top["sentmod"] == "enunc" and members(top)[0]["gram/verbmod"] == "imp":
            top["sentmod"] = "imper"


@block("analysis.relative_pronouns", layer="t")
def relative_pronouns(node: Node, run: Run) -> None:
    """Link a relative pronoun to the noun that it stands for: *the man who sleeps*."""
    clause = clause_head(node)
    if clause["formeme"] != "v:rc" or not node.precedes(clause) or node["t_lemma"].lower() not in words("relatives"):
        return
    if lex(node)["tag"] not in ("DT", "IN"):
        antecedent = whole_coordination(clause).parent
        node["coref_gram.rf"] = (antecedent.id,)
        set_grammatemes(node, indeftype="relat", gender="inher", number="inher")
        run.explain(node, f"{word(node)} stands for {word(antecedent)}")


@block("analysis.unspoken_subjects", layer="t")
def unspoken_subjects(node: Node, run: Run) -> None:
    """Add the subjects that have no word: *spím* has *I*, and in *she tried to sleep* the sleeper is *she*."""
    if formeme(node).pos != "v" or node["formeme"] == "v:attr" or _subject(node):
        return
    if not formeme(node).is_finite:
        head = effective_parent(node)
        controller = first(effective_children(head), "formeme", "n:obj", "n:3", "n:4") if afun(node) == "Obj" else None
        if controller := controller or _subject(head):
            add_pronoun(node, "#Cor", "n:elided")["coref_gram.rf"] = (whole_coordination(controller).id,)
            run.explain(node, f"the subject of {word(node)} is understood to be {word(controller)}")
    elif node.tree.language == "cs":
        shown: dict[str, str] = {"person": "3"}
        for bearer in (*verb_group(node), *(helper for helper in aux(node) if helper["tag"].startswith("J,"))):
            shown |= {name: value for name, value in czech_agreement(bearer["tag"]).items() if value not in ("", "nr")}
        add_pronoun(node, "#PersPron", "drop", **shown)
        run.explain(node, f"the form of {word(lex(node))} implies its subject")
    elif node["gram/verbmod"] == "imp":
        add_pronoun(node, "#PersPron", "drop", person="2")


@block("analysis.clauses")
def clauses(zone: Zone, run: Run) -> None:
    """Number the clauses. Each finite verb heads one; a conjunction between clauses gets 0."""
    numbers: dict[Node, int] = {}
    for node in zone.trees["t"].nodes:
        head = node
        while not any(formeme(member).is_finite for member in members(head)) and not head.parent.is_root:
            head = head.parent
        verbs = members(head)
        if node is head and verbs != [head] and any(formeme(verb).is_finite for verb in verbs):
            node["clause_number"] = "0"
        else:  # what joined clauses share belongs to the nearest of them
            clause = verbs[0] if node.precedes(head) or not formeme(verbs[-1]).is_finite else verbs[-1]
            node["clause_number"] = str(numbers.setdefault(clause, len(numbers) + 1))
        node["is_clause_head"] = "1" * formeme(node).is_finite


def _subject(verb: Node) -> Node | None:
    return next((c for c in effective_children(verb) if afun(c) == "Sb" or c.flag("is_generated")), None)
