"""Grammatemes and dropped subjects for any language, from UD features."""

from functools import cache

from treeview.model import Node
from treeview.resources import table
from treeview.translate.analysis.clauses import add_pronoun, subject_of
from treeview.translate.analysis.grammatemes import set_grammatemes, set_verb_grammatemes, verb_grammatemes
from treeview.translate.analysis.neutral import feature, verbs
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import aux, first, having, lex, word

AGREEMENT = ("person", "number", "gender", "politeness")


@block("analysis.neutral_grammatemes", layer="t")
def neutral_grammatemes(node: Node, run: Run) -> None:
    """Turn UD features into grammatemes: *Tense=Past* is *ant*, and *Number=Plur* is *pl*."""
    if node["nodetype"] != "complex":
        return
    content, pos = lex(node), formeme(node).pos
    if pos == "v":
        set_verb_grammatemes(node, _verb(node))
        return
    found = _grammatemes(*having(aux(node), "afun", "AuxA")) | _grammatemes(content)
    if node["t_lemma"] == "#PersPron" and feature(content, "Poss"):  # its own gender and number only agree
        agreeing = ("gender", "number") if content["upos"] != "PRON" or feature(content, "Number[psor]") else ()
        found = _without(found, *agreeing) | _grammatemes(content, layer="[psor]")
    elif pos != "n":
        found = _without(found, *AGREEMENT, "definiteness")
    found = _without(found, "tense", "verbmod", "aspect", "diathesis", "deontmod")
    set_grammatemes(node, sempos=_sempos(node, found), **found)
    node["is_reflexive"] = "1" * bool(feature(content, "Reflex"))
    node["is_name"] = "1" * (content["upos"] == "PROPN")
    node["is_name_of_person"] = "1" * (feature(content, "NameType") in ("Giv", "Sur", "Prs", "Pat"))


@block("analysis.neutral_subjects", layer="t")
def neutral_subjects(node: Node, run: Run) -> None:
    """Restore the subject of a verb that shows its person: *dormimos* has *we*."""
    if not formeme(node).is_finite or subject_of(node) or first(node.children, "formeme", "n:subj"):
        return
    shown = ({"person": "2"} if node["gram/verbmod"] == "imp" else {}) | _grammatemes(*verbs(node))
    if "person" in shown and not any(lex(child)["afun"] == "AuxO" for child in node.children):
        add_pronoun(node, "#PersPron", "drop", **{name: shown[name] for name in AGREEMENT if name in shown})
        run.explain(node, f"the form of {word(lex(node))} implies its subject")


@cache
def _by_feature() -> dict[str, tuple[str, str]]:
    return {pair: (name, value) for name, value, pairs in table("feature_grammatemes") for pair in pairs.split()}


def _grammatemes(*bearers: Node, layer: str = "") -> dict[str, str]:
    """Where words disagree, the first one wins."""
    found: dict[str, str] = {}
    for bearer in reversed(bearers):
        names = [key.removeprefix("feats/") for key in bearer.attributes if key.endswith(layer)]
        pairs = (f"{name.removesuffix(layer)}={feature(bearer, name)}" for name in names)
        found.update(_by_feature()[pair] for pair in pairs if pair in _by_feature())
        if found.get("gender") == "anim" and feature(bearer, "Animacy") == "Inan":
            found["gender"] = "inan"
    return found


def _without(grammatemes: dict[str, str], *names: str) -> dict[str, str]:
    return {name: value for name, value in grammatemes.items() if name not in names}


def _verb(node: Node) -> dict[str, str]:
    group = verbs(node)
    each = [_grammatemes(verb) for verb in group]
    found = _grammatemes(*group)
    passive = bool(first(group, "deprel", "aux:pass")) or any(one.get("diathesis") == "pas" for one in each)
    diathesis = "pas" if passive else "deagent" if first(aux(node), "afun", "AuxR") else "act"
    # A present auxiliary with an active past participle is a perfect: *hat gesehen*.
    perfect = not passive and feature(lex(node), "VerbForm") == "Part" and each[-1].get("tense", "ant") == "ant"
    tense = "ant" if perfect and len(group) > 1 and found.get("tense") != "post" else found.get("tense", "nr")
    negated = bool(first(aux(node), "afun", "Neg")) or any(one.get("negation") == "neg1" for one in each)
    tense = "nil" if not formeme(node).is_finite else "sim" if found.get("verbmod") == "cdn" else tense
    grammatemes = verb_grammatemes(node, tense, found.get("verbmod", "ind"), negated, diathesis)
    grammatemes["deontmod"] = found.get("deontmod", grammatemes["deontmod"])
    return grammatemes | {"aspect": each[-1].get("aspect", "")}


def _sempos(node: Node, found: dict[str, str]) -> str:
    content, pos = lex(node), formeme(node).pos
    if node["t_lemma"] == "#PersPron":
        return "n.pron.def.pers"
    if "indeftype" in found:
        return f"{pos}.pron.indef"
    if feature(content, "PronType") == "Dem":
        return "adv.pron.def" if pos == "adv" else f"{pos}.pron.def.demon"
    if pos == "adv":
        return "adv.denot.grad.neg" if "degcmp" in found else "adv.denot.ngrad.nneg"
    if content["upos"] == "NUM" or "numertype" in found:
        return f"{pos}.quant.def"
    return {"PRON": f"{pos}.pron.indef", "DET": f"{pos}.pron.indef", "ADJ": "adj.denot"}.get(content["upos"], "n.denot")
