"""What is written under a node, and how its dot and edge look."""

import re
from typing import NamedTuple, TypeAlias

from treeview.drawing import roles, style
from treeview.drawing.style import ITALIC, LARGE, SMALL, Font, Stroke
from treeview.model import Node
from treeview.resources.glossary import meaning, split_lemma, tag_positions

COORDINATING = frozenset("CONJ DISJ ADVS CONFR CONTRA CSQ GRAD REAS OPER APPS".split())
NOT_DEPENDING = frozenset("PAR PARTL VOCAT RHEM CM FPHR PREC".split())
LONGEST_TEXT = 40  # letters; the inspector has the rest


class Span(NamedTuple):
    text: str
    colour: str
    font: Font
    key: str = ""  # the attribute that it shows


Line: TypeAlias = list[Span]


def name(node: Node) -> str:
    """What a person would call the node."""
    if node.is_root:
        return f"root of the {node.tree.layer}-tree"
    own = roles.word(node) or _lemma(node)[0] or node["refers_to"] or node[roles.category_key(node)]
    return own or f"(node {node.ord})"


def tree_label(node: Node, low: bool = False) -> list[Line]:
    """Three lines or, for a pane with little height, two."""
    if node.is_root and node.tree.layer == "p" and roles.category_key(node):
        return _tidy([[_category(node, LARGE)]])
    if node.is_root:
        return [[Span("root" if node.tree.layer == "empty" else f"{node.tree.layer}-tree", "faint", SMALL)]]
    if node.tree.layer == "t":
        return _tidy(_t_label(node)[: 2 if low else 3])
    word, relation, tag = _a_label(node)
    space = Span(" " if relation[0].text and tag[0].text else "", "tag", SMALL)
    return _tidy([word, [*relation, space, *tag]] if low else [word, relation, tag])


def word_label(node: Node) -> list[Line]:
    """Interlinear form, lemma and tag. A lemma's comment is left to the tooltip."""
    lemma, suffix = _lemma(node)
    word, tag = roles.word(node), _tag(node)
    lines = [
        [Span(word or "…", "word" if word else "faint", LARGE, "form")],
        [Span(lemma, "lemma", SMALL, "lemma"), Span(re.split(r"_\^?\(", suffix)[0], "faint", Font(9), "lemma")],
        [tag._replace(text=tag.text.rstrip("-")) if _is_positional(node) else tag],
    ]
    return _tidy(lines)


def is_coordination(node: Node) -> bool:
    return node["afun"] in ("Coord", "Apos") or node["functor"] in COORDINATING or node["nodetype"] == "coap"


def edge_stroke(node: Node) -> Stroke:
    if node.tree.layer == "p":
        return style.DEPENDENCY
    if node.flag("is_member"):
        return style.MEMBER if _coordination_above(node) else style.STRAY_MEMBER
    if is_coordination(node.parent) and _leads_to_member(node):
        return style.MEMBER
    if node.parent.is_root or node["functor"] in NOT_DEPENDING:
        return style.NON_DEPENDENCY
    if is_coordination(node.parent) and not node["afun"].startswith(("AuxX", "AuxG", "AuxY", "AuxK")):
        return style.SHARED_MODIFIER
    return style.DEPENDENCY


def _t_label(node: Node) -> list[Line]:
    colour = "parenthesis" if node.flag("is_parenthesis") else "word"
    content = node.link("a/lex.rf")
    words = sorted(node.links("a/lex.rf") + node.links("a/aux.rf"), key=lambda word: word.ord)
    return [
        [Span(name(node), colour, LARGE, "t_lemma"), Span(_prefixed(".", node["sentmod"]), "mood", SMALL, "sentmod")],
        [
            Span(node["functor"], "functor", SMALL, "functor"),
            Span(_prefixed(".", node["subfunctor"]), "subfunctor", SMALL, "subfunctor"),
            Span(".member" if node.flag("is_member") else "", "functor", SMALL, "is_member"),
            Span(_prefixed(" " if node["functor"] else "", node["formeme"]), "formeme", SMALL, "formeme"),
        ],
        [
            Span((" " if number else "") + name(word), "content word" if word is content else "function word", font)
            for number, word in enumerate(words)
            for font in [SMALL if word is content else ITALIC]
        ],
    ]


