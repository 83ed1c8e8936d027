"""Grammatemes, the categories that carry meaning, such as number and tense: what all languages share."""

from functools import cache

from treeview.model import Node
from treeview.resources import mapping, table, words
from treeview.translate.analysis.folding import lemma
from treeview.translate.formeme import formeme
from treeview.translate.syntax import aux, lex

GENDERS = {"M": "anim", "I": "inan", "F": "fem", "N": "neut", "Y": "anim|inan", "Z": "anim|inan|neut"}
GENDERS |= {"T": "inan|fem", "H": "fem|neut", "Q": "fem|neut"}
DEGREES = {"1": "pos", "2": "comp", "3": "sup"}
PASSIVES = ("pas", "res1")
REFLEXIVE_VOICES = ("deagent", "disp")  # *staví se*, *spí se mu dobře*
UNSPECIFIED = ("", "nr", "inher")  # missing, not recognized, or inherited from an antecedent


def set_grammatemes(node: Node, **values: str) -> None:
    for name, value in values.items():
        node[f"gram/{name}"] = value


def set_verb_grammatemes(node: Node, values: dict[str, str]) -> None:
    set_grammatemes(node, **values)
    passive, reflexive = values["diathesis"] in PASSIVES, values["diathesis"] in REFLEXIVE_VOICES
    node["is_passive"] = "1" * passive
    node["voice"] = "passive" if passive else "reflexive_diathesis" if reflexive else "active"


def verb_grammatemes(node: Node, tense: str, mood: str, negated: bool, diathesis: str) -> dict[str, str]:
    return {
        "sempos": "v",
        "tense": "nil" if mood == "imp" else tense,
        "verbmod": mood if formeme(node).is_finite else "nil",
        "deontmod": _modality(node),
        "negation": "neg1" if negated else "neg0",
        "diathesis": diathesis,
        "dispmod": "disp1" if diathesis == "disp" else "disp0",
        "resultative": "res1" if diathesis.startswith("res") else "res0",
        "iterativeness": "it1" if node["t_lemma"].partition("_")[0] in words("iterative_verbs") else "it0",
    }


def listed_grammatemes(node: Node) -> dict[str, str]:
    """Those of a pronoun, quantifier or pronominal adverb. Empty for any other word."""
    listed = _closed_classes(node.tree.language).get(node["t_lemma"].lower())
    if not listed:
        return {}
    # A word such as *this* is a noun or an adjective according to its use.
    use = "adj" if formeme(node).pos == "adj" or formeme(node).form == "attr" else "n"
    return listed | {"sempos": listed["sempos"].replace("*", use)}


@cache
def _closed_classes(language: str) -> dict[str, dict[str, str]]:
    return {
        name: {"sempos": sempos, **dict(pair.split("=") for pair in others.split() if pair != "-")}
        for row_language, sempos, others, names in table("closed_grammatemes")
        if row_language == language
        for name in names.split()
    }


def _modality(node: Node) -> str:
    """Only a governing verb is modal: *have* in *have seen* is not, nor *mít* in *má uvařeno*."""
    helpers = [helper for helper in aux(node) if helper["afun"] != "AuxV"]
    if lex(node)["tag"][:2] == "Vs" and not any(helper["tag"][:2] == "Vf" for helper in aux(node)):
        return "decl"
    return next(filter(None, (mapping("modal_verbs").get(lemma(helper).lower()) for helper in helpers)), "decl")
