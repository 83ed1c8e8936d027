"""Blocks that copy gender, number, case and person from word to word."""

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, subject
from treeview.translate.syntax import (
    effective_children,
    effective_parent,
    effective_parents,
    first,
    lex,
    members,
    top_down,
    whole_coordination,
    word,
)
from treeview.translate.synthesis.nominals import governing_numeral, is_cardinal, takes_genitive
from treeview.translate.synthesis.phrases import (
    categories,
    described,
    is_attested,
    is_spoken,
    is_verb,
    set_categories,
)
from treeview.translate.synthesis.treebanks import is_relative
from treeview.translate.synthesis.words import referent

NEUTRAL = {"gender": "N", "number": "S", "person": "3"}


@block("synthesis.partitive_agreement", layer="t")
def partitive_agreement(node: Node, run: Run) -> None:
    """A word that picks from a group takes the group's gender: *každá z žen*."""
    content, group = lex(node), first(effective_children(node), "formeme", "n:z+2")
    if not group or content["morphcat/pos"] not in ("A", "P", "C") or node["t_lemma"] in words("neuter_subjects"):
        return
    if lex(group)["morphcat/pos"] == "N" or (lex(group)["morphcat/gender"] and not content["morphcat/gender"]):
        gender = "N" if group["t_lemma"] in words("feminine_in_plural") else lex(group)["morphcat/gender"]
        set_categories(content, gender=gender if content["morphcat/number"] != "P" else lex(group)["morphcat/gender"])
        run.explain(content, f"{word(content)} is {described(content, 'gender')}, like {word(group)}")


@block("synthesis.relative_agreement", layer="t")
def relative_agreement(node: Node, run: Run) -> None:
    """A relative pronoun takes the gender and number of its noun: *žena, která*."""
    antecedent, content = node.link("coref_gram.rf"), lex(node)
    if not antecedent or not is_relative(node) or not is_spoken(node):
        return
    found = _joined(members(antecedent)) if _adds_up(antecedent) else _own(members(antecedent)[-1])
    if formeme(node).form == "poss" or node["t_lemma"] in ("jehož", "jejíž", "jejichž"):
        feminine = found["gender"] == "F" and found["number"] == "S"
        content["lemma"] = "jehož"
        set_categories(content, possnumber=found["number"], possgender="F" if feminine else "M")
    else:
        set_categories(content, gender=found["gender"], number=found["number"])
        if node["t_lemma"] == "jenž":
            set_categories(content, subpos="9" if formeme(node).function_words else "J")
    run.explain(content, f"{word(node)} agrees with {word(antecedent)}")


@block("synthesis.subject_agreement")
def subject_agreement(zone: Zone, run: Run) -> None:
    """A verb takes the person, number and gender of its subject: *ženy spaly*, but *deset dětí přišlo*."""
    for node in filter(is_verb, top_down(zone.trees["t"])):
        verb, actor, above = lex(node), _actor(node), lex(effective_parent(node))
        if actor:
            set_categories(verb, **_imposed(referent(actor), node))
            if formeme(node).is_finite:
                shown = described(verb, "person", "number", "gender")
                run.explain(verb, f"{word(node)} agrees with its subject, {word(lex(actor))}: {shown}")
        elif not formeme(node).is_finite and above["morphcat/pos"] == "V":  # for a passive infinitive
            set_categories(verb, **categories(above, "gender", "number", "person"))
        elif verb["morphcat/subpos"] == "i":
            set_categories(verb, gender="M", number="P", person="2")
        else:
            set_categories(verb, **NEUTRAL)


@block("synthesis.attribute_agreement")
def attribute_agreement(zone: Zone, run: Run) -> None:
    """An attribute takes the gender, number and case of its noun: *v malé zahradě*. A title takes only the case."""
    for node in top_down(zone.trees["t"]):
        content, shape = lex(node), formeme(node)
        if shape.form not in ("attr", "poss") or content["morphcat/pos"] not in ("N", "A", "P", "C"):
            continue
        heads = effective_parents(node)
        head = heads[0] if node.precedes(heads[-1]) else heads[-1]
        noun = lex(head)
        if not noun["morphcat/case"] or governing_numeral(head) is whole_coordination(node):
            continue
        if content["morphcat/pos"] == "N":
            if shape.form == "attr" and _declines_with(node, head) and not governing_numeral(node):
                set_categories(content, case=noun["morphcat/case"])
                run.explain(content, f"{word(content)} is in the {described(content, 'case')}, like {word(noun)}")
        elif head["t_lemma"] in words("pronouns_with_genitive") and _qualifies(node, head):
            if node.precedes(head) and not is_attested(node):
                content.move_after(noun, subtree=True)
            case = noun["morphcat/case"]
            set_categories(content, gender="N", number="S", case="2" if case in "14" else case)
            run.explain(content, f"after {word(noun)}, {word(content)} is in the {described(content, 'case')}")
        else:
            set_categories(content, **categories(noun, "gender", "number", "case"))
            shown = described(content, "gender", "number", "case")
            run.explain(content, f"{word(content)} agrees with {word(noun)}: {shown}")


