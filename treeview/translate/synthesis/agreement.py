"""Blocks that copy gender, number, case and person from word to word."""

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, subject
from treeview.translate.syntax import effective_parent, lex, members, top_down, whole_coordination, word
from treeview.translate.synthesis.words import categories, governing_numeral, is_spoken, set_categories

NEUTRAL = {"gender": "N", "number": "S", "person": "3"}


def controlled_by(node: Node) -> dict[str, str]:
    """The gender, number and person that a subject imposes."""
    group = whole_coordination(node)
    conjuncts = [lex(member) for member in members(group)]
    if len(conjuncts) > 1 and group["functor"] == "CONJ":
        genders = [conjunct["morphcat/gender"] or "M" for conjunct in conjuncts]
        person = min(conjunct["morphcat/person"] or "3" for conjunct in conjuncts)
        return {"gender": "M" if "M" in genders else "F", "number": "P", "person": person}
    if node["t_lemma"] in words("small_numerals"):
        return {"gender": "M", "number": "P", "person": "3"}
    counts = node["mlayer_pos"] == "C" and node["t_lemma"] != "jeden"
    if governing_numeral(node) or node["t_lemma"] in words("neuter_subjects") or counts:
        return NEUTRAL
    found = categories(lex(node), "gender", "number", "person")
    return {"gender": found["gender"] or "M", "number": found["number"] or "S", "person": found["person"] or "3"}


@block("synthesis.relative_agreement", layer="t")
def relative_agreement(node: Node, run: Run) -> None:
    """A relative pronoun takes the gender and number of its noun: *žena, která*."""
    antecedent = node.link("coref_gram.rf")
    if not antecedent or node["t_lemma"] not in ("který", "jehož"):
        return
    noun = members(antecedent)[-1]
    found = controlled_by(noun) if noun is not antecedent else categories(lex(noun), "gender", "number")
    gender, number = found["gender"] or "M", found["number"] or "S"
    if node["t_lemma"] == "jehož":
        lex(node)["lemma"] = "jejichž" if number == "P" else "jejíž" if gender == "F" else "jehož"
    else:
        set_categories(lex(node), gender=gender, number=number)
    run.explain(lex(node), f"{word(node)} agrees with {word(noun)}")


@block("synthesis.subject_agreement", layer="t")
def subject_agreement(node: Node, run: Run) -> None:
    """A verb takes the person, number and gender of its subject: *ženy spaly*, but *deset dětí přišlo*."""
    if formeme(node).pos != "v" or not is_spoken(node):
        return
    actor = subject(node)
    if not actor and not formeme(node).is_finite:  # a passive infinitive agrees with the subject above it
        actor = subject(effective_parent(node))
    set_categories(lex(node), **(controlled_by(actor) if actor else NEUTRAL))
    if actor and formeme(node).is_finite:
        run.explain(lex(node), f"{word(node)} agrees with its subject, {word(lex(actor))}")


@block("synthesis.attribute_agreement")
def attribute_agreement(zone: Zone, run: Run) -> None:
    """An attribute takes the gender, number and case of its noun: *v malé zahradě*. A title takes only the case."""
    for node in top_down(zone.trees["t"]):
        head, content, shape = effective_parent(node), lex(node), formeme(node)
        noun = lex(head)
        if shape.form not in ("attr", "poss") or not is_spoken(node) or not noun["morphcat/case"]:
            continue
        if governing_numeral(head) is node or content["morphcat/pos"] not in "NAPC":
            continue
        if content["morphcat/pos"] != "N":
            set_categories(content, **categories(noun, "gender", "number", "case"))
            run.explain(content, f"{word(content)} agrees with {word(noun)}")
        elif content["morphcat/gender"] == "M" or not node.flag("is_name") or head.flag("is_name_of_person"):
            set_categories(content, case=noun["morphcat/case"])


@block("synthesis.complement_agreement", layer="t")
def complement_agreement(node: Node, run: Run) -> None:
    """A predicative adjective takes the gender and number of the subject: *je mladá*."""
    verb, content = lex(effective_parent(node)), lex(node)
    if formeme(node).pos == "adj" and is_spoken(node) and verb["morphcat/pos"] == "V":
        set_categories(content, **categories(verb, "gender", "number"))


@block("synthesis.drop_subjects", layer="t")
def drop_subjects(node: Node, run: Run) -> None:
    """Drop a subject pronoun, since the verb shows the person: *já spím* → *spím*."""
    verb = effective_parent(node)
    if not is_spoken(node) or lex(node)["afun"] != "Sb" or node.flag("is_member") or node.children:
        return
    was_it = node["t_lemma"] == "ten" and node["t_lemma_origin"] == "rule"
    if node["t_lemma"] == "#PersPron" or (was_it and verb["t_lemma"] not in words("verbs_with_to")):
        run.explain(lex(verb), f"{word(verb)} shows its subject, so {word(lex(node))} goes")
        lex(node).remove()
        node["formeme"] = "drop"
