"""Clauses: their mood, their unspoken subjects and their numbers."""

from bisect import bisect

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.analysis.formemes import is_quoted, phrase_afun
from treeview.translate.analysis.grammatemes import GENDERS, REFLEXIVE_VOICES, set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.morphology.tags import LENGTH, category, genders_and_numbers
from treeview.translate.syntax import (
    aux,
    effective_children,
    effective_parent,
    first,
    is_punctuation,
    lex,
    members,
    top_down,
    whole_coordination,
    word,
)


def add_pronoun(verb: Node, t_lemma: str, formeme: str, **grammatemes: str) -> Node:
    """Give a verb a subject that has no word."""
    functor = "PAT" if verb.flag("is_passive") or verb["gram/diathesis"] in REFLEXIVE_VOICES else "ACT"
    attributes = {"t_lemma": t_lemma, "formeme": formeme, "functor": functor, "is_generated": "1"}
    pronoun = verb.add_child(attributes | {"nodetype": "qcomplex" if t_lemma == "#Cor" else "complex"})
    pronoun.move_before(verb)
    if t_lemma != "#Cor":
        set_grammatemes(pronoun, sempos="n.pron.def.pers", **grammatemes)
    return pronoun


def subject_of(verb: Node) -> Node | None:
    """Spoken or restored, in either language."""
    return next((c for c in effective_children(verb) if c.flag("is_generated") or phrase_afun(c) == "Sb"), None)


@block("analysis.sentence_mood")
def sentence_mood(zone: Zone, run: Run) -> None:
    """Tell statements from questions, orders, wishes and exclamations, by the verb and the final mark."""
    tops = [top for top in zone.trees["t"].root.children if not is_punctuation(top["t_lemma"]) or top.children]
    starts = [lex(top).ord for top in tops]
    for mark in zone.trees["a"].nodes:
        if mark["afun"] == "AuxK" and (before := bisect(starts, mark.ord)):
            tops[before - 1]["sentmod"] = _mood(tops[before - 1], mark["form"])


def _mood(top: Node, mark: str) -> str:
    verb = members(top)[-1]
    if set(mark) & set("?？؟"):
        return "inter"
    if verb["gram/verbmod"] == "imp":
        return "imper"
    opening = {top.subtree()[0]["t_lemma"].lower(), *formeme(verb).function_words}
    return "desid" if opening & words("wish_particles") else "excl" if mark[-1:] in "!！" else "enunc"


@block("analysis.direct_speech", layer="t")
def direct_speech(node: Node, run: Run) -> None:
    """Mark the top of a quotation that a verb reports: *“We won,” she said*."""
    if node["formeme"] == "v:fin" and phrase_afun(node) == "Obj" and is_quoted(node):
        whole_coordination(node)["is_dsp_root"] = "1"


@block("analysis.imperatives", layer="t", language="en")
def imperatives(node: Node, run: Run) -> None:
    """Add the *you* of an order, and the *I* of *thank you*."""
    if node["gram/verbmod"] == "imp" and node["t_lemma"] != "thank":
        add_pronoun(node, "#PersPron", "drop", person="2", number="nr", gender="nr")
    elif node["t_lemma"] in words("first_person_verbs") and lex(node)["tag"] in ("VB", "VBP") and _is_bare(node):
        set_grammatemes(node, verbmod="ind", tense="sim")
        add_pronoun(node, "#PersPron", "drop", person="1", number="sg", gender="nr")


def _is_bare(verb: Node) -> bool:
    return verb["formeme"] == "v:fin" and not subject_of(verb)


@block("analysis.dropped_subjects", layer="t", language="cs")
def dropped_subjects(node: Node, run: Run) -> None:
    """Restore the subject that only the verb's form shows: *spím* has *I*."""
    if formeme(node).is_finite and not subject_of(node):
        add_pronoun(node, "#PersPron", "drop", **_implied_subject(node))
        run.explain(node, f"the form of {word(lex(node))} implies its subject")


def _implied_subject(verb: Node) -> dict[str, str]:
    tags = [bearer["tag"] for bearer in (lex(verb), *aux(verb)) if bearer["tag"].startswith(("V", "J,"))]
    tags = [tag for tag in tags if len(tag) == LENGTH]  # an English word may come with its Penn tag
    if verb["gram/diathesis"] in ("res2", "recip"):  # the participle agrees with the object
        tags = [tag for tag in tags if tag[:2] != "Vs"]
    person = next((code for tag in tags if (code := category(tag, "person")) in "12"), "3")
    finite = [genders_and_numbers(tag) for tag in tags if tag[1:2] not in ("p", "s")]
    # *Je mladá*: with a copula, the adjective shows the gender.
    shown = [tag for tag in tags if tag[1:2] in ("p", "s")]
    shown += [lex(child)["tag"].ljust(LENGTH, "-") for child in verb.children if child["formeme"] == "adj:1"]
    readings = genders_and_numbers(shown[0] if shown else "-" * LENGTH)
    if person != "3":
        readings = {reading for reading in readings if reading[0] != "N"} or readings
    agreeing = readings.intersection(*finite)
    polite = person == "2" and not agreeing  # *byl jste*
    readings = agreeing or readings
    if readings == {("F", "S"), ("N", "P")}:  # *byla* is seldom a neuter plural
        readings = {("F", "S")}
    genders, numbers = ("".join(sorted(set(codes))) for codes in zip(*readings or {("", "")}, strict=True))
    impersonal = verb["gram/diathesis"] in REFLEXIVE_VOICES or verb["t_lemma"] in words("czech_impersonal_verbs")
    gender = {"IM": "Y", "FI": "T"}.get(genders, genders)
    return {
        "person": person,
        "gender": GENDERS.get(gender, "neut" if impersonal and numbers == "S" else "nr"),
        "number": {"S": "sg", "P": "pl"}.get(numbers, "nr"),
        "politeness": "polite" if polite else "basic",
    }


@block("analysis.controlled_subjects")
def controlled_subjects(zone: Zone, run: Run) -> None:
    """Give an infinitive or gerund its understood subject: in *she tried to sleep* the sleeper is *she*."""
    for node in top_down(zone.trees["t"]):
        if formeme(node).form in ("inf", "ger") and not subject_of(node) and (controller := _controller(node)):
            add_pronoun(node, "#Cor", "n:elided")["coref_gram.rf"] = (whole_coordination(controller).id,)
            run.explain(node, f"the subject of {word(node)} is understood to be {word(controller)}")


def _controller(verb: Node) -> Node | None:
    head, function = effective_parent(verb), phrase_afun(verb)
    if formeme(head).pos == "adj":  # *she is glad to help*
        return subject_of(effective_parent(head)) if function != "Sb" else None
    if formeme(head).pos != "v":
        return None
    children = [child for child in effective_children(head) if child is not verb]
    if function == "Sb":  # *podařilo se mu utéct*
        return first(children, "formeme", "n:3")
    if function == "Obj" and head["t_lemma"] not in words("promising_verbs") and not head.flag("is_passive"):
        objects = (child for child in children if phrase_afun(child) == "Obj")
        if controller := first(objects, "formeme", "n:obj", "n:obj1", "n:3", "n:4"):
            return controller
    return subject_of(head)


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
        node["is_relclause_head"] = "1" * (node["formeme"] == "v:rc")
