"""Formemes: the part of speech, function words and form in which a t-node is expressed."""

from itertools import takewhile

from treeview.model import Node
from treeview.resources import words
from treeview.translate.analysis.folding import is_particle_connective, is_verb, lemma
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
    members,
    whole_coordination,
)

ENGLISH_NOUNS = ("NN", "PRP", "WP", "$", "FW", "SYM", "ADD", "LS")
ENGLISH_NOMINALS = (*ENGLISH_NOUNS, "DT", "WDT", "JJ", "CD", "PDT")
ADJECTIVAL_PRONOUNS = ("PD", "PL", "PZ", "PW", "P4")
QUOTES = ('"', "“", "”", "„", "``", "''", "»", "«")


def verb_group(node: Node) -> list[Node]:
    """The words of a complex verb form, in word order."""
    return sorted(filter(is_verb, (lex(node), *aux(node))), key=lambda verb: verb.ord)


def phrase_afun(node: Node) -> str:
    """The function of the whole phrase, which a modal verb or a numeral above the content word carries."""
    bearer = top = lex(node)
    own = aux(node)
    if numeral := _counting_numeral(node):
        bearer, top = members(numeral)[0], numeral
    while own and (top := whole_coordination(top).parent) in own:
        if top["afun"] not in CONNECTIVES:
            bearer = top
    return bearer["afun"]


def wh_word(verb: Node) -> Node | None:
    """The relative or interrogative word that opens a clause, or the clauses joined with it."""
    top = whole_coordination(verb)
    for node in (node for scope in dict.fromkeys((verb, top)) for node in scope.subtree()[:3]):
        if node.precedes(verb) and _is_wh(node):
            between = takewhile(lambda up: up is not top.parent, node.ancestors())
            if not any(is_verb(lex(up)) and up.precedes(verb) and up not in members(top) for up in between):
                return node
    return None


def is_quoted(verb: Node) -> bool:
    return any(lex(child)["form"] in QUOTES for child in whole_coordination(verb).children)


def compose(pos: str, function_words: list[str], form: str) -> str:
    return f"{pos}:{'_'.join(function_words)}+{form}" if function_words else f"{pos}:{form}"


@block("analysis.english_formemes", layer="t", language="en")
def english_formemes(node: Node, run: Run) -> None:
    """Sum up how each node is expressed: *in the garden* is *n:in+X*, *to sleep* is *v:to+inf*."""
    content = lex(node)
    tag = content["tag"]
    if _has_no_formeme(node) or tag in ("CC", "UH") or content["afun"] == "AuxZ":
        node["formeme"] = "x"
    elif is_verb(content):
        node["formeme"] = _english_verb(node)
    elif tag.startswith(ENGLISH_NOMINALS):
        node["formeme"] = _english_nominal(node)
    else:
        node["formeme"] = _adverb(node)


@block("analysis.czech_formemes", layer="t", language="cs")
def czech_formemes(node: Node, run: Run) -> None:
    """Sum up how each node is expressed: *v zahradě* is *n:v+6*, *že spí* is *v:že+fin*."""
    tag = lex(node)["tag"]
    if _has_no_formeme(node) or tag.startswith("J^"):
        node["formeme"] = "x"
    elif tag.startswith("V"):
        node["formeme"] = _czech_verb(node)
    elif tag.startswith(("D", "T", "I", "J", "R", "Cv", "Co")):
        node["formeme"] = _adverb(node)
    else:
        node["formeme"] = _czech_nominal(node)


def _has_no_formeme(node: Node) -> bool:
    return is_coordination(lex(node)) or is_punctuation(lex(node)["form"]) or node["t_lemma"] == "#Neg"


def _connectives(node: Node) -> list[str]:
    """Czech prepositions are unvocalized and *abych* is *aby*, but *v důsledku* keeps its noun's form."""
    found = sorted((helper for helper in aux(node) if _connects(helper, lex(node))), key=lambda helper: helper.ord)
    return [(lemma(helper) if helper["tag"][:2] in ("RV", "J,") else helper["form"]).lower() for helper in found]


def _connects(helper: Node, content: Node) -> bool:
    if helper["afun"] in CONNECTIVES:
        stranded = not helper.children and helper.parent is content and content.precedes(helper)
        return helper["tag"] != "POS" and not (stranded and is_verb(content) and helper["afun"] == "AuxP")
    return helper["lemma"] == "ten" or is_particle_connective(helper)


def _adverb(node: Node) -> str:
    connectives = _connectives(node)
    return compose("adv", connectives, "X") if connectives else "adv"


def _is_wh(node: Node) -> bool:
    content = lex(node)
    return content["tag"][:1] == "W" or node["t_lemma"] in words("czech_wh_words") or "Rel" in content["feats/PronType"]


def _is_nominal(head: Node) -> bool:
    return not head.is_root and not is_verb(lex(head))


def _english_verb(node: Node) -> str:
    opening, connectives, function = verb_group(node)[0], _connectives(node), phrase_afun(node)
    tag, head = opening["tag"], effective_parent(node)
    to = first(aux(node), "tag", "TO")
    if tag in ("VB", "VBP") and to and to.precedes(opening):
        return compose("v", list(dict.fromkeys([*connectives, "to"])), "inf")
    has_subject = any(phrase_afun(child) == "Sb" for child in effective_children(node))
    if tag == "VB" and function != "Pred" and not head.is_root and not is_quoted(node):
        caused = head["t_lemma"] in words("bare_infinitive_verbs") and not connectives
        if caused or not has_subject:
            return compose("v", connectives, "inf")
    participle = tag in ("VBG", "VBN") or (tag == "VBD" and not has_subject and not wh_word(node))
    if participle and not connectives and function in ("Atr", "NR") and _is_nominal(head):
        return "v:attr"
    if tag == "VBG":
        return compose("v", connectives, "ger")
    if connectives or head.is_root:
        return compose("v", connectives, "fin")
    relative = (function == "Atr" and _is_nominal(head)) or (wh_word(node) and not is_quoted(node))
    return "v:rc" if relative and function != "Pred" else "v:fin"