def _a_label(node: Node) -> list[Line]:
    """For any tree but a t-tree: word or category, relation, tag."""
    key = roles.relation_key(node) or "afun"
    relation = Span("" if node[key] == "--" else node[key], "relation", SMALL, key)
    if not node[key] and node["form"] and node.parent["afun"]:
        relation = Span("!!", "error", SMALL, key)
    above = _coordination_above(node) if node.flag("is_member") else None
    member = "_Ap" if above and above["afun"] == "Apos" else "_Co" if node.flag("is_member") else ""
    tag = _tag(node)
    unknown = roles.unknown_keys(node)
    if roles.word(node) or node["refers_to"]:
        title = Span(name(node), "word", LARGE, "form")
        tag = tag if tag.text or node["refers_to"] else _category(node, SMALL)
    elif roles.category_key(node) and not node["lemma"]:
        title = _category(node, LARGE)
    elif node["lemma"]:
        title = Span(name(node), "lemma", Font(13, True), "lemma")
    elif unknown and not node.flag("unattached"):  # the first is likeliest to be its word
        title = Span(node[unknown[0]], "word", LARGE, unknown.pop(0))
    else:
        title = Span(str(node.ord) if node.flag("unattached") else "∅", "faint", LARGE)
    if not relation.text and not node["afun"] and not roles.first(node, roles.TAG) and "morphcat/pos" not in node:
        relation = Span(_leftovers(node, unknown), "faint", SMALL)
    return [
        [title, Span(_prefixed(" #", node["index"] or node["coindex"]), "faint", SMALL, "index")],
        [relation, Span(member, "relation", SMALL, "is_member")],
        [tag._replace(text=tag.text.replace("-", "")) if _is_positional(node) else tag],
    ]


def _category(node: Node, font: Font) -> Span:
    key = roles.category_key(node)
    words = meaning(key, node[key]) if key == "ne_type" else ""
    return Span(words or node[key], "functor", font, key)


def _leftovers(node: Node, keys: list[str]) -> str:
    """Where no relation or tag is known: the first other value, or else the nodes that this one joins."""
    if keys:
        return _shorten(f"{keys[0]}: {node[keys[0]]}", 26)
    linked = (other for key in node.attributes for other in node.links(key) if other.tree is node.tree)
    return ", ".join(f"→ {name(other)}" for other in linked) if node.tree.layer == "p" else ""


def _tag(node: Node) -> Span:
    if node["tag"] or "morphcat/pos" not in node:
        key = roles.first(node, roles.TAG)
        return Span(node[key], "tag", SMALL, key)
    # During synthesis a word has only the categories that are settled so far.
    codes = (node[f"morphcat/{category}"] or "." for category in ("pos", "subpos", "gender", "number", "case"))
    return Span("".join(codes), "tag", ITALIC, "morphcat/")


def _is_positional(node: Node) -> bool:
    return bool(tag_positions(node["tag"], node.tree.language))


def _lemma(node: Node) -> tuple[str, str]:
    if node["lemma"] == "_" != node["form"]:  # left over from CoNLL, where it stands for none
        return "", ""
    # "COVID-19" is a word, not sense 19 of another.
    return (node["lemma"], "") if node["lemma"] == node["form"] else split_lemma(node["lemma"], node.tree.language)


def _coordination_above(node: Node) -> Node | None:
    """PDT marks the conjunct itself, so a preposition may stand between it and the conjunction."""
    head = next(above for above in node.ancestors() if above.is_root or above["afun"] not in ("AuxP", "AuxC"))
    return head if is_coordination(head) else None


def _leads_to_member(node: Node) -> bool:
    below = node.children if node["afun"] in ("AuxP", "AuxC") else ()
    return any(child.flag("is_member") for child in below)


def _prefixed(prefix: str, text: str) -> str:
    return prefix + text if text else ""


def _shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _tidy(lines: list[Line]) -> list[Line]:
    shown = ([span._replace(text=_shorten(span.text, LONGEST_TEXT)) for span in line if span.text] for line in lines)
    return [line for line in shown if line]
