"""Blocks that start the Czech a-tree: a word for each t-node, with the categories that its grammatemes give."""

from treeview.model import Node, Zone
from treeview.resources import mapping, words
from treeview.translate.analysis.grammatemes import DEGREES
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, subject
from treeview.translate.morphology.derivation import adverb_of
from treeview.translate.morphology.forms import closed_classes
from treeview.translate.morphology.generator import Generator, without_particle
from treeview.translate.syntax import (
    effective_parent,
    is_coordination,
    is_punctuation,
    lex,
    members,
    whole_coordination,
    word,
)
from treeview.translate.synthesis.phrases import (
    described,
    has_conditional_conjunction,
    is_attested,
    is_spoken,
    set_categories,
)
from treeview.translate.synthesis.treebanks import ACTANTS, is_elided

GENDERS = {"anim": "M", "inan": "I", "fem": "F", "neut": "N"}
NUMBERS = {"sg": "S", "pl": "P", "du": "P"}
GRADES = {degree: grade for grade, degree in DEGREES.items()} | {"acomp": "2"}
PARTS_OF_SPEECH = {"n": "N", "adj": "A", "v": "V", "adv": "D"}


@block("synthesis.copy_tree")
def copy_tree(zone: Zone, run: Run) -> None:
    """Start the a-tree with one word for each t-node that is spoken."""
    t_tree, root = zone.trees["t"], zone.add_tree("a").root
    t_tree.root["atree.rf"] = root.id
    for node in t_tree.nodes:
        node.update({"a/lex.rf": "", "a/aux.rf": ""})
        if _has_word(node):
            kept = {key: node[key] for key in ("is_member", "clause_number", "is_capitalized")}
            if node.flag("is_name") and is_attested(node):  # the Evropský of Evropská unie
                kept["is_capitalized"] = "1"
            lemma = without_particle(node["t_lemma"])
            node["a/lex.rf"] = root.add_child({"lemma": lemma, "afun": _afun(node)} | kept).id
        else:
            run.explain(node, f"{word(node)} is understood, and gets no word")
    for node in filter(is_spoken, t_tree.nodes):
        lex(node).parent = next((lex(up) for up in node.ancestors() if is_spoken(up)), root)


@block("synthesis.categories", layer="t")
def morphological_categories(node: Node, run: Run) -> None:
    """Turn grammatemes into morphological categories. The case comes from the formeme: *n:k+3* is dative."""
    if not is_spoken(node):
        return
    content, generator = lex(node), run.models.generator
    pos = part_of_speech(node, generator)
    set_categories(content, pos=pos)
    if pos == "D" and node["gram/sempos"] == "adj.denot":  # a treebank writes *rychle* as *rychlý*
        content["lemma"] = adverb_of(generator, content["lemma"]) or content["lemma"]
    if pos in "NAPCX" or (pos == "Z" and formeme(node).pos == "n"):  # % and $ are nouns
        _decline(node, pos, generator)
        if formeme(node).case:
            run.explain(content, f"{node['formeme']} puts {word(content)} in the {described(content, 'case')}")
    if pos in "NADV":
        set_categories(content, negation="N" if node["gram/negation"] == "neg1" else "A")
    if pos in "AD":
        set_categories(content, grade=GRADES.get(node["gram/degcmp"], "1"))
    if pos == "V":
        set_categories(content, subpos=_verb_form(node))


@block("synthesis.subjects", layer="t")
def subjects(node: Node, run: Run) -> None:
    """Find the subject: a bare nominative that is no date. A copula prefers the noun: *toto byl mechanismus*."""
    if formeme(node).is_finite and (actor := subject(node)):
        for member in filter(is_spoken, members(whole_coordination(actor))):
            lex(member)["afun"] = "Sb"
            run.explain(lex(member), f"{word(member)} is the subject of {word(node)}")


