"""Formemes: the part of speech, function words and form in which a t-node is expressed."""

from treeview.model import Node
from treeview.resources import words
from treeview.translate.analysis.tecto import is_verb, lemma
from treeview.translate.block import Run, block
from treeview.translate.morphology.tags import category
from treeview.translate.syntax import (
    CONNECTIVES,
    aux,
    effective_children,
    effective_parent,
    first,
    having,
    is_coordination,
    is_punctuation,
    lex,
)

ENGLISH_NOUNS = ("NN", "PRP", "WP", "$", "FW", "SYM", "ADD")
ENGLISH_DETERMINERS = ("DT", "WDT")
ADJECTIVAL_PRONOUNS = ("PD", "PL", "PZ", "PW", "P4")


def verb_group(node: Node) -> list[Node]:
    """The words of a complex verb form, in word order."""
    return sorted(filter(is_verb, (lex(node), *aux(node))), key=lambda verb: verb.ord)


def afun(node: Node) -> str:
    """The function of the whole phrase, which a modal verb or a numeral above the content word carries."""
    content, head = lex(node), lex(node).parent
    counted = head["tag"].startswith("C") and any(lex(child) is head for child in node.children)
    while counted or (is_verb(head) and head in aux(node)):
        content, head, counted = head, head.parent, False
    return content["afun"]


@block("analysis.english_formemes", layer="t", language="en")
def english_formemes(node: Node, run: Run) -> None:
    """Sum up how each node is expressed: *in the garden* is *n:in+X*, *to sleep* is *v:to+inf*."""
    tag = lex(node)["tag"]
    if _has_no_formeme(node) or tag in ("CC", "UH"):
        node["formeme"] = "x"
    elif is_verb(lex(node)):
        node["formeme"] = _english_verb(node)
    elif tag.startswith((*ENGLISH_NOUNS, *ENGLISH_DETERMINERS, "JJ", "CD", "PDT")):
        node["formeme"] = _english_nominal(node)
    else:
        node["formeme"] = _formeme("adv", _connectives(node), "X") if _connectives(node) else "adv"


@block("analysis.czech_formemes", layer="t", language="cs")
def czech_formemes(node: Node, run: Run) -> None:
    """Sum up how each node is expressed: *v zahradě* is *n:v+6*, *že spí* is *v:že+fin*."""
    tag = lex(node)["tag"]
    if _has_no_formeme(node) or tag.startswith("J^"):
        node["formeme"] = "x"
    elif tag.startswith("V"):
        node["formeme"] = _czech_verb(node)
    elif tag.startswith(("N", "A", "P", "C", "X", "Z")) and tag[:2] not in ("Cv", "Co"):
        node["formeme"] = _czech_nominal(node)
    else:
        node["formeme"] = "adv"


def _formeme(pos: str, function_words: list[str], form: str) -> str:
    return f"{pos}:{'_'.join(function_words)}+{form}" if function_words else f"{pos}:{form}"


def _has_no_formeme(node: Node) -> bool:
    return is_coordination(lex(node)) or is_punctuation(lex(node)["form"]) or node["t_lemma"] == "#Neg"


def _connectives(node: Node) -> list[str]:
    """Czech prepositions are unvocalized and *abych* is *aby*, but *v důsledku* keeps its noun's form."""
    found = sorted(having(aux(node), "afun", *CONNECTIVES), key=lambda helper: helper.ord)
    found = [helper for helper in found if helper["tag"] != "POS"]
    return [(lemma(helper) if helper["tag"][:2] in ("RV", "J,") else helper["form"]).lower() for helper in found]


def _is_relative_clause(node: Node) -> bool:
    head = effective_parent(node)
    return afun(node) == "Atr" and not head.is_root and not is_verb(lex(head))


