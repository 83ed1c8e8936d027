"""Prague trees for any language, from nothing but UD's parts of speech, features and relations."""

from treeview.model import Node, Zone
from treeview.translate.analysis.afuns import relation, usual_afun
from treeview.translate.analysis.folding import FUNCTION_AFUNS, introduced
from treeview.translate.analysis.formemes import compose, wh_word
from treeview.translate.analysis.prague import brackets
from treeview.translate.analysis.tecto import fold
from treeview.translate.block import Run, block
from treeview.translate.syntax import CONNECTIVES, aux, effective_parent, first, having, is_coordination, lex, members

VERBS = ("VERB", "AUX")
CASES = {"Nom": "1", "Gen": "2", "Dat": "3", "Acc": "4", "Voc": "5", "Loc": "6", "Ins": "7"}
ATOMS = {"PART": "RHEM", "INTJ": "PARTL", "CCONJ": "PREC", "SCONJ": "PREC"}


def feature(node: Node, name: str) -> str:
    """The first value, if a word has several."""
    return node[f"feats/{name}"].partition(",")[0]


def verbs(node: Node) -> list[Node]:
    """The words of a complex verb form, the auxiliaries first."""
    return [*having(aux(node), "upos", *VERBS), lex(node)]


@block("analysis.neutral_afuns", layer="a")
def neutral_afuns(node: Node, run: Run) -> None:
    """Give each word the analytical function that matches its UD relation and features."""
    kind = relation(node)
    if node["upos"] == "PUNCT":
        node["afun"] = "AuxX" if node["form"] in (",", "،", "、", "，") else "AuxG"
    elif kind in ("root", "parataxis"):
        node["afun"] = "Pred" if node["upos"] in VERBS or first(node.children, "deprel", "cop") else "ExD"
    elif kind == "det" and feature(node, "PronType") == "Art":
        node["afun"] = "AuxA"
    elif kind == "advmod" and feature(node, "Polarity") == "Neg" and not feature(node, "Degree"):
        node["afun"] = "Neg"
    else:
        node["afun"] = usual_afun(node)


@block("analysis.neutral_t_tree")
def neutral_t_tree(zone: Zone, run: Run) -> None:
    """Make a node for each content word. Adpositions, articles and auxiliaries fold into the word they serve."""
    fold(zone, run, introduced, _is_function_leaf)
    for node in zone.trees["t"].nodes:
        content = lex(node)
        if content["afun"] == "Neg":
            node["t_lemma"] = "#Neg"
        elif feature(content, "PronType") == "Prs":
            node["t_lemma"] = "#PersPron"
        for particle in having(aux(node), "deprel", "compound:prt", "expl:pv"):
            node["t_lemma"] += f"_{(particle['lemma'] or particle['form']).lower()}"


def _is_function_leaf(node: Node) -> bool:
    afun, head = node["afun"], node.parent
    if head.is_root or is_coordination(node):
        return afun == "AuxK"
    if afun == "Neg":
        return members(head)[0]["upos"] in VERBS
    return afun in FUNCTION_AFUNS or afun in CONNECTIVES or (afun == "AuxG" and node in brackets(head))


@block("analysis.neutral_formemes", layer="t")
def neutral_formemes(node: Node, run: Run) -> None:
    """Give each node its type, and sum up how it is expressed: *mit dem Hund* is *n:mit+3*."""
    content = lex(node)
    pos = content["upos"]
    connectives = list(map(_spelling, having(aux(node), "afun", *CONNECTIVES)))
    if node["nodetype"] == "coap":
        node["formeme"] = "x"
    elif pos == "PUNCT":
        node.update({"nodetype": "qcomplex", "formeme": "x"})
    elif pos in ATOMS or content["afun"] in ("Neg", "AuxZ"):
        node.update({"nodetype": "atom", "formeme": "x", "functor": ATOMS.get(pos, "RHEM")})
    else:
        node["nodetype"] = "qcomplex" if pos == "SYM" else "complex"
        if pos in VERBS:
            node["formeme"] = compose("v", connectives, _verb_form(node, bool(connectives)))
        elif pos in ("ADV", "ADP"):
            node["formeme"] = compose("adv", connectives, "X") if connectives else "adv"
        else:
            node["formeme"] = compose("n", connectives, _case(node) or "X") if connectives else _bare_nominal(node)


def _spelling(connective: Node) -> str:
    """A noun within a complex preposition keeps its form."""
    text = connective["lemma"] if connective["upos"] in ("ADP", "SCONJ") else ""
    return "_".join((text or connective["form"]).lower().split())


def _verb_form(node: Node, is_introduced: bool) -> str:
    forms, head = {feature(verb, "VerbForm") for verb in verbs(node)}, effective_parent(node)
    attribute = not is_introduced and lex(node)["afun"] == "Atr" and lex(head)["upos"] not in VERBS
    # Slavic past tenses are participles, and some languages have no verb forms at all.
    has_subject = any(lex(child)["afun"] == "Sb" for child in node.children)
    if forms & {"Fin", ""} or ("Part" in forms and (has_subject or head.is_root or wh_word(node))):
        return "rc" if attribute else "fin"
    if "Part" in forms and "Inf" not in forms:
        return "attr" if attribute else "fin" if is_introduced or lex(node)["afun"] == "Obj" else "ger"
    return "inf" if forms & {"Inf", "Sup"} else "ger"


def _case(node: Node) -> str:
    """By its Czech number if it has one. An article may show what its noun does not."""
    cases = (feature(bearer, "Case") for bearer in (lex(node), *having(aux(node), "afun", "AuxA")))
    case = next(filter(None, cases), "")
    return CASES.get(case, case.lower())


def _bare_nominal(node: Node) -> str:
    content, head = lex(node), effective_parent(node)
    adjectival, function = content["upos"] in ("ADJ", "DET", "NUM"), content["afun"]
    if feature(content, "Poss") or content["deprel"] == "det:poss":
        return "adj:poss" if adjectival else "n:poss"
    if function == "Atr" and adjectival:
        return "adj:attr"
    if content["upos"] == "ADJ" and function != "Sb":
        return "adj:compl"
    by_function = {"Sb": "subj", "Obj": "obj", "Pnom": "obj", "Adv": "adv"}
    return f"n:{_case(node) or by_function.get(function, 'subj' if head.is_root else 'attr')}"


@block("analysis.neutral_tags", layer="a")
def neutral_tags(node: Node, run: Run) -> None:
    """Let the UD part of speech serve as the tag of a word that has none."""
    node["tag"] = node["tag"] or node["upos"]
