"""Grammatemes: the categories that carry meaning, such as number, tense and negation."""

from treeview.model import Node
from treeview.resources import mapping, table, words
from treeview.translate.analysis.formemes import afun, verb_group
from treeview.translate.analysis.tecto import lemma
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.morphology.tags import category
from treeview.translate.syntax import aux, effective_children, first, lex

GENDERS = {"M": "anim", "I": "inan", "F": "fem", "N": "neut", "Y": "anim|inan", "Z": "anim|inan|neut"}
GENDERS |= {"T": "inan|fem", "H": "fem|neut", "Q": "fem|neut"}
NUMBERS = {"S": "sg", "P": "pl", "D": "pl"}
DEGREES = {"1": "pos", "2": "comp", "3": "sup"}


def set_grammatemes(node: Node, **values: str) -> None:
    node.update({f"gram/{name}": value for name, value in values.items()})


def czech_agreement(tag: str) -> dict[str, str]:
    person = category(tag, "person")
    return {
        "gender": GENDERS.get(category(tag, "gender"), "nr"),
        "number": NUMBERS.get(category(tag, "number"), "nr"),
        "person": person if person.isdigit() else "",
    }


@block("analysis.english_grammatemes", layer="t", language="en")
def english_grammatemes(node: Node, run: Run) -> None:
    """Read number, tense, mood and negation off the words: *would not go* is conditional and negated."""
    tag, form, pos = lex(node)["tag"], lex(node)["form"].lower(), formeme(node).pos
    if pos == "v":
        set_grammatemes(node, **english_verb_grammatemes(node))
        node["is_passive"] = "1" * (node["gram/diathesis"] == "pas")
    elif node["t_lemma"] == "#PersPron":
        set_grammatemes(node, sempos="n.pron.def.pers")
        for forms, person, number, gender in table("english_pronouns"):
            if form in forms.split():
                set_grammatemes(node, person=person, number=number, gender=gender)
        node["is_reflexive"] = "1" * form.endswith(("self", "selves"))
    elif tag == "CD":
        set_grammatemes(node, sempos=f"{pos}.quant.def", numertype="basic")
    elif tag.startswith(("JJ", "RB")) and pos != "x":
        marker = next((helper["form"].lower() for helper in aux(node) if helper["tag"][:2] in ("RB", "JJ")), "")
        degree = "comp" if tag[2:] == "R" or marker == "more" else "sup" if tag[2:] == "S" or marker else "pos"
        sempos = "adj.denot" if tag[0] == "J" else "adv.denot.grad.neg"
        set_grammatemes(node, sempos=sempos, degcmp=degree, negation="neg0")
    elif pos == "adv":
        set_grammatemes(node, sempos="adv.pron.indef" if tag == "WRB" else "adv.denot.ngrad.nneg")
    elif pos != "x":
        kind = "pron.def.demon" if form in words("demonstratives") else "denot" if tag[:1] in "N$S" else "pron.indef"
        plural = tag in ("NNS", "NNPS") or form in words("plural_determiners")
        set_grammatemes(node, sempos=f"{pos}.{kind}", number="pl" if plural else "sg")
        if article := first(aux(node), "afun", "AuxA"):
            set_grammatemes(node, definiteness="definite" if article["lemma"].lower() == "the" else "indefinite")
    # Adjectives in names are tagged as adjectives, so only their capital shows it.
    node["is_name"] = "1" * (
        tag.startswith("NNP") or (tag == "JJ" and lex(node)["form"].istitle() and lex(node).parent["tag"] == "NNP")
    )