def _english_verb(node: Node) -> str:
    tag, connectives, helpers = verb_group(node)[0]["tag"], _connectives(node), aux(node)
    to = first(helpers, "tag", "TO")
    if tag == "VB" and to and to.precedes(verb_group(node)[0]):
        return _formeme("v", list(dict.fromkeys([*connectives, "to"])), "inf")
    has_subject = any(afun(child) == "Sb" for child in effective_children(node))
    if tag == "VB" and not has_subject and afun(node) != "Pred":
        return _formeme("v", connectives, "inf")
    if tag in ("VBG", "VBN") and not connectives and afun(node) == "Atr":
        return "v:attr"
    if tag == "VBG" and afun(node) != "Pred":
        return _formeme("v", connectives, "ger")
    return "v:rc" if not connectives and _is_relative_clause(node) else _formeme("v", connectives, "fin")


def _english_nominal(node: Node) -> str:
    tag, head, function = lex(node)["tag"], effective_parent(node), afun(node)
    if connectives := _connectives(node):
        return _formeme("n", connectives, "X")
    if tag in ("PRP$", "WP$") or first(aux(node), "tag", "POS"):
        return "n:poss"
    if is_verb(lex(head)):
        if function == "Sb":
            return "n:subj"
        if tag.startswith("JJ"):
            return "adj:compl"
        if function == "Adv":
            return "n:adv"
        objects = [child for child in head.children if afun(child) == "Obj" and _is_bare_noun(child)]
        return f"n:obj{objects.index(node) + 1}" if len(objects) == 2 and node in objects else "n:obj"
    if head.is_root:
        return "adj:compl" if tag.startswith("JJ") else "n:subj"
    adjectival = tag.startswith(("JJ", "PDT")) or node["t_lemma"].lower() in words("adjectival_determiners")
    return "adj:attr" if adjectival or (tag == "CD" and node.precedes(head)) else "n:attr"


def _is_bare_noun(node: Node) -> bool:
    return lex(node)["tag"].startswith(ENGLISH_NOUNS) and not _connectives(node)


def _czech_verb(node: Node) -> str:
    connectives = _connectives(node)
    if all(verb["tag"][1] in "fems" for verb in verb_group(node)):
        return _formeme("v", connectives, "inf")
    return "v:rc" if not connectives and _is_relative_clause(node) else _formeme("v", connectives, "fin")


def _czech_nominal(node: Node) -> str:
    tag, head = lex(node)["tag"], effective_parent(node)
    head_tag, case, connectives = lex(head)["tag"], _czech_case(node), _connectives(node)
    if connectives:
        return _formeme("n", connectives, case)
    if tag.startswith(("AU", "PS", "P8", "P1")):
        return "adj:poss"
    adjectival = tag.startswith(("A", "C", *ADJECTIVAL_PRONOUNS))
    if head_tag.startswith("V") or head.is_root:
        return f"adj:{case.replace('X', '1')}" if tag[0] == "A" and afun(node) != "Sb" else f"n:{case}"
    if adjectival and (tag[0] != "C" or node.precedes(head)):
        return "adj:attr"
    agrees = case == category(head_tag, "case")
    if tag[0] == head_tag[:1] == "N" and (node.precedes(head) or (agrees and case not in "127X")):
        return "n:attr"
    return f"n:{case}"


def _czech_case(node: Node) -> str:
    """The case of the whole phrase: the preposition's wins, and a counted genitive takes its numeral's."""
    numerals = [lex(child) for child in node.children if lex(child) is lex(node).parent]
    # Of a complex preposition only the last word governs the case: *bez ohledu na*, but not the *v* of *v rámci*.
    last = sorted(having(aux(node), "afun", "AuxP"), key=lambda helper: helper.ord)[-1:]
    prepositions = [helper for helper in last if helper["tag"].startswith("R")]
    for bearer in prepositions + (numerals or [lex(node)]):
        if (case := category(bearer["tag"], "case")).isdigit():
            return case
    by_function = {"Sb": "1", "Pnom": "1", "Obj": "4"} | ({"Adv": "4"} if numerals else {})
    complex_preposition = last and not prepositions
    return "2" if complex_preposition else by_function.get(afun(node), "1" if numerals else "X")
