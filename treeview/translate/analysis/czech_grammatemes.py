"""Czech grammatemes, read off the positional tags."""

from treeview.model import Node
from treeview.resources import words
from treeview.translate.analysis.folding import lemma
from treeview.translate.analysis.formemes import phrase_afun, verb_group
from treeview.translate.analysis.grammatemes import (
    DEGREES,
    GENDERS,
    listed_grammatemes,
    set_grammatemes,
    set_verb_grammatemes,
    verb_grammatemes,
)
from treeview.translate.analysis.tecto import is_ordinal_number
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.morphology.tags import category
from treeview.translate.syntax import aux, effective_children, first, is_punctuation, lex

NUMBERS = {"S": "sg", "P": "pl", "D": "pl"}
NUMERAL_TYPES = {"Cr": "ord", "Cw": "ord", "Cz": "ord", "Cd": "kind", "Ch": "kind", "Cj": "set", "Ck": "set"}
NUMERAL_TYPES |= {"Cy": "frac"}
PARTICIPLE_VERBS = {"mít": "res2", "dostat": "recip"}


@block("analysis.czech_grammatemes", layer="t", language="cs")
def czech_grammatemes(node: Node, run: Run) -> None:
    """Read gender, number, tense, aspect and negation off the words: *nebude spát* is future and negated."""
    content = lex(node)
    tag = content["tag"]
    node["mlayer_pos"] = "N" if tag[:2] == "AU" else tag[:1]
    if node["nodetype"] != "complex":
        return
    if formeme(node).pos == "v":
        set_verb_grammatemes(node, _verb(node, run))
    elif node["t_lemma"] == "#PersPron":
        set_grammatemes(node, sempos="n.pron.def.pers", **_personal_pronoun(content))
        node["is_reflexive"] = "1" * (node["gram/person"] == "inher")
    else:
        set_grammatemes(node, **_nominal(node))
        node["is_name"] = "1" * (tag[:1] in "NAX" and _is_name(content))


def _agreement(tag: str, prefix: str = "") -> dict[str, str]:
    return {
        "gender": GENDERS.get(category(tag, f"{prefix}gender"), "nr"),
        "number": NUMBERS.get(category(tag, f"{prefix}number"), "nr"),
    }


def _personal_pronoun(content: Node) -> dict[str, str]:
    tag, name = content["tag"], lemma(content)
    if name in ("se", "svůj"):
        return dict.fromkeys(("gender", "number", "person", "politeness"), "inher")
    person = category(tag, "person")
    owner = _agreement(tag, "poss" if name in words("czech_possessives") else "")
    return owner | {"person": person if person.isdigit() else "nr", "politeness": "basic"}


def _nominal(node: Node) -> dict[str, str]:
    content, shape, name = lex(node), formeme(node), node["t_lemma"]
    tag = content["tag"]
    if tag[:2] == "AU":
        return {"sempos": "n.denot", "negation": "neg0", **_agreement(tag, "poss"), "number": "sg"}
    found = listed_grammatemes(node)
    if tag[:1] == "C":
        kind = "ord" if is_ordinal_number(content) else NUMERAL_TYPES.get(tag[:2], "basic")
        counts = shape.pos == "n" and kind != "ord"
        found = {"sempos": "n.quant.def" if counts else "adj.quant.def", "numertype": kind} | found
    found = found or _open_class(tag, name, shape.pos)
    if _is_negated(content, name):
        found["negation"] = "neg1"
    if tag[:1] == "A" or tag[:2] == "Dg":
        found["degcmp"] = DEGREES.get(category(tag, "grade"), "pos")
    # An attribute only repeats its noun's gender and number, but a complement may have no noun to go by.
    if shape.pos == "n" or (shape.pos == "adj" and shape.case):
        found |= {key: value for key, value in _agreement(tag).items() if value != "nr" or key not in found}
    return found


def _open_class(tag: str, name: str, pos: str) -> dict[str, str]:
    if tag[:1] == "P":
        return {"sempos": f"{pos}.pron.indef", "indeftype": "nr"}
    if pos == "adv" and tag[:2] != "Dg":
        return {"sempos": "adv.denot.ngrad.nneg"}
    abstract = name.endswith(("ní", "tí") if tag[2:3] == "N" else "ost") and tag[2:3] in ("N", "F")
    sempos = {"A": "adj.denot", "D": "adv.denot.grad.neg"}.get(tag[:1], "n.denot.neg" if abstract else "n.denot")
    return {"sempos": sempos, "negation": "neg0"}


def _is_negated(content: Node, name: str) -> bool:
    """Not if the lemma has the prefix already, as *nemoc* does."""
    form = content["form"].lower().removeprefix("nej")
    return category(content["tag"], "negation") == "N" and (name[:2].lower() != "ne" or form[:4] == "nene")


def _is_name(content: Node) -> bool:
    """A capital that is not there only because a sentence starts, or because the whole word is in capitals."""
    if not content["form"][:1].isupper():
        return False
    before = content.previous
    inside = before is not None and (before["form"] == "," or not is_punctuation(before["form"]))
    return content["lemma"][:1].isupper() or (inside and not content["form"].isupper())


def _verb(node: Node, run: Run) -> dict[str, str]:
    group, aspect = verb_group(node), run.models.generator.aspect(node["t_lemma"])
    kinds = [verb["tag"][1:2] for verb in group]
    conditional = "c" in kinds or bool({"aby", "kdyby"} & set(formeme(node).function_words))
    perfective = (kinds == ["B"] and aspect == "cpl") or any(v["tag"][:2] + lemma(v) == "VBdostat" for v in group)
    future = perfective or any(category(verb["tag"], "tense") == "F" for verb in group)
    tense = "ant" if kinds.count("p") > conditional or "m" in kinds else "post" if future else "sim"
    if not formeme(node).is_finite and "f" in kinds:
        tense = "nil"
    mood = "cdn" if conditional else "imp" if "i" in kinds else "ind"
    negated = any(category(verb["tag"], "negation") == "N" for verb in group)
    found = verb_grammatemes(node, tense, mood, negated, _diathesis(node, group, aspect)) | {"aspect": aspect}
    return found | {"dispmod": "nil"} if found["verbmod"] in ("nil", "imp") else found


def _diathesis(node: Node, group: list[Node], aspect: str) -> str:
    children = effective_children(node)
    if lex(node)["tag"][:2] == "Vs":
        helpers = [verb for verb in group if verb is not lex(node)]
        if not any(lemma(verb) == "být" and verb["tag"][1:2] == "f" for verb in helpers):
            for verb in helpers:
                if lemma(verb) in PARTICIPLE_VERBS:
                    return PARTICIPLE_VERBS[lemma(verb)]
        # *Je uvařeno* tells a state, and of nothing in particular.
        state = aspect == "cpl" and [verb["form"].lower() for verb in helpers] in (["je"], ["není"])
        return "res1" if state and not any(phrase_afun(child) == "Sb" for child in children) else "pas"
    if not first(aux(node), "afun", "AuxR"):
        return "act"
    # *Spalo se mu dobře.*
    judged = first(children, "t_lemma", *words("czech_ease_adverbs")) and first(children, "formeme", "n:3")
    return "disp" if judged else "deagent"