def part_of_speech(node: Node, generator: Generator) -> str:
    """The first letter of the tag. Transfer and analysis give it; in a treebank, the lemma and formeme tell."""
    lemma, shape, given = node["t_lemma"], formeme(node), node["mlayer_pos"]
    if lemma == "#PersPron":
        return "P"
    if shape.pos == "v" and (given in ("", "V") or generator.knows(lemma, "V")):
        return "V"
    if len(given) == 1:
        return given
    if is_punctuation(lemma):
        return "Z"
    if shape.pos not in ("n", "adj"):
        return "J" if is_coordination(node) else PARTS_OF_SPEECH.get(shape.pos, "T")
    if listed := closed_classes().get(lemma):
        return listed[0].tag[0]
    if lemma[:1].isdigit() or (".quant." in node["gram/sempos"] and not generator.knows(lemma, "N")):
        return "C"
    if node["nodetype"] == "fphr":
        return "X"
    return "N" if shape.form == "poss" else PARTS_OF_SPEECH.get(node["gram/sempos"].partition(".")[0] or shape.pos, "N")


def referent(node: Node) -> Node:
    """An understood subject or a reflexive takes its categories from the node that it refers to."""
    inherits = node["gram/number"] in ("", "inher") and (node.flag("is_generated") or node["t_lemma"] == "#PersPron")
    return (node.link("coref_gram.rf") if inherits else None) or node


def _has_word(node: Node) -> bool:
    lemma = node["t_lemma"]
    if lemma == "#PersPron":
        return not node.flag("is_generated") or formeme(node).pos in ("n", "drop")
    if len(lemma) > 1 and lemma[0] == "#" and lemma[1].isupper() and not node["mlayer_pos"].strip("Z"):
        return lemma == "#EmpNoun"
    return bool(lemma.strip()) and not (is_elided(node) and formeme(node).pos != "n")


def _decline(node: Node, pos: str, generator: Generator) -> None:
    content, lemma, own = lex(node), node["t_lemma"], referent(node)
    genders = own["gram/gender"].split("|")
    gender, number = GENDERS.get(genders[0], ""), NUMBERS.get(own["gram/number"], "")
    if genders == ["fem", "neut"] and number == "P":
        gender = "N"
    if pos == "N":
        gender = gender if len(genders) == 1 and gender else generator.gender(lemma)
        number = "P" if generator.is_plural_only(lemma) else number or "S"
        if lemma in words("feminine_in_plural"):
            gender = "F" if number == "P" else "N"
    elif pos == "Z":
        gender = gender or "N"
    elif lemma == "#PersPron":
        set_categories(content, person=own["gram/person"] if own["gram/person"] in ("1", "2") else "3")
    elif lemma in words("neuter_pronouns") and formeme(node).pos == "n" and not gender:
        gender = "M" if number == "P" else "N"
    set_categories(content, gender=gender, number=number, case=_case(node))


def _case(node: Node) -> str:
    """Where the formeme has no case, the word does not inflect, but its attributes still need one."""
    shape = formeme(node)
    if shape.case in tuple("1234567"):
        return shape.case
    if shape.function_words:
        return mapping("usual_cases").get(shape.function_words[-1], "2")
    return "2" if shape.form == "X" and node["functor"] == "APP" else "1"


def _verb_form(node: Node) -> str:
    """The subtype in the tag: infinitive, transgressive, imperative, past participle or present."""
    if not formeme(node).is_finite:
        is_transgressive = is_attested(node) and node["gram/diathesis"] != "pas" and node["gram/verbmod"] == "nil"
        return {"sim": "e", "ant": "m"}.get(node["gram/tense"], "f") if is_transgressive else "f"
    if node["gram/verbmod"] == "cdn" or has_conditional_conjunction(node):
        return "p"
    return "i" if node["gram/verbmod"] == "imp" else "p" if node["gram/tense"] == "ant" else "B"


def _afun(node: Node) -> str:
    head, shape = effective_parent(node), formeme(node)
    if is_coordination(node):
        return "Apos" if node["functor"] == "APPS" else "Coord"
    if shape.pos == "x":
        return "AuxG" if is_punctuation(node["t_lemma"]) else "AuxZ"
    if head.is_root:
        return "Pred" if shape.pos == "v" else "ExD"
    if formeme(head).pos == "n":
        return "Atr"
    if head["t_lemma"] == "být" and shape.case in ("1", "7") and not shape.function_words:
        return "Pnom"
    return "Obj" if node["functor"] in ACTANTS else "Adv"