@block("analysis.czech_grammatemes", layer="t", language="cs")
def czech_grammatemes(node: Node, run: Run) -> None:
    """Read gender, number, tense, aspect and negation off the words: *nebude spát* is future and negated."""
    tag, pos = lex(node)["tag"], formeme(node).pos
    negation, agreement = "neg1" if category(tag, "negation") == "N" else "neg0", czech_agreement(tag)
    if pos == "v":
        set_grammatemes(node, **_czech_verb_grammatemes(node, run))
        node["is_passive"] = "1" * (node["gram/diathesis"] == "pas")
    elif tag.startswith(("P6", "P7", "P8")):
        set_grammatemes(node, sempos="n.pron.def.pers", gender="inher", number="inher", person="inher")
        node["is_reflexive"] = "1"
    elif node["t_lemma"] == "#PersPron":
        owner = czech_agreement(tag[:2] + tag[5:7] + tag[4:]) if tag.startswith("PS") else agreement
        set_grammatemes(node, sempos="n.pron.def.pers", **owner)
    elif tag.startswith("AU"):
        set_grammatemes(node, sempos="n.denot", number="sg", gender=GENDERS.get(category(tag, "possgender"), "nr"))
    elif pos == "adv" and not tag.startswith("Dg"):
        set_grammatemes(node, sempos="adv.denot.ngrad.nneg")
    elif tag.startswith(("A", "Dg")):
        sempos = "adj.denot" if tag[0] == "A" else "adv.denot.grad.neg"
        set_grammatemes(node, sempos=sempos, degcmp=DEGREES.get(category(tag, "grade"), "pos"), negation=negation)
    elif pos != "x":
        kind = {"PD": "pron.def.demon"}.get(tag[:2]) or {"P": "pron.indef", "C": "quant.def"}.get(tag[0], "denot")
        set_grammatemes(node, sempos=f"{pos}.{kind}", negation=negation if tag[0] == "N" else "")
    if pos == "n" and node["t_lemma"] != "#PersPron":
        set_grammatemes(node, gender=agreement["gender"], number=agreement["number"])


def _verb_grammatemes(node: Node, tense: str, mood: str, negated: bool, voice: str) -> dict[str, str]:
    if not formeme(node).is_finite:
        tense = mood = "nil"
    return {
        "sempos": "v",
        "tense": "nil" if mood == "imp" else tense,
        "verbmod": mood,
        "deontmod": _modality(node),
        "negation": "neg1" if negated else "neg0",
        "diathesis": voice,
    }


def _modality(node: Node) -> str:
    """Only a governing verb is modal: *have* in *have seen* is not."""
    modals = (lemma(verb).lower() for verb in verb_group(node) if verb is not lex(node) and verb["afun"] != "AuxV")
    return next(filter(None, map(mapping("modal_verbs").get, modals)), "decl")


def english_verb_grammatemes(node: Node) -> dict[str, str]:
    group = verb_group(node)
    lemmas, tags = [verb["lemma"].lower() for verb in group], [verb["tag"] for verb in group]
    helpers = lemmas[:-1]
    perfect = any(a == "have" and b in ("VBN", "VBD") for a, b in zip(helpers, tags[1:], strict=False))
    future = lemmas[0] in ("will", "shall", "wo", "'ll") or "go" in helpers
    tense = "ant" if tags[0] in ("VBD", "VBN") else "post" if future else "ant" if perfect else "sim"
    subject = any(afun(child) == "Sb" for child in effective_children(node))
    mood = "cdn" if lemmas[0] in words("conditional_modals") else "imp" if tags[0] == "VB" and not subject else "ind"
    passive = tags[-1] == "VBN" and (not helpers or helpers[-1] in ("be", "get"))
    return _verb_grammatemes(node, tense, mood, bool(first(aux(node), "afun", "Neg")), "pas" if passive else "act")


def _czech_verb_grammatemes(node: Node, run: Run) -> dict[str, str]:
    group, aspect = verb_group(node), run.models.generator.aspect(node["t_lemma"].partition("_")[0])
    kinds = [verb["tag"][1] for verb in group]
    conditional = "c" in kinds or bool({"aby", "kdyby"} & set(formeme(node).function_words))
    future = any(category(verb["tag"], "tense") == "F" for verb in group) or (kinds == ["B"] and aspect == "cpl")
    tense = "ant" if kinds.count("p") > conditional else "post" if future else "sim"
    mood = "cdn" if conditional else "imp" if "i" in kinds else "ind"
    negated = any(category(verb["tag"], "negation") == "N" for verb in group)
    voice = "pas" if "s" in kinds else "deagent" if first(aux(node), "afun", "AuxR") else "act"
    return _verb_grammatemes(node, tense, mood, negated, voice) | {"aspect": aspect}
