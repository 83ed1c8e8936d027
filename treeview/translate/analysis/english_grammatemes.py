"""English grammatemes, read off the Penn tags and the auxiliaries."""

from functools import cache

from treeview.model import Node
from treeview.resources import table, words
from treeview.translate.analysis.formemes import phrase_afun, verb_group
from treeview.translate.analysis.grammatemes import (
    listed_grammatemes,
    set_grammatemes,
    set_verb_grammatemes,
    verb_grammatemes,
)
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.morphology.numbers import ORDINAL
from treeview.translate.syntax import aux, effective_children, first, lex

MARKERS = {"more": "comp", "most": "sup"}


@block("analysis.english_grammatemes", layer="t", language="en")
def english_grammatemes(node: Node, run: Run) -> None:
    """Read number, tense, mood and negation off the words: *would not go* is conditional and negated."""
    if node["nodetype"] != "complex":
        return
    content = lex(node)
    tag, form = content["tag"], content["form"].lower()
    if formeme(node).pos == "v":
        set_verb_grammatemes(node, english_verb_grammatemes(node))
    elif node["t_lemma"] == "#PersPron":
        set_grammatemes(node, sempos="n.pron.def.pers", **_pronouns().get(form, {}))
        node["is_reflexive"] = "1" * form.endswith(("self", "selves"))
    else:
        set_grammatemes(node, **_nominal(node))
    # Adjectives in names are tagged as adjectives, so only their capital shows it.
    if tag.startswith("NNP") or (tag == "JJ" and content["form"].istitle() and content.parent["tag"] == "NNP"):
        node["is_name"] = "1"


@cache
def _pronouns() -> dict[str, dict[str, str]]:
    return {
        form: {"person": person, "number": number, "gender": gender}
        for forms, person, number, gender in table("english_pronouns")
        for form in forms.split()
    }


def _nominal(node: Node) -> dict[str, str]:
    content, pos = lex(node), formeme(node).pos
    tag, form = content["tag"], content["form"].lower()
    found = {} if tag.startswith("NNP") else listed_grammatemes(node)
    # Some taggers lemmatize *impossible* as *possible*.
    negated = any(form.startswith(prefix + node["t_lemma"].lower()) for prefix in words("negative_prefixes"))
    if tag == "CD":
        found = {"sempos": "adj.quant.def" if pos == "adj" else "n.quant.def", "numertype": "basic"}
    elif tag == "JJ" and ORDINAL.fullmatch(form):
        found = {"sempos": "adj.quant.def", "numertype": "ord"}
    elif tag.startswith(("JJ", "RB")):
        marker = next((helper["form"].lower() for helper in aux(node) if helper["form"].lower() in MARKERS), "")
        degree = "comp" if tag[2:] == "R" else "sup" if tag[2:] == "S" else MARKERS.get(marker, "pos")
        open_class = {"sempos": "adj.denot" if tag[0] == "J" else "adv.denot.grad.neg", "negation": f"neg{negated:d}"}
        found = (found or open_class) | {"degcmp": degree}
    elif pos == "adv":
        found = found or {"sempos": "adv.denot.ngrad.nneg"}
    elif pos == "n" or not found:
        plural = tag in ("NNS", "NNPS") or form in words("plural_determiners")
        found = (found or {"sempos": "n.denot"}) | {"number": "pl" if plural else "sg", "negation": "neg1" * negated}
    if pos == "n" and "number" not in found and tag.startswith("JJ"):  # *many of them*
        found["number"] = "pl" if form in words("plural_determiners") else "sg"
    if article := first(aux(node), "afun", "AuxA"):
        found["definiteness"] = "definite" if article["lemma"].lower() == "the" else "indefinite"
    return found


def english_verb_grammatemes(node: Node) -> dict[str, str]:
    group = verb_group(node)
    lemmas, tags = [verb["lemma"].lower() for verb in group], [verb["tag"] for verb in group]
    helpers = lemmas[:-1]
    perfect = any(a == "have" and b in ("VBN", "VBD") for a, b in zip(helpers, tags[1:], strict=False))
    future = (tags[0] == "MD" and lemmas[0] in ("will", "shall", "wo", "'ll")) or "go" in helpers
    tense = "ant" if tags[0] in ("VBD", "VBN") else "post" if future else "ant" if perfect else "sim"
    if not formeme(node).is_finite:
        tense = "ant" if perfect else "nil"
    orders = tags[0] == "VB" and not formeme(node).function_words and not _has_subject(node)
    mood = "cdn" if tags[0] == "MD" and lemmas[0] in words("conditional_modals") else "imp" if orders else "ind"
    if helpers:
        passive = tags[-1] in ("VBN", "VBD") and helpers[-1] in ("be", "get")
    else:
        passive = tags[0] == "VBN" or (tags[0] == "VBD" and formeme(node).form == "attr")
    return verb_grammatemes(node, tense, mood, bool(first(aux(node), "afun", "Neg")), "pas" if passive else "act")


def _has_subject(verb: Node) -> bool:
    return any(phrase_afun(child) == "Sb" for child in effective_children(verb)) or bool(first(aux(verb), "tag", "EX"))