def _english_nominal(node: Node) -> str:
    if connectives := _connectives(node):
        return compose("n", connectives, "X")
    tag, head, function = lex(node)["tag"], effective_parent(node), lex(node)["afun"]
    if tag in ("PRP$", "WP$") or first(aux(node), "tag", "POS"):
        return "n:poss"
    if function == "Sb":
        return "n:subj"
    if _is_nominal(head):
        return "adj:attr" if tag.startswith(("JJ", "PDT")) or (tag == "CD" and node.precedes(head)) else "n:attr"
    if tag.startswith("JJ"):
        return "adj:compl"
    if function == "Adv":
        return "n:adv"
    if head.is_root or (function not in ("Obj", "Pnom") and node.precedes(head)):
        return "n:subj"
    objects = list(dict.fromkeys(map(whole_coordination, filter(_is_bare_object, effective_children(head)))))
    own = whole_coordination(node)
    return f"n:obj{objects.index(own) + 1}" if len(objects) == 2 and own in objects else "n:obj"


def _is_bare_object(node: Node) -> bool:
    content = lex(node)
    return content["afun"] == "Obj" and content["tag"].startswith((*ENGLISH_NOUNS, "DT")) and not _connectives(node)


def _czech_verb(node: Node) -> str:
    connectives, kinds = _connectives(node), {verb["tag"][1:2] for verb in verb_group(node)}
    if kinds <= set("fems") and kinds != {"s"}:
        return compose("v", connectives, "inf")
    head = effective_parent(node)
    opener = None if connectives or head.is_root else wh_word(node)
    relative = opener and (_is_nominal(head) or opener["t_lemma"] in ("což", "jenž"))
    return "v:rc" if relative else compose("v", connectives, "fin")


def _czech_nominal(node: Node) -> str:
    tag, head, case = lex(node)["tag"], effective_parent(node), _czech_case(node)
    if connectives := _connectives(node):
        return compose("n", connectives, case)
    if tag.startswith(("AU", "P1")) or (tag[:1] == "P" and lemma(lex(node)) in words("czech_possessives")):
        return "adj:poss"
    if not _is_nominal(head):
        return f"adj:{case.replace('X', '1')}" if _is_complement(node, head) else f"n:{case}"
    head_tag = lex(head)["tag"]
    agrees = category(tag, "case") == category(head_tag, "case")
    if tag.startswith(ADJECTIVAL_PRONOUNS) and node["t_lemma"] not in words("czech_noun_pronouns"):
        return "adj:attr" if agrees or (node.precedes(head) and head_tag[:1] not in "AD") else f"n:{case}"
    if tag.startswith(("A", "Cr")) or (tag[:1] == "C" and node.precedes(head)):
        return "adj:attr"
    if tag[:1] == head_tag[:1] == "N" and agrees and case != "X":
        apposed = _is_label(node, head) or (
            case not in "127" and category(tag, "number") == category(head_tag, "number")
        )
        return "n:attr" if apposed else f"n:{case}"
    return f"n:{case}"


def _is_complement(node: Node, verb: Node) -> bool:
    tag, function = lex(node)["tag"], lex(node)["afun"]
    if tag[:1] != "A" and lemma(lex(node)) not in ("sám", "takový", "jaký"):
        return False
    linked = verb["t_lemma"] in words("czech_linking_verbs") and function != "Sb"
    return linked or tag[:2] == "AC" or function in ("Pnom", "Atv", "AtvV")


def _is_label(node: Node, head: Node) -> bool:
    """A noun that names what its head names: *ministr Hora*, *města Prahy*."""
    own, other = lex(node), lex(head)
    if node.precedes(head):
        return other["form"][:1].isupper() and category(own["tag"], "number") == category(other["tag"], "number")
    person = own["tag"][2:4] == other["tag"][2:4] == "MS" and category(own["tag"], "case") != "2"
    return own["lemma"][:1].isupper() and (person or head["t_lemma"] in words("czech_labels"))


def _counting_numeral(node: Node) -> Node | None:
    """The word that is above a noun in the a-tree and below it here."""
    head = lex(node).parent
    return head if node.children and any(child["a/lex.rf"] == head.id for child in node.children) else None


def _czech_case(node: Node) -> str:
    """The case of the whole phrase: the preposition's wins, and a counted genitive takes its numeral's."""
    numeral, content = _counting_numeral(node), lex(node)
    # Of a complex preposition only the last word governs the case: *bez ohledu na*, but not the *v* of *v rámci*.
    last = sorted(having(aux(node), "afun", "AuxP"), key=lambda helper: helper.ord)[-1:]
    prepositions = [helper for helper in last if helper["tag"].startswith("R")]
    for bearer in (*prepositions, members(numeral)[0] if numeral else content):
        if (case := category(bearer["tag"], "case")).isdigit():
            return case
    if last and not prepositions:
        return "2"
    if numeral:
        return "4" if phrase_afun(node) in ("Obj", "Adv") else "1"
    return ("4" if content["afun"] == "Obj" else "1") if content["tag"][:1] == "C" else "X"