@block("synthesis.complement_agreement", layer="t")
def complement_agreement(node: Node, run: Run) -> None:
    """A predicative adjective takes the gender and number of the subject: *je mladá*."""
    head, content, shape = effective_parent(node), lex(node), formeme(node)
    if not is_verb(head) or content["morphcat/pos"] not in ("A", "P", "C"):
        return
    is_predicative = content["morphcat/pos"] == "A" and not content["morphcat/gender"] and node is not subject(head)
    is_judgement = content["morphcat/pos"] == "A" and node["formeme"] in ("n:za+4", "n:jako+4", "n:jako+1")
    is_judgement = is_judgement and head["t_lemma"] in words("judging_verbs")  # považovat za špatný
    if shape.pos != "adj" and not is_predicative and not is_judgement:
        return
    target = first(effective_children(head), "formeme", "n:4") if shape.case == "4" else None
    actor = _actor(head)
    if target and target is not node:
        found, reason = _own(target), word(target)
    elif actor and governing_numeral(actor) and shape.case == "1":  # pět žen je mladých
        found, reason = _own(actor) | {"case": "2"}, word(actor)
    elif is_judgement and head["gram/diathesis"] == "act" and shape.case == "4":
        return  # what is judged is a clause, or is left unsaid
    elif actor or not content["morphcat/gender"]:
        found, reason = categories(lex(head), "gender", "number"), f"the subject of {word(head)}"
    else:
        return
    set_categories(content, **found | {"person": ""})
    if shape.case == "1" and node["t_lemma"] in words("short_predicatives") and node.children:
        set_categories(content, subpos="C")  # je schopen pracovat
    run.explain(content, f"{word(content)} agrees with {reason}: {described(content, 'gender', 'number')}")


@block("synthesis.drop_subjects", layer="t")
def drop_subjects(node: Node, run: Run) -> None:
    """Drop a subject pronoun, since the verb shows the person: *já spím* → *spím*. *To* stays with *být*."""
    content, verb = lex(node), effective_parent(node)
    if not is_spoken(node):
        return
    understood = node["t_lemma"] == "#PersPron" and (node.flag("is_generated") or node["formeme"] == "drop")
    unstressed = content["afun"] == "Sb" and not (is_attested(node) or node.flag("is_member") or node.children)
    was_it = node["t_lemma"] == "ten" and node["t_lemma_origin"] == "rule"
    has_to = verb["t_lemma"] in words("verbs_with_to")
    if unstressed and not understood and has_to and node["t_lemma"] == "#PersPron" and _is_identified(node, verb):
        content["lemma"] = "ten"
        set_categories(content, subpos="", person="", gender="N", number="S")
        run.explain(content, f"{word(verb)} with a noun takes “to” as its subject")
    elif understood or (unstressed and (node["t_lemma"] == "#PersPron" or (was_it and not has_to))):
        run.explain(lex(verb), f"{word(verb)} shows its subject, so {word(content)} goes")
        content.remove()


def _qualifies(node: Node, pronoun: Node) -> bool:
    """*Nic jiného* and *něco takového*, but not *to nic*."""
    return lex(node)["morphcat/pos"] == "A" or (pronoun.precedes(node) and node["t_lemma"].endswith("ý"))


def _is_identified(pronoun: Node, verb: Node) -> bool:
    """*It is a dog* is *je to pes*."""
    others = (child for child in effective_children(verb) if child is not pronoun)
    return pronoun["gram/gender"] == "neut" and bool(first(others, "formeme", "n:1"))


def _actor(verb: Node) -> Node | None:
    """The subject, or the understood one of an infinitive."""
    return subject(verb) or first(verb.children, "t_lemma", "#Cor")


def _own(node: Node) -> dict[str, str]:
    found = categories(lex(node), "gender", "number", "person")
    number = "S" if node["gram/politeness"] == "polite" else found["number"]
    return {"gender": found["gender"] or "M", "number": number or "S", "person": found["person"] or "3"}


def _adds_up(group: Node) -> bool:
    return len(members(group)) > 1 and group["functor"] in ("CONJ", "GRAD")


def _joined(conjuncts: list[Node]) -> dict[str, str]:
    each = [_own(conjunct) for conjunct in conjuncts]
    genders = [own["gender"] for own in each]
    neuter = all((own["gender"], own["number"]) == ("N", "P") for own in each)
    gender = "M" if "M" in genders else "N" if neuter else "F"
    return {"gender": gender, "number": "P", "person": min(own["person"] for own in each)}


def _imposed(actor: Node, verb: Node) -> dict[str, str]:
    """The gender, number and person that a subject gives its verb."""
    group = whole_coordination(actor)
    conjuncts = members(group)
    if _adds_up(group) and not all(map(_is_quantity, conjuncts)):
        joined = _joined(conjuncts)
        if not (verb.precedes(conjuncts[0]) and is_attested(verb) and joined["gender"] != "M"):
            return joined
    nearest = conjuncts[0] if verb.precedes(group) or group["functor"] == "APPS" else conjuncts[-1]
    if _is_quantity(nearest):
        return NEUTRAL
    if nearest["t_lemma"] in words("agreeing_numerals") - {"1", "jeden"}:
        return _own(nearest) | {"number": "P"}
    antecedent = nearest.link("coref_gram.rf") if is_relative(nearest) else None
    return _own(nearest) | ({"person": _own(antecedent)["person"]} if antecedent else {})


def _is_quantity(node: Node) -> bool:
    if numeral := governing_numeral(node):
        return lex(numeral)["morphcat/pos"] != "N" or _is_quantity(numeral)
    counts = is_cardinal(node) and takes_genitive(node) and lex(node)["morphcat/pos"] != "N"
    return counts or node["t_lemma"] in words("neuter_subjects")


def _declines_with(node: Node, head: Node) -> bool:
    """A translated name of a thing stays in the nominative: *v hotelu Praha*."""
    is_person = lex(node)["morphcat/gender"] == "M" or head.flag("is_name_of_person")
    return is_attested(node) or is_person or not node.flag("is_name")
